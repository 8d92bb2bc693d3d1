"""The results for reviewing a match: its replay, its settle-up and its exports."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import ClassVar, NamedTuple

from mjcalc.common.errors import AmbiguousError, add
from mjcalc.common.language import tr
from mjcalc.common.money import write_amount
from mjcalc.common.text import say_list
from mjcalc.match.replay import ReplayedEntry, played_hands
from mjcalc.match.settle import part_cent_notes, settlement_plan, why_not_fewest
from mjcalc.match.state import MatchState
from mjcalc.results.match import MatchEntry, Status, seats_json
from mjcalc.results.result import Json, Result, amounts_json, text_or_none, texts
from mjcalc.results.rules import Rules, rules_json
from mjcalc.settings.keys import nested
from mjcalc.storage.files import name_of


class Replay(Result):
    """A match hand by hand. `records` has the entries of the `hands`, in the order of play."""

    _shown = ("records",)

    def __init__(self, state: MatchState, number: int | None) -> None:
        self.state, self.hands = state, played_hands(state, number)
        self.is_one_hand = number is not None
        self.records = [self.record(replayed) for hand in self.hands for replayed in hand.entries]

    def record(self, replayed: ReplayedEntry) -> MatchEntry:
        return MatchEntry(replayed.step, self.state)

    def _json(self) -> Json:
        hands = [
            {
                "number": position.hand,
                "round": str(position.round),
                "dealer": position.dealer,
                "seats": seats_json(position.seats),
                "finished": finished,
                "rules": rules_json(Rules.of(position.rules)),
                "rules_changed_here": nested(rule_changes),
                "entries": [
                    self.record(replayed).as_json() | {"differs": replayed.differs}
                    for replayed in entries
                ],
            }
            for position, rule_changes, entries, finished in self.hands
        ]
        carried = self.state.told.carried
        return {"hands": hands, **({"carried": amounts_json(carried)} if carried else {})}


class Settlement(Result):
    """The `transfers` that clear everyone's balance, or only that of `player`.

    `fewest` is true if no shorter list of transfers would be enough.
    """

    _shown: ClassVar[tuple[str, ...]] = ("transfers",)

    def __init__(
        self, state: MatchState, player: str | None = None, notes: Iterable[str] = ()
    ) -> None:
        transfers, self.fewest = settlement_plan(state)
        self.status, self.player = Status(state), player
        self.transfers = [row for row in transfers if player in (None, row.payer, row.payee)]
        self.notes = (
            *notes,
            *self.status.notes,
            *part_cent_notes((row.amount for row in self.transfers), state.position),
        )
        if not self.fewest:
            self.notes += (why_not_fewest(state),)

    def _json(self) -> Json:
        transfers = [
            {"from": payer, "to": payee, "amount": write_amount(amount)}
            for payer, payee, amount in self.transfers
        ]
        return {"transfers": transfers, "fewest": self.fewest, "notes": texts(self.notes)}


class EndedMatch(Settlement):
    """A match that has been ended: its settle-up, and the `file` that it was moved to."""

    _shown = ("transfers", "file")

    def __init__(self, state: MatchState, file: Path | None) -> None:
        super().__init__(state)
        self.file = file

    def _json(self) -> Json:
        return {**self.status.as_json(), **super()._json(), "file": text_or_none(self.file)}


class Exported(Result):
    """A `file` that was written, and whether it `replaced` one."""

    _shown = ("file",)

    def __init__(self, file: Path, *, replaced: bool) -> None:
        self.file, self.replaced = file, replaced

    def _json(self) -> Json:
        return {"file": str(self.file)}


class LastMatch(NamedTuple):
    """The latest match of one table: its `players`, East first, and the `date` that it began.

    `balances` are the unpaid ones that a new match would bring forward, in `unit`.
    """

    file: Path
    players: tuple[str, ...]
    date: str
    balances: dict[str, Decimal]
    unit: str


class SeveralTablesError(AmbiguousError):
    """More than one table plays in the folder. `tables` has the latest match of each."""

    def __init__(self, tables: Sequence[LastMatch]) -> None:
        super().__init__(
            tr("More than one table has played here. Which one is starting again?"),
            details=[
                tr(
                    "{players} played on {date}, in {file}.",
                    players=say_list(table.players),
                    date=table.date,
                    file=name_of(table.file),
                )
                for table in tables
            ],
            parameter="follow",
            needs={"follow": [str(table.file) for table in tables]},
            fixes=[add(tr("Choose a table"), "follow")],
        )
        self.tables = list(tables)
        self.args = (self.tables,)  # What pickle builds it from again.

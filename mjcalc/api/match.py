"""An evening's match: a method for each thing that can happen in it."""

import os
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias, Unpack

from mjcalc.api.book import Book, Correction, Placing, now
from mjcalc.api.public import public, read_texts
from mjcalc.api.rules import RulesSource, rules_from
from mjcalc.common.errors import blaming
from mjcalc.match import play
from mjcalc.match.play import Made
from mjcalc.match.players import Roll
from mjcalc.match.state import State, fold
from mjcalc.results.match import Recorded, Status
from mjcalc.results.result import Json, text_or_none, texts
from mjcalc.rules.values import read_flag
from mjcalc.scoring.win import manner_of
from mjcalc.settings.changes import Changes
from mjcalc.storage.files import path_of
from mjcalc.storage.match_file import match_path
from mjcalc.storage.match_file.store import MatchFile

if TYPE_CHECKING:
    from mjcalc.results.review import Ended, Exported, Replay, Settlement

FilePath: TypeAlias = str | os.PathLike[str]


class Match(Book):
    """A score sheet, in memory or on a file. Get one from `Match.new` or `Match.open`.

    A player is named in any case, by the start of any word. A method that makes an entry returns a
    `Recorded`. With `instead_of=N` or `before=N` the entry is a correction, which raises
    `UnconfirmedError` if later hands would change, unless `yes` or `keep_deal` is given. Whatever
    raises an error has recorded nothing.
    """

    follows: Path | None = None  # The match whose players and rules this one started with.
    notes: tuple[str, ...] = ()  # On how a new match's rules were read.

    @classmethod
    @public
    def new(
        cls,
        players: str | Sequence[str] | None = None,
        *,
        rules: RulesSource | None = None,
        changes: Changes | None = None,
        round: str | None = None,
        again: bool = False,
        carry: bool = False,
        file: FilePath | None = None,
        folder: FilePath | None = None,
    ) -> Self:
        """Return a new match, with the players East first. With no `file` it is kept in memory.

        `again` starts from the players and rules of the last match in `folder`, or else the file's,
        and `carry` brings its unpaid balances forward. Raises `FileError` if the file exists.
        """
        from mjcalc.api.opening import opened, vacant_path

        path = None if file is None else vacant_path(file)
        with blaming("folder"):
            where = path_of(folder or (path.parent if path else "."))
        sheet, last, notes = opened(players, rules, changes, round, where, again=again, carry=carry)
        match = cls(fold(sheet))
        match.follows, match.notes = last, notes
        if path:
            match.save_as(path)
        return match

    @classmethod
    @public
    def open(cls, file: FilePath | None = None) -> Self:
        """Return the match in `file`, else in $MJCALC_MATCH, else in match.toml. It follows
        entries made from elsewhere. Raises `FileError` if it is missing or damaged."""
        match = cls(MatchFile(match_path(file)))
        match._state()
        return match

    def status(self) -> Status:
        """Return the dealer, the round and the balances."""
        return Status(self._state())

    def as_json(self) -> Json:
        """Return the status and the file, in plain values."""
        return {
            "file": text_or_none(self.file),
            **self.status().as_json(),
            "notes": texts(self.notes),
        }

    def __repr__(self) -> str:
        where = self.file or ", ".join(self._state().position.seated)
        return f"<Match {where}>"

    @public
    def win(
        self,
        player: str,
        hand: str | None = None,
        *,
        tai: int | str | None = None,
        shooter: str | None = None,
        zimo: bool = False,
        bao: str | None = None,
        kong_replacement: bool = False,
        flower_replacement: bool = False,
        kong_on_kong: bool = False,
        robbing_kong: bool = False,
        robbing_concealed_kong: bool = False,
        last_tile: bool = False,
        heavenly: bool = False,
        earthly: bool = False,
        humanly: bool = False,
        extra: str | Sequence[str] = (),
        explain: bool = False,
        **placing: Unpack[Placing],
    ) -> Recorded:
        """Record a win, from its tiles or its `tai`. For a hand that doesn't win, the result's
        `win` is false and its `entry` None. `extra` claims the table's own patterns and side
        payments. Raises as `score` does."""
        manner = manner_of(
            kong_replacement=kong_replacement,
            flower_replacement=flower_replacement,
            kong_on_kong=kong_on_kong,
            robbing_kong=robbing_kong,
            robbing_concealed_kong=robbing_concealed_kong,
            last_tile=last_tile,
            heavenly=heavenly,
            earthly=earthly,
            humanly=humanly,
        )
        make = partial(
            play.win,
            player=player,
            hand=hand,
            tai=tai,
            shooter=shooter,
            zimo=zimo,
            bao=bao,
            manner=manner,
            extra=extra,
        )
        return self._record(make, placing, explain=read_flag(explain, "explain"))

    @public
    def collect(
        self,
        player: str,
        what: str,
        *,
        shooter: str | None = None,
        bao: str | None = None,
        from_deal: bool = False,
        of: str | None = None,
        **placing: Unpack[Placing],
    ) -> Recorded:
        """Record an instant payment, such as a `"bite"` or a `"kong"`, which `shooter` fed.
        A `"flower-pair"` may be `of` another player. Raises `UsageError` for any other word."""
        dealt = read_flag(from_deal, "from_deal")
        return self._record(
            lambda state: play.collect(state, player, what, shooter, bao, dealt, of), placing
        )

    @public
    def false_win(self, player: str, **placing: Unpack[Placing]) -> Recorded:
        """Record a win that was called and was none. The player pays everyone, and the hand
        ends. Raises `UsageError` if they are not seated."""
        return self._record(lambda state: play.false_win(state, player), placing)

    @public
    def draw(self, *, kong: bool = False, **placing: Unpack[Placing]) -> Recorded:
        """Record a hand with no winner. `kong` says that there was one which nobody collected
        for. Raises `FileError`, as any entry does, if the file cannot be written."""
        return self._record(lambda state: play.draw(state, read_flag(kong, "kong")), placing)

    @public
    def redeal(self, **placing: Unpack[Placing]) -> Recorded:
        """Record a redeal for four winds. Raises `RulesError` at a table that has none, and
        `ImpossibleError` after a kong."""
        return self._record(play.redeal, placing)

    @public
    def transfer(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str,
        *,
        note: str = "",
        **placing: Unpack[Placing],
    ) -> Recorded:
        """Record that `payer` owes `payee` this much more. For cash handed over, see `paid`.
        Raises `UsageError` for an amount in another currency."""
        from mjcalc.match import debts

        def make(state: State) -> Made:
            made = debts.transfer(state, payer, payee, amount, note)
            number = placing.get("instead_of") or len(state.sheet.entries) + 1
            return made._replace(notes=(*made.notes, debts.not_cash(made, number)))

        return self._record(make, placing)

    @public
    def paid(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str | None = None,
        *,
        note: str = "",
        **placing: Unpack[Placing],
    ) -> Recorded:
        """Record cash handed over, which clears a debt and leaves the winnings alone. With no
        amount it is what `settle` asks, and `UsageError` is raised if that is nothing."""
        from mjcalc.match import debts

        return self._record(lambda state: debts.paid(state, payer, payee, amount, note), placing)

    @public
    def rules(
        self,
        rules: RulesSource | None = None,
        *,
        changes: Changes | None = None,
        keep_balances: bool = False,
        **placing: Unpack[Placing],
    ) -> Recorded:
        """Record other `rules`, or `changes` to the match's own, between hands. Raises
        `RulesError` if sums in two currencies would mix, unless `keep_balances`."""
        from mjcalc.match.changes import new_rules

        wanted = None if rules is None else rules_from(rules)
        keep = read_flag(keep_balances, "keep_balances")

        def make(state: State) -> Made:
            made = new_rules(state, wanted, changes, keep)
            return made._replace(notes=(*(wanted.notes if wanted else ()), *made.notes))

        return self._record(make, placing)

    @public
    def seats(
        self,
        players: str | Sequence[str],
        *,
        newcomer: str | Sequence[str] = (),
        **placing: Unpack[Placing],
    ) -> Recorded:
        """Record new seats, East first, between hands. A `newcomer` is a new player whose name is
        the start of another's. Raises `UsageError` unless there is a name for each seat."""
        from mjcalc.match.changes import new_seats

        new = read_texts(newcomer, "newcomer")
        return self._record(lambda state: new_seats(state, players, new), placing)

    @public
    def deal(
        self, *, dealer: str | None = None, round: str | None = None, **placing: Unpack[Placing]
    ) -> Recorded:
        """Record who really deals, or in which round. Raises `UsageError` with neither."""
        from mjcalc.match.changes import deal

        return self._record(lambda state: deal(state, dealer, round), placing)

    @public
    def rename(self, old: str, new: str) -> Recorded:
        """Record a player's new name, for the whole match. If `new` has played too they become one,
        and `ImpossibleError` is raised if they ever sat together."""
        from mjcalc.match.changes import rename

        return self._record(lambda state: rename(state, old, new), {})

    @public
    def undo(self, number: int | None = None) -> Recorded:
        """Record that the last entry standing, or entry `number`, is taken back.
        Raises `UsageError` if later entries depend on it."""
        from mjcalc.match.undoing import undo

        return self._record(lambda state: undo(state, number), {})

    @public
    def fix(
        self,
        number: int,
        *,
        remove: bool = False,
        without: str | Sequence[str] = (),
        **named: Unpack[Correction],
    ) -> Recorded:
        """Record a change to only what is named in entry `number`, or `remove` it. `without` names
        what to leave out of it, such as `"bao"`. An entry that was taken back is put back.

        Raises `ImpossibleError` if a later entry could then not stand.
        """
        from mjcalc.api.fixing import fixing

        remove = read_flag(remove, "remove")
        with self.locked():
            return self._record(*fixing(self._state(), number, remove, without, named))

    @public
    def replay(self, number: int | None = None) -> "Replay":
        """Return every hand, or hand `number`. Raises `UsageError` if there is no such hand."""
        from mjcalc.results.review import Replay

        return Replay(self._state(), number)

    @public
    def settle(self, player: str | None = None) -> "Settlement":
        """Return the fewest transfers that clear everyone, or only those that clear `player`.
        Raises `UsageError` if nobody of that name has played."""
        from mjcalc.results.review import Settlement

        state = self._state()
        roll = Roll(state.position, state.balances)
        return Settlement(
            state, None if player is None else roll.anyone(player, "player"), roll.notes
        )

    @public
    def export(self, to: FilePath, *, force: bool = False) -> "Exported":
        """Write an .html page or a .csv sheet, and return where. Raises `FileError` if that would
        replace a match, or without `force` anything but an earlier export."""
        from mjcalc.api.exports import export_match

        return export_match(self._state(), to, force=read_flag(force, "force"))

    @public
    def end(self) -> "Ended":
        """Move the file to a dated name, and return that and the settling up. This object then
        follows the file at the old name, where another match may start."""
        from mjcalc.results.review import Ended

        with self.locked():
            state, kept = self._state(), self._kept
            return Ended(state, kept.archive(now()[:10]) if isinstance(kept, MatchFile) else None)

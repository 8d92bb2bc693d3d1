"""The results for a match's status and entries, and the errors that carry them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from decimal import Decimal
from functools import cached_property
from typing import ClassVar, NamedTuple

from mjcalc.common.errors import AmbiguousError, Note, UsageError, add, call, run
from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.money import ZERO, exact, show_amount, write_amount
from mjcalc.common.text import comma_list, full_stop, join_sentences, say_list
from mjcalc.match.corrections import AffectedEntry, keep_deal_fix
from mjcalc.match.debts import say_note
from mjcalc.match.editing import request_for
from mjcalc.match.entries import (
    PRICED,
    AliasEntry,
    Amounts,
    CollectEntry,
    DealEntry,
    DrawEntry,
    Entry,
    ExpenseEntry,
    FalseWinEntry,
    MoneyEntry,
    PaidEntry,
    RedealEntry,
    RemoveEntry,
    RenameEntry,
    RulesEntry,
    SeatsEntry,
    TransferEntry,
    UndoEntry,
    WinEntry,
    same_content,
)
from mjcalc.match.position import Position
from mjcalc.match.requests import PlacedRequest, Request
from mjcalc.match.state import MatchState, Step, version_of
from mjcalc.payments.payout import WINS
from mjcalc.results.result import Json, Result, amounts_json, texts
from mjcalc.results.rules import Rules, rules_json
from mjcalc.results.score import Payout, Score, patterns_json
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.win import ROBBERIES
from mjcalc.settings.keys import (
    changed,
    describe_title,
    describe_value,
    nested,
    settings_of,
    value_of,
)
from mjcalc.settings.presets import say_stake
from mjcalc.tiles.seating import Seat

_NOT_IN_JSON = ("revised", "pins", "idle_bao")  # Only a later correction needs these fields.
_COLLECTS = {
    "kong": N_("{player} collects for a kong"),
    "added_kong": N_("{player} collects for an added kong"),
    "concealed_kong": N_("{player} collects for a concealed kong"),
    "bite": N_("{player} collects for a bite"),
    "bonus_set": N_("{player} collects for a bonus set"),
    "flower_pair": N_("{player} collects for a flower pair"),
}


def say_entry(entry: Entry, position: Position, *, counts: bool = True) -> str:
    """Return the entry in one or more sentences, with no full stop after the last.

    `counts` is false if the entry doesn't take effect at this position, as when it is undone.
    """
    text = full_stop().join(_entry_sentences(entry, position, counts))
    if not entry.note:
        return text
    return (
        f"{text}: {say_note(entry.note)}"
        if isinstance(entry, MoneyEntry)
        else tr("{text}. Note: {note}", text=text, note=entry.note)
    )


def _entry_sentences(entry: Entry, position: Position, counts: bool) -> Iterator[str]:
    match entry:
        case WinEntry():
            yield from _win_sentences(entry)
        case CollectEntry():
            yield from _collect_sentences(entry)
        case FalseWinEntry():
            yield tr("{player} pays for a false win", player=entry.player)
        case ExpenseEntry():
            amount = show_amount(entry.amount, entry.currency or position.rules.symbol)
            yield tr(
                "{payer} paid a bill of {amount} for {among}",
                payer=entry.payer,
                amount=amount,
                among=say_list(entry.among),
            )
        case TransferEntry() | PaidEntry():
            symbol = entry.currency or position.rules.symbol
            amount = show_amount(entry.amounts[entry.payee].copy_abs(), symbol)
            if isinstance(entry, PaidEntry):
                yield tr(
                    "{payer} paid {payee} {amount} in cash",
                    payer=entry.payer,
                    payee=entry.payee,
                    amount=amount,
                )
            else:
                yield tr(
                    "{payer} owes {payee} {amount}",
                    payer=entry.payer,
                    payee=entry.payee,
                    amount=amount,
                )
        case DrawEntry() if not counts:
            yield tr("A draw")
        case DrawEntry() if entry.kong or position.had_kong:
            yield tr("A draw, with a kong made")
        case DrawEntry():
            yield tr("A draw, with no kong made")
        case RedealEntry():
            yield (
                tr("A redeal for a faulty deal") if entry.misdeal else tr("A redeal for four winds")
            )
        case RulesEntry():
            sentences = list(_rule_sentences(position.rules, entry.rules))
            yield from sentences or [tr("The rules play as before")]
        case SeatsEntry():
            if entry.out and entry.joining:
                yield tr("{joining} takes {out}'s seat", joining=entry.joining, out=entry.out)
            elif entry.out:
                yield tr("{out} leaves the table", out=entry.out)
            elif entry.joining:
                yield tr("{joining} joins the table", joining=entry.joining)
            yield tr("New seats, from East: {players}", players=comma_list(entry.players))
        case DealEntry():
            if entry.dealer:
                yield tr("From here {dealer} deals", dealer=entry.dealer)
            if entry.round:
                yield tr("It is now the {round} round", round=entry.round.label)
        case RenameEntry():
            yield tr("{old} is now {new}", old=entry.old, new=entry.new)
        case AliasEntry():
            yield tr("{player} is also called {name}", player=entry.player, name=entry.name)
        case RemoveEntry():
            yield tr("Entry {entry} is taken out", entry=entry.entry)
        case UndoEntry():
            yield tr("Entry {entry} is taken back", entry=entry.entry)


def _win_sentences(win: WinEntry) -> Iterator[str]:
    if not win.shooter:
        yield tr("{player} wins {tai} tai by Zi Mo (self-draw)", player=win.player, tai=win.tai)
    elif ROBBERIES.isdisjoint(win.manner):
        yield tr(
            "{player} wins {tai} tai on {shooter}'s discard",
            player=win.player,
            tai=win.tai,
            shooter=win.shooter,
        )
    else:
        yield tr(
            "{player} wins {tai} tai by robbing {shooter}'s kong",
            player=win.player,
            tai=win.tai,
            shooter=win.shooter,
        )
    if win.same_tile:
        yield tr("It is another win on the same tile")
    if win.called in WINS:
        yield (
            tr("It is a limit hand") if win.called == LIMIT else tr("The hand is Thirteen Wonders")
        )
    if win.bao:
        yield tr("{bao} pays for everyone", bao=win.bao)
    if win.extra:
        yield tr("The win includes {extra}", extra=say_list(win.extra))


def _collect_sentences(entry: CollectEntry) -> Iterator[str]:
    if entry.of:
        yield tr("{player} collects for {of}'s flower pair", player=entry.player, of=entry.of)
    elif entry.shooter:
        yield tr(
            "{player} collects for a kong fed by {shooter}",
            player=entry.player,
            shooter=entry.shooter,
        )
    else:
        yield tr(_COLLECTS[entry.what], player=entry.player)
    if entry.bao:
        yield tr("{bao} pays for everyone", bao=entry.bao)
    if entry.from_deal:
        yield tr("The tiles came from the deal")


def _rule_sentences(old: HouseRules, new: HouseRules) -> Iterator[str]:
    """Yield a sentence for each rule that changed. A stake's name covers the rules it implies."""
    changes = changed(new, old)
    (old_stake, old_implied), (new_stake, implied) = say_stake(old), say_stake(new)
    was, now = old_stake or describe_value("stake", old), new_stake or describe_value("stake", new)
    if was != now:
        yield tr("Stake changed from {was} to {now}", was=was, now=now)
        implied = {**{key: value_of(USUAL, key) for key in old_implied}, **implied}
        changes = {key: value for key, value in changes.items() if implied.get(key) != value}
    for key in changes:
        rule, was, now = describe_title(key), describe_value(key, old), describe_value(key, new)
        yield (
            tr("{rule} changed", rule=rule)
            if was == now
            else tr("{rule} changed from {was} to {now}", rule=rule, was=was, now=now)
        )


def _json_value(value: object) -> object:
    """Return a field of an entry as a JSON value."""
    if isinstance(value, HouseRules):
        return nested(settings_of(value))
    if isinstance(value, Decimal):
        return write_amount(value)
    if isinstance(value, Mapping):
        return amounts_json(value)
    if isinstance(value, tuple):
        return list(map(_json_value, value))
    return str(value) if isinstance(value, str) else value


class MatchEntry(Result):
    """One entry of a match, with any correction applied, and the `hand` that it belongs to."""

    _shown = ("number", "text")

    def __init__(self, step: Step, state: MatchState) -> None:
        self.step, self.entry, self.number = step, step.entry, step.number
        self.hand = state.hand_of(step)
        self.undone = step.undone_by is not None
        self.corrected_by = step.source if step.source != step.number else step.revised_by
        # A replacement's content is shown at the entry it replaces. Its own line only points there.
        self.corrects = None if step.entry.instead_of == step.number else step.entry.instead_of
        self.kind = "correction" if self.corrects else step.entry.kind
        paid = {} if self.corrects else step.entry.amounts
        self.amounts: Amounts = {name: paid[name] for name in state.balances if name in paid}
        if len(self.amounts) < len(paid):  # An undone entry may name a player who never sat.
            self.amounts = paid
        self._original = state.told.entries[step.number - 1]

    @property
    def request(self) -> PlacedRequest | None:
        """The request that would make this entry. It is None for an undo or a new name."""
        return request_for(self.entry)

    @property
    def label(self) -> str:
        """The hand and the entry's number, such as "Hand 2, entry 5"."""
        return tr("Hand {hand}, entry {number}", hand=self.hand, number=self.number)

    @property
    def text(self) -> str:
        """The entry in words, such as "Ann collects for a bite"."""
        if self.corrects and isinstance(self.entry, RulesEntry):
            return tr("Entry {corrects} is corrected to other rules", corrects=self.corrects)
        if self.corrects:
            now = say_entry(self.entry, self.step.before, counts=False)
            return tr("Entry {corrects} is corrected to: {now}", corrects=self.corrects, now=now)
        return say_entry(self.entry, self.step.before, counts=not self.undone)

    @property
    def mark(self) -> str:
        """Sentences on what was done to the entry afterwards, or an empty text."""
        step, original = self.step, self._original
        pinned = [tr("The deal after it stays as it was played.")] if step.pin else []
        if step.undone_by:
            undone = tr("This was taken back by entry {undone_by}.", undone_by=step.undone_by)
            return join_sentences(undone, *pinned)
        marks = (
            [tr("This was added late, before entry {before}.", before=original.before)]
            if original.before
            else []
        )
        if step.source != step.number and same_content(original, step.entry):
            marks.append(tr("This was put back by entry {source}.", source=step.source))
        elif step.source != step.number:
            was = say_entry(original, step.before, counts=False)
            marks.append(
                tr(
                    "This was corrected by entry {source}. It was: {was}.",
                    source=step.source,
                    was=was,
                )
            )
        if step.revised_by:
            marks.append(
                tr("This was worked out again by entry {revised_by}.", revised_by=step.revised_by)
            )
        return join_sentences(*marks, *pinned)

    def _json(self) -> Json:
        entry = self.entry
        if self.corrects:
            own: Json = {"entry": self.corrects, "amounts": {}, "recorded": entry.recorded}
        else:
            names = (field.name for field in fields(entry) if field.name not in _NOT_IN_JSON)
            own = {name: _json_value(getattr(entry, name)) for name in names}
            if isinstance(entry, WinEntry):
                own["patterns"] = patterns_json(entry.patterns)
        place = {"for_hand": self.hand, "number": self.number, "kind": self.kind}
        history = {"undone": self.undone, "corrected_by": self.corrected_by}
        return {**place, **own, "text": self.text, **history, "mark": self.mark or None}


_MOST_MISMATCHES = 10  # Entries that are named in the notes.


class Status(Result):
    """A match's current hand, round, dealer and money.

    `balances` is what is still owed. `winnings` leaves out cash paid, shared bills and amounts
    brought forward. At a table with chips, `stacks` is each player's chips plus winnings.
    `aliases` maps each alias to its player, and `date` is the day that the match was played.
    """

    _shown: ClassVar[tuple[str, ...]] = ("hand", "round", "dealer", "balances")

    def __init__(self, state: MatchState) -> None:
        position = state.position
        self.state, self.entries = state, len(state.steps)
        self.hand, self.round, self.dealer = position.hand, position.round, position.dealer
        self.seats, self.complete = position.seats, position.complete
        self.balances, self.winnings = dict(state.balances), dict(state.winnings)
        self.rules, self.stacks = Rules.of(position.rules), state.stacks
        self.aliases, self.date = state.aliases, state.sheet.day

    @cached_property
    @exact
    def version(self) -> str:
        """A text that changes whenever the match does. `Match.apply` takes it as `if_version`."""
        return version_of(self.state)

    @cached_property
    @exact
    def notes(self) -> tuple[str, ...]:
        """A sentence for each entry that doesn't add up, because it was edited by hand."""
        from mjcalc.match.replay import mismatched_steps  # Recording an entry doesn't need it.

        records = [MatchEntry(step, self.state) for step in mismatched_steps(self.state)]
        notes = tuple(map(_mismatch_note, records[:_MOST_MISMATCHES]))
        if rest := len(records) - len(notes):
            return (
                *notes,
                tr_plural(
                    "The same is true of {count} later entry.",
                    "The same is true of {count} later entries.",
                    rest,
                ),
            )
        return notes

    @property
    def out_of_chips(self) -> list[str]:
        """A sentence for each player at the table whose stack has run out."""
        empty = [name for name, stack in self.stacks.items() if stack <= 0]
        return [
            tr("{name} has run out of chips.", name=name)
            for name in empty
            if name in self.seats.values()
        ]

    def _json(self) -> Json:
        return {
            "round": str(self.round),
            "dealer": self.dealer,
            "hand": self.hand,
            "balances": amounts_json(self.balances),
            "winnings": amounts_json(self.winnings),
            "stacks": amounts_json(self.stacks),
            "seats": seats_json(self.seats),
            "aliases": self.aliases,
            "date": self.date,
            "complete": self.complete,
            "entries": self.entries,
            "rules": rules_json(self.rules),
            "notes": texts(self.notes),
        }


def _mismatch_note(record: MatchEntry) -> Note:
    entry = record.entry
    assert isinstance(entry, PRICED)
    if isinstance(entry, WinEntry) and (entry.called or "").isdigit() and not entry.named:
        again = call("Match.fix", record.number, tai=entry.tai)
    else:
        again = call("Match.fix", record.number, player=entry.player)
    return Note(
        tr(
            '{record} doesn\'t add up. It says "{text}", but its amounts are for something else. '
            "The balances use those amounts.",
            record=record.label,
            text=record.text,
        ),
        run(tr("Work the amounts out again"), again),
    )


def seats_json(seats: Mapping[Seat, str]) -> Json:
    return {str(seat): name for seat, name in seats.items()}


class LaterChange(NamedTuple):
    """A later entry that a correction changes. `text` says how."""

    number: int
    text: str
    rescored: bool  # Its money changes, and not only its seats.


def _describe_change(affected: AffectedEntry) -> LaterChange:
    was, now = affected
    old, new, sentences = was.before, now.before, []
    if old.dealer != new.dealer:
        sentences.append(tr("{dealer} deals, not {old}.", dealer=new.dealer, old=old.dealer))
    elif old.seated != new.seated:
        sentences.append(tr("{dealer} still deals, but the seats change.", dealer=new.dealer))
    if old.round != new.round:
        sentences.append(
            tr("It is the {round} round, not {old}.", round=new.round.label, old=old.round.label)
        )
    if old.rules != new.rules:
        sentences.append(tr("The rules change."))
    match was.entry, now.entry:
        case WinEntry(tai=old_tai), WinEntry(player=player, tai=tai) if tai != old_tai:
            sentences.append(
                tr(
                    "{player} has {tai} tai, not {old_tai}.",
                    player=player,
                    tai=tai,
                    old_tai=old_tai,
                )
            )
    if rescored := was.entry.amounts != now.entry.amounts:
        sentences.append(tr("The payments change."))
    label = tr("Hand {hand}, entry {number}:", hand=new.hand, number=now.number)
    return LaterChange(now.number, join_sentences(label, *sentences), rescored)


class EntryResult(Status):
    """The result of recording a request: the new `entry`, and the match's status after it.

    `entry` is None if nothing was recorded. `before` is the status before the request. `later` has
    the later entries that a correction changes.
    """

    _shown = ("entry", "balances")

    def __init__(
        self,
        before: MatchState,
        after: MatchState,
        request: Request,
        notes: Iterable[str] = (),
        outcome: Score | Payout | None = None,
        affected: Iterable[AffectedEntry] = (),
        *,
        claimant: str = "",
        is_correction: bool = False,
    ) -> None:
        super().__init__(after)
        self.before, self.later = Status(before), list(map(_describe_change, affected))
        self.request, self.claimant, self.is_correction = request, claimant, is_correction
        self.entry: MatchEntry | None = None
        self.was: MatchEntry | None = None  # What it replaced or took back.
        self.restored: MatchEntry | None = None  # What taking back a correction brings back.
        if after is not before:
            entry = after.sheet.entries[-1]
            self.entry = MatchEntry(after.step(entry.instead_of or self.entries), after)
            self.was = MatchEntry(before.step(entry.target), before) if entry.target else None
            if self.was and self.was.corrects and isinstance(entry, UndoEntry):
                self.restored = MatchEntry(after.step(self.was.corrects), after)
            elif self.was and isinstance(self.was.entry, UndoEntry):
                self.restored = MatchEntry(after.step(self.was.entry.entry), after)
        self.outcome = outcome  # How a win or an instant payment was priced.
        ran_out = [note for note in self.out_of_chips if note not in self.before.out_of_chips]
        self.notes = tuple(dict.fromkeys([*notes, *(outcome.notes if outcome else ()), *ran_out]))
        # These two are set only if the request claimed a win.
        self.score = outcome if outcome and outcome.tai is not None else None
        self.win = bool(self.score and self.score.win)

    @property
    def hand_just_ended(self) -> int | None:
        """The previous hand's number, if this bite or kong may really belong to that hand."""
        entry, position = self.entry and self.entry.entry, self.before.state.position
        if not isinstance(entry, CollectEntry) or entry.from_deal or self.is_correction:
            return None
        if position.hand == 1 or position.in_play:
            return None
        seated = self.before.state.position_in(position.hand - 1).seated
        return position.hand - 1 if entry.player in seated else None

    @property
    @exact
    def change(self) -> dict[str, Decimal]:
        """How much each player's balance changed."""
        if any(
            record and isinstance(record.entry, RenameEntry) for record in (self.entry, self.was)
        ):
            return {}
        old, new = self.before.balances, self.balances
        return {name: new.get(name, ZERO) - old.get(name, ZERO) for name in {**old, **new}}

    def _json(self) -> Json:
        data = {"entry": None, **super()._json()}
        if self.entry:
            data["entry"] = self.entry.as_json() | {"number": self.entries}
        if self.score:
            score = self.score.as_json()
            data |= {key: score[key] for key in ("win", "reason", "tai", "raw_tai", "total")}
            data |= {"score": score} | (
                self.score.explanation_json() if isinstance(self.score, Score) else {}
            )
        if self.is_correction and self.entry:
            data["correction"] = {
                "was": self.was and self.was.as_json(),
                "before": amounts_json(self.before.balances),
                "after": amounts_json(self.balances),
                "later": [later._asdict() for later in self.later],
            }
        return data


class MatchChangedError(UsageError):
    """The match is not at the version that was previewed, so nothing was recorded."""


class HandEndedError(UsageError):
    """The hand that a request would end has already ended. `ended_by` is the entry that did."""

    def __init__(self, ended_by: MatchEntry) -> None:
        super().__init__(
            tr(
                "Hand {hand} has already ended, with entry {number}: {text}. Nothing was recorded.",
                hand=ended_by.hand,
                number=ended_by.number,
                text=ended_by.text,
            ),
            parameter="for_hand",
            fixes=[add(tr("Replace that entry"), "instead_of", value=ended_by.number)],
        )
        self.ended_by = ended_by
        self.args = (ended_by,)


class SeveralWinnersError(AmbiguousError):
    """A hand has several winners, and a correction must say which. `wins` has their entries."""

    def __init__(self, wins: list[MatchEntry]) -> None:
        super().__init__(
            tr(
                "Hand {hand} has several winners. Give the number of the entry to fix.",
                hand=wins[0].hand,
            ),
            parameter="number",
            needs={"number": [win.number for win in wins]},
            details=[f"{win.label}: {win.text}." for win in wins],
        )
        self.wins = wins
        self.args = (wins,)


class UnconfirmedError(UsageError):
    """A correction would change later hands, and needs a yes. `preview` is what it would do."""

    def __init__(self, preview: EntryResult) -> None:

        super().__init__(
            tr_plural(
                "This correction changes {count} later entry. Nothing was recorded.",
                "This correction changes {count} later entries. Nothing was recorded.",
                len(preview.later),
            ),
            parameter="yes",
            needs={"yes": [True]},
            fixes=[add(tr("Accept the changes"), "yes", value=True), keep_deal_fix()],
        )
        self.preview = preview
        self.args = (preview,)

    def as_json(self) -> Json:
        correction = self.preview.as_json()["correction"]
        return {"error": {**super().as_json()["error"], "correction": correction}}

"""`Match`, which has a method for each thing that can happen in an evening."""

import datetime
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias, Unpack

from mjcalc.api import recording
from mjcalc.api.public import public, unknown_keyword
from mjcalc.api.rules import RulesSource
from mjcalc.common.errors import UsageError, call, errors_about, run
from mjcalc.common.language import tr
from mjcalc.match import requests
from mjcalc.match.requests import EntryOptions, FixValues, HandNumber, PlacedRequest, Request
from mjcalc.match.state import MatchState, fold, version_of
from mjcalc.results.match import EntryResult, MatchChangedError, Status, UnconfirmedError
from mjcalc.results.result import Json, text_or_none, texts
from mjcalc.rules.values import read_flag
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.changes import Changes
from mjcalc.storage.files import name_of, path_of
from mjcalc.storage.match_file import match_path
from mjcalc.storage.match_file.store import MatchFile

# Starting, reviewing, repairing and exporting a match are imported in their methods, so that
# a command that records one entry starts quickly.
if TYPE_CHECKING:
    from mjcalc.results.repair import Repair
    from mjcalc.results.review import EndedMatch, Exported, LastMatch, Replay, Settlement

FilePath: TypeAlias = str | os.PathLike[str]


class Match:
    """A score sheet, kept in memory or in a file. Get one from `Match.new` or `Match.open`.

    `apply` records every entry: `win`, `collect` and the like only build a request for it. A player
    can be named in any letter case, by the start of any word in the name. A call that raises an
    error has recorded nothing. Several threads may share one match.
    """

    follows: Path | None = None  # The match whose players and rules this one started with.
    notes: tuple[str, ...] = ()  # Notes on a new match's rules, players and balances.

    def __init__(self, store: MatchState | MatchFile) -> None:
        if not isinstance(store, MatchState | MatchFile):
            start, resume = call("Match.new", players="Ann,Ben,Cai,Dev"), call("Match.open")
            fixes = [run("Start a match", start), run("Open a match", resume)]
            raise UsageError("A match cannot be made by calling its class.", fixes=fixes)
        self._store = store
        self._lock = threading.RLock()

    @classmethod
    @public
    def new(
        cls,
        players: str | Sequence[str] | None = None,
        *,
        rules: RulesSource | None = None,
        changes: Changes | None = None,
        round: str | None = None,
        date: str | datetime.date | None = None,
        again: bool = False,
        carry: bool = False,
        follow: FilePath | None = None,
        file: FilePath | None = None,
        folder: FilePath | None = None,
    ) -> Self:
        """Return a new match, with the players East first. With no `file` it is kept in memory.

        `again` takes the players and rules of the last match in `folder`, which by default is the
        file's folder. `carry` brings that match's unpaid balances forward. If several tables play
        there, `follow` must name the match to continue from, or `SeveralTablesError` is raised.
        `date` is the day of an evening that is typed in later. Raises `FileError` if the file
        exists.
        """
        from mjcalc.api.new_match import opening_log, vacant_path

        path = None if file is None else vacant_path(file)
        with errors_about("folder"):
            where = path_of(folder or (path.parent if path else "."))
        sheet, last, notes = opening_log(
            players,
            rules,
            changes,
            round,
            where,
            date=date,
            again=again,
            carry=carry,
            follow=follow,
        )
        match = cls(fold(sheet))
        match.follows, match.notes = last, notes
        if path:
            match.save_as(path)
        return match

    @classmethod
    @public
    def open(cls, file: FilePath | None = None) -> Self:
        """Return the match in `file`, or else in $MJCALC_MATCH, or else in match.toml.

        It sees entries that other programs add later. Raises `FileError` if the file is missing or
        damaged.
        """
        match = cls(MatchFile(match_path(file)))
        match._state()
        return match

    @staticmethod
    @public
    def last_matches(folder: FilePath | None = None) -> list["LastMatch"]:
        """Return the latest match of each table that plays in the folder, the most recent first.
        `new` takes the `file` of any as `follow`. Raises `FileError` if there is no such folder."""
        from mjcalc.api.new_match import last_matches

        with errors_about("folder"):
            return last_matches(path_of(folder or "."))

    @staticmethod
    @public
    def repair(file: FilePath | None = None, *, yes: bool = False) -> "Repair":
        """Return the whole entries of a damaged match, and what cannot be read.

        With `yes` the match keeps the entries before the first damaged one, and the damaged file
        stays beside it under another name. Raises `NewerMatchError` for a newer version's file.
        """
        from mjcalc.api.repair import repair

        return repair(match_path(file), yes=read_flag(yes, "yes"))

    @property
    def file(self) -> Path | None:
        """The match's file, or None for a match in memory."""
        return self._store.path if isinstance(self._store, MatchFile) else None

    @property
    def name(self) -> str:
        """What messages call the match: its file's name, or "the match"."""
        return name_of(self.file) if self.file else tr("the match")

    def _state(self, if_version: str | None = None) -> MatchState:
        store = self._store
        state = store.read() if isinstance(store, MatchFile) else store
        if if_version is not None and if_version != version_of(state):
            raise MatchChangedError(
                tr("The match has changed since it was shown, so nothing was recorded."),
                parameter="if_version",
            )
        return state

    def copy(self) -> Self:
        """Return a copy of the match in memory, on which entries can be tried."""
        return type(self)(self._state())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the match's lock, so that nobody else writes between a check and an entry."""
        store = self._store
        with store.locked() if isinstance(store, MatchFile) else self._lock:
            yield

    @public
    def save_as(self, file: FilePath) -> None:
        """Write the match to a new file, and keep it there from now on.
        Raises `FileError` if the file exists."""
        with self.locked():
            store = MatchFile(path_of(file))
            store.start(self._state().sheet)
            self._store = store

    def status(self) -> Status:
        """Return the dealer, the round and the balances."""
        return Status(self._state())

    def as_json(self) -> Json:
        """Return the status and the file, in plain values."""
        status = self.status()
        return {
            "file": text_or_none(self.file),
            **status.as_json(),
            "notes": texts([*self.notes, *status.notes]),
        }

    def __repr__(self) -> str:
        where = self.file or ", ".join(self._state().position.seated)
        return f"<Match {where}>"

    @public
    def preview(self, request: Request) -> EntryResult:
        """Return what `apply` would do: the money, the notes and the changes to later hands.

        Nothing is recorded. Raises `HandEndedError` if the hand that it would end has ended.
        """
        return self._outcome_of(request, self._state())

    def _outcome_of(self, request: Request, state: MatchState) -> EntryResult:
        recorded = recording.outcome_of(request, state)
        if any(recorded.change.values()) and (file := self._file_if_carried(state)):
            from mjcalc.api.new_match import changed_after_carry_notes

            recorded.notes += tuple(changed_after_carry_notes(file, recorded))
        return recorded

    def _file_if_carried(self, state: MatchState) -> Path | None:
        """Return the match's file if a later match may have taken over its balances."""
        store = self._store
        is_carried = isinstance(store, MatchFile) and store.may_have_been_carried(state.sheet)
        return self.file if is_carried else None

    @public
    def apply(self, request: Request, *, if_version: str | None = None) -> EntryResult:
        """Record a request. `if_version` is the `version` of the match that was previewed.

        Raises `MatchChangedError` if the match has changed since. Raises `UnconfirmedError` if
        later hands would change, unless the request has `yes` or `keep_deal`.
        """
        with self.locked():
            recorded = self._outcome_of(request, self._state(if_version))
            if recorded.later and not request.yes:
                raise UnconfirmedError(recorded)
            if recorded.entry and isinstance(self._store, MatchFile):
                self._store.save(recorded.state)
            elif recorded.entry:
                self._store = recorded.state
            return recorded

    @public
    def win(
        self,
        player: str,
        hand: str | None = None,
        *,
        tai: int | str | None = None,
        patterns: str | Sequence[str] = (),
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
        same_tile: bool = False,
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record a win, from its tiles, or from its `tai`, its `patterns` or both.

        If the hand doesn't win, the result's `win` is false and its `entry` is None. `extra` claims
        the table's own patterns and side payments. `same_tile` adds a winner on the discard that
        ended the last hand. Raises as `score` does.
        """
        request = requests.WinRequest(
            player=player,
            hand=hand,
            tai=tai,
            patterns=patterns,
            shooter=shooter,
            zimo=zimo,
            bao=bao,
            kong_replacement=kong_replacement,
            flower_replacement=flower_replacement,
            kong_on_kong=kong_on_kong,
            robbing_kong=robbing_kong,
            robbing_concealed_kong=robbing_concealed_kong,
            last_tile=last_tile,
            heavenly=heavenly,
            earthly=earthly,
            humanly=humanly,
            extra=extra,
            explain=explain,
            same_tile=same_tile,
        )
        return self._apply_at(request, options)

    def _apply_at(self, request: PlacedRequest, options: EntryOptions) -> EntryResult:
        for name in options.keys() - EntryOptions.__annotations__.keys():
            raise unknown_keyword(name, [*EntryOptions.__annotations__, *MANNERS])
        return self.apply(replace(request, **options))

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
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record an instant payment, such as a `"bite"` or a `"kong"`.

        `shooter` is the player who fed a kong. `of` is the owner of a `"flower-pair"`, if that is
        another player. Raises `UsageError` for an unknown payment.
        """
        request = requests.CollectRequest(
            player=player, what=what, shooter=shooter, bao=bao, from_deal=from_deal, of=of
        )
        return self._apply_at(request, options)

    @public
    def false_win(self, player: str, **options: Unpack[EntryOptions]) -> EntryResult:
        """Record that a player called a win without a valid hand.

        The player pays everyone, and the hand ends. Raises `UsageError` if the player is not
        seated.
        """
        return self._apply_at(requests.FalseWinRequest(player=player), options)

    @public
    def draw(self, *, kong: bool = False, **options: Unpack[EntryOptions]) -> EntryResult:
        """Record a hand with no winner.

        `kong` says that a kong was made but not collected for. Like any entry, it raises
        `FileError` if the file cannot be written.
        """
        return self._apply_at(requests.DrawRequest(kong=kong), options)

    @public
    def redeal(self, *, misdeal: bool = False, **options: Unpack[EntryOptions]) -> EntryResult:
        """Record a redeal for four winds or, with `misdeal`, for a faulty deal.

        Four winds raises `RulesError` at a table without that rule, and `ImpossibleError` after a
        kong.
        """
        return self._apply_at(requests.RedealRequest(misdeal=misdeal), options)

    @public
    def transfer(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str,
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record that `payer` owes `payee` this much more. For cash handed over, see `paid`.
        Raises `UsageError` for an amount in another currency."""
        request = requests.TransferRequest(payer=payer, payee=payee, amount=amount)
        return self._apply_at(request, options)

    @public
    def paid(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str | None = None,
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record cash handed over, which clears a debt and doesn't change the winnings.

        The default amount is what `settle` asks for. Raises `UsageError` if it asks for nothing.
        """
        request = requests.PaidRequest(payer=payer, payee=payee, amount=amount)
        return self._apply_at(request, options)

    @public
    def expense(
        self,
        payer: str,
        amount: Decimal | int | str,
        *,
        among: str | Sequence[str] | None = None,
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record a bill that `payer` paid, which changes the balances and not the winnings.

        It is split equally `among` those named, or else all who are seated. Shares round down to
        0.01, and the payer bears the rest. Raises `UsageError` if nobody else shares it.
        """
        request = requests.ExpenseRequest(payer=payer, amount=amount, among=among)
        return self._apply_at(request, options)

    @public
    def rules(
        self,
        rules: RulesSource | None = None,
        *,
        changes: Changes | None = None,
        keep_balances: bool = False,
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record new `rules`, or `changes` to the match's rules, between hands.

        Raises `RulesError` if amounts in two units would be mixed, unless `keep_balances` is true.
        """
        request = requests.RulesRequest(rules=rules, changes=changes, keep_balances=keep_balances)
        return self._apply_at(request, options)

    @public
    def seats(
        self,
        players: str | Sequence[str] | None = None,
        *,
        out: str | None = None,
        joining: str | None = None,
        newcomer: str | Sequence[str] = (),
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record new seats between hands: all the `players`, East first, or only the changes.

        One player goes `out`, one is `joining`, or with both the second takes the first one's seat.
        A `newcomer` is a new player whose name is the start of another's. Raises `UsageError`
        unless three or four are then seated.
        """
        request = requests.SeatsRequest(
            players=players, out=out, joining=joining, newcomer=newcomer
        )
        return self._apply_at(request, options)

    @public
    def deal(
        self,
        *,
        dealer: str | None = None,
        round: str | None = None,
        **options: Unpack[EntryOptions],
    ) -> EntryResult:
        """Record a correction of the dealer or the round. Raises `UsageError` if given neither."""
        return self._apply_at(requests.DealRequest(dealer=dealer, round=round), options)

    @public
    def rename(self, old: str, new: str, *, note: str = "") -> EntryResult:
        """Record a player's new name, for the whole match.

        If `new` has played too, the two become one player. Raises `ImpossibleError` if they ever
        sat together.
        """
        return self.apply(requests.RenameRequest(old=old, new=new, note=note))

    @public
    def alias(self, player: str, name: str, *, note: str = "") -> EntryResult:
        """Record another name for a player. A match that follows this one keeps it.

        Raises `UsageError` if the name already means a different player.
        """
        return self.apply(requests.AliasRequest(player=player, name=name, note=note))

    @public
    def undo(self, number: int | None = None, *, note: str = "") -> EntryResult:
        """Record that entry `number`, or else the last entry that counts, is taken back.

        Raises `UsageError` if later entries depend on it.
        """
        return self.apply(requests.UndoRequest(number=number, note=note))

    @public
    def fix(
        self,
        number: int | None = None,
        *,
        for_hand: HandNumber | None = None,
        remove: bool = False,
        without: str | Sequence[str] = (),
        **values: Unpack[FixValues],
    ) -> EntryResult:
        """Record a change to entry `number`, or to the entry that ended hand `for_hand`.

        Only the values that you give are changed. `without` names parts to leave out, such as
        `"bao"`, and `remove` removes the whole entry. Fixing an entry that was taken back restores
        it. Raises `ImpossibleError` if a later entry would no longer be valid.
        """
        request = requests.FixRequest(
            number=number,
            for_hand=for_hand,
            remove=remove,
            without=without,
            yes=values.pop("yes", False),
            keep_deal=values.pop("keep_deal", False),
            new=values,
        )
        return self.apply(request)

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
        resolver = state.resolver()
        name = None if player is None else resolver.anyone(player, "player")
        if file := self._file_if_carried(state):
            from mjcalc.api.new_match import carried_away_notes

            resolver.notes += carried_away_notes(file)
        return Settlement(state, name, resolver.notes)

    @public
    def export(self, to: FilePath, *, force: bool = False) -> "Exported":
        """Write an .html page or a .csv sheet, and return where it was written.

        Raises `FileError` if that would replace a match. Replacing any other file that is not an
        earlier export needs `force`.
        """
        from mjcalc.api.exports import export

        return export(self._state(), to, force=read_flag(force, "force"))

    @public
    def end(self, *, if_version: str | None = None) -> "EndedMatch":
        """Move the file to a dated name, and return that name and the settle-up.

        This object keeps the old name, where another match may start. Raises `MatchChangedError` as
        `apply` does.
        """
        from mjcalc.results.review import EndedMatch

        with self.locked():
            state, store = self._state(if_version), self._store
            day = state.sheet.date or recording.now()[:10]
            return EndedMatch(state, store.archive(day) if isinstance(store, MatchFile) else None)

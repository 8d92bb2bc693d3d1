"""Starts a new match, and follows on from an earlier one without losing or doubling a debt."""

import datetime
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mjcalc.api.recording import now
from mjcalc.api.rules import RulesSource, load_rules, rules_from
from mjcalc.common.errors import (
    FileError,
    Note,
    OmitParameter,
    UsageError,
    add,
    call,
    errors_about,
    run,
)
from mjcalc.common.language import tr
from mjcalc.common.money import same_unit, show_amount, write_amount
from mjcalc.common.text import join_sentences
from mjcalc.match.dates import read_day
from mjcalc.match.debts import carry_balances, correction_note, first_seats
from mjcalc.match.entries import MatchLog, PaidEntry
from mjcalc.match.players import new_table_notes, read_names, with_whole_name
from mjcalc.match.position import opening
from mjcalc.match.settle import settle
from mjcalc.results.match import EntryResult
from mjcalc.results.review import LastMatch, SeveralTablesError
from mjcalc.results.rules import Rules
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import read_flag
from mjcalc.settings.changes import Changes
from mjcalc.storage.files import name_of, path_exists, path_of
from mjcalc.storage.match_file import match_path
from mjcalc.storage.match_file.folder import (
    History,
    PastMatch,
    matches_in,
    may_be_later,
    name_at_the_end,
)
from mjcalc.storage.match_file.store import MatchFile
from mjcalc.tiles.seating import Seat, read_seat


class PreviousMatch(NamedTuple):
    """The match that a new one follows, with the history of the matches in its folder."""

    match: PastMatch
    history: History

    def sources(self) -> list[PastMatch]:
        """Return the matches whose balances are brought forward.

        If the last match has no hands, the match before it is included too.
        """
        sources = [self.match]
        for earlier in self.history.not_carried_before(self.match):
            if sources[-1].has_hands:
                break
            sources.append(earlier)
        return sources

    def keep_aliases(self, sheet: MatchLog) -> tuple[MatchLog, list[str]]:
        """Return the sheet with this match's aliases, and a note on each that names a player."""
        aliases, players, notes = self.match.state.told.aliases, list(sheet.players), []
        for seat, name in enumerate(sheet.players):
            for alias in with_whole_name(name, aliases):
                is_own_name = with_whole_name(name, self.match.state.balances)
                if not (is_own_name or with_whole_name(aliases[alias], players)):
                    players[seat] = aliases[alias]
                    notes.append(
                        tr("{text} was read as {player}.", text=name, player=aliases[alias])
                    )
        return sheet._replace(players=tuple(players), aliases=aliases), notes

    def carry_into(self, sheet: MatchLog) -> tuple[MatchLog, list[str]]:
        """Return the sheet with the unpaid balances brought forward, and any warnings."""
        carried, notes = [], list[str]()
        for source in self.sources():
            fits = same_unit(source.state.position.unit, opening(sheet).unit)
            if source is self.match or fits:
                sheet = carry_balances(sheet, source.state)
                carried.append(source)
                notes += self._carry_notes(source) if source.has_debts else []
        earlier = self.history.not_carried_before(self.match)
        if left := next((old for old in earlier if old.has_debts and old not in carried), None):
            text = tr(
                "The earlier match of {day} has unpaid balances that were never brought "
                "forward. They are not in this match either.",
                day=left.state.sheet.day,
            )
            notes.append(
                Note(text, run(tr("See those balances"), call("Match.settle", file=str(left.file))))
            )
        return sheet, notes

    def _carry_notes(self, source: PastMatch) -> Iterator[str]:
        name = name_of(source.file)
        if source is not self.match:
            yield tr(
                "The last match had no hands, so the balances of {file} were brought forward.",
                file=name,
            )
        for *_, last in self.history.carries(source):
            yield (
                tr(
                    "The balances of {earlier} were already carried into {file}, so they are "
                    "now in two matches. Pay each debt only once.",
                    earlier=name,
                    file=name_of(last.file),
                )
            )
        if not source.ended_on:
            yield (
                tr(
                    "{file} has not been ended, and still shows the same balances. Record "
                    "their payment only in the new match.",
                    file=name,
                )
            )

    def not_carried_notes(self) -> list[str]:
        """Return a warning if the new match leaves debts behind."""
        if not any(source.has_debts for source in self.sources()):
            return []
        restart = call("Match.end"), call("Match.new", carry=True, follow=str(self.match.file))
        fix = run(tr("Bring them forward before you play"), *restart)
        return [
            Note(tr("The last match has unpaid balances, which were not brought forward."), fix)
        ]

    def copy_notes(self) -> list[str]:
        """Return a warning for each copy of the match that has entries of its own."""
        return [
            tr(
                "{copy} is a copy of {file}, and was not used. From entry {number} they "
                "differ, so check which is right.",
                copy=name_of(file),
                file=name_of(self.match.file),
                number=number,
            )
            for file, number in self.history.differing_copies(self.match).items()
        ]

    def summary(self) -> LastMatch:
        """Return what a player needs to pick this table."""
        state = self.match.state
        players, unit = first_seats(state), state.position.unit
        sheet, _ = self.carry_into(MatchLog(players, state.position.rules, currency=unit))
        return LastMatch(self.match.file, players, state.sheet.day, dict(sheet.carried), unit)


def last_matches(folder: Path) -> list[LastMatch]:
    """Return the latest match of each table that has played in the folder lately."""
    history = History(matches_in(folder)[0])
    return [PreviousMatch(match, history).summary() for match in history.tables_to_choose_from()]


def find_last_match(
    folder: Path, players: Sequence[str], follow: str | os.PathLike[str] | None
) -> PreviousMatch:
    """Return the match that `follow` names, or else the latest of these players' table."""
    if follow is not None:
        with errors_about("follow"):
            file = path_of(follow)
            return _with_history(folder / file if path_exists(folder / file) else file)
    matches, unreadable = matches_in(folder)
    history = History(matches)
    tables = history.tables_to_choose_from(players)
    for path, error in unreadable.items():
        if not tables or may_be_later(path, tables[-1]):
            raise error
    if len(tables) > 1:
        raise SeveralTablesError([PreviousMatch(match, history).summary() for match in tables])
    if not tables:
        raise FileError(
            tr("There is no earlier match in this folder.")
            if folder == Path()
            else tr("There is no earlier match in {folder}.", folder=name_of(folder)),
            parameter="again",
            fixes=[OmitParameter(tr("Start a new match with the players' names"), "again")],
        )
    return PreviousMatch(tables[0], history)


def _with_history(file: Path) -> PreviousMatch:
    matches, unreadable = matches_in(file.parent, file)
    history = History(matches)
    if match := history.fullest_copy(file):
        return PreviousMatch(match, history)
    raise unreadable.get(file) or FileError(tr("{file} is not a match.", file=name_of(file)))


def carried_away_notes(file: Path) -> Iterator[str]:
    """Yield a warning if this match's balances are now owed in a later one."""
    match, history = _with_history(file)
    for *_, last in history.carries(match):
        yield Note(
            tr(
                "These balances were carried into {file}, so settle up there.",
                file=name_of(last.file),
            ),
            run(tr("See who pays whom now"), call("Match.settle", file=str(last.file))),
        )


def changed_after_carry_notes(file: Path, recorded: EntryResult) -> Iterator[str]:
    """Yield a warning for each later match that still has the balances from before this entry.

    The fix is recorded there as cash, which moves the balances and not the winnings. A transfer
    would count in the season a second time.
    """
    state = recorded.state
    is_cash = recorded.entry is not None and isinstance(recorded.entry.entry, PaidEntry)
    reason = {} if is_cash else {"note": correction_note(state.sheet.day)}
    match, history = _with_history(file)
    for chain in history.carries(match):
        latest, calls, separate = chain[-1], [], []
        for loser, gainer, amount in settle(recorded.change).transfers:
            names = [name_at_the_end(name, state, chain) for name in (gainer, loser)]
            if all(names) and same_unit(state.position.unit, latest.state.position.unit):
                cash = write_amount(amount)
                calls.append(call("Match.paid", *names, cash, **reason, file=str(latest.file)))
            else:
                shown = show_amount(amount, state.position.rules.symbol)
                separate.append(
                    tr("{payer} pays {payee} {amount}.", payer=loser, payee=gainer, amount=shown)
                )
        yield Note(
            tr(
                "This match's balances were carried into {file}, and this entry doesn't change "
                "them there.",
                file=name_of(latest.file),
            ),
            *([run(tr("Make the same change there"), *calls)] if calls else []),
        )
        if separate:
            yield join_sentences(
                tr("That match has other players or money, so settle separately."), *separate
            )


def vacant_path(file: str | os.PathLike[str] | None) -> Path:
    """Return the path for a new match. Raises `FileError` if a file is already there."""
    store = MatchFile(match_path(file))
    store.check_vacant()
    return store.path


def opening_log(
    players: str | Sequence[str] | None,
    rules: RulesSource | None,
    changes: Changes | None,
    round: str | None,
    folder: Path,
    *,
    date: str | datetime.date | None,
    again: bool,
    carry: bool,
    follow: str | os.PathLike[str] | None,
) -> tuple[MatchLog, Path | None, tuple[str, ...]]:
    """Return a new match's sheet, the file of the match that it follows, and any notes."""
    again, carry = read_flag(again, "again"), read_flag(carry, "carry")
    started = now()
    today = datetime.date.fromisoformat(started[:10])
    day = "" if date is None else read_day(date, "date", today)
    names = None if players is None else read_names(players)
    last = None
    if again or follow is not None:
        last = find_last_match(folder, names or (), follow)
        names = names or read_names(first_seats(last.match.state))
        rules = Rules.of(last.match.state.position.rules) if rules is None else rules
    elif carry:
        fix = add(tr("Follow the last match"), "again", value=True)
        message = tr("Balances can be brought forward only when you follow an earlier match.")
        raise UsageError(message, parameter="carry", fixes=[fix])
    if names is None:
        fixes = [
            add(tr("Name them"), "players"),
            add(tr("Use the last players"), "again", value=True),
        ]
        raise UsageError(tr("Who is playing?"), parameter="players", fixes=fixes)

    agreed = load_rules(rules_from(rules), changes=changes)
    sheet = MatchLog(
        names,
        HouseRules(*agreed),
        started,
        round=Seat.EAST if round is None else read_seat(round, "round"),
        # The time comes first, which puts matches that start within one second in order.
        id=f"{time.time_ns():016x}{os.urandom(4).hex()}",
        date=day,
    )
    notes = [*agreed.notes, *new_table_notes(names)]
    if day > today.isoformat():
        notes.append(tr("The date of this match, {day}, is still to come. Is it right?", day=day))
    if last is None:
        return sheet, None, tuple(notes)
    sheet, on_names = last.keep_aliases(sheet)
    notes += on_names
    sheet, on_debts = last.carry_into(sheet) if carry else (sheet, last.not_carried_notes())
    return sheet, last.match.file, (*notes, *last.copy_notes(), *on_debts)

"""Keeping score with no live prompt: from piped notes, or on a terminal that cannot redraw."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from mjcalc import AmbiguousError, Match, MjcalcError, Note, UsageError
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.output import error_json, report_error, show, write_json
from mjcalc.cli.table.commands import QUIT, prompt_formatter
from mjcalc.cli.table.pages import correction_page, started_page, warnings_page
from mjcalc.cli.table.session import Session
from mjcalc.common.errors import call, run
from mjcalc.common.language import N_, tr, tr_context, tr_plural
from mjcalc.common.text import join_sentences, quote, say_list
from mjcalc.storage.files import MIB, file_errors, stream_lines
from mjcalc.talk.first_line import has_a_stake, read_first_line
from mjcalc.talk.interpreter import Clarification, ReadyRequest, parse_line, repeated_entries
from mjcalc.talk.line import after_hash_number, is_blank_or_comment
from mjcalc.talk.reading import OtherCommand
from mjcalc.views.page import GAP, Text
from mjcalc.views.status import standing_page

_OPTIONS_THAT_READ_STDIN = ("--quiz", "--batch")
_MOST_TITLES = 3
_DRY_RUN = N_("This was a dry run, so nothing was written.")


class _ReportedError(MjcalcError):
    """A command has refused the line, and has already said why."""


def play_notes(session: Session, *, is_typed: bool, from_line: int = 1) -> int:
    """Record each line of stdin, and return the exit code.

    Notes stop at a bad line, since each hand depends on the last. Somebody who is typing can try
    again, and a dry run goes on so as to report every bad line.
    """
    had_match, bad_lines, number = session.has_match, [], 0
    title_number = from_line  # The line at which the titles start, if no players follow them.
    count_before = session.match.status().entries if had_match else 0
    for number, line in enumerate(_stdin_lines(), 1):
        if number < from_line:
            continue
        try:
            if not (is_typed or session.as_json or is_blank_or_comment(line)):
                session.echo(line)
            if not _play_line(session, line, is_typed=is_typed):
                break
            title_number = title_number if session.titles else number + 1
        except MjcalcError as error:
            bad_lines.append(title_number if session.titles else number)
            _report_line(session, error, bad_lines[-1])
            if not (is_typed or (session.is_dry_run and session.has_match)):
                break
    if session.titles and not (bad_lines or session.has_match):
        bad_lines.append(title_number)
        _report_line(session, _no_match_error(session), title_number)
    if from_line > max(number, 1):
        message = tr_plural(
            "There is no line {line}: the notes have {count} line.",
            "There is no line {line}: the notes have {count} lines.",
            number,
            line=from_line,
        )
        raise UsageError(message, parameter="from_line")
    repeats = [] if is_typed else _repeat_warning(session, count_before)
    _show_notes(repeats, session)
    if bad_lines and not is_typed:
        has_recorded = session.recorded_numbers or from_line > 1 or session.has_match != had_match
        can_resume = bool(has_recorded and not repeats)
        _show_notes([_stop_message(session, bad_lines, can_resume=can_resume)], session)
        return 2
    status = session.match.status() if session.has_match else None
    if session.as_json:
        write_json(status.as_json() if status else {"file": None})
    else:
        session.show(
            [GAP, *standing_page(status)] if status else [Text(tr("No match is in play."))]
        )
    if session.is_dry_run:
        _show_notes([join_sentences(tr("Every line is good."), tr(_DRY_RUN))], session)
    return 2 if session.has_lost_output else 0


def _stdin_lines() -> Iterator[str]:
    """Yield lines as they arrive, in any Unicode encoding and with any line ending."""
    with file_errors(Path("stdin"), "read"), open(0, "rb", closefd=False) as stream:
        for line in stream_lines(stream, MIB):
            yield from line.splitlines() or [""]


def _play_line(session: Session, line: str, *, is_typed: bool) -> bool:
    """Act on one line, and return whether to go on."""
    if not session.has_match:
        return _start_match(session, line, is_typed=is_typed)
    status = session.match.status()
    if read_first_line(line).players == list(status.state.sheet.players):
        raise UsageError(
            join_sentences(
                tr_plural(
                    "These players' match has already started, and has {count} entry.",
                    "These players' match has already started, and has {count} entries.",
                    status.entries,
                ),
                tr(
                    "If you are running the same notes again, add --from-line with the first line "
                    "that is not recorded yet."
                ),
            )
        )
    unnumbered = after_hash_number(line, ())
    is_numbered = unnumbered is not None
    if unnumbered and session.has_numbered_lines:  # A mistake must not pass for a comment.
        line = unnumbered
    while parsed := session.hear(line, status):  # Again, if the match changes meanwhile.
        if isinstance(parsed, OtherCommand):
            return _run_command(session, parsed)
        if isinstance(parsed, Clarification):
            session.show(correction_page(parsed))
            raise _as_error(parsed)
        if (score := parsed.preview.score) and not score.win:
            raise UsageError(
                join_sentences(
                    tr("That is not a win for {player}.", player=parsed.preview.claimant), score.why
                )
            )
        if recorded := session.record(parsed):
            session.show_recorded(recorded)
            if parsed.warnings:
                session.show(warnings_page(parsed))
            session.has_numbered_lines |= is_numbered
            return True
    if is_numbered:
        session.show(
            [Text(tr("That line is not an entry, so it was skipped as a comment."), "note")]
        )
    return True


def _run_command(session: Session, other: OtherCommand) -> bool:
    """Run a command that records no entry, and return whether to go on."""
    if other is QUIT:
        return False
    if any(word.startswith(_OPTIONS_THAT_READ_STDIN) for word in other.words):
        raise UsageError(tr("That command would read the lines after it. Run it by itself."))
    if session.run(other) > 1:
        raise _ReportedError("")
    return True


def _start_match(session: Session, line: str, *, is_typed: bool) -> bool:
    """Act on a line that comes before there is a match, and return whether to go on."""
    if is_blank_or_comment(line):
        return True
    if other := session.other_command(line):
        if session.titles:
            raise _no_match_error(session)
        return _run_command(session, other)
    first_line = read_first_line(line)
    if not first_line.words:
        return True
    if first_line.may_be_a_title and len(session.titles) < _MOST_TITLES and not is_typed:
        session.titles.append(line)
        return True
    if not first_line.is_list_of_players:
        raise _no_match_error(session)
    rules = session.offered_rules(first_line)
    for title in session.titles:
        _check_title(title, Match.new(first_line.players, rules=rules), session)
    match = Match.new(first_line.players, rules=rules, file=session.path)
    if titles := [
        tr("{title} was skipped as a title.", title=quote(title.strip()))
        for title in session.titles
    ]:
        session.show([Text(note, "note") for note in titles])
        session.titles.clear()
    if session.as_json:
        write_json(match.as_json() | ({"file": None} if session.is_dry_run else {}))
    else:
        session.show(started_page(match.status(), session.name, match.notes))
    return True


def _no_match_error(session: Session) -> UsageError:
    return UsageError(
        tr(
            "There is no match at {file}. To start one, put the players on the first line, East "
            "first and with commas, like Ann, Ben, Cai, Dev.",
            file=session.name,
        ),
        parameter="file",
    )


def _check_title(title: str, match: Match, session: Session) -> None:
    """Raise `UsageError` if a line above the players' names could change the money."""
    parsed = None
    with suppress(MjcalcError):
        parsed = parse_line(title, match, session.commands)
    is_entry = isinstance(parsed, ReadyRequest) or (
        isinstance(parsed, Clarification) and not parsed.keeps_line
    )
    if is_entry or has_a_stake(title):
        raise UsageError(
            tr(
                "{title} comes before the players, and is more than a title. Put the players and "
                "any stake first, like Ann, Ben, Cai, Dev 20/40.",
                title=quote(title.strip()),
            )
        )


def _as_error(clarification: Clarification) -> MjcalcError:
    """Return the question as an error, since notes cannot answer it."""
    if clarification.unknown_name_error:
        return clarification.unknown_name_error
    labels = [choice.label for choice in clarification.choices]
    has_commas = any("," in label for label in labels)
    choices = (
        tr_context("between choices that have commas", "; or ").join(labels)
        if has_commas
        else say_list(labels, "or")
    )
    advice = tr("Add --yes or --keep-deal.") if clarification.correction else clarification.advice
    message = join_sentences(clarification.question, tr("{choices}?", choices=choices), advice)
    return AmbiguousError(message, needs=clarification.needs)


def _report_line(session: Session, error: MjcalcError, number: int) -> None:
    if isinstance(error, _ReportedError):
        return
    error.headline = tr("Line {number}: {headline}", number=number, headline=error.headline)
    report_error(error, prompt_formatter())
    if session.as_json:
        write_json({"line": number, **error_json(error, prompt_formatter())})


def _show_notes(notes: list[str], session: Session) -> None:
    """Print notes whose commands are written in full, since they are for the shell."""
    formatter = FixFormatter(typed_values={"file": session.given_file})
    show(formatter.page([Text(note, "note") for note in notes]), sys.stderr)


def _repeat_warning(session: Session, count_before: int) -> list[str]:
    """Return a warning if this run seems to have recorded the same notes a second time."""
    if not (count_before and session.has_match and session.recorded_numbers):
        return []
    if not (repeated := repeated_entries(session.match.status(), count_before)):
        return []
    warning = _about_entries(
        repeated,
        N_("Warning: these notes repeat entry {first} of the match."),
        N_("Warning: these notes repeat entries {first} to {last} of the match."),
    )
    warning = join_sentences(warning, tr("If they were run before, that money is counted twice."))
    if session.is_dry_run:
        return [warning]
    return [
        Note(
            join_sentences(warning, _say_recorded(session)),
            run(tr("Check the match"), call("Match.replay")),
        )
    ]


def _about_entries(numbers: Sequence[int], one: str, several: str) -> str:
    """Return whichever sentence suits this run of entries, with its numbers filled in."""
    return tr(several if numbers[1:] else one, first=numbers[0], last=numbers[-1])


def _say_recorded(session: Session) -> str:
    if not session.recorded_numbers:
        return tr("This run recorded no entries.")
    return _about_entries(
        session.recorded_numbers,
        N_("This run recorded entry {first}."),
        N_("This run recorded entries {first} to {last}."),
    )


def _stop_message(session: Session, bad_lines: list[int], *, can_resume: bool) -> str:
    if session.is_dry_run:
        return join_sentences(
            tr("Lines to fix: {lines}.", lines=say_list(bad_lines[:50])), tr(_DRY_RUN)
        )
    number = bad_lines[0]
    message = join_sentences(tr("Stopped at line {number}.", number=number), _say_recorded(session))
    if not can_resume:
        return message
    file = {"file": session.given_file} if session.given_file else {}
    resume = call("table", from_line=number, **file)
    return Note(
        message,
        run(tr("Fix line {number}, then run the notes again from there", number=number), resume),
    )

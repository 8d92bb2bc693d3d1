"""Table talk with no prompt: notes that are played in, or a terminal that can only print."""

import sys

from mjcalc import AmbiguousError, Match, MjcalcError, UsageError
from mjcalc.api.fronts import listed
from mjcalc.api.talk import Aside, Doubt, lines_of_stdin, listed_players, plain_words
from mjcalc.cli.output import complain, error_json, show, write_json
from mjcalc.cli.table.commands import LEAVE, spelling
from mjcalc.cli.table.session import Session
from mjcalc.views.match.status import standing_page
from mjcalc.views.page import GAP, Text
from mjcalc.views.table import correction_page, started_page

_READ_STDIN = ("--quiz", "--batch")


class _ComplainedError(MjcalcError):
    """A command has refused the line, and has said why."""


def play_in(session: Session, *, is_typed: bool) -> int:
    """Somebody who is typing can try again. Notes stop, since each hand rests on the last."""
    made: list[int] = []
    for number, line in enumerate(lines_of_stdin(), 1):
        try:
            if not (is_typed or session.as_json) and plain_words(line):
                session.echo(line)
            if not _take(session, line, made):
                break
        except MjcalcError as error:
            _refuse(session, error, number)
            if not is_typed:
                show([_stopped(number, made)], sys.stderr)
                return 2
    status = session.match.status() if session.has_match else None
    if session.as_json:
        write_json(status.as_json() if status else {"file": None})
    else:
        session.show([GAP, *standing_page(status)] if status else [Text("No match is in play.")])
    return 2 if session.has_lost_output else 0


def _take(session: Session, line: str, made: list[int]) -> bool:
    """Whether to go on."""
    if not session.has_match:
        return _start(session, line)
    while heard := session.hear(line):  # Again, if the match moves on before it is recorded.
        if isinstance(heard, Aside):
            return _run(session, heard)
        if isinstance(heard, Doubt):
            session.show(correction_page(heard))
            raise _unanswered(heard)
        if recorded := session.record(heard):
            if recorded.score and not recorded.win:
                raise UsageError(f"It is no win for {recorded.claimant}. {recorded.score.why}")
            made += [recorded.entries] if recorded.entry else []
            session.tell(recorded)
            break
    return True


def _run(session: Session, aside: Aside) -> bool:
    if aside is LEAVE:
        return False
    if any(word.startswith(_READ_STDIN) for word in aside.words):
        raise UsageError("That command would read the lines after it. Run it by itself.")
    if session.run(aside) > 1:
        raise _ComplainedError("")
    return True


def _start(session: Session, line: str) -> bool:
    """The first line names the players, alone or in a `new` command."""
    words = plain_words(line)
    if not words:
        return True
    if aside := session.aside(line):
        return _run(session, aside)
    players = listed_players(" ".join(words))
    if not players or any(word.strip(",").isdigit() for word in words):
        raise UsageError(
            f"There is no match at {session.path}. To start one, put the players on the first "
            "line, East first and with commas, like Ann, Ben, Cai, Dev.",
            parameter="file",
        )
    match = Match.new(players, rules=session.rules_offered(), file=session.path)
    if session.as_json:
        write_json(match.as_json())
    else:
        session.show(started_page(match.status(), match.name, match.notes))
    return True


def _unanswered(doubt: Doubt) -> AmbiguousError:
    choices = listed((choice.label for choice in doubt.choices), "or")
    advice = "Add --yes or --keep-deal." if doubt.correction else doubt.advice
    return AmbiguousError(f"{doubt.question} {choices}? {advice}".strip(), needs=doubt.needs)


def _refuse(session: Session, error: MjcalcError, number: int) -> None:
    if isinstance(error, _ComplainedError):
        return
    error.headline = f"Line {number}: {error.headline}"
    complain(error, spelling(), as_json=False)
    if session.as_json:
        write_json({"line": number, **error_json(error, spelling())})


def _stopped(number: int, made: list[int]) -> Text:
    if not made:
        return Text(f"Stopped at line {number}, with no entry made.", "note")
    entries = f"entry {made[0]}" if len(made) == 1 else f"entries {made[0]} to {made[-1]}"
    return Text(
        f"Stopped at line {number}. The lines before it are recorded, as {entries}, so mend it "
        f"and play in only from line {number}.",
        "note",
    )

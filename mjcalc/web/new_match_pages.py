"""The pages that start a match and show its house rules."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import (
    DamagedMatchError,
    FileError,
    Match,
    NewerMatchError,
    RulesError,
    SeveralTablesError,
    UsageError,
)
from mjcalc.api import suggestions
from mjcalc.api.questionnaire import Questionnaire
from mjcalc.common.errors import call, run
from mjcalc.common.language import N_, tr
from mjcalc.web.dialogue import Button, Choice, Dialogue, NeedsAnswer, TextField
from mjcalc.web.entry_questions import ask_players
from mjcalc.web.rule_questions import agree_rules
from mjcalc.web.visit import check_may_write, host, link, reload_visit, render, visit

pages = Blueprint("new_match", __name__)

_DEBT_CHOICES = (
    Choice("carry", N_("Carry them on"), about=N_("The new match starts with these balances")),
    Choice("paid", N_("Mark them as paid"), about=N_("The cash has changed hands")),
    Choice("leave", N_("Leave them behind"), about=N_("They stay unpaid in the last match")),
)


@pages.get("/rules")
def rules() -> str:
    """Show the house rules, as they are or as they were in hand `hand`."""
    here, number = visit(), request.args.get("hand", type=int)
    if number is None:
        position = here.status and here.status.state.position
    else:
        position = here.require_match().replay(number).hands[0].position
    return render("rules.html", position=position, is_past=number is not None)


@pages.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    check_may_write()
    if visit().match and request.method == "GET" and "seen" not in request.args:
        return redirect(link(), 303)
    ask = Dialogue(tr("A new match"), "开局", None)
    return ask.run(partial(_start, ask))


def _start(ask: Dialogue) -> ResponseReturnValue:
    is_second_tap = request.method == "POST" and bool(visit().match)
    if is_second_tap:
        again = None if ask.answer("start") in (None, "new") else _match_after(host().file)
    else:
        again = _ask_who_is_playing(ask)
    debts = None if is_second_tap else _ask_about_debts(ask, again)
    seated = list(again.status().seats.values()) if again else []
    known = (name for table in Match.last_matches(host().folder) for name in table.players)
    players = ask_players(ask, seated, list(dict.fromkeys(known)))
    last = again
    if not again and (file := suggestions.last_match_of(players, host().folder)):
        last = _match_after(file)
    if not (again or is_second_tap):
        debts = _ask_about_debts(ask, last)
    day = TextField("date", tr("The day"), required=False, keyboard="date")
    date = (
        ask.offer_text(day, tr("It was played on another day"), tr("When was it played?")) or None
    )
    ask.check_form(lambda: Match.new(players, date=date), "date")
    board = Questionnaire(again.status().rules if again else host().rules, len(players))
    agreed = agree_rules(ask, board, starts_a_match=True).rules
    if request.method == "GET":
        return redirect(ask.url(agreed=None), 303)
    follow = last.follows if last and (debts == "carry" or again) else None
    try:
        match = Match.new(
            players,
            rules=agreed,
            date=date,
            follow=follow,
            carry=bool(follow and debts == "carry"),
            folder=host().folder,
        )
    except RulesError as error:
        if not (last and error.parameter == "carry"):
            raise
        back = Button(ask.url(agreed=None, rule="stake"), tr("Change the stake"))
        raise _debts_question(ask, last, _DEBT_CHOICES[1:], back, problem=error.headline) from None
    try:
        match.save_as(host().file)
    except FileError:
        _check_same_match_started(match)
    else:
        if last and last.follows and debts == "paid":
            host().mark_as_paid(last.follows)
    return redirect(link(), 303)


def _match_after(file: Path) -> Match:
    """Return a match that would follow the one in this file, with its unpaid balances."""
    return Match.new(follow=file, carry=True, folder=host().folder)


def _ask_who_is_playing(ask: Dialogue) -> Match | None:
    """Return a match that would follow the table that is chosen, or None for other players."""
    if ask.answers.get("start") == "carry":  # One answer to this question and the next.
        ask.answers = {"debts": "carry", **ask.answers, "start": "again"}
    tables, problem = Match.last_matches(host().folder), ""
    try:
        Match.new(again=True, folder=host().folder)
    except (DamagedMatchError, NewerMatchError) as error:
        problem = "\n".join(
            [tr("A recent match can't be read, so its debts are not shown."), error.headline]
        )
    except (SeveralTablesError, FileError):
        pass  # Then `tables` has several, or none.
    if not (tables or problem):
        ask.answers["start"] = "new"
        return None
    files = {"again" if len(tables) == 1 else table.file.name: table.file for table in tables}
    choices = [
        Choice(value, tr("As last time"), about=", ".join(table.players))
        if len(tables) == 1
        else Choice(value, ", ".join(table.players), about=tr("As on {date}", date=table.date))
        for value, table in zip(files, tables, strict=True)
    ]
    choices.append(Choice("new", tr("Other players")))
    question = tr("Who is playing?")
    start = ask.choose("start", question, choices, template="ask/list.html", problem=problem)
    return _match_after(files[start]) if start in files else None


def _ask_about_debts(ask: Dialogue, last: Match | None) -> str | None:
    """Return what to do about the last match's unpaid debts, if it has any."""
    if not (last and last.settle().transfers):
        return None
    if request.method == "POST":  # A released form has no answer to this, and left them behind.
        ask.answers.setdefault("debts", "leave")
    for choice in _DEBT_CHOICES:
        if choice.value == ask.answer("debts"):
            ask.add_to_trail("debts", tr(choice.label))
            return choice.value
    raise _debts_question(ask, last, _DEBT_CHOICES)


def _debts_question(
    ask: Dialogue, last: Match, choices: Sequence[Choice], *others: Button, problem: str = ""
) -> NeedsAnswer:
    return NeedsAnswer(
        "ask/debts.html",
        tr("These debts are still unpaid"),
        settlement=last.settle(),
        notes=last.notes,
        buttons=[*others, *ask.buttons("debts", map(Choice.translated, choices))],
        problem=problem,
    )


def _check_same_match_started(wanted: Match) -> None:
    """Raise `UsageError` unless the match now in play is this one, as after a second tap."""
    status, sheet = reload_visit().status, wanted.status().state.sheet
    if not status:
        wanted.save_as(host().file)
    elif (status.state.sheet.players, status.state.sheet.rules) != (sheet.players, sheet.rules):
        fix = run(tr("Finish that match"), call("Match.end"))
        raise UsageError(
            tr("Another match was started meanwhile, so this one was not."), fixes=[fix]
        )

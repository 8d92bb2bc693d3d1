"""`mjcalc play`, which deals practice hands against computer players."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from random import randrange
from typing import Annotated, TextIO

import typer

from mjcalc import MjcalcError, UsageError
from mjcalc.api.simulation import PRACTICE_NAMES, PracticeMatch
from mjcalc.cli import options as o
from mjcalc.cli.command import AS_JSON, Reply, command
from mjcalc.cli.output import ask, reject_answer, show
from mjcalc.common.language import N_, tr
from mjcalc.game.adviser import Adviser
from mjcalc.game.explained_advice import advise
from mjcalc.game.moves import PASS, Move, PlayerView, Strategy, TableEvent
from mjcalc.referee.disputes import call_named
from mjcalc.tiles.notation import read_tile
from mjcalc.tiles.tile import tile_label
from mjcalc.views.hint import best_move_line, moves_page
from mjcalc.views.page import GAP, Page, paragraphs
from mjcalc.views.simulation import ending_page, events_page, turn_page
from mjcalc.views.status import match_card, standing_page

_HOW_TO_PLAY = N_(
    "You play as {name}. Type a tile to throw it, like 5m or R, or a call's name or number. Type "
    "? for advice, or q to stop."
)


@command("play --hands 1 --seed 7 --auto", shares=(*o.RULES_OPTIONS, o.PLAYERS))
def play_command(
    ctx: typer.Context,
    seed: Annotated[int | None, o.option("N", "Deal the walls that have this number.")] = None,
    hands: Annotated[
        int | None, o.option("N", "How many hands to play. The default is a full match.", min=1)
    ] = None,
    file: Annotated[str | None, o.option("FILE", "Keep the hands as a match in this file.")] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let the advice play your seat.")] = False,
) -> Reply:
    """Practise against computer players, under your table's rules."""
    if AS_JSON.value(ctx) and not auto:
        raise UsageError(tr("A game that you play yourself has no --json. Add --auto."))
    seed = randrange(10_000) if seed is None else seed
    practice = PracticeMatch(seed, hands, file, o.chosen_rules(ctx), o.PLAYERS.value(ctx))
    table = _PracticeTable(practice, None if AS_JSON.value(ctx) else sys.stdout)
    how = [] if auto else [tr(_HOW_TO_PLAY, name=PRACTICE_NAMES[0])]
    how.append(tr("To get these hands again, give --seed {seed}.", seed=seed))
    table.say([*match_card(practice.match.status()), *paragraphs(how)])
    with suppress(typer.Abort):  # The hands that were finished are kept.
        while not practice.is_over:
            table.play_hand(Adviser() if auto else table.choose)
    return Reply(practice.match.status(), lambda status: [GAP, *standing_page(status)])


class _PracticeTable:
    """Shows a practice match, and asks the person for their moves."""

    def __init__(self, practice: PracticeMatch, stream: TextIO | None) -> None:
        self.practice, self.stream = practice, stream

    def say(self, page: Page) -> None:
        show(page, self.stream)

    def play_hand(self, person: Strategy) -> None:
        status = self.practice.match.status()
        self.names, self.events_shown = status.seats, 0
        self.say([GAP, *standing_page(status), GAP])
        game, entries = self.practice.play_hand(person)
        self.show_events(game.events)
        self.say(ending_page(entries))

    def show_events(self, events: Sequence[TableEvent]) -> None:
        self.say(events_page(events[self.events_shown :], self.names))
        self.events_shown = len(events)

    def choose(self, view: PlayerView, moves: Sequence[Move]) -> Move:
        self.show_events(view.events)
        calls = [move for move in moves if not move.discard]
        self.say(turn_page(view, calls, self.names))
        while (text := ask(tr("Your move"))).lower() not in ("q", "quit"):
            if text == "?":
                advice = advise(view, moves)
                self.say([best_move_line(advice), GAP, *moves_page(advice, view.rules)])
                continue
            try:
                return _read_move(text, view, moves, calls)
            except MjcalcError as error:
                reject_answer(error.headline)
        raise typer.Abort


def _read_move(text: str, view: PlayerView, moves: Sequence[Move], calls: Sequence[Move]) -> Move:
    """Return the legal move that was typed. Raises `MjcalcError` if there is none."""
    numbered = {str(number): move for number, move in enumerate(calls, 1)}
    if text in numbered:
        return numbered[text]
    if text.lower() in ("", "pass") and view.offered:
        return PASS
    if call := "pass" if text.lower() == "pass" else call_named(text):
        named = [move for move in calls if move.call == call]
        if len(named) == 1:
            return named[0]
        raise UsageError(
            tr("Give that call's number.") if named else tr("You can't make that call now.")
        )
    if not text:
        raise UsageError(tr("Type your move, or ? for advice."))
    if not any(move.discard for move in moves):
        raise UsageError(tr("Give the name or the number of a call."))
    move = Move("discard", tile := read_tile(text, "tile"))
    if move in moves:
        return move
    if view.hand.concealed_copies(tile):
        raise UsageError(tr("The rules don't let you throw {tile} now.", tile=tile_label(tile)))
    raise UsageError(tr("You have no {tile} to throw.", tile=tile_label(tile)))

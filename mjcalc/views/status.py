"""The pages that show a match's status, and an entry that was just recorded."""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from itertools import chain
from pathlib import Path

from mjcalc.common.errors import Note, call, run
from mjcalc.common.language import N_, tr
from mjcalc.common.money import ZERO
from mjcalc.common.text import comma_list, join_sentences
from mjcalc.match.entries import Amounts, RulesEntry
from mjcalc.match.position import Position
from mjcalc.match.requests import CollectRequest, own_fields
from mjcalc.match.state import MatchState
from mjcalc.results.match import EntryResult, Status
from mjcalc.results.rules import Rules
from mjcalc.results.score import Score
from mjcalc.rules.prices import least_price
from mjcalc.storage.files import name_of
from mjcalc.views.common import money_cells, note_lines, rules_line
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs
from mjcalc.views.payout import named_breakdown, payout_page
from mjcalc.views.rules import rules_card_page
from mjcalc.views.score import breakdown, explanation_of, fei_line, score_page, scored_hand

_COMPLETE = {
    1: N_("The one round is complete."),
    2: N_("The two rounds are complete."),
    3: N_("The three rounds are complete."),
    4: N_("The four rounds are complete."),
}
_MOST_LATER = 12  # Lines on the later entries that a correction changes.


def say_hand(position: Position) -> str:
    """Return a label such as "Hand 3, East round"."""
    return tr("Hand {hand}, {round} round", hand=position.hand, round=position.round.label)


def match_cells(
    amounts: Iterable[Decimal], state: MatchState, *, signed: bool = True
) -> list[Text]:
    """Return the amounts as a column. If the match has cents anywhere, every amount shows them."""
    rules = state.position.rules
    like = (least_price(rules), *state.balances.values())
    return money_cells(amounts, rules.symbol, signed=signed, like=like)


def _progress(position: Position) -> Page:
    dealer = position.dealer
    who = (
        tr("{dealer} is the dealer.", dealer=dealer)
        if position.in_play
        else tr("{dealer} deals next.", dealer=dealer)
    )
    page: Page = [Text(tr("{label}: {text}", label=say_hand(position), text=who), "strong")]
    if position.complete:
        rounds = position.rules.rounds
        extra = (
            tr("You may play on.")
            if position.deal[1:] == (rounds, 0)
            else tr("This is extra play.")
        )
        finish = run(tr("End the match"), call("Match.end"))
        page.append(Text(Note(join_sentences(tr(_COMPLETE[rounds]), extra), finish), "note"))
    return page


def _balances_grid(status: Status, first: Mapping[str, Amounts]) -> Grid:
    """Return the table of balances, after the `first` columns. Players keep their rows."""
    seats = {name: seat.label for seat, name in status.seats.items()}
    columns = dict(first)
    columns[N_("After") if "Before" in first else N_("Balance")] = status.balances
    if status.winnings != status.balances and not status.stacks:  # A stack already shows them.
        columns[N_("Winnings")] = status.winnings
    names = [*dict.fromkeys(chain(status.balances, *first.values()))]
    cells = {
        title: match_cells((column.get(name, ZERO) for name in names), status.state)
        for title, column in columns.items()
    }
    if status.stacks:
        stacks = (status.stacks.get(name, ZERO) for name in names)
        cells[N_("Stack")] = match_cells(stacks, status.state, signed=False)
    rows: list[list[Text | str]] = [
        [name, seats.get(name, tr("away")), *own]
        for name, *own in zip(names, *cells.values(), strict=True)
    ]
    return Grid([heads(tr("Player"), tr("Seat"), *map(tr, cells)), *rows], "<<" + ">" * len(cells))


def standing_page(status: Status, shown_notes: Collection[str] = (), **first: Amounts) -> Page:
    """Return the dealer and the balances. `first` has extra columns, by their English titles.

    A note on chips is left out if it is among the `shown_notes`.
    """
    page = [*_progress(status.state.position), _balances_grid(status, first)]
    return [*page, *note_lines(note for note in status.out_of_chips if note not in shown_notes)]


def status_page(status: Status) -> Page:
    """Return the page for `match status`."""
    notes = paragraphs(status.notes, "note")
    aliases = [
        Text(tr("{alias} means {name}.", alias=alias, name=name), "faint")
        for alias, name in status.aliases.items()
    ]
    return [*standing_page(status), *aliases, *notes, GAP, rules_line(status.rules)]


def match_card(status: Status) -> Page:
    """Return the card of the match's house rules."""
    return rules_card_page(status.rules, status.state.position.seating)


def opening_card(status: Status, source: str, follows: Path | None) -> Page:
    """Return the card of a new match's house rules, and the name of any match it follows."""
    card = rules_card_page(Rules.of(status.rules, source), status.state.position.seating)
    if status.state.sheet.date:
        card = [Text(tr("This match was played on {date}.", date=status.date)), *card]
    return (
        [Text(tr("This follows {follows}.", follows=name_of(follows))), *card] if follows else card
    )


def recorded_page(recorded: EntryResult) -> Page:
    """Return the page for an entry that was just recorded, with the balances after it."""
    outcome, entry = recorded.outcome, recorded.entry
    if not entry:
        return _nothing_recorded(recorded)
    page: Page = [
        Text(_headline(recorded, tr("entry {number}", number=recorded.entries)), "good"),
        *_old_entry_lines(recorded),
    ]
    if isinstance(outcome, Score):
        scored = outcome.scored
        page += [GAP, scored_hand(scored), *fei_line(scored), GAP, breakdown(scored), GAP]
    elif outcome and outcome.named:
        page += [*named_breakdown(outcome), GAP]
    if outcome:
        page.append(Text(outcome.why))
    if isinstance(entry.entry, RulesEntry) and not recorded.is_correction:
        page += [GAP, *match_card(recorded)]
    page += [*paragraphs(recorded.notes, "note"), *_consequences(recorded)]
    page += paragraphs(_offer_to_move(recorded), "faint")
    return [*page, *explanation_of(outcome)] if isinstance(outcome, Score) else page


def _offer_to_move(recorded: EntryResult) -> list[str]:
    """Return the commands that move a bite or kong into the hand that has just ended."""
    request, hand = recorded.request, recorded.hand_just_ended
    if not (hand and recorded.entry and isinstance(request, CollectRequest)) or request.for_hand:
        return []
    assert recorded.entry.request
    values = {name: value for name, value in own_fields(recorded.entry.request).items() if value}
    again = call("Match.collect", values.pop("player"), values.pop("what"), **values, for_hand=hand)
    move = run(
        tr("Move this to hand {hand}", hand=hand), call("Match.undo", recorded.entries), again
    )
    return [Note(tr("Hand {hand} has just ended.", hand=hand), move)]


def preview_page(recorded: EntryResult) -> Page:
    """Return the page for a correction that has not been recorded yet."""
    return [
        Text(_headline(recorded, tr("not yet recorded")), "strong"),
        *_old_entry_lines(recorded),
        *paragraphs(recorded.notes, "note"),
        *_consequences(recorded),
        GAP,
    ]


def _headline(recorded: EntryResult, start: str) -> str:
    """Return a label that says where the entry goes, followed by the entry's text."""
    assert recorded.entry
    entry = recorded.state.sheet.entries[-1]
    labels = [tr("Hand {hand}", hand=recorded.entry.hand), start]
    if entry.instead_of:
        labels.append(tr("instead of entry {number}", number=entry.instead_of))
    elif entry.before:
        labels.append(tr("before entry {number}", number=entry.before))
    return tr("{label}: {text}", label=comma_list(labels), text=recorded.entry.text)


def _old_entry_lines(recorded: EntryResult) -> Page:
    """Return a line on the entry that this one replaced, took back or restored."""
    was, restored = recorded.was, recorded.restored
    if restored and not restored.undone:
        line = tr("Entry {number} stands again: {text}", number=restored.number, text=restored.text)
    elif was and was.undone:
        line = tr("It had been taken back, by entry {number}.", number=was.step.undone_by)
    elif was:
        line = tr("It was: {text}", text=was.text)
    else:
        return []
    return [Text(line)]


def _consequences(recorded: EntryResult) -> Page:
    """Return the later hands that a correction changes, and the new balances."""
    if not recorded.is_correction:
        change = {N_("Change"): recorded.change} if any(recorded.change.values()) else {}
        return [GAP, *standing_page(recorded, recorded.notes, **change)]
    # If there is no room for every entry, show first those whose payments change.
    shown = set(sorted(recorded.later, key=lambda later: not later.rescored)[:_MOST_LATER])
    lines = [later.text for later in recorded.later if later in shown]
    if len(recorded.later) > len(shown):
        lines.append(tr("And {count} more.", count=f"{len(recorded.later) - len(shown):,}"))
    page: Page = [GAP]
    if lines:
        page += [Text(tr("Later hands"), "strong"), *(Text(line, indent=2) for line in lines), GAP]
    was, now = recorded.before.state.position, recorded.state.position
    if (say_hand(was), was.dealer) != (say_hand(now), now.dealer):
        until = tr("Until now: {hand}, {dealer} dealing.", hand=say_hand(was), dealer=was.dealer)
        page.append(Text(until, "faint"))
    before = {N_("Before"): recorded.before.balances}
    return [*page, *standing_page(recorded, recorded.notes, **before)]


def _nothing_recorded(recorded: EntryResult) -> Page:
    score = recorded.score
    if not score or score.win:
        return [
            Text(tr("That would change nothing, so nothing was recorded.")),
            *note_lines(recorded.notes),
        ]
    page = score_page(score) if isinstance(score, Score) else payout_page(score)
    player = recorded.claimant
    own = [note for note in recorded.notes if note not in score.notes]
    penalty = call("Match.false_win", player, for_hand=score.for_hand)
    fixes = (
        [] if recorded.is_correction else [run(tr("Record a false win, if it was called"), penalty)]
    )
    advice = Note(tr("Nothing was recorded."), *fixes)
    headline = tr("No win for {player} in hand {hand}", player=player, hand=score.for_hand)
    return [Text(headline, "bad"), *page[1:], *paragraphs([*own, advice], "note")]

"""The terminal page of advice on a hand."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from mjcalc.common.language import tr
from mjcalc.common.money import show_amount
from mjcalc.common.text import join_sentences
from mjcalc.game.explained_advice import Advice
from mjcalc.results.hint import Hint
from mjcalc.rules.house import HouseRules
from mjcalc.views.common import hand_groups, rules_line
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs

_MOVES_SHOWN = 4


def say_gain(row: Advice, rules: HouseRules) -> str:
    """Return a move's expected gain, to two decimal places."""
    return show_amount(Decimal(f"{row.value:z.2f}"), rules.symbol, signed=True, places=2)


def best_move_line(advice: Sequence[Advice]) -> Text:
    return Text(join_sentences(advice[0].action, advice[0].why), "good")


def best_moves(advice: Sequence[Advice]) -> Iterator[tuple[Advice, str]]:
    """Yield the best few moves. Each has its reason, unless a better move has given that one."""
    reasons = {advice[0].why}
    for row in advice[:_MOVES_SHOWN]:
        yield row, "" if row.why in reasons else row.why
        reasons.add(row.why)


def moves_page(advice: Sequence[Advice], rules: HouseRules) -> Page:
    """Return the best few moves, with their estimates."""
    rows = [heads(tr("Chance"), tr("Gain"), tr("Move"))]
    for row, why in best_moves(advice):
        rows.append(
            [f"{row.win_chance:.0%}", say_gain(row, rules), join_sentences(row.action, why)]
        )
    key = tr(
        "These are estimates of your chance to win this hand, and of your average gain or loss."
    )
    return [Grid(rows, ">>~"), GAP, Text(key, "faint")]


def hint_page(hint: Hint) -> Page:
    notes = list(hint.notes)
    if hint.complete:
        notes.append(tr("This hand is already complete. Score it before you discard."))
    if hint.leans_safe:
        notes.append(tr("This table plays Shooter Pays, so safer tiles count for more."))
    return [
        best_move_line(hint.advice),
        rules_line(hint.rules),
        *paragraphs(notes, "note"),
        GAP,
        hand_groups(hint.held),
        GAP,
        *moves_page(hint.advice, hint.rules),
        *(_tile_counts(hint) if hint.discards else []),
    ]


def _tile_counts(hint: Hint) -> Page:
    rows: list[list[Text | str]] = [
        [d.tile.label, str(d.shanten), str(d.useful), str(d.danger), Text(d.why, "faint")]
        for d in hint.discards
    ]
    return [
        GAP,
        Text(tr("Counting tiles alone puts the discards in this order:")),
        GAP,
        Grid(
            [heads(tr("Throw"), tr("From ready"), tr("Useful"), tr("Danger"), ""), *rows], "<>>>~"
        ),
        GAP,
        Text(
            tr(
                "From ready is how many more tiles the hand needs to be ready. Useful counts the "
                "unseen tiles that help. Danger counts the ways that unseen tiles could use the "
                "discard."
            )
        ),
    ]

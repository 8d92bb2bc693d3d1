"""The terminal page for a hand's waits."""

from collections.abc import Iterable
from decimal import Decimal

from mjcalc.common.language import tr, tr_plural
from mjcalc.common.text import comma_list, join_sentences, say_list
from mjcalc.results.score import Score
from mjcalc.results.waits import Waits
from mjcalc.tiles.tile import BONUS, FEI, Tile, tile_label
from mjcalc.views.common import hand_groups, money_cells, rules_line
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs

_MOST_NAMED = 13  # Only fei make more waits than Thirteen Wonders has.


def _tile_name(tile: Tile) -> str:
    return tile_label(tile) if tile in BONUS else tile.label


def waits_page(found: Waits) -> Page:
    waits = found.waits
    if found.already_wins:
        headline = Text(tr("This hand already wins outright"), "good")
    elif found.can_win:
        tiles = [*found.tiles, *([FEI] if found.on_fei else [])]
        names = say_list(map(_tile_name, tiles), "or")
        if len(tiles) > _MOST_NAMED:
            names = tr("{count} kinds of tile", count=len(tiles))
        left = sum(wait.left for wait in waits) + found.fei_left
        headline = Text(
            tr_plural(
                "Waiting on {tiles}: {count} tile left",
                "Waiting on {tiles}: {count} tiles left",
                left,
                tiles=names,
            ),
            "good",
        )
    elif found.shanten:
        headline = Text(
            tr_plural("One tile from ready", "{count} tiles from ready", found.shanten), "bad"
        )
    else:
        headline = Text(tr("Not ready"), "bad")
    page: Page = [headline, rules_line(found.rules), GAP, hand_groups(found.held)]
    scores: list[tuple[Tile, int, Score | None, Score]] = [*waits]
    if found.on_fei:
        scores.append((FEI, found.fei_left, None, found.on_fei))
    if scores:
        totals = [score.total for row in scores for score in row[2:] if score]
        rows: list[list[Text | str]] = [
            [_tile_name(tile), str(left), _score_cell(discard, totals), _score_cell(zimo, totals)]
            for tile, left, discard, zimo in scores
        ]
        page += [
            GAP,
            Grid(
                [heads(tr("Tile"), tr("Left"), tr("On a discard"), tr("On Zi Mo")), *rows], "<><<"
            ),
        ]
    page += paragraphs(found.notes, "note")
    if found.shanten:
        helpers = comma_list(f"{tile.label} ({left})" for tile, left in found.useful.items())
        fei = tr("Any fei helps too.") if found.rules.fei else ""
        page += paragraphs(
            [
                join_sentences(
                    tr("These tiles help, with how many are left: {helpers}.", helpers=helpers), fei
                )
            ]
        )
    return page


def _score_cell(score: Score | None, like: Iterable[Decimal]) -> Text:
    if score is None:
        return Text("")
    if not score.win:
        return Text(tr("NO WIN, {tai} tai", tai=score.tai), "bad")
    (total,) = money_cells([score.total], score.rules.symbol, signed=False, like=like)
    return Text(tr("{tai} tai, {total}", tai=score.tai, total=total.text))

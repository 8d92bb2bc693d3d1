"""The pages of `rules try`, and of a practice hand as it is played."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.money import show_amount
from mjcalc.common.text import as_sentence
from mjcalc.game.explained_advice import say_call
from mjcalc.game.moves import Move, PlayerView, TableEvent
from mjcalc.game.simulation import EVENING_HANDS
from mjcalc.results.match import EntryResult
from mjcalc.results.score import Score
from mjcalc.results.simulation import Estimate, RulesTrial, TriedTable
from mjcalc.tiles.seating import Seat
from mjcalc.tiles.tile import BONUS, say_tiles, tile_label
from mjcalc.views.common import bill_page, hand_groups
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs
from mjcalc.views.score import breakdown, fei_line, scored_hand

_BAR_WIDTH = 20  # For every win.
_FIGURES = {
    "mean_turns": N_("Turns each, in a hand"),
    "draw_rate": N_("Hands with no winner"),
    "zimo_rate": N_("Wins by Zi Mo"),
    "limit_rate": N_("Wins at the cap"),
    "mean_tai": N_("Tai in an average win"),
    "mean_total": N_("An average win collects"),
    "bad_evening": N_("A bad evening costs"),
}


def trial_page(trial: RulesTrial) -> Page:
    """Return the tables side by side, and a chart of the tai that their wins had."""
    tables, names = trial.tables, [table.name for table in trial.tables]
    figures = [[tr(title), *(_figure(t, name) for t in tables)] for name, title in _FIGURES.items()]
    chart = [
        [tr("{tai} tai", tai=tai), *(_bar(table.tai_rates.get(tai)) for table in tables)]
        for tai in sorted({tai for table in tables for tai in table.tai_rates})
    ]
    key = tr(
        "The figure in brackets is the margin of error, either way, 19 times in 20. A bad evening "
        "is the worst one in ten, for a player who plays {hands} hands.",
        hands=EVENING_HANDS,
    )
    title = tr_plural(
        "Computer players played the same {count} hand under each set of rules.",
        "Computer players played the same {count} hands under each set of rules.",
        tables[0].hands,
    )
    return [
        Text(title, "strong"),
        GAP,
        Grid([heads("", *names), *figures], "<" * (1 + len(tables))),
        GAP,
        Grid([heads(tr("Wins with"), *names), *chart], "<" * (1 + len(tables))),
        *paragraphs([key], "faint"),
        *paragraphs(trial.notes, "note"),
    ]


def _figure(table: TriedTable, name: str) -> str:
    estimate: Estimate | None = getattr(table, name)
    if estimate is None:
        return tr("too few hands")
    if name.endswith("rate"):
        value, margin = (f"{each:.0%}" for each in estimate)
    elif name in ("mean_total", "bad_evening"):
        value, margin = (show_amount(each, table.rules.symbol) for each in estimate)
    else:
        value, margin = (f"{each:.1f}" for each in estimate)
    return f"{value} ({margin})"


def _bar(rate: Decimal | None) -> str:
    return "" if rate is None else f"{rate:>4.0%} {'#' * round(rate * _BAR_WIDTH)}"


def events_page(events: Iterable[TableEvent], names: Mapping[Seat, str]) -> Page:
    """Return a line for each thing that the players have just done."""
    lines = []
    for seat, tile, meld in events:
        if meld:
            lines.append(tr("{player} lays out {tiles}.", player=names[seat], tiles=meld))
        elif tile and tile in BONUS:
            lines.append(
                tr("{player} lays out {tiles}.", player=names[seat], tiles=tile_label(tile))
            )
        elif tile:
            lines.append(tr("{player} throws {tile}.", player=names[seat], tile=tile_label(tile)))
        else:
            lines.append(tr("{player} lays out a concealed kong, face down.", player=names[seat]))
    return [Text(line, "faint") for line in lines]


def ending_page(entries: Iterable[EntryResult]) -> Page:
    """Return the hand's instant payments and how it ended, with each win explained."""
    page: Page = []
    for entry in entries:
        assert entry.entry
        page += [GAP, Text(as_sentence(entry.entry.text), "strong")]
        if isinstance(score := entry.score, Score):
            page += [GAP, scored_hand(score.scored), *fei_line(score.scored), GAP]
            page += [breakdown(score.scored), *bill_page(score.bill, score.table)]
    return page


def turn_page(view: PlayerView, calls: Sequence[Move], names: Mapping[Seat, str]) -> Page:
    """Return the table as a player sees it, and the calls that they may make, numbered."""
    rows: list[list[Text | str]] = []
    for seat, name in names.items():
        showing, who = view.showing[seat], f"{name} ({seat.label})"
        if seat != view.seat and (showing.melds or showing.bonus):
            rows.append([who, tr("shows"), " ".join(hand_groups(showing).groups).strip()])
        if view.thrown[seat]:
            rows.append([who, tr("threw"), " ".join(tile.label for tile in view.thrown[seat])])
    drawn = view.win.zimo and view.hand.winning
    page: Page = [GAP, *([Grid(rows, "<<~")] if rows else [])]
    page += [
        Text(
            tr_plural(
                "You are {seat}. The wall has {count} live tile.",
                "You are {seat}. The wall has {count} live tiles.",
                view.tiles_left,
                seat=view.seat.label,
            )
        )
    ]
    page += [hand_groups(view.hand._replace(winning=None))]
    if drawn:
        page.append(Text(tr("You drew {drawn}.", drawn=tile_label(drawn)), "strong"))
    if view.offered and view.win.shooter:
        giver, tile = names[view.win.shooter], tile_label(view.offered)
        page.append(
            Text(tr("You may claim {tile} from {giver}.", tile=tile, giver=giver), "strong")
        )
    for number, move in enumerate(calls, 1):
        tiles = say_tiles(move.meld.as_laid) if move.meld else ""
        page.append(Text(f"{number}. {say_call(move.call)} {tiles}".strip(), indent=2))
    return page

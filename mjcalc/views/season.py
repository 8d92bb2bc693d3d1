"""The page for a season."""

from decimal import Decimal

from mjcalc.common.errors import Note, add
from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.money import POINTS
from mjcalc.common.text import comma_list
from mjcalc.match.season import BestHand, Standing
from mjcalc.results.season import Season
from mjcalc.views.common import money_cells
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs
from mjcalc.views.review import exported_page


def _percent(rate: Decimal | None) -> str:
    return "-" if rate is None else f"{rate:.0%}"


def say_figures(standing: Standing) -> dict[str, str]:
    """Return a player's counts and rates as text, by the English title of their column."""
    return {
        N_("Evenings"): str(standing.evenings),
        N_("Hands"): str(standing.hands),
        N_("Wins"): str(standing.wins),
        N_("Zi Mo"): _percent(standing.zimo_rate),
        N_("Shoots"): _percent(standing.shooting_rate),
        N_("Avg tai"): "-" if standing.average_tai is None else str(standing.average_tai),
    }


def say_best(best: BestHand) -> str:
    """Return a label such as "5 tai (Half flush, Animal), on 2026-03-06"."""
    patterns = comma_list(dict.fromkeys(best.patterns))
    label = (
        tr("{tai} tai ({patterns})", tai=best.tai, patterns=patterns)
        if patterns
        else tr("{tai} tai", tai=best.tai)
    )
    return tr("{label}, on {date}", label=label, date=best.date) if best.date else label


def symbol_of(unit: str) -> str:
    """Return the symbol that goes before an amount in this unit. Points have none."""
    return "" if unit == POINTS else unit


def winnings_in(season: Season, unit: str) -> dict[str, Decimal]:
    """Return each player's winnings in one currency, the highest first."""
    amounts = {
        name: standing.winnings[unit]
        for name, standing in season.players.items()
        if unit in standing.winnings
    }
    return dict(sorted(amounts.items(), key=lambda row: -row[1]))


def season_title(season: Season) -> str:
    title = tr_plural("A season of {count} match", "A season of {count} matches", season.matches)
    since, until = season.since, season.until
    if since and until:
        return tr("{title}, from {since} to {until}", title=title, since=since, until=until)
    if since:
        return tr("{title}, since {since}", title=title, since=since)
    return tr("{title}, until {until}", title=title, until=until) if until else title


RATES = N_(
    "Zi Mo is the share of a player's wins that were self-drawn. Shoots is the share of hands "
    "in which they were the shooter."
)


def season_page(season: Season, *, full: bool = False) -> Page:
    """Return one table of winnings. `full` adds each player's rates and best hand."""
    page: Page = [Text(season_title(season), "strong")]
    figures = {name: say_figures(standing) for name, standing in season.players.items()}
    for unit in season.currencies:
        winnings = winnings_in(season, unit)
        cells = money_cells(winnings.values(), symbol_of(unit))
        # The counts cover every currency, so they go beside the winnings only if there is one.
        counts = () if full or len(season.currencies) > 1 else ("Hands", "Wins")
        rows: list[list[Text | str]] = [
            [name, cell, *(figures[name][title] for title in counts)]
            for name, cell in zip(winnings, cells, strict=True)
        ]
        money = tr("Points") if unit == POINTS else tr("Winnings")
        titles = heads(tr("Player"), money, *map(tr, counts))
        page += [GAP, Grid([titles, *rows], "<>" + ">" * len(counts))]
    if full:
        page += _details(season, figures)
    elif season.players:
        fix = add(tr("See the rates and best hands"), "full", value=True)
        page += [GAP, Text(Note(tr("This is the short table."), fix), "faint")]
    notes = [note if isinstance(note, Note) else note.partition("\n")[0] for note in season.notes]
    page += paragraphs(notes, "note")
    return [*page, GAP, *exported_page(season.exported)] if season.exported else page


def _details(season: Season, figures: dict[str, dict[str, str]]) -> Page:
    """Return the counts, rates and best hands, in grids narrow enough for a small screen."""
    page: Page = []
    for titles in (("Evenings", "Hands", "Wins"), ("Zi Mo", "Shoots", "Avg tai")):
        rows = [[name, *(own[title] for title in titles)] for name, own in figures.items()]
        page += [GAP, Grid([heads(tr("Player"), *map(tr, titles)), *rows], "<>>>")]
    page.append(Text(tr(RATES), "faint", 2))
    bests = [[name, say_best(s.best_hand)] for name, s in season.players.items() if s.best_hand]
    return [*page, GAP, Text(tr("Best hands"), "strong"), Grid(bests, "<~")] if bests else page

"""A season as one HTML page."""

from mjcalc.common.money import ZERO, say_unit
from mjcalc.results.season import Season
from mjcalc.views.match.chart import line_chart
from mjcalc.views.match.markup import tag
from mjcalc.views.match.season import (
    RATES,
    say_best,
    say_figures,
    season_title,
    symbol_of,
    winnings_in,
)
from mjcalc.views.match.webpage import document, standings_table


def write_season_html(season: Season) -> str:
    body = [tag("p", note, class_="note") for note in season.notes]
    for unit in season.currencies:
        winnings = winnings_in(season, unit)
        history = [dict.fromkeys(winnings, ZERO)]
        for evening in (evening for evening in season.evenings if evening.unit == unit):
            history.append(
                {
                    name: so_far + evening.winnings.get(name, ZERO)
                    for name, so_far in history[-1].items()
                }
            )
        body += [
            tag("h2", f"Winnings, in {say_unit(unit)}"),
            standings_table(winnings, symbol_of(unit)),
            tag("p"),
            line_chart(history, symbol_of(unit), "evening"),
        ]
    body += [tag("h2", "Players"), tag("p", RATES, class_="faint")]
    for name, standing in season.players.items():
        rows = (
            tag("tr", tag("td", title), tag("td", figure, class_="number"))
            for title, figure in say_figures(standing).items()
        )
        best = (
            [tag("p", f"Best hand: {say_best(standing.best_hand)}")] if standing.best_hand else []
        )
        body.append(tag("section", tag("h3", tag("bdi", name)), tag("table", *rows), *best))
    return document(season_title(season), body)

"""A season as one HTML page."""

from decimal import Decimal

from mjcalc.common.money import ZERO
from mjcalc.results.season import Season
from mjcalc.views.match.season import winnings_in
from mjcalc.views.match.webpage import document


def histories(season: Season) -> dict[str, list[dict[str, Decimal]]]:
    """For each currency, everyone's winnings at the start and after each evening."""
    found = {unit: [dict.fromkeys(winnings_in(season, unit), ZERO)] for unit in season.currencies}
    for evening in season.evenings:
        history = found[evening.unit]
        history.append(
            {name: had + evening.winnings.get(name, ZERO) for name, had in history[-1].items()}
        )
    return found


def write_season_html(season: Season) -> str:
    return document("season.html", season=season, histories=histories(season))

"""A match as one HTML page that needs no network and no script."""

from decimal import Decimal

from mjcalc.common.language import language_code
from mjcalc.common.money import ZERO
from mjcalc.match.replay import winnings_by_hand
from mjcalc.results.match import Status
from mjcalc.results.review import Replay, Settlement
from mjcalc.results.season import Season
from mjcalc.views.season import winnings_in

_START = """<!DOCTYPE html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="generator" content="mjcalc">
"""


def page_start() -> str:
    """Return how every exported page starts, which is how an earlier export is recognised."""
    return _START.format(language=language_code())


def _render_document(template: str, **values: object) -> str:
    from mjcalc.views.html.environment import environment  # A spreadsheet needs no Jinja.

    return page_start() + environment().get_template(template).render(values) + "\n"


def match_history(status: Status) -> list[dict[str, Decimal]]:
    """Return everyone's winnings at the start and after each hand."""
    return list(winnings_by_hand(status.state))


def write_html(replay: Replay, settlement: Settlement) -> str:
    history = match_history(settlement.status)
    return _render_document("evening.html", replay=replay, settlement=settlement, history=history)


def season_histories(season: Season) -> dict[str, list[dict[str, Decimal]]]:
    """Return, for each currency, everyone's winnings at the start and after each evening."""
    by_currency = {
        unit: [dict.fromkeys(winnings_in(season, unit), ZERO)] for unit in season.currencies
    }
    for evening in season.evenings:
        history = by_currency[evening.unit]
        history.append(
            {name: total + evening.winnings.get(name, ZERO) for name, total in history[-1].items()}
        )
    return by_currency


def write_season_html(season: Season) -> str:
    return _render_document("season.html", season=season, histories=season_histories(season))

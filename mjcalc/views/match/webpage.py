"""A match as one HTML page that needs no network and no script."""

from mjcalc.match.replay import winnings_by_hand
from mjcalc.results.review import Replay, Settlement

# How every exported page starts, and so how an earlier export is known.
START = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="mjcalc">
"""


def document(template: str, **values: object) -> str:
    from mjcalc.views.html.environment import environment  # A spreadsheet needs no Jinja.

    return START + environment().get_template(template).render(values) + "\n"


def write_html(replay: Replay, settlement: Settlement) -> str:
    history = list(winnings_by_hand(replay.state))
    return document("evening.html", replay=replay, settlement=settlement, history=history)

"""`mjcalc payout`."""

from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply
from mjcalc.common.errors import UsageError
from mjcalc.payments.payout import price_of
from mjcalc.scoring.win import Win, read_win
from mjcalc.storage.rules_source import in_force
from mjcalc.views.common import rules_json
from mjcalc.views.payout import chart_json, chart_page, payout_json, payout_page

app = o.new_app()


@app.command(epilog=o.example("payout 3 --seat S --from W", "payout --rules three-six"))
def payout(
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[WHAT]",
            help="A number of tai, limit, thirteen-wonders, kong, concealed-kong, bite, "
            "flower-pair, bonus-set or false-win. Leave it out for the whole chart.",
        ),
    ] = None,
    seat: o.SeatName = None,
    shooter: o.Shooter = None,
    zimo: o.Zimo = False,
    bao: o.Bao = None,
    from_deal: o.FromDeal = False,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Price a win or an instant payment, or show the price chart."""
    table = in_force(rules, sets)
    win = read_win(seat, None, shooter, zimo, bao)
    if what is None:
        if win != Win() or from_deal:
            raise UsageError("Say what to price, like 'payout 3'. The chart alone takes no seats.")
        data = chart_json(table.rules) | {"rules": rules_json(table)}
        return Reply(as_json, data, chart_page(table))
    price = price_of(what, win, table.rules, from_deal=from_deal)
    page = payout_page(price, win, table)
    return Reply(as_json, payout_json(price, table), page, price.reason is None)

"""`mjcalc payout`, which prices a win or an instant payment."""

from typing import Annotated

import typer

from mjcalc import Payout, UsageError, payout
from mjcalc.api.table_options import TableOptions
from mjcalc.cli import options as o
from mjcalc.cli.arguments import check_patterns_are_quoted, command_notes
from mjcalc.cli.command import Reply, command
from mjcalc.common.language import tr
from mjcalc.views.payout import chart_page, payout_page

_WHAT_HELP = (
    "A number of tai, limit, thirteen-wonders, kong, added-kong, concealed-kong, bite, "
    "flower-pair, bonus-set or false-win. Leave it out to see the whole chart. A stake may follow."
)


@command(
    "payout 3 --seat S --from W",
    'payout --patterns "ban se, 2 animals" --zimo',
    "payout --rules three-six",
    shares=o.TABLE_OPTIONS,
)
def payout_command(
    ctx: typer.Context,
    what: Annotated[list[str] | None, o.argument("[WHAT]", _WHAT_HELP)] = None,
    patterns: o.Patterns = None,
    seat: o.SeatName = None,
    shooter: o.Shooter = None,
    zimo: o.Zimo = False,
    bao: o.Bao = None,
    from_deal: o.FromDeal = False,
    of: o.PairOwner = None,
    extra: o.Extra = None,
) -> Reply:
    """Price a win or an instant payment, or show the price chart."""
    check_patterns_are_quoted(patterns, what)
    keywords = {**ctx.params, "extra": extra or (), "patterns": patterns or ()}
    del keywords["what"]
    table, what = _with_spoken_rules(o.chosen_table(ctx), what or [])
    words = [" ".join(what)] if what else []
    price = table.answer(lambda **at: payout(*words, **keywords, **at), command_notes(ctx))
    if not isinstance(price, Payout):
        return Reply(price, chart_page)
    return Reply(price, payout_page, price.reason is None)


def _with_spoken_rules(table: TableOptions, words: list[str]) -> tuple[TableOptions, list[str]]:
    """Return the table with any stake that follows the payment, as in `4 tai 3/6`, and the rest."""
    start = next((at for at, word in enumerate(words) if "/" in word), None)
    if start is None:
        return table, words
    if table.rules is not None:
        raise UsageError(
            tr("The rules are given twice. Give them in one place."), parameter="rules"
        )
    what = words[: start - 1] if words[start - 1 : start] == ["at"] else words[:start]
    return table._replace(rules=" ".join(words[start:])), what

"""Parts that many answers share: the rules in force, a hand, and rows of money."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby

from mjcalc.common.errors import FaultyRulesError, MjcalcError
from mjcalc.common.money import show_amount, write_amount
from mjcalc.payments.bill import Bill
from mjcalc.scoring.win import ROBBERIES, Win
from mjcalc.settings.keys import Settings, changed, nested, say_setting
from mjcalc.storage.rules_source import InForce
from mjcalc.tiles.counts import tiles_in
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import say_meld, say_tiles
from mjcalc.tiles.tile import Tile
from mjcalc.views.page import GAP, Grid, Groups, Json, Page, Text


def error_json(error: MjcalcError) -> Json:
    faults = {"faults": error.faults} if isinstance(error, FaultyRulesError) else {}
    return {"error": {"code": error.code, "message": str(error), **faults}}


def rules_json(table: InForce) -> Json:
    name = table.rules.name or None
    return {"changed": nested(changed(table.rules)), "name": name, "source": table.source}


def say_settings(settings: Settings) -> str:
    return ", ".join(say_setting(key, value) for key, value in settings.items())


def say_source(table: InForce) -> str:
    name, source = table.rules.name, table.source
    return f"{name} ({source})" if name and source not in ("", "usual") else name or source


def rules_line(table: InForce) -> Text:
    changes = say_settings(changed(table.rules))
    differences = f"usual, but {changes}" if changes else "usual"
    source = say_source(table)
    return Text(
        f"Rules: {differences}" if source in ("", "usual") else f"Rules: {source}: {differences}",
        "faint",
    )


def say_how(win: Win) -> str:
    return say_source_of_win(win.shooter and win.shooter.label, zimo=win.zimo, manner=win.manner)


def say_source_of_win(shooter: str | None, *, zimo: bool, manner: Iterable[str]) -> str:
    if zimo:
        return "by Zi Mo (self-draw)"
    whose = f"{shooter}'s" if shooter else "a"
    return f"on {whose} discard" if ROBBERIES.isdisjoint(manner) else f"by robbing {whose} kong"


def grouped(hand: Hand, groups: Sequence[Sequence[Tile]]) -> list[tuple[list[Tile], Tile | None]]:
    """The concealed tiles in these groups, and the rest by suit. One group has the winning tile."""
    loose = tiles_in(hand.concealed)
    for tile in (tile for group in groups for tile in group):
        loose.remove(tile)
    rest = [list(alike) for _, alike in groupby(loose, lambda t: t if t.suit == "z" else t.suit)]
    parts, winning = sorted([*map(list, groups), *rest]), hand.winning
    if winning is None:
        return [(part, None) for part in parts]
    home = min((part for part in parts if winning in part), key=lambda p: _oddness(p, winning))
    return [(part, winning if part is home else None) for part in parts]


def hand_groups(hand: Hand, groups: Sequence[Sequence[Tile]] = ()) -> Groups:
    """The hand as it was understood. It reads back the same."""
    words = []
    for tiles, winning in grouped(hand, groups):
        if winning is None:
            words.append(say_tiles(tiles))
        else:
            tiles.remove(winning)
            words.append(f"{say_tiles(tiles)} +{winning.name}".strip())
    return Groups([*words, *map(say_meld, hand.melds), *filter(None, [say_tiles(hand.bonus)])])


def _oddness(group: Sequence[Tile], winning: Tile) -> bool:
    """Where the winning tile fits two groups, the two-sided wait is the one that players see."""
    others = [tile.rank for tile in group if tile != winning]
    return not (len(others) == 2 and others[1] - others[0] == 1 and others[0] not in (1, 8))


def money_cells(amounts: Iterable[Decimal], symbol: str, *, signed: bool = True) -> list[Text]:
    """A column of amounts, in which all show cents if any has them."""
    amounts = list(amounts)
    places = max((len(write_amount(amount).partition(".")[2]) for amount in amounts), default=0)
    return [
        Text(
            show_amount(amount, symbol, signed=signed, places=places),
            "" if not (signed and amount) else "good" if amount > 0 else "bad",
        )
        for amount in amounts
    ]


def bill_json(bill: Bill) -> Json:
    return {
        "total": write_amount(bill.total),
        "payments": [
            {"seat": row.seat, "role": row.role, "amount": write_amount(row.amount)}
            for row in bill.payments
        ],
    }


def bill_page(bill: Bill, symbol: str) -> Page:
    if not bill.payments:
        return []
    amounts = money_cells((row.amount for row in bill.payments), symbol)
    rows: list[list[Text | str]] = [
        [row.seat.label, "" if row.role == "other" else row.role, amount]
        if row.seat
        else [row.role.capitalize(), "", amount]
        for row, amount in zip(bill.payments, amounts, strict=True)
    ]
    return [GAP, Grid(rows, "<<>"), GAP, Text(bill.why)]

"""Parts that many answers share: the rules in force, a hand, and rows of money."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby

from mjcalc.errors import FaultyRulesError, MjcalcError
from mjcalc.money import show_amount, write_amount
from mjcalc.payments.bill import Bill
from mjcalc.rulebook.keys import Settings, changed, nested, say_setting
from mjcalc.rulebook.loading import InForce
from mjcalc.scoring.win import Win
from mjcalc.tiles.counts import tiles_in
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import say_meld, say_tiles
from mjcalc.tiles.tile import Tile
from mjcalc.views.page import GAP, Groups, Json, Page, Table, Text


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
    return f"{name} ({source})" if name and source else name or source


def rules_line(table: InForce) -> Text:
    changes = say_settings(changed(table.rules))
    differences = f"usual, but {changes}" if changes else "usual"
    source = say_source(table)
    return Text(
        f"Rules: {differences}" if source in ("", "usual") else f"Rules: {source}: {differences}",
        "faint",
    )


def say_how(win: Win) -> str:
    if win.zimo:
        return "by Zi Mo (self-draw)"
    whose = f"{win.shooter.label}'s" if win.shooter else "a"
    robbed = any(manner.startswith("robbing") for manner in win.manner)
    return f"by robbing {whose} kong" if robbed else f"on {whose} discard"


def hand_groups(hand: Hand, groups: Sequence[Sequence[Tile]] = ()) -> Groups:
    """The hand as understood, in the groups given or else by suit. It reads back the same."""
    loose = tiles_in(hand.concealed)
    for tile in (tile for group in groups for tile in group):
        loose.remove(tile)
    rest = [list(alike) for _, alike in groupby(loose, lambda t: t if t.suit == "z" else t.suit)]
    parts = sorted([*map(list, groups), *rest])
    words = [say_tiles(part) for part in parts]
    if (winning := hand.winning) is not None:
        home = min((part for part in parts if winning in part), key=lambda p: _oddness(p, winning))
        at = parts.index(home)
        home.remove(winning)
        words[at] = f"{say_tiles(home)} +{winning.name}".strip()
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
    return [GAP, Table(rows, "<<>"), GAP, Text(bill.why)]

"""Parts that many answers share: the rules in force, a hand, and rows of money."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby

from mjcalc.common.language import N_, tr
from mjcalc.common.money import show_amount, write_amount
from mjcalc.common.text import capitalized
from mjcalc.payments.bill import Bill, Role
from mjcalc.results.rules import Rules
from mjcalc.results.table import Table
from mjcalc.scoring.win import Win, say_how
from mjcalc.settings.presets import SpokenSource
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import FEI, Tile, say_group, say_tiles
from mjcalc.views.page import GAP, Grid, Groups, Page, Text

_ROLES = {
    "winner": N_("winner"),
    "shooter": N_("shooter"),
    "liable": N_("liable"),
    "owner": N_("owner"),
    "other": N_("other"),
}


def say_source(rules: Rules) -> str:
    """Return the name of the rules, and where they came from."""
    name, source = rules.name, "" if isinstance(rules.source, SpokenSource) else rules.source
    return f"{name} ({source})" if name and source not in ("", "usual") else name or source


def rules_line(rules: Rules) -> Text:
    source, said = say_source(rules), rules.said
    says_no_more = source in ("", "usual", said, said.partition(",")[0])
    return Text(
        tr("Rules: {said}", said=said)
        if says_no_more
        else tr("Rules: {source}: {said}", source=source, said=said),
        "faint",
    )


def say_way(win: Win, table: Table) -> str:
    """Return how the hand was won, like `on Ben's discard`."""
    shooter = win.shooter and table.player_name(win.shooter)
    return say_how(shooter, zimo=win.zimo, manner=win.manner)


def note_lines(notes: Iterable[str]) -> Page:
    return [Text(note, "note") for note in notes]


def groups_to_show(
    hand: Hand, groups: Sequence[Sequence[Tile]]
) -> list[tuple[list[Tile], Tile | None]]:
    """Return the concealed tiles in these groups, and the rest by suit. Each group comes with the
    winning tile if it holds it, or else None."""
    loose = hand.concealed
    for tile in (tile for group in groups for tile in group):
        loose.remove(tile)
    rest = [list(alike) for _, alike in groupby(loose, lambda t: t if t.suit == "z" else t.suit)]
    parts = sorted([*map(list, groups), *rest], key=sorted)
    winning = hand.winning
    if winning is None:
        return [(part, None) for part in parts]
    home = min(
        (part for part in parts if winning in part), key=lambda p: _is_not_two_sided(p, winning)
    )
    return [(part, winning if part is home else None) for part in parts]


def hand_groups(hand: Hand, groups: Sequence[Sequence[Tile]] = ()) -> Groups:
    """Return the hand in groups of notation, which can be read back as the same hand."""
    words = []
    for tiles, winning in groups_to_show(hand, groups):
        if winning is None:
            words.append(say_group(tiles))
        elif len(set(tiles)) > 1 and min(tiles).suit != "z":  # 13m +2m would read as thirteen.
            words.append(f"{say_group(tiles)}@{winning}")
        else:
            tiles.remove(winning)
            words.append(
                f"{say_group(tiles)} +{winning if winning == FEI else winning.label}".strip()
            )
    return Groups([*words, *map(str, hand.melds), *filter(None, [say_tiles(hand.bonus)])])


def _is_not_two_sided(group: Sequence[Tile], winning: Tile) -> bool:
    """A sort key that shows the winning tile in a two-sided wait, if it fits one."""
    others = [tile.rank for tile in group if tile != winning]
    return not (len(others) == 2 and others[1] - others[0] == 1 and others[0] not in (1, 8))


def money_cells(
    amounts: Iterable[Decimal], symbol: str, *, signed: bool = True, like: Iterable[Decimal] = ()
) -> list[Text]:
    """Return a column of amounts. All show cents if any of them, or of `like`, has cents."""
    amounts = list(amounts)
    places = max(
        (len(write_amount(amount).partition(".")[2]) for amount in (*amounts, *like)), default=0
    )
    return [
        Text(
            show_amount(amount, symbol, signed=signed, places=places),
            "" if not (signed and amount) else "good" if amount > 0 else "bad",
        )
        for amount in amounts
    ]


def say_role(role: Role) -> str:
    """Return the word for a player's part in a payment, such as "shooter"."""
    return tr(_ROLES[role])


def bill_page(bill: Bill, table: Table) -> Page:
    if not bill.payments:
        return []
    amounts = money_cells((row.amount for row in bill.payments), table.rules.symbol)
    rows: list[list[Text | str]] = [
        [table.who(row.seat), "" if row.role == "other" else say_role(row.role), amount]
        if row.seat
        else [capitalized(say_role(row.role)), "", amount]
        for row, amount in zip(bill.payments, amounts, strict=True)
    ]
    return [GAP, Grid(rows, "<<>"), GAP, Text(bill.why)]

"""How a hand was won, and the checks that such a win is possible."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from mjcalc.common.errors import ImpossibleError, OmitParameter, RulesError, UsageError, add
from mjcalc.common.language import N_, tr
from mjcalc.common.text import did_you_mean, join_sentences, quote, say_list, slug
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import read_flag
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.seating import FULL_TABLE, Seat, Seating, read_seat
from mjcalc.tiles.tile import FEI


def check_fei_count(fei: int, rules: HouseRules, parameter: str = "hand") -> None:
    """Refuse more fei than the table plays with."""
    if fei and not rules.fei:
        raise RulesError(
            tr("This table plays without fei, the joker tiles (fei=0)."),
            parameter=parameter,
            fixes=[add(tr("Play with four fei"), "changes", value=("fei=4",))],
        )
    if fei > rules.fei:
        raise ImpossibleError(
            tr(
                "That makes {fei} fei, and this table's set has only {most} (fei).",
                fei=fei,
                most=rules.fei,
            ),
            parameter=parameter,
        )


def check_fei(hand: Hand, rules: HouseRules, parameter: str = "hand") -> None:
    """Refuse fei that this table doesn't allow, in a hand of any length."""
    check_fei_count(hand.fei, rules, parameter)
    if not rules.fei_in_claimed_sets and any(meld.fei_for for meld in hand.melds):
        raise RulesError(
            tr("This table does not allow a fei in a claimed set (fei_in_claimed_sets)."),
            parameter=parameter,
        )


# The special ways to win. Each is a keyword of `score`, and an option in every front end.
MANNERS = {
    "kong_replacement": N_("Won on the tile that replaced a kong."),
    "flower_replacement": N_("Won on the tile that replaced a bonus tile."),
    "kong_on_kong": N_("Won on the replacement for a second kong in one turn."),
    "robbing_kong": N_("Won on the tile that another player added to a pong."),
    "robbing_concealed_kong": N_("Won on the tile of another player's concealed kong."),
    "last_tile": N_("Won on the last live tile."),
    "heavenly": N_("The dealer was dealt a winning hand."),
    "earthly": N_("Won on the dealer's first discard, or on your first draw."),
    "humanly": N_("Won on a discard before your first draw."),
}
AFTER_KONG = frozenset({"kong_replacement", "kong_on_kong"})
REPLACEMENTS = AFTER_KONG | {"flower_replacement"}
ROBBERIES = frozenset({"robbing_kong", "robbing_concealed_kong"})
FIRST_TURN = frozenset({"heavenly", "earthly", "humanly"})
NO_MANNER: frozenset[str] = frozenset()


class Win(NamedTuple):
    """Who won a hand and how, apart from its tiles. A field is None if it was not given."""

    seat: Seat | None = None
    round: Seat | None = None
    shooter: Seat | None = None
    zimo: bool = False
    bao: Seat | None = None  # The player who is liable to pay for everyone.
    manner: frozenset[str] = NO_MANNER  # Keys of MANNERS.
    seating: Seating = FULL_TABLE
    extra: tuple[str, ...] = ()  # The table's own patterns and side payments that are claimed.

    @property
    def bao_lapses(self) -> bool:
        """Whether a player was named as liable, but another player was the shooter."""
        return self.bao is not None and self.shooter not in (None, self.bao)


def say_how(shooter: str | None, *, zimo: bool, manner: Iterable[str] = ()) -> str:
    """Return a phrase such as `by Zi Mo (self-draw)` or `on West's discard`."""
    if zimo:
        return tr("by Zi Mo (self-draw)")
    if ROBBERIES.isdisjoint(manner):
        return tr("on {shooter}'s discard", shooter=shooter) if shooter else tr("on a discard")
    return (
        tr("by robbing {shooter}'s kong", shooter=shooter) if shooter else tr("by robbing a kong")
    )


def manner_of(**flags: object) -> frozenset[str]:
    """Return the names of the flags that are true, for `Win.manner`."""
    return frozenset(name for name, value in flags.items() if value and read_flag(value, name))


def read_win(
    seat: object = None,
    round: object = None,
    shooter: object = None,
    zimo: object = False,
    bao: object = None,
    manner: frozenset[str] = frozenset(),
    seating: Seating = FULL_TABLE,
) -> Win:
    """Return the `Win` that these arguments describe, after checking them."""
    try:
        return _read_win(seat, round, shooter, zimo, bao, manner, seating)
    except TypeError:  # An argument such as a list cannot be a key of the cache.
        return _read_win.__wrapped__(seat, round, shooter, zimo, bao, manner, seating)


@lru_cache(maxsize=1024)
def _read_win(
    seat: object,
    round: object,
    shooter: object,
    zimo: object,
    bao: object,
    manner: frozenset[str],
    seating: Seating,
) -> Win:
    if read_flag(zimo, "zimo") and shooter is not None:
        raise UsageError(
            tr("A win is on a discard or by Zi Mo, not both."),
            parameter="zimo",
            fixes=[
                OmitParameter(tr("Make it a win on a discard"), "zimo"),
                OmitParameter(tr("Make it a Zi Mo"), "shooter"),
            ],
        )
    texts = {"seat": seat, "round": round, "shooter": shooter, "bao": bao}
    seats = {name: read_seat(text, name) for name, text in texts.items() if text is not None}
    win = Win(**seats, zimo=bool(zimo), manner=manner, seating=seating, extra=())
    check_players(win)
    return win


def check_players(win: Win) -> None:
    """Refuse an empty seat, or a winner who is also the shooter or the liable player."""
    for parameter, seat in (("seat", win.seat), ("shooter", win.shooter), ("bao", win.bao)):
        if seat:
            win.seating.taken(seat, parameter)
    if win.seat and win.seat in (win.shooter, win.bao):
        fixes = [] if win.zimo else [add(tr("Make it a Zi Mo instead"), "zimo", value=True)]
        if win.seat == win.shooter:
            message = tr("{seat} cannot be both the winner and the shooter.", seat=win.seat.label)
            raise ImpossibleError(message, parameter="shooter", fixes=fixes)
        message = tr("{seat} cannot be both the winner and the liable player.", seat=win.seat.label)
        raise ImpossibleError(message, parameter="bao", fixes=fixes)


def check_manner(hand: Hand, win: Win) -> None:
    """Refuse a way of winning that the tiles, the seats or another way of winning rule out."""
    if hand.winning == FEI and not win.zimo:
        message = tr("A fei is never discarded or konged, so it is the winning tile only on Zi Mo.")
        raise ImpossibleError(message, parameter="hand")
    for find_problems in (_replacement_problems, _robbery_problems, _first_turn_problems):
        for manner, message in find_problems(hand, win):
            raise ImpossibleError(message, parameter=manner)


_Problems = Iterator[tuple[str, str]]  # Each manner that is impossible, with the message.


def _replacement_problems(hand: Hand, win: Win) -> _Problems:
    for manner in sorted(win.manner & REPLACEMENTS):
        if not win.zimo:
            yield manner, tr("A replacement tile is self-drawn, so the win cannot be on a discard.")
    if "kong_replacement" in win.manner and not hand.kongs:
        yield "kong_replacement", tr("A kong replacement needs a kong that was declared.")
    if "kong_on_kong" in win.manner and hand.kongs < 2:
        yield "kong_on_kong", tr("Kong on kong needs two kongs that were declared.")
    if (manner := "flower_replacement") in win.manner:
        if not hand.bonus:
            yield manner, tr("A flower replacement needs a bonus tile, and this hand has none.")
        if win.manner & AFTER_KONG:
            yield manner, tr("The tile replaced a kong or a bonus tile. Give only the later one.")


def _robbery_problems(hand: Hand, win: Win) -> _Problems:
    for manner in sorted(win.manner & ROBBERIES):
        if win.manner >= ROBBERIES:
            yield (
                manner,
                tr("The robbed kong was either added to a pong or concealed. Give only one."),
            )
        if win.zimo:
            yield manner, tr("A robbed tile comes from another player, so the win cannot be Zi Mo.")
        if hand.winning and hand.copies(hand.winning) > 1:
            message = tr(
                "A kong uses all four of {winning}, so whoever robs it cannot hold another "
                "copy. Check which tile was the winning tile.",
                winning=hand.winning.label,
            )
            yield manner, message


def _first_turn_problems(hand: Hand, win: Win) -> _Problems:
    for manner in sorted(win.manner & FIRST_TURN):
        if any(meld.is_claimed for meld in hand.melds):
            yield manner, tr("A win on the first turn cannot have a claimed set.")
        if hand.melds and not win.zimo:
            yield manner, tr("A win on a discard before your first turn comes before any kong.")
        if "last_tile" in win.manner:
            yield manner, tr("A win on the first turn cannot also be on the last tile.")
        if manner == "heavenly" and win.seat is not Seat.EAST:
            yield (
                manner,
                tr("Only the dealer can have a heavenly hand. For anyone else it is earthly."),
            )
        if manner != "heavenly" and win.seat is Seat.EAST:
            yield (
                manner,
                tr("Earthly and humanly hands are not for the dealer. Use heavenly instead."),
            )
    if "heavenly" in win.manner and not win.zimo:
        yield "heavenly", tr("A heavenly hand is dealt complete, so it cannot be won on a discard.")
    if "earthly" in win.manner and win.shooter not in (None, Seat.EAST):
        yield "earthly", tr("Only the dealer's first discard is earthly. Anyone else's is humanly.")
    if "humanly" in win.manner and win.zimo:
        yield (
            "humanly",
            tr("A humanly hand is won on a discard. On your own first draw it is earthly."),
        )


_Value = TypeVar("_Value")


def extra_names(rules: HouseRules) -> list[str]:
    """Return the names of the table's own patterns and side payments."""
    return [*dict.fromkeys(name for name, _ in (*rules.extra_tai, *rules.extra_pay))]


def with_extras(win: Win, extra: str | Sequence[str] | None, rules: HouseRules) -> Win:
    """Return the win, claiming these of the table's own patterns or side payments."""
    names = [extra] if isinstance(extra, str) else [] if extra is None else extra
    if not (isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)):
        raise UsageError(tr('Extras must be names, like ["middle_wait"].'), parameter="extra")
    known = {slug(name): name for name in reversed(extra_names(rules))}
    for name in names:
        if slug(name) not in known:
            raise _unknown_extra(name, rules)
    return win._replace(extra=tuple(known[slug(name)] for name in names))


def _unknown_extra(name: str, rules: HouseRules) -> RulesError:
    names = extra_names(rules)
    choices = (
        join_sentences(
            tr("It has {names}.", names=say_list(map(quote, names))), did_you_mean(name, names)
        )
        if names
        else tr("Its house rules list none (extra_tai, extra_pay).")
    )
    return RulesError(
        tr(
            "{name} is not one of this table's extras. {choices} The usual patterns are found "
            "without being claimed.",
            name=quote(name),
            choices=choices,
        ),
        parameter="extra",
        needs={"extra": names} if names else None,
    )


def claimed(extra: Iterable[str], table: Iterable[tuple[str, _Value]]) -> dict[str, _Value]:
    """Return the rows of `[extra_tai]` or `[extra_pay]` that these names claim, each once."""
    wanted = set(map(slug, extra))
    return {name: value for name, value in table if slug(name) in wanted}


def repeated_claims(win: Win) -> Iterator[str]:
    """Yield a note for each extra that was claimed more than once."""
    for name in dict.fromkeys(win.extra):
        if win.extra.count(name) > 1:
            yield tr("{name} was claimed more than once, and counts once.", name=quote(name))

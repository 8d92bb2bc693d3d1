"""The seats and rounds, and which seats are in use with three or four players."""

from enum import StrEnum
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, UsageError
from mjcalc.common.language import N_, tr, tr_context
from mjcalc.common.text import did_you_mean, fold_text, join_sentences, quote, say_list
from mjcalc.tiles.spellings import TILE_WORDS
from mjcalc.tiles.tile import FLOWERS, SEASONS, WINDS


class Seat(StrEnum):
    """A seat, or a round. Play goes in this order, and East deals."""

    EAST = "E"
    SOUTH = "S"
    WEST = "W"
    NORTH = "N"

    def __init__(self, letter: str) -> None:
        self.turn = "ESWN".index(letter)
        self.wind = WINDS[self.turn]
        self.flowers = (FLOWERS[self.turn], SEASONS[self.turn])

    @property
    def label(self) -> str:
        """The wind's name for a message, in the reader's language."""
        return tr(self.wind.name)

    @property
    def player(self) -> str:
        """What a message calls the player in this seat, when it doesn't know their name."""
        return tr_context("the player in a seat", "{wind}", wind=self.label)


ROUNDS = tuple(Seat)


class Seating(NamedTuple):
    """The seats that have a player, in the order of play."""

    seats: tuple[Seat, ...]

    @property
    def others(self) -> int:
        """The number of opponents that each player has."""
        return len(self.seats) - 1

    def turns(self, start: Seat, end: Seat) -> int:
        """Return how many turns after `start` the seat `end` plays."""
        return (end.turn - start.turn) % len(self.seats)

    def after(self, seat: Seat) -> Seat:
        """Return the seat that plays next."""
        return self.seats[(seat.turn + 1) % len(self.seats)]

    def taken(self, seat: Seat, parameter: str) -> Seat:
        """Return the seat, or raise `ImpossibleError` if nobody sits there."""
        if seat not in self.seats:
            raise ImpossibleError(
                tr(
                    "With {players} players, nobody sits {seat}. The seats are {seats}.",
                    players=len(self.seats),
                    seat=seat.label,
                    seats=say_list(self.seats),
                ),
                parameter=parameter,
            )
        return seat


FULL_TABLE = Seating(tuple(Seat))
# No written rule seats three on Singapore tiles. Leaving North empty is our own convention.
_THREE = Seating((Seat.EAST, Seat.SOUTH, Seat.WEST))
SEATINGS = {len(seating.seats): seating for seating in (_THREE, FULL_TABLE)}

_SEAT_WORDS = {word: seat for seat in Seat for word in TILE_WORDS if TILE_WORDS[word] == seat.wind}
_NOT_A_SEAT = {  # By the parameter that was wrong.
    "seat": N_("The seat must be E, S, W or N, not {text}."),
    "round": N_("The round must be E, S, W or N, not {text}."),
    "shooter": N_("The shooter must be E, S, W or N, not {text}."),
    "bao": N_("The liable player must be E, S, W or N, not {text}."),
}


def seat_spelt(text: str) -> Seat | None:
    """Return the seat that text such as `E`, `east`, `東` or `dōng fēng` names, or None."""
    word = fold_text(text)
    if word in _SEAT_WORDS or (word.isascii() and word.isalpha() and not word.endswith("feng")):
        return _SEAT_WORDS.get(word)
    from mjcalc.tiles.spoken_tiles import respell_tiles  # Seldom needed, and slow to load.

    return _SEAT_WORDS.get(respell_tiles(word[:40]).strip())


def read_seat(text: object, parameter: str = "seat") -> Seat:
    """Return the seat that the text names, or raise `UsageError` for that parameter."""
    if seat := seat_spelt(str(text)):
        return seat
    guess = did_you_mean(fold_text(str(text)), [seat.name.lower() for seat in Seat])
    message = tr(_NOT_A_SEAT.get(parameter, _NOT_A_SEAT["seat"]), text=quote(str(text)))
    raise UsageError(join_sentences(message, guess), parameter=parameter)


def read_seating(players: object) -> Seating:
    """Return the seating for this number of players, or raise `UsageError`."""
    typed = fold_text(str(players)) if isinstance(players, str) or players in range(100) else ""
    for number, seating in SEATINGS.items():
        if typed == str(number):
            return seating
    raise UsageError(
        tr("The number of players must be {numbers}.", numbers=say_list(SEATINGS, "or")),
        parameter="players",
    )

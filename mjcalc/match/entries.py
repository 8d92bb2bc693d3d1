"""What a match records. Each field is a key of the match file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar, cast, dataclass_transform

from mjcalc.payments.scored import Earned
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.tile import Seat

Amounts: TypeAlias = Mapping[str, Decimal]  # By player. A payer's is negative.

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def _entry(cls: _Class) -> _Class:
    """A frozen dataclass. Each method that it generates adds to start-up, so it has few."""
    return cast(_Class, dataclass(cls, frozen=True, kw_only=True, eq=False, repr=False))


@_entry
class Entry:
    """One thing that happened. Entries are only ever added."""

    kind: ClassVar[str]
    ends_hand: ClassVar[bool] = False

    amounts: Amounts = field(default_factory=dict)
    recorded: str = ""  # The time, for people to read.


@_entry
class Won(Entry):
    """It holds its tai and amounts, so that what was paid never depends on a later scorer."""

    kind = "win"
    ends_hand = True

    player: str
    seat: Seat
    round: Seat
    shooter: str | None = None  # None on Zi Mo.
    bao: str | None = None
    hand: str | None = None
    called: str | None = None  # What `--tai` said, where no tiles were typed.
    manner: tuple[str, ...] = ()
    tai: int
    raw_tai: int
    patterns: tuple[Earned, ...] = ()


@_entry
class Collected(Entry):
    """An instant payment."""

    kind = "collect"

    player: str
    what: str
    shooter: str | None = None  # Who fed a kong.
    from_deal: bool = False


@_entry
class FalseWin(Entry):
    """A win that was called, and was none."""

    kind = "false_win"
    ends_hand = True

    player: str


@_entry
class Transfer(Entry):
    """Anything else that the table agrees one player owes another."""

    kind = "transfer"

    payer: str
    payee: str
    note: str = ""


@_entry
class Draw(Entry):
    """The wall ran out."""

    kind = "draw"
    ends_hand = True

    kong: bool = False  # There was one, though nobody collected for it.


@_entry
class Redeal(Entry):
    """All four opened with the same wind."""

    kind = "redeal"
    ends_hand = True


@_entry
class NewRules(Entry):
    """The whole rules, from the next hand on."""

    kind = "rules"

    rules: HouseRules


@_entry
class NewSeats(Entry):
    """The seats, from the next hand on."""

    kind = "seats"

    players: tuple[str, ...]  # East to North.


@_entry
class Undo(Entry):
    """The match is folded as if an earlier entry had never been made."""

    kind = "undo"

    entry: int


KINDS = {
    kind.kind: kind
    for kind in (Won, Collected, FalseWin, Transfer, Draw, Redeal, NewRules, NewSeats, Undo)
}
PAID = (Won, Collected, FalseWin, Transfer)


class Match(NamedTuple):
    players: tuple[str, ...]  # East to North in the first hand.
    rules: HouseRules  # Those of the first hand.
    started: str = ""
    entries: tuple[Entry, ...] = ()  # Numbered from 1.

    def plus(self, entry: Entry) -> "Match":
        return self._replace(entries=(*self.entries, entry))

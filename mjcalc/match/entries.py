"""What a match records. Each field is a key of the match file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import ClassVar, NamedTuple, TypeAlias

from mjcalc.result import Earned
from mjcalc.rules.house import Rules
from mjcalc.tiles.tile import Seat

Amounts: TypeAlias = Mapping[str, Decimal]  # By player. A payer's is negative.


@dataclass(frozen=True, kw_only=True)
class Entry:
    kind: ClassVar[str]
    ends_hand: ClassVar[bool] = False

    amounts: Amounts = field(default_factory=dict)
    recorded: str = ""  # The time, for people to read.


@dataclass(frozen=True, kw_only=True)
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


@dataclass(frozen=True, kw_only=True)
class Collected(Entry):
    kind = "collect"

    player: str
    what: str
    shooter: str | None = None  # Who fed a kong.
    from_deal: bool = False


@dataclass(frozen=True, kw_only=True)
class FalseWin(Entry):
    kind = "false_win"
    ends_hand = True

    player: str


@dataclass(frozen=True, kw_only=True)
class Transfer(Entry):
    kind = "transfer"

    payer: str
    payee: str
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Draw(Entry):
    kind = "draw"
    ends_hand = True

    kong: bool = False  # There was one, though nobody collected for it.


@dataclass(frozen=True, kw_only=True)
class Redeal(Entry):
    kind = "redeal"
    ends_hand = True


@dataclass(frozen=True, kw_only=True)
class NewRules(Entry):
    kind = "rules"

    rules: Rules


@dataclass(frozen=True, kw_only=True)
class NewSeats(Entry):
    kind = "seats"

    players: tuple[str, ...]  # East to North.


@dataclass(frozen=True, kw_only=True)
class Undo(Entry):
    kind = "undo"

    entry: int


KINDS = {
    kind.kind: kind
    for kind in (Won, Collected, FalseWin, Transfer, Draw, Redeal, NewRules, NewSeats, Undo)
}
PAID = (Won, Collected, FalseWin, Transfer)


class Match(NamedTuple):
    players: tuple[str, ...]  # East to North in the first hand.
    rules: Rules  # Those of the first hand.
    started: str = ""
    entries: tuple[Entry, ...] = ()  # Numbered from 1.

    def plus(self, entry: Entry) -> "Match":
        return self._replace(entries=(*self.entries, entry))

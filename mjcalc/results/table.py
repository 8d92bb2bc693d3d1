"""The table at which a question was asked."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.language import N_, tr
from mjcalc.common.money import POINTS, show_amount, write_amount
from mjcalc.common.text import comma_list, say_list
from mjcalc.payments.bill import Bill
from mjcalc.results.result import Json, Result, text_or_none
from mjcalc.results.rules import Rules
from mjcalc.tiles.seating import FULL_TABLE, Seat, Seating


class Table(NamedTuple):
    """The house rules and the players that an answer is for."""

    rules: Rules
    seating: Seating = FULL_TABLE
    players: Mapping[Seat, str] = {}  # Known only in a match.
    notes: tuple[str, ...] = ()  # On how the question was read.
    hand: int | None = None  # The hand of the match that the question is about.

    def all_notes(self, own: Iterable[str] = ()) -> tuple[str, ...]:
        """Return the notes on the rules and on the question, followed by the answer's own."""
        return (*self.rules.notes, *self.notes, *own)

    def player_name(self, seat: Seat) -> str:
        """Return the player's name in a match, or else the seat's."""
        return self.players.get(seat, seat.player)

    def who(self, seat: Seat) -> str:
        """Return `Ben (South)` in a match, or else `South`."""
        return f"{self.players[seat]} ({seat.label})" if seat in self.players else seat.player

    def bill_json(self, bill: Bill) -> Json:
        rows = [
            {"seat": text_or_none(seat), "role": role, "amount": write_amount(amount)}
            | ({"player": self.players[seat]} if seat and self.players else {})
            for seat, role, amount in bill.payments
        ]
        return {"total": write_amount(bill.total), "payments": rows}

    def say_money(self, amount: Decimal) -> str:
        shown = show_amount(amount, self.rules.symbol)
        return tr("{amount} points", amount=shown) if self.rules.unit == POINTS else shown

    def say_bill(self, bill: Bill) -> str:
        """Return the total and who pays it, like `$16, from West`."""
        payers: dict[Decimal, list[str]] = {}
        for seat, role, amount in sorted(bill.payments, key=lambda row: row.amount):
            if amount < 0:
                payers.setdefault(amount.copy_abs(), []).append(
                    self.who(seat) if seat else tr(_UNSEATED[role])
                )
        total = self.say_money(bill.total)
        if list(payers) == [bill.total]:
            return tr("{total}, from {payers}", total=total, payers=payers[bill.total][0])
        shares = [
            tr(
                "{amount} from {payers}",
                amount=show_amount(amount, self.rules.symbol),
                payers=say_list(names)
                if len(set(names)) == len(names)
                else tr("each of the others"),
            )
            for amount, names in payers.items()
        ]
        return f"{total}: {comma_list(shares)}" if shares else total


_UNSEATED = {
    "shooter": N_("the shooter"),
    "liable": N_("the liable player"),
    "other": N_("another player"),
}


class Answer(Result):
    """An answer that rests on the house rules, and so may differ at another table."""

    table: Table

    @property
    def for_hand(self) -> int | None:
        """The hand of the match that the answer is for, or None outside a match."""
        return self.table.hand

    def as_json(self) -> Json:
        """Return what the command prints as JSON, in plain values."""
        return super().as_json() | ({"for_hand": self.for_hand} if self.for_hand else {})

    @property
    def summary(self) -> str:
        """The answer in one line, for comparing it with the answer at another table."""
        raise NotImplementedError

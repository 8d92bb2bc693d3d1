"""A scored hand, and the price of something named without tiles."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mjcalc.common.language import tr
from mjcalc.common.money import show_amount, write_amount
from mjcalc.common.text import comma_list
from mjcalc.payments.bill import WONDERS, Bill, Payment
from mjcalc.payments.chart import chart, side_prices
from mjcalc.payments.payout import PricedPayout, say_payout_name
from mjcalc.payments.scored import ScoredHand, ScoredPattern
from mjcalc.referee.reasons import (
    score_notes,
    why_below_minimum,
    why_no_win,
    why_not_played,
    why_too_few,
)
from mjcalc.results.result import Json, texts
from mjcalc.results.rules import Rules, chart_json, rules_json
from mjcalc.results.table import Answer, Table
from mjcalc.rules.values import Value
from mjcalc.scoring.scorer import Reason
from mjcalc.scoring.win import Win
from mjcalc.settings.keys import plain_value
from mjcalc.tiles.tile import Tile

if TYPE_CHECKING:
    from mjcalc.referee.near_misses import NearMiss


def patterns_json(patterns: Iterable[ScoredPattern]) -> list[Json]:
    return [
        {"id": row.id, "name": row.name, "chinese": row.chinese, "tai": row.tai, "why": row.why}
        for row in patterns
    ]


class Score(Answer):
    """A scored hand. Its bill and its sentences are worked out only when they are read."""

    _shown = ("hand", "win", "tai", "total")

    def __init__(self, scored: ScoredHand, table: Table, explain_as: Win | None = None) -> None:
        self.scored, self.table, self._explain_as = scored, table, explain_as

    @property
    def win(self) -> bool:
        return self.scored.verdict.reason is None

    @property
    def reason(self) -> Reason | None:
        """The code for why the hand does not win, or None for a win."""
        return self.scored.verdict.reason

    @property
    def why(self) -> str:
        """A sentence on why the hand does not win, or else on who pays."""
        return why_no_win(self.scored) or self.bill.why

    @property
    def hand(self) -> str:
        """The hand in the standard notation."""
        return self.scored.hand

    @property
    def zimo(self) -> bool:
        return self.scored.known.zimo

    @property
    def tai(self) -> int:
        """The tai after the cap."""
        return self.scored.verdict.tally.tai

    @property
    def raw_tai(self) -> int:
        return self.scored.verdict.tally.raw_tai

    @property
    def at_least(self) -> bool:
        """Whether a seat, round or winning tile that wasn't given could raise `raw_tai`."""
        return self.scored.at_least

    @property
    def patterns(self) -> tuple[ScoredPattern, ...]:
        return self.scored.patterns

    @property
    def fei(self) -> tuple[Tile, ...]:
        """The tiles that the hand's fei stood for."""
        return self.scored.fei

    @property
    def total(self) -> Decimal:
        """All that the winner collects."""
        return self.scored.total

    @cached_property
    def bill(self) -> Bill:
        return self.scored.bill

    @property
    def payments(self) -> tuple[Payment, ...]:
        return self.bill.payments

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def notes(self) -> tuple[str, ...]:
        """Notes on what the score assumes, where a player could easily have made a mistake."""
        return self.table.all_notes([*score_notes(self.scored), *self.bill.notes])

    @cached_property
    def explanation(self) -> "Explanation | None":
        """Near misses and other tables' answers, if they were asked for."""
        return None if self._explain_as is None else _explain(self, self._explain_as)

    @property
    def summary(self) -> str:
        return (
            tr("{tai} tai and {bill}", tai=self.tai, bill=self.table.say_bill(self.bill))
            if self.win
            else tr("no win, with {tai} tai", tai=self.tai)
        )

    def _json(self) -> Json:
        return {
            "win": self.win,
            "reason": self.reason,
            "why": self.why,
            "hand": self.hand,
            "zimo": self.zimo,
            "tai": self.tai,
            "raw_tai": self.raw_tai,
            "at_least": self.at_least,
            "patterns": patterns_json(self.patterns),
            "fei": texts(self.fei),
            **self.table.bill_json(self.bill),
            "notes": texts(self.notes),
            "rules": rules_json(self.rules),
            **self.explanation_json(),
        }

    def explanation_json(self) -> Json:
        if not (more := self.explanation):
            return {}
        return {
            "missed": [miss._asdict() for miss in more.misses],
            "other_tables": [
                {"key": key, "value": plain_value(value), **worth_json(there)}
                for key, value, there in more.outcomes
            ],
            "other_payers": [
                {"key": key, "value": plain_value(value), **self.table.bill_json(there.bill)}
                for key, value, there in more.payers
            ],
        }


def worth_json(result: Score) -> Json:
    return {"win": result.win, "tai": result.tai, "total": write_amount(result.total)}


class Payout(Answer):
    """The price of a number of tai or an instant payment. `tai` is None for all but a win.

    `patterns` is the breakdown of a win that was given by its patterns.
    """

    _shown = ("what", "total")

    def __init__(self, priced: PricedPayout, said: Win, table: Table) -> None:
        self.table, self.rules, self.bill = table, table.rules, priced.bill
        self.named = named = priced.named
        self.said, self.patterns = (named.win, named.rows) if named else (said, ())
        self.what, self.win, self.reason = priced.what, priced.win, priced.reason
        self.tai, self.raw_tai = priced.tai, priced.raw_tai
        self.total, self.payments = priced.total, priced.payments
        self.notes = table.all_notes(priced.notes)

    @property
    def why(self) -> str:
        if self.reason == "incomplete":
            return why_not_played(WONDERS)
        if self.reason and self.named:
            return why_too_few(self.named.tally, self.said, self.rules)
        return (
            why_below_minimum(self.tai or 0, self.said, self.rules)
            if self.reason
            else self.bill.why
        )

    @property
    def summary(self) -> str:
        return tr("no win") if self.reason else self.table.say_bill(self.bill)

    def _json(self) -> Json:
        win = {"win": self.win, "reason": self.reason, "tai": self.tai, "raw_tai": self.raw_tai}
        named = {"zimo": self.said.zimo, "patterns": patterns_json(self.patterns)}
        return {
            **({} if self.tai is None else win),
            **(named if self.named else {}),
            "why": self.why,
            **self.table.bill_json(self.bill),
            "notes": texts(self.notes),
            "rules": rules_json(self.rules),
        }


class PriceChart(Answer):
    """`chart` has a row for each tai that can win, and `each_player` the other payments."""

    _shown = ("rules",)

    def __init__(self, table: Table) -> None:
        self.table, self.rules, self.notes = table, table.rules, table.all_notes()
        self.chart, self.each_player = chart(table.rules, table.seating), side_prices(table.rules)

    @property
    def summary(self) -> str:
        say, low, high = self.table.say_money, self.chart[0], self.chart[-1]
        shooter = tr(
            "the shooter pays from {least} at {low} tai to {most} at {high}",
            least=say(low.shooter),
            low=low.tai,
            most=say(high.shooter),
            high=high.tai,
        )
        others = comma_list(
            f"{say_payout_name(what)} {show_amount(each, self.rules.symbol)}"
            for what, each in self.each_player.items()
        )
        return tr(
            "{shooter}, and Zi Mo collects up to {zimo}; {others}",
            shooter=shooter,
            zimo=say(high.zimo),
            others=others,
        )

    def _json(self) -> Json:
        prices = chart_json(self.rules, self.table.seating)
        return {**prices, "notes": texts(self.notes), "rules": rules_json(self.rules)}


class OtherTable(NamedTuple):
    """The hand's score where one house rule has another value."""

    key: str
    value: Value
    score: Score


class Explanation(NamedTuple):
    """A hand's near misses, and the other tables at which it would go differently."""

    misses: "list[NearMiss]"
    outcomes: list[OtherTable]  # The win, the tai or the total would differ.
    payers: list[OtherTable]  # Only who pays would.


def _explain(here: Score, win: Win) -> Explanation:
    # A score that is not explained starts faster without this module.
    from mjcalc.referee.near_misses import near_misses, other_tables

    outcomes, payers = (
        [
            OtherTable(key, value, Score(there, here.table._replace(rules=Rules.of(there.rules))))
            for key, value, there in tables
        ]
        for tables in other_tables(here.scored, win)
    )
    return Explanation(near_misses(here.scored), outcomes, payers)

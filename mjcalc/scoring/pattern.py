"""What a pattern is. The patterns themselves are in `mjcalc.scoring.patterns`."""

from collections.abc import Callable
from typing import NamedTuple

from mjcalc.common.fixes import Call
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import Tai
from mjcalc.scoring.facts import Facts


class Pattern(NamedTuple):
    id: str
    name: str
    chinese: str
    usual: Tai
    when: str  # For lessons, the docs and a new rules file.
    example: Call  # A win that earns it, as South in the East round.
    why: str | Callable[[Facts], str | list[str]]  # A list has a reason for each time it counts.
    needs: int  # The traits that a decomposition must have, before `test` is tried.
    test: Callable[[Facts], int] | None = None  # How many times it counts; once if None.
    replaces: tuple[str, ...] = ()  # What it necessarily contains.
    others: tuple[Tai, ...] = ()  # What some tables give instead.
    is_bonus: bool = False  # Earned by flowers or animals, which some minimums leave out.
    outright: Callable[[HouseRules], bool] | None = None  # Whether it wins with no complete hand.
    also: tuple[str, ...] = ()  # Its other names. Chinese ones bring their pinyin with them.

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.name, self.chinese, *self.also

    def tai_at(self, rules: HouseRules) -> Tai:
        """0 where the table doesn't play it."""
        for pattern_id, tai in rules.tai:
            if pattern_id == self.id:
                return tai
        return self.usual

    def times(self, facts: Facts) -> int:
        """How often the decomposition fits it, whether or not the table plays it."""
        return facts.has(self.needs) and (self.test is None or self.test(facts))

    def reasons(self, facts: Facts) -> list[str]:
        why = self.why if isinstance(self.why, str) else self.why(facts)
        return [why] if isinstance(why, str) else why

"""The results about house rules: the rules with their source, checks, differences and presets."""

from collections.abc import Iterable
from typing import Any

from mjcalc.common.language import tr
from mjcalc.common.money import exact, write_amount
from mjcalc.payments.chart import chart, side_prices, worst_losses
from mjcalc.results.result import Json, Result, amounts_json, texts
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.settings.keys import changed, nested, plain_value, settings_of, value_of
from mjcalc.settings.presets import PRESETS, summarize_rules
from mjcalc.tiles.seating import FULL_TABLE, Seating


class Rules(HouseRules):
    """A table's house rules, with an attribute for each top-level key.

    `source` is the preset, the file or the spoken words. Two are equal when they play the same,
    whatever their sources.
    """

    source: str = ""
    notes: tuple[str, ...] = ()
    asked: tuple[tuple[str, object], ...] = ()  # The keywords that would load them again.

    @classmethod
    def of(
        cls, rules: HouseRules, /, source: str = "", notes: Iterable[str] = (), **asked: object
    ) -> "Rules":
        """Return plain `HouseRules` with a source, notes, and the keywords that would load them."""
        result = cls(*rules)
        result.source, result.notes = source, tuple(notes)
        result.asked = tuple((name, value) for name, value in asked.items() if value)
        return result

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that differ from the usual rules, grouped as in a rules file."""
        return nested(changed(self))

    @property
    def said(self) -> str:
        """The rules in a few words, like `3/6 shooter, $2 Zi Mo bonus`."""
        return summarize_rules(self)

    @exact
    def as_json(self) -> Json:
        """Return every key, the price chart, and the most that a hand can cost."""
        most = worst_losses(self, FULL_TABLE)._asdict()
        every_key = {"rules": nested(settings_of(self)), **rules_json(self)}
        return {
            **every_key,
            **chart_json(self, FULL_TABLE),
            "most": amounts_json(most),
            "notes": texts(self.notes),
        }

    def __repr__(self) -> str:
        return f"Rules(source={self.source!r}, changed={self.changed!r})"


USUAL_RULES = Rules.of(USUAL, "usual")


def rules_json(rules: Rules) -> Json:
    """Return the short JSON that every answer uses to name its rules."""
    return {"changed": rules.changed, "name": rules.name or None, "source": rules.source}


def chart_json(rules: HouseRules, seating: Seating) -> Json:
    """Return the JSON for the price chart and the instant payments."""
    names = ("half", "full", "discard", "zimo")
    return {
        "chart": [
            {"tai": row.tai, **{name: write_amount(getattr(row, name)) for name in names}}
            for row in chart(rules, seating)
        ],
        "each_player": amounts_json(side_prices(rules)),
    }


class RulesFile(Result):
    """A rules `file` that was just written, and the `rules` in it."""

    _shown = ("file", "rules")

    def __init__(self, file: str, rules: Rules) -> None:
        self.file, self.rules = file, rules

    def _json(self) -> Json:
        return {"file": self.file, **self.rules.as_json()}


class RulesCheck(Result):
    """The result of checking `rules` that have no mistakes."""

    _shown = ("rules",)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def _json(self) -> Json:
        return {"ok": True, "rules": rules_json(self.rules), "notes": texts(self.rules.notes)}


class RulesDiff(Result):
    """A comparison of rules `a` and `b`. `differences` maps each differing key to both values."""

    _shown = ("differences",)

    def __init__(self, a: Rules, b: Rules) -> None:
        self.a, self.b = a, b
        self.differences = {key: (value_of(a, key), value) for key, value in changed(b, a).items()}
        self.same = not self.differences

    def _json(self) -> Json:
        rows = [
            {"key": key, "a": plain_value(a), "b": plain_value(b)}
            for key, (a, b) in self.differences.items()
        ]
        return {"a": self.a.source, "b": self.b.source, "same": self.same, "differences": rows}


class Presets(Result):
    """The built-in house rules. `rules` and `about` map each name to its rules and description."""

    _shown = ("about",)

    def __init__(self) -> None:
        self.rules = {
            name: Rules.of(preset.rules, name, rules=name) for name, preset in PRESETS.items()
        }
        self.about = {name: tr(preset.about) for name, preset in PRESETS.items()}

    def _json(self) -> Json:
        rows = [
            {"name": name, "about": self.about[name], "changed": rules.changed}
            for name, rules in self.rules.items()
        ]
        return {"presets": rows}

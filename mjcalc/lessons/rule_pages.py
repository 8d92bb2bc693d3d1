"""A page for each pattern and house rule, drawn from its one definition."""

from collections.abc import Iterator

from mjcalc.common.fixes import Call, call
from mjcalc.common.words import listed
from mjcalc.lessons.course import SOUTH, Story, Topic
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import say_value
from mjcalc.scoring.pattern import Pattern
from mjcalc.settings.key_names import names_of
from mjcalc.settings.keys import (
    KEYS,
    OWN_SAMPLES,
    OWN_TABLES,
    Settings,
    alternatives,
    say_setting,
    value_of,
)
from mjcalc.settings.presets import SAMPLES

_NEW_MATCH = call("Match.new", players="Ann,Ben,Cai,Dev")
# What is played after that, to show a rule that only a match has.
_PLAYS = {
    "dealer_after_draw": (call("Match.draw", kong=True),),
    "rounds": (call("Match.deal", dealer="Dev"), call("Match.win", "Ann", tai=1, shooter="Ben")),
    "chips": (call("Match.win", "Ann", tai=5, shooter="Ben"),),
}


def example_of(pattern: Pattern) -> Call:
    keywords = {**SOUTH, **dict(pattern.example.keywords)}
    return pattern.example._replace(keywords=tuple(keywords.items()))


def _changing(example: Call, settings: Settings) -> Call:
    before = dict(example.keywords).get("changes", ())
    assert isinstance(before, tuple)
    return example.plus(changes=(*before, *(say_setting(*setting) for setting in settings.items())))


def pattern_page(pattern: Pattern, rules: HouseRules) -> Topic:
    """An example of what this table doesn't play comes with the change that plays it."""
    key, example = f"tai.{pattern.id}", example_of(pattern)
    if not pattern.tai_at(rules):
        example = _changing(example, {key: next(filter(None, alternatives(rules, key)), 1)})
    worth = {0: "Usually it earns nothing", "limit": "It is usually a limit hand"}.get(
        pattern.usual, f"It usually earns {pattern.usual} tai"
    )
    # A rule bears on a pattern when it is named after it, as ping_hu_wait is.
    bearing = [other for other in KEYS if other.startswith(pattern.id.removeprefix("chou_"))]
    bearing += [other for other in KEYS if other.startswith(pattern.id) and other not in bearing]
    see_also = f" House rules that bear on it: {listed(bearing)}." if bearing else ""
    return Topic(
        pattern.id,
        pattern.name,
        (pattern.when, f"{worth} ({key}).{see_also}"),
        (example,),
        (key, *bearing),
        pattern.chinese,
        "pattern",
        pattern.also,
    )


def rule_page(key: str, rules: HouseRules) -> Topic:
    rule, usual = KEYS[key], say_value(value_of(USUAL, key))
    about = f"{key} takes {rule.type.takes}. " + (f"It is usually {usual}." if usual else "")
    paragraphs, examples = (rule.meaning, about.strip()), tuple(_both_ways(key, rules))
    return Topic(key, rule.title, paragraphs, examples, (key,), rule.chinese, "rule", names_of(key))


def _both_ways(key: str, rules: HouseRules) -> Iterator[Call | Story]:
    """The same question at this table, and at one that differs in this rule."""
    example, others = KEYS[key].example, alternatives(rules, key)
    other = {key: others[0]} if others else SAMPLES.get(key, {})
    if key in _PLAYS:
        yield Story((_NEW_MATCH, *_PLAYS[key]))
        yield Story((_changing(_NEW_MATCH, other), *_PLAYS[key]))
    elif example:
        yield example
        yield _changing(example, other)


def own_table_page(section: str) -> Topic:
    """A table of the rules file in which the players choose the names."""
    rule, (name, value) = OWN_TABLES[section], OWN_SAMPLES[section]
    assert rule.example
    key = f"{section}.{name}"
    about = f"Under [{section}], each name takes {rule.type.takes}. Usually there are none."
    unclaimed = tuple(keyword for keyword in rule.example.keywords if keyword[0] != "extra")
    examples = rule.example._replace(keywords=unclaimed), _changing(rule.example, {key: value})
    return Topic(
        section, rule.title, (rule.meaning, about), examples, (f"{section}.",), kind="rule"
    )

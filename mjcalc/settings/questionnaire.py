"""The questions that a table answers to agree on its rules, as data for any front end to ask."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.common.money import show_amount
from mjcalc.common.text import as_sentence, fold_text, join_sentences
from mjcalc.payments.chart import worst_losses
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Value, say_value
from mjcalc.settings.changes import apply, read_changes
from mjcalc.settings.keys import (
    INSTANT_PRICE_KEYS,
    KEYS,
    Settings,
    alternatives,
    changed,
    describe_title,
    describe_value,
    nested,
    rule_of,
    split_key,
    value_of,
    with_settings,
)
from mjcalc.settings.presets import PRICE_KEYS, STAKES, THREE_SIX_NAME, say_stake
from mjcalc.settings.spoken import USUAL_FEI, could_be_cents, read_spoken
from mjcalc.tiles.seating import Seating

Part: TypeAlias = Literal["main", "finer", "rarer"]

_MAIN_KEYS = ("stake", "shooter_pays", "min_tai", "max_tai", "zi_mo_bonus", "fei")
_FINER_KEYS = tuple(key for key, rule in KEYS.items() if rule.common and key not in _MAIN_KEYS)
COMMON = (*_MAIN_KEYS, *_FINER_KEYS)
_RARER_KEYS = tuple(
    key
    for key in KEYS
    if key not in (*COMMON, *PRICE_KEYS) and split_key(key)[0] in ("", "accidents")
)
KEYS_BY_PART: dict[Part, tuple[str, ...]] = {
    "main": _MAIN_KEYS,
    "finer": _FINER_KEYS,
    "rarer": _RARER_KEYS,
}

_ADJUSTABLE_KEYS = ("min_tai", "max_tai", "rob_concealed_kong")  # An answer may change these too.
_OTHER_STAKES = N_("another stake like 30c/60c, or all your rules like 20/40 shooter max 6")


class AnswerOption(NamedTuple):
    """One suggested answer to a question about a house rule."""

    answer: str  # The text that chooses it.
    label: str
    about: str = ""
    chosen: bool = False  # Whether it is the current value.


class BoardQuestion(NamedTuple):
    """A question about one house rule, with its current value and suggested answers."""

    key: str
    title: str
    meaning: str
    now: str  # The current value in words. An empty answer keeps it.
    options: tuple[AnswerOption, ...]
    or_typed: str = ""  # A label for the answers allowed besides the options, if any.
    numbered: bool = False  # Whether an option may be given by its place in the list.


def aloud(key: str, rules: HouseRules) -> str:
    """Return the rule's value in words. A stake is given by its name, such as "20/40"."""
    return (key == "stake" and say_stake(rules)[0]) or describe_value(key, rules)


def is_moot(key: str, rules: HouseRules) -> bool:
    """Return whether other rules make this one irrelevant, as with a fei rule and no fei."""
    if key.startswith("fei_"):
        return not value_of(rules, "fei")
    if key == "shooter_prices":
        return not rules.shooter_pays
    return key == "rob_concealed_kong" and rules.concealed_kong_face == "down"


def question_for(key: str, rules: HouseRules, seating: Seating) -> BoardQuestion | None:
    """Return the question about this rule, or None if the rule has nothing to decide."""
    if is_moot(key, rules):
        return None
    rule = rule_of(key)
    question = BoardQuestion(key, describe_title(key), rule.meaning, aloud(key, rules), ())
    if key == "stake":
        stakes = tuple(_stake_options(rules, seating))
        return question._replace(options=stakes, or_typed=tr(_OTHER_STAKES), numbered=True)
    return question._replace(
        options=tuple(_value_options(key, rules)),
        or_typed="" if rule.type.choices else rule.type.takes,
        numbered=any(isinstance(choice, str) for choice in rule.type.choices),
    )


def _stake_options(rules: HouseRules, seating: Seating) -> Iterator[AnswerOption]:
    """Yield each named stake with the most it can cost, since a name may mean cents or dollars."""
    for name, stake in STAKES.items():
        with suppress(MjcalcError):
            table = _with_stake(rules, name)
            most = show_amount(worst_losses(table, seating).with_bao, table.symbol)
            effects = side_effects("stake", rules, table).values()
            about = join_sentences(
                as_sentence(tr(stake.about)), tr("A hand wins up to {most}.", most=most), *effects
            )
            label = aloud("stake", table)
            yield AnswerOption(name, label, about, aloud("stake", rules) == label)


def _value_options(key: str, rules: HouseRules) -> Iterator[AnswerOption]:
    here = value_of(rules, key)
    values = rule_of(key).type.choices or sorted(
        {here, *alternatives(rules, key)}, key=lambda value: (isinstance(value, str), value)
    )
    for value in values:
        if say_value(value) and (table := _with_value(rules, key, value)):
            about = join_sentences(*side_effects(key, rules, table).values())
            yield AnswerOption(say_value(value), aloud(key, table), about, value == here)


def side_effects(key: str, before: HouseRules, after: HouseRules) -> dict[str, str]:
    """Return a sentence for each other rule that the answer about `key` changed, by its key."""
    return {
        other: (
            tr(
                "This also changes {rule} from {was} to {now}.",
                rule=rule_of(other).title,
                was=aloud(other, before),
                now=aloud(other, after),
            )
        )
        for other in _ADJUSTABLE_KEYS
        if other != key and value_of(before, other) != value_of(after, other)
    }


def with_answer(question: BoardQuestion, text: str, rules: HouseRules) -> HouseRules:
    """Return the rules with this answer applied. Raises `MjcalcError` if it is not allowed."""
    key, text = question.key, _expand_answer(question, text.strip())
    if not text:
        return rules
    if key == "stake":
        return _with_stake(rules, text)
    if key in ("zi_mo_bonus", *INSTANT_PRICE_KEYS) and could_be_cents(text, rules):
        raise UsageError(
            tr(
                "At this stake, {text} could be cents or dollars. Give {text}c or ${text}.",
                text=text,
            )
        )
    value = rule_of(key).type.read(re.sub("(?i)(?<=[0-9]) ?tai$", "", text))
    if updated := _with_value(rules, key, value):
        return updated
    if key in ("min_tai", "max_tai"):
        read_spoken(f"{key.removesuffix('_tai')} {value}", rules)  # Its error is clearer.
    raise UsageError(next(conflicts(with_settings(rules, {key: value}))).message)


def _expand_answer(question: BoardQuestion, text: str) -> str:
    """Return the answer that an option's label or number stands for, or else the text itself."""
    meanings = {fold_text(option.label): option.answer for option in question.options}
    if question.numbered:
        meanings |= {str(at): option.answer for at, option in enumerate(question.options, 1)}
    if question.key in ("zi_mo_bonus", "fei"):
        meanings |= dict.fromkeys(("n", "no", "none"), "0")
    if question.key == "fei":
        meanings |= dict.fromkeys(("y", "yes"), str(USUAL_FEI))
    return meanings.get(fold_text(text), text)


def _with_value(rules: HouseRules, key: str, value: Value) -> HouseRules | None:
    """Return the rules with this value, or None if they would contradict each other."""
    # If the value conflicts with a rule that is asked about later, that rule gives way.
    adjustments: dict[str, Settings] = {
        "min_tai": {"max_tai": value},
        "concealed_kong_face": {"rob_concealed_kong": USUAL.rob_concealed_kong},
    }
    updated = with_settings(rules, {key: value})
    candidates = updated, with_settings(updated, adjustments.get(key, {}))
    return next((rules for rules in candidates if not any(conflicts(rules))), None)


def _with_stake(rules: HouseRules, text: str) -> HouseRules:
    """Return the rules with this stake. A chart lowers a cap that it has no price for."""
    try:
        return read_spoken(text, rules).rules
    except MjcalcError:
        if not read_spoken(text).rules.half_prices:
            raise
    cap = read_spoken(THREE_SIX_NAME).rules.max_tai
    return read_spoken(text, rules._replace(min_tai=min(rules.min_tai, cap), max_tai=cap)).rules


def with_change(rules: HouseRules, text: str) -> HouseRules:
    """Return the rules with one `KEY=VALUE` applied."""
    return apply(rules, read_changes(text)).rules


def changes_between(before: HouseRules, after: HouseRules) -> dict[str, object]:
    """Return the changes that turn one set of rules into another, shaped as in a rules file."""
    changes = dict(changed(after, before))
    # A new stake or chart may reset the currency, unless that is given with it.
    changes |= changed(after, apply(before, read_changes(nested(changes))).rules)
    if after.name != before.name:
        changes["name"] = after.name
    return nested(changes)

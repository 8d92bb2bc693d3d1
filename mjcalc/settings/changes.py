"""Checking settings as people wrote them and applying them to rules, reporting every mistake."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from mjcalc.common.errors import FaultyRulesError, RuleMistake, UsageError, call, run
from mjcalc.common.language import tr
from mjcalc.common.money import (
    POINTS,
    currency_in,
    dollar_sign_advice,
    is_in_chips,
    may_have_lost_dollar_sign,
    more_specific_unit,
    read_stake,
    same_unit,
    say_unit,
)
from mjcalc.common.text import (
    did_you_mean,
    join_sentences,
    nearest,
    quote,
    repaired,
    say_list,
    slug,
    suggest_word,
    visible,
    without_invisible_characters,
)
from mjcalc.rules.conflicts import Conflict, conflicts
from mjcalc.rules.house import COUNTED_IN_UNITS, USUAL, HouseRules
from mjcalc.rules.values import AmountType, PriceListType, StakeType, Value, as_text, split_list
from mjcalc.scoring.pattern_names import pattern_named
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.settings.keys import (
    CHART_KEYS,
    KEYS,
    OWN_TABLES,
    SECTIONS,
    custom_keys,
    describe_settings,
    describe_title,
    keys_named,
    rule_of,
    split_key,
    with_settings,
)

_MAX_NAME_LENGTH = 60


def _custom_key(section: str, raw_name: str, known: Iterable[str]) -> str:
    """Return the key for a name that the table chose, reusing a `known` key's spelling of it."""
    name = " ".join(without_invisible_characters(repaired(raw_name)).split())
    if not slug(name) or len(name) > _MAX_NAME_LENGTH:
        raise UsageError(
            tr(
                "{raw_name} cannot be a name in [{section}]. Give a name of up to {length} "
                "characters, like middle_wait.",
                raw_name=quote(raw_name),
                section=section,
                length=_MAX_NAME_LENGTH,
            )
        )
    if section == "prices":
        return f"prices.{slug(name)}"
    if section == "instant_prices":
        return f"instant_prices.{_instant_payment_named(name)}"
    if section == "extra_tai" and slug(name) in PATTERNS:
        raise UsageError(
            tr(
                "{name} is already a built-in pattern. Set its tai under [tai], or choose another "
                "name.",
                name=quote(name),
            )
        )
    for key in known:
        if split_key(key)[0] == section and slug(split_key(key)[1]) == slug(name):
            return key
    return f"{section}.{name}"


def _instant_payment_named(name: str) -> str:
    """Return the key of `[instant_prices]` that has this name. Raises `UsageError` for none."""
    for payment in COUNTED_IN_UNITS:
        if f"instant.{payment}" in keys_named(name):
            return payment
    raise UsageError(
        join_sentences(
            tr("{name} is not an instant payment.", name=quote(name)),
            did_you_mean(name, COUNTED_IN_UNITS),
            tr("[instant_prices] takes {payments}.", payments=say_list(COUNTED_IN_UNITS, "or")),
        )
    )


def _unknown_priced_patterns(rules: HouseRules) -> Iterator[Conflict]:
    """Yield a conflict for each name under `[prices]` that is not a pattern."""
    patterns = [*PATTERNS, *(slug(name) for name, _ in rules.extra_tai)]
    for name, _ in rules.prices:
        if name not in patterns:
            # Only suggest the id, because the table may have its own pattern with this name.
            guess = suggest_word(pattern_named(name)) or did_you_mean(name, patterns)
            yield Conflict(
                (f"prices.{name}",),
                join_sentences(
                    tr("[prices] has {name}, which is not the id of a pattern.", name=quote(name)),
                    guess,
                    tr("Use a key of [tai] or [extra_tai]."),
                ),
            )


MAX_FAULTS = 50

# Like {"max_tai": 6, "tai.seven_pairs": 4}, or like ["max_tai=6"].
Changes: TypeAlias = Mapping[str, object] | Sequence[str]

_KEY_BY_NAME = {key.rpartition(".")[2]: key for key in reversed(KEYS)}


class RawSetting(NamedTuple):
    """One key and value as someone wrote them, not yet checked."""

    path: tuple[str, ...]  # The parts of the key, starting with its section if it has one.
    value: object
    where: str  # `file:line`, or empty if it did not come from a file.


def flatten_settings(value: object, path: tuple[str, ...], where: str) -> Iterator[RawSetting]:
    """Yield the settings in a value, which may be a nested mapping of settings."""
    if isinstance(value, Mapping) and len(path) < 2:
        for name, inner in value.items():
            yield from flatten_settings(inner, (*path, *str(name).split(".")), where)
    else:
        yield RawSetting(path, value, where)


def _read_change(text: str) -> RawSetting | RuleMistake:
    """Return the setting in one `KEY=VALUE`, or a fault if it has no equals sign."""
    is_custom = slug(text.partition(".")[0]) in OWN_TABLES  # Then the name may have an equals sign.
    key, equals, value = text.rpartition("=") if is_custom else text.partition("=")
    if not equals:
        return RuleMistake(
            "", tr("{text} needs a value. Write KEY=VALUE, like max_tai=6.", text=quote(text))
        )
    value = value.strip()
    if value[:1] + value[-1:] in ('""', "''", "“”", "‘’"):
        value = value[1:-1]
    return RawSetting(tuple(key.split(".")), value, "")


def read_changes(changes: Changes) -> list[RawSetting | RuleMistake]:
    """Return the unchecked settings in a mapping, or in a list of `KEY=VALUE` texts."""
    if isinstance(changes, Mapping):
        return list(flatten_settings(changes, (), ""))
    texts = [changes] if isinstance(changes, str) else changes
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise UsageError(
            'Changes of rule look like {"max_tai": 6}, or like ["max_tai=6"].', parameter="changes"
        )
    return [_read_change(text) for text in texts]


def change_texts(changes: Changes) -> list[str]:
    """Return each change as `KEY=VALUE`."""
    if not isinstance(changes, Mapping):
        return [changes] if isinstance(changes, str) else list(changes)
    texts = []
    for path, value, _ in flatten_settings(changes, (), ""):
        items = value if isinstance(value, list | tuple) else [value]
        texts.append(f"{'.'.join(path)}={','.join(map(as_text, items))}")
    return texts


def keys_in(
    raw_settings: Iterable[RawSetting | RuleMistake], base: HouseRules = USUAL
) -> list[str]:
    """Return the standard key of each setting. `apply` must already have accepted them."""
    known = custom_keys(base)
    return [
        _resolve_key(setting.path, known)
        for setting in raw_settings
        if isinstance(setting, RawSetting)
    ]


class CheckedRules(NamedTuple):
    """Valid house rules, and any warnings from reading them."""

    rules: HouseRules
    notes: tuple[str, ...] = ()  # Warnings about settings that were overridden or look wrong.


def apply(
    base: HouseRules, raw_settings: Iterable[RawSetting | RuleMistake], *, last_wins: bool = False
) -> CheckedRules:
    """Return `base` with the settings applied. Raises `FaultyRulesError` with every mistake.

    A key may be given twice only with `last_wins`.
    """
    values: dict[str, Value] = {}
    seen: dict[str, RawSetting] = {}
    faults: list[RuleMistake] = []
    notes = []
    for setting in raw_settings:
        if len(faults) == MAX_FAULTS:
            faults.append(
                RuleMistake(setting.where, tr("There are too many mistakes to check the rest."))
            )
            break
        if isinstance(setting, RuleMistake):
            faults.append(setting)
            continue
        try:
            key = _resolve_key(setting.path, [*custom_keys(base), *seen])
            if key in seen and not last_wins:
                raise UsageError(_given_twice_message(key, seen[key], setting))
            seen[key] = setting
            value = _read_value(key, setting.value)
            if values.get(key, value) != value:
                new, old = (describe_settings({key: each}, base) for each in (value, values[key]))
                notes.append(tr("{new} overrides {old}.", new=new, old=old))
            values[key] = value
        except UsageError as error:
            faults.append(RuleMistake(setting.where, error.message, error.fixes))

    rules = with_settings(base, {**_reset_other_prices(base, values), **values})
    invalid_keys = seen.keys() - values.keys()
    for keys, message in (*conflicts(rules), *_unknown_priced_patterns(rules)):
        if not invalid_keys.intersection(keys):  # An invalid value already has its own fault.
            places = [seen[key].where for key in keys if key in seen]
            faults.append(RuleMistake(places[0] if places else "", message))
    if faults := faults or list(_second_currency_faults(rules, seen)):
        raise FaultyRulesError(faults)
    return CheckedRules(rules, (*notes, *_warnings(rules, seen)))


def _reset_other_prices(base: HouseRules, values: Mapping[str, Value]) -> dict[str, Value]:
    """Return the settings that clear the old chart for a new stake, or the reverse."""
    if any(values.get(key) for key in CHART_KEYS):
        return {"stake": POINTS, "currency": base.symbol}
    if "stake" in values:
        return {
            "half_prices": (),
            "full_prices": (),
            "currency": _currency_after_stake(base, str(values["stake"])),
        }
    return {}


def _currency_after_stake(base: HouseRules, stake: str) -> str:
    """Return the table's currency, or "" if the new stake is in points or names its own."""
    if is_in_chips(stake) or any(map(currency_in, stake.split("/"))):
        return ""
    if read_stake(stake).currency:  # Cents belong to the table's currency, or else to dollars.
        return "" if base.symbol == "$" else base.symbol
    return base.currency


def _amount_texts(key: str, setting: RawSetting) -> list[str]:
    """Return the amounts that a setting gives as text, which may name a currency."""
    if not isinstance(rule_of(key).type, AmountType | PriceListType | StakeType):
        return []
    items = split_list(setting.value)
    return [item for item in items if isinstance(item, str)] if isinstance(items, list) else []


def _currencies_in(amounts: Iterable[str]) -> list[str]:
    units = {currency_in(side) for amount in amounts for side in amount.split("/")}
    return sorted(unit for unit in units if unit is not None)


def _second_currency_faults(
    rules: HouseRules, seen: Mapping[str, RawSetting]
) -> Iterator[RuleMistake]:
    """Yield a fault for each change in a second currency. A file only gets a warning."""
    own = rules.unit
    for key, setting in seen.items():
        if setting.where or key == "stake" or own == POINTS:
            continue
        for unit in _currencies_in(_amount_texts(key, setting)):
            if not (same_unit(unit, own) or unit == "$"):  # Some write any money with a $.
                yield RuleMistake(
                    "",
                    tr(
                        "{title} ({key}) is in {unit}, but this table plays in {own}. Use one "
                        "currency.",
                        title=visible(describe_title(key)),
                        key=visible(key),
                        unit=unit,
                        own=say_unit(own),
                    ),
                )
            own = more_specific_unit(unit, own)


def _warnings(rules: HouseRules, seen: Mapping[str, RawSetting]) -> Iterator[str]:
    """Yield a warning for each valid setting that may not do what was meant."""
    if (
        rules.shooter_prices
        and "shooter_prices" not in seen
        and seen.keys() & {"stake", *CHART_KEYS}
    ):
        yield tr("On a discard the shooter's own prices still apply (shooter_prices).")
    for key, setting in seen.items():
        section, name = split_key(key)
        title, texts = describe_title(key), _amount_texts(key, setting)
        if section == "prices" and name in PATTERNS and not plays(rules, name):
            yield (
                tr(
                    "The price for {pattern} ({key}) never applies, because this table does not "
                    "play that pattern (tai.{name}=0).",
                    pattern=PATTERNS[name].name,
                    key=key,
                    name=name,
                )
            )
        if section == "instant" and name in dict(rules.instant_prices) and not setting.where:
            yield tr(
                "{title} ({key}) is not used while it has a fixed price (instant_prices.{name}).",
                title=title,
                key=key,
                name=name,
            )
        for unit in _currencies_in(texts):
            if not same_unit(unit, rules.unit):
                yield (
                    tr(
                        "{title} ({key}) is written in {unit}, but this table plays in {own}. The "
                        "number is used as it is, and is not converted.",
                        title=title,
                        key=key,
                        unit=say_unit(unit),
                        own=say_unit(rules.unit),
                    )
                )
        if not setting.where and any(
            text[0] == "." and may_have_lost_dollar_sign(text) for text in texts
        ):
            yield join_sentences(
                tr("Is {title} ({key}) really {amount}?", title=title, key=key, amount=texts[0]),
                dollar_sign_advice(texts[0]),
            )


def _resolve_key(path: tuple[str, ...], known: Iterable[str]) -> str:
    """Return the standard key for the key as written. Raises `UsageError` with a suggestion."""
    words = [slug(part[:60]) for part in path[:4]]
    if words[0] in OWN_TABLES and len(path) > 1:
        if words[-1] in KEYS and len(path) == 2 and f"tai.{words[-1]}" not in KEYS:
            raise UsageError(_wrong_section_message(words[-1], words[0]))
        return _custom_key(words[0], ".".join(path[1:]), known)
    key, name = ".".join(words), words[-1]
    if key in KEYS:
        return key
    if key in SECTIONS:
        raise UsageError(
            tr("{key} is a table of keys. Write [{key}] on a line, and keys beneath it.", key=key)
        )
    if name in _KEY_BY_NAME:
        raise UsageError(_wrong_section_message(_KEY_BY_NAME[name], words[0]))
    if other := _key_by_another_name(words):
        return other
    near = nearest(key, KEYS, 0.8) or _KEY_BY_NAME.get(nearest(name, _KEY_BY_NAME) or "")
    unknown = tr("{key} is not a house rule.", key=quote(".".join(path).strip()))
    if near:
        raise UsageError(join_sentences(unknown, suggest_word(near)))
    raise UsageError(unknown, fixes=[run(tr("List the house rules"), call("learn"))])


def _key_by_another_name(words: Sequence[str]) -> str | None:
    keys = keys_named(words[-1])
    in_place = [key for key in keys if split_key(key)[0] == ".".join(words[:-1])]
    if keys and not in_place:
        raise UsageError(_wrong_section_message(keys[0], words[0]))
    return in_place[0] if len(in_place) == 1 else None


def _wrong_section_message(key: str, found_under: str) -> str:
    section, _, name = key.rpartition(".")
    if section:
        return tr(
            "{name} belongs under [{section}]. Move it there, or write {key}.",
            name=name,
            section=section,
            key=key,
        )
    return tr(
        "{name} is a top-level key, but it is under [{found_under}]. Move it above the first "
        "[table] line.",
        name=name,
        found_under=quote(found_under)[1:-1],
    )


def _read_value(key: str, setting: object) -> Value:
    try:
        return rule_of(key).type.read(setting)
    except UsageError as error:
        message = f"{visible(describe_title(key))} ({visible(key)}): {error.message}"
    if key not in KEYS:
        raise UsageError(message)
    # One name is both a top-level key and a pattern, so its value may be meant for the other.
    name = key.rpartition(".")[2]
    for namesake in {name, f"tai.{name}"}.intersection(KEYS) - {key}:
        with suppress(UsageError):
            KEYS[namesake].type.read(setting)
            message = join_sentences(
                message,
                tr("That value would suit another rule."),
                _wrong_section_message(namesake, "tai"),
            )
    raise UsageError(message)


def _given_twice_message(key: str, first: RawSetting, second: RawSetting) -> str:
    earlier, later = (quote(setting.path[-1].strip()) for setting in (first, second))
    if first.where:
        return tr(
            "{key} is given twice: as {earlier} at {where}, and as {later}. Keep one.",
            key=key,
            earlier=earlier,
            where=first.where,
            later=later,
        )
    return tr(
        "{key} is given twice: as {earlier}, and as {later}. Keep one.",
        key=key,
        earlier=earlier,
        later=later,
    )

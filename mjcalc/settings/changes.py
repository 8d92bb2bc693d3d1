"""From keys and values as people wrote them to checked rules, with every fault reported."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from mjcalc.common.errors import FaultyRulesError, UsageError
from mjcalc.common.money import POINTS
from mjcalc.common.words import nearest, quote, slug
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import Value
from mjcalc.settings.keys import CHART_KEYS, KEYS, SECTIONS, with_settings

MOST_FAULTS = 50

_BY_NAME = {key.rpartition(".")[2]: key for key in reversed(KEYS)}


class TypedSetting(NamedTuple):
    """One setting, unchecked."""

    path: tuple[str, ...]  # The key, after the table that it stands in.
    value: object
    where: str  # `file:line`, or the like.


class Fault(NamedTuple):
    where: str
    message: str


def settings_in(value: object, path: tuple[str, ...], where: str) -> Iterator[TypedSetting]:
    """The settings in a value that may be a table of them."""
    if isinstance(value, Mapping) and len(path) < 2:
        for name, inner in value.items():
            yield from settings_in(inner, (*path, *str(name).split(".")), where)
    else:
        yield TypedSetting(path, value, where)


def read_set(text: str) -> TypedSetting | Fault:
    """One `--set KEY=VALUE`."""
    key, equals, value = text.partition("=")
    if not equals:
        return Fault("--set", f"{quote(text)} needs a value. Write KEY=VALUE, like max_tai=6.")
    value = value.strip()
    if value[:1] + value[-1:] in ('""', "''", "“”", "‘’"):
        value = value[1:-1]
    return TypedSetting(tuple(key.split(".")), value, "--set")


def apply(
    base: HouseRules, typed: Iterable[TypedSetting | Fault], *, last_wins: bool = False
) -> HouseRules:
    """The base with the settings on top. A key may repeat only if `last_wins`."""
    values: dict[str, Value] = {}
    seen: dict[str, TypedSetting] = {}
    faults: list[Fault] = []
    for given in typed:
        if len(faults) == MOST_FAULTS:
            faults.append(Fault(given.where, "too many faults, so the rest was not checked."))
            break
        if isinstance(given, Fault):
            faults.append(given)
            continue
        try:
            key = _key_of(given.path)
            if key in seen and not last_wins:
                raise UsageError(_given_twice(key, seen[key], given))
            seen[key] = given
            values[key] = _value_for(key, given.value)
        except UsageError as error:
            faults.append(Fault(given.where, error.message))

    rules = with_settings(base, {**_displaced(values), **values})
    unread = seen.keys() - values.keys()
    for keys, message in conflicts(rules):
        if not unread.intersection(keys):  # A conflict with a value that was refused isn't real.
            places = [seen[key].where for key in keys if key in seen]
            faults.append(Fault(places[0] if places else "--set", message))
    if faults:
        raise FaultyRulesError([f"{where}: {message}" for where, message in faults])
    return rules


def _displaced(values: Mapping[str, Value]) -> dict[str, Value]:
    """A new stake takes the place of the chart beneath it, and a new chart that of the stake."""
    if any(values.get(key) for key in CHART_KEYS):
        return {"stake": POINTS}
    if "stake" in values:
        return {"half_prices": (), "full_prices": (), "currency": ""}
    return {}


def _key_of(path: tuple[str, ...]) -> str:
    words = [slug(part[:60]) for part in path[:4]]
    key, name = ".".join(words), words[-1]
    if key in KEYS:
        return key
    if key in SECTIONS:
        raise UsageError(f"{key} is a table of keys. Write [{key}] on a line, and keys beneath it.")
    if name in _BY_NAME:
        raise UsageError(_misplaced(_BY_NAME[name], words[0]))
    near = nearest(key, KEYS, 0.8) or _BY_NAME.get(nearest(name, _BY_NAME) or "")
    advice = f"Did you mean {near}?" if near else "'mjcalc learn' lists them all."
    raise UsageError(f"{quote('.'.join(path).strip())} is not a house rule. {advice}")


def _misplaced(key: str, found_under: str) -> str:
    table, _, name = key.rpartition(".")
    if table:
        return f"{name} belongs under [{table}]. Move it there, or write {key}."
    return (
        f"{name} is a top-level key, and has slipped under [{quote(found_under)[1:-1]}]. "
        "Move it above the first [table] line."
    )


def _value_for(key: str, given: object) -> Value:
    try:
        return KEYS[key].type.read(given)
    except UsageError as error:
        message = f"{key}: {error.message}"
    # One name is both a top-level key and a pattern, so its value may be meant for the other.
    name = key.rpartition(".")[2]
    for twin in {name, f"tai.{name}"}.intersection(KEYS) - {key}:
        if _fits(twin, given):
            message += f" For that value, {_misplaced(twin, 'tai')}"
    raise UsageError(message)


def _fits(key: str, given: object) -> bool:
    try:
        KEYS[key].type.read(given)
    except UsageError:
        return False
    return True


def _given_twice(key: str, first: TypedSetting, second: TypedSetting) -> str:
    earlier, later = (quote(given.path[-1].strip()) for given in (first, second))
    return f"{key} is given twice: as {earlier} at {first.where}, and as {later}. Keep one."

"""The match file's format: checking parsed TOML and turning it into entries, and writing them."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import MISSING, fields
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from mjcalc.common.errors import FaultyRulesError, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.common.money import exact, write_amount
from mjcalc.common.text import did_you_mean, join_sentences, nearest, quote, say_list
from mjcalc.match.entries import (
    KINDS,
    PRICED,
    Amounts,
    Entry,
    ExpenseEntry,
    KeptDeal,
    MatchLog,
    MoneyEntry,
    PaidEntry,
    RulesEntry,
    TransferEntry,
    WinEntry,
    split_bill,
)
from mjcalc.match.players import LONGEST_NAME, checked_table
from mjcalc.payments.bill import INSTANT_PAYMENTS
from mjcalc.payments.scored import ScoredPattern
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import as_text
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.changes import apply, flatten_settings
from mjcalc.settings.keys import (
    KEYS,
    OWN_TABLES,
    is_key,
    nested,
    plain_value,
    settings_of,
    split_key,
)
from mjcalc.storage.match_file import FORMAT_VERSION, HEADING
from mjcalc.storage.rules_file import toml_pair, toml_value
from mjcalc.storage.toml_text import VERSION_KEY, NewerFormatError, check_version
from mjcalc.tiles.seating import ROUNDS, Seat

# Enough digits for the most expensive hand possible, and few enough that every sum is exact.
_AMOUNT = re.compile(r"[-+]?[0-9]{1,16}(\.[0-9]{1,5})?")
_NAME = re.compile(r"[a-z][a-z0-9_.]*")
_MAX_NUMBER = 1_000_000  # The limit for any whole number.
_CORRECTION_KEYS = ("instead_of", "before", "revised", "pins")
_WRONG_TYPE = {
    str: N_("It must be text."),
    int: N_("It must be a whole number."),
    bool: N_("It must be true or false."),
    list: N_("It must be a list."),
    dict: N_("It must be a table."),
}
_REQUIRED_OPENING_KEYS = ("started", "players", "rules")
OPENING_KEYS = (
    *_REQUIRED_OPENING_KEYS,
    *("round", "carried", "carried_from", "currency", "id", "aliases", "date"),
)


class FieldError(UsageError):
    """A mistake in the value of one key of a match file."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key  # As it is written at the start of its line.


class UnknownFieldError(FieldError, NewerFormatError):
    """A kind of entry, a key or a house rule that this version doesn't have."""


def _unknown_name_error(key: str, name: str, message: str, absent: Collection[str]) -> FieldError:
    """Return the error for an unknown key: a typo, or else a sign of a newer mjcalc.

    It is a typo if it could not be a key at all, or is close to a key that is `absent`.
    """
    if not _NAME.fullmatch(name) or nearest(name, absent, 0.8):
        return FieldError(key, message)
    return UnknownFieldError(
        key,
        tr(
            "{name} is unknown to this version, so the match was written by a newer mjcalc. "
            "Upgrade mjcalc to open it. If you typed that by hand, correct it instead.",
            name=quote(name),
        ),
    )


def _of_type(value: object, wanted: type) -> Any:
    if type(value) is not wanted or (isinstance(value, int) and not 0 <= value < _MAX_NUMBER):
        raise UsageError(tr(_WRONG_TYPE[wanted]))
    return value


_read_number = partial(_of_type, wanted=int)


def _one_of(value: object, words: Collection[str]) -> str:
    word: str = _of_type(value, str)
    if word not in words:
        raise UsageError(
            tr("{word} is not {words}.", word=quote(word), words=say_list(words, "or"))
        )
    return word


def _is_amount(value: object) -> bool:
    is_number = isinstance(value, Decimal) or (type(value) is int and abs(value) < 10**16)
    return (is_number or isinstance(value, str)) and bool(_AMOUNT.fullmatch(as_text(value)))


def _read_bill(value: object) -> Decimal:
    if not _is_amount(value) or Decimal(as_text(value)) <= 0:
        raise UsageError(tr('It must be an amount above 0, like "30" or "12.50".'))
    return Decimal(as_text(value))


def _read_date(value: object) -> str:
    try:
        return date.fromisoformat(_of_type(value, str)).isoformat()
    except ValueError:
        raise UsageError(tr('It must be a day, like "2025-01-31".')) from None


def _read_aliases(value: object) -> dict[str, str]:
    return {alias: _of_type(name, str) for alias, name in _of_type(value, dict).items()}


@exact
def _read_amounts(value: object) -> Amounts:
    amounts = {}
    for name, amount in _of_type(value, dict).items():
        if not _is_amount(amount):
            raise UsageError(
                tr('{name} must have an amount, like "-12" or "0.50".', name=quote(name))
            )
        amounts[name] = Decimal(as_text(amount))
    if total := sum(amounts.values(), Decimal()):
        raise UsageError(
            tr("They sum to {total}, but must sum to zero.", total=write_amount(total))
        )
    return amounts


def _read_rules(value: object) -> HouseRules:
    settings = [
        setting._replace(where=".".join(setting.path))
        for setting in flatten_settings(_of_type(value, dict), (), "")
    ]
    try:
        return apply(USUAL, settings).rules
    except FaultyRulesError as error:
        faults, absent = error.faults, KEYS.keys() - {setting.where for setting in settings}
    for key, message, _ in faults:
        if key and not is_key(key):
            raise _unknown_name_error(f"rules.{key}", key, message, absent)
    raise FieldError(f"rules.{faults[0].where}", faults[0].message)


def _read_kind(value: object) -> str:
    kind: str = _of_type(value, str)
    if kind not in KINDS and _NAME.fullmatch(kind):
        message = tr(
            "This version has no {kind} entry, so the match was written by a newer mjcalc. "
            "Upgrade mjcalc to open it. If you typed that by hand, correct it instead.",
            kind=quote(kind),
        )
        raise UnknownFieldError("kind", join_sentences(message, did_you_mean(kind, KINDS)))
    return _one_of(kind, KINDS)


def _read_players(value: object) -> tuple[str, ...]:
    """Return the players. Older files may have names that differ only in invisible marks."""
    names = _read_texts(value)
    if not all(0 < len(name.strip()) <= LONGEST_NAME for name in names):
        raise UsageError(
            tr(
                "Each name must have from 1 to {longest_name} characters.",
                longest_name=LONGEST_NAME,
            )
        )
    return checked_table(names, str.casefold)


def _read_texts(value: object) -> tuple[str, ...]:
    return tuple(_of_type(text, str) for text in _of_type(value, list))


def _read_rule_keys(value: object) -> tuple[str, ...]:
    for key in (keys := _read_texts(value)):
        if not is_key(key):
            raise UsageError(tr("{key} is not a house rule.", key=quote(key)))
    return keys


def _read_revised(value: object) -> tuple[tuple[int, Entry], ...]:
    rows = [{**_of_type(row, dict), "recorded": ""} for row in _of_type(value, list)]
    if any(row.keys() & set(_CORRECTION_KEYS) for row in rows):
        raise UsageError(tr("A revised entry cannot itself be a correction."))
    return tuple((number := _read_field("number", row), read_entry(row, number)) for row in rows)


def _read_pins(value: object) -> tuple[KeptDeal, ...]:
    return tuple(
        KeptDeal(**_read_fields(_of_type(row, dict), KeptDeal._fields))
        for row in _of_type(value, list)
    )


def _read_patterns(value: object) -> tuple[ScoredPattern, ...]:
    for row in _of_type(value, list):
        if list(map(type, _of_type(row, list))) != [str, int, str] or not 0 <= row[1] < _MAX_NUMBER:
            raise UsageError(
                tr('Each needs an id, tai and a reason, like ["animal", 1, "the cat"].')
            )
    return tuple(map(ScoredPattern._make, _of_type(value, list)))


_READERS: dict[str, Callable[[Any], object]] = {  # Every other key holds text.
    **dict.fromkeys(("tai", "raw_tai", "rounds", "passes"), _read_number),
    **dict.fromkeys(("number", "entry", "instead_of", "before", "after"), _read_number),
    **dict.fromkeys(
        ("same_tile", "from_deal", "misdeal", "kong", "whole_table"),
        lambda value: _of_type(value, bool),
    ),
    **dict.fromkeys(("seat", "round"), lambda value: Seat(_one_of(value, ROUNDS))),
    "kind": _read_kind,
    "what": lambda value: _one_of(value, INSTANT_PAYMENTS),
    "manner": lambda value: tuple(_one_of(word, MANNERS) for word in _of_type(value, list)),
    "keys": _read_rule_keys,
    **dict.fromkeys(("extra", "fei", "named", "carried_from"), _read_texts),
    "players": _read_players,
    "among": _read_texts,
    "aliases": _read_aliases,
    "date": _read_date,
    "amount": _read_bill,
    "revised": _read_revised,
    "pins": _read_pins,
    "carried": _read_amounts,
    "amounts": _read_amounts,
    "patterns": _read_patterns,
    "rules": _read_rules,
}


def _read_field(key: str, table: dict[str, Any]) -> Any:
    if key not in table:
        raise UsageError(tr("{key} is missing. Was the file cut off here?", key=key))
    try:
        return _READERS[key](table[key]) if key in _READERS else _of_type(table[key], str)
    except FieldError:
        raise
    except UsageError as error:
        raise FieldError(key, f"{key}: {error.message}") from None


def _read_fields(
    table: dict[str, Any], required: Collection[str], optional: Collection[str] = ()
) -> dict[str, Any]:
    for key in table:
        if key not in required and key not in optional:
            absent = {*required, *optional} - table.keys()
            message = join_sentences(
                tr("{key} doesn't belong here.", key=quote(key)), did_you_mean(key, absent)
            )
            raise _unknown_name_error(key, key, message, absent)
    return {key: _read_field(key, table) for key in dict.fromkeys([*required, *table])}


def check_opening(table: dict[str, Any]) -> None:
    """Raise unless this is the opening of a match in a known version. Removes the version key."""
    if "players" not in table and VERSION_KEY not in table:
        raise UsageError(tr("This is not a match: it has no players."))
    check_version(table.pop(VERSION_KEY, 1), FORMAT_VERSION)
    if "players" not in table:
        raise UsageError(tr("It has no players, so it is not a match, or it was cut off."))


def read_opening(table: dict[str, Any]) -> MatchLog:
    """Return a log with no entries, from the values at the top of a match file."""
    return MatchLog(**_read_fields(table, _REQUIRED_OPENING_KEYS, OPENING_KEYS))


def _entry_keys(kind: type[Entry]) -> tuple[list[str], list[str]]:
    """Return the required keys and the allowed keys for a kind of entry."""
    own = [field for field in fields(kind) if field.name not in ("amounts", "recorded")]
    required = [field.name for field in own if field.default is MISSING]
    if issubclass(kind, (*PRICED, MoneyEntry)):
        required.append("amounts")
    return ["recorded", "kind", "number", *required], [field.name for field in own]


_KEYS_BY_KIND = {name: _entry_keys(kind) for name, kind in KINDS.items()}


def read_entry(table: dict[str, Any], number: int) -> Entry:
    """Return the entry in one [[entries]] table, which must have this number."""
    values = _read_fields(table, *_KEYS_BY_KIND[_read_field("kind", table)])
    if (found := values.pop("number")) != number:
        raise UsageError(
            tr("It is numbered {found}, so an entry is missing or repeated.", found=found)
        )
    entry = KINDS[values.pop("kind")](**values)
    _check_amounts(entry)
    if isinstance(entry, WinEntry) and (entry.hand is None) == (
        entry.called is None and not entry.named
    ):
        raise UsageError(tr("A win must have either hand or called, but not both."))
    return entry


@exact
def _check_amounts(entry: Entry) -> None:
    if isinstance(entry, ExpenseEntry):
        if not entry.among or entry.amounts != split_bill(entry.payer, entry.amount, entry.among):
            raise UsageError(tr("amounts: They must be equal shares of the amount."))
    elif isinstance(entry, TransferEntry | PaidEntry):
        gains = entry.payer if isinstance(entry, PaidEntry) else entry.payee
        if entry.amounts.keys() != {entry.payer, entry.payee} or entry.amounts[gains] <= 0:
            raise UsageError(
                tr(
                    "amounts: {payer} must pay {payee}.",
                    payer=quote(entry.payer),
                    payee=quote(entry.payee),
                )
            )


_SHARED_FIELD_COUNT = len(fields(Entry))


def write_sheet(sheet: MatchLog) -> str:
    """Return the whole text of a match file."""
    entries = (write_entry(*numbered) for numbered in enumerate(sheet.entries, 1))
    return write_opening(sheet) + "".join(entries)


def write_opening(sheet: MatchLog) -> str:
    """Return the text at the top of a match file, before its entries."""
    lines = [
        f"{HEADING} Add comments as you like,",
        "# but let mjcalc make any correction, so that it can work the later hands out again.",
        toml_pair(VERSION_KEY, FORMAT_VERSION),
        *([toml_pair("id", sheet.id)] if sheet.id else []),
        toml_pair("players", sheet.players),
        *([] if sheet.round is Seat.EAST else [toml_pair("round", _to_toml(sheet.round))]),
        *([toml_pair("carried", _to_toml(sheet.carried))] if sheet.carried else []),
        *([toml_pair("carried_from", sheet.carried_from)] if sheet.carried_from else []),
        *([toml_pair("currency", sheet.currency)] if sheet.currency else []),
        *([toml_pair("aliases", sheet.aliases)] if sheet.aliases else []),
        *([toml_pair("date", sheet.date)] if sheet.date else []),
        *_rule_lines(sheet.rules),
        toml_pair("started", sheet.started),
    ]
    return "\n".join(lines) + "\n"


def write_entry(number: int, entry: Entry) -> str:
    """Return the text of one [[entries]] table."""
    lines = ["", "[[entries]]"]
    for key, value in _entry_values(number, entry).items():
        if isinstance(entry, RulesEntry) and key == "rules":
            lines += _rule_lines(entry.rules)
        elif key in ("patterns", "revised", "pins"):
            lines += [f"{key} = [", *(f"    {toml_value(row)}," for row in value), "]"]
        else:
            lines.append(toml_pair(key, value))
    return "\n".join([*lines, toml_pair("recorded", entry.recorded)]) + "\n"


def _rule_lines(rules: HouseRules) -> Iterator[str]:
    """Yield a line for every rule, so that changing a usual value later cannot alter the match."""
    for key, value in settings_of(rules).items():
        section, name = split_key(key)
        if section in OWN_TABLES:  # The players chose the name, so it may need quotes.
            yield f"rules.{section}.{toml_pair(name, plain_value(value))}"
        else:
            yield f"rules.{key} = {toml_value(plain_value(value))}"


def _entry_values(number: int, entry: Entry) -> dict[str, Any]:
    """Return the entry's values to write, in order, without its time or any empty value."""
    names = [field.name for field in fields(entry) if field.name != "recorded"]
    values = {
        name: _to_toml(getattr(entry, name))
        for name in names[_SHARED_FIELD_COUNT - 1 :] + names[: _SHARED_FIELD_COUNT - 1]
        if name != "revised"
    }
    values["revised"] = [_entry_values(*revision) for revision in entry.revised]
    kept = {name: value for name, value in values.items() if value or type(value) is int}
    return {"number": number, "kind": entry.kind, **kept}


def _to_toml(value: Any) -> Any:
    if isinstance(value, HouseRules):
        return nested(settings_of(value))
    if isinstance(value, KeptDeal):
        return value._asdict()
    if isinstance(value, Decimal):
        return write_amount(value)
    if isinstance(value, Mapping):
        return {name: write_amount(amount) for name, amount in value.items()}
    if isinstance(value, tuple):
        return list(map(_to_toml, value))
    return str(value) if isinstance(value, str) else value

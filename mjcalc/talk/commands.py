"""Reading an entry that is typed like its command, such as `transfer ann ben 5 --note supper`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields
from typing import Any, NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.language import N_, tr
from mjcalc.common.shell import option_for
from mjcalc.common.text import did_you_mean, join_sentences, quote
from mjcalc.match import requests as r
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.presets import PRESETS
from mjcalc.talk.vocabulary import BEFORE_A_NUMBER, key_of, meaning_of, place_number


class _EntryCommand(NamedTuple):
    """The request that a command makes, and the words that it takes."""

    request: type[r.Request]
    arguments: tuple[str, ...]  # The fields that are given by position.
    example: str


ENTRY_COMMANDS = {
    "win": _EntryCommand(r.WinRequest, ("player", "hand"), "win Ben --tai 3 --from Cai"),
    "collect": _EntryCommand(r.CollectRequest, ("player", "what"), "collect Ann concealed-kong"),
    "false-win": _EntryCommand(r.FalseWinRequest, ("player",), "false-win Dev"),
    "draw": _EntryCommand(r.DrawRequest, (), "draw --kong"),
    "redeal": _EntryCommand(r.RedealRequest, (), "redeal"),
    "transfer": _EntryCommand(
        r.TransferRequest, ("payer", "payee", "amount"), "transfer Ann Ben 12"
    ),
    "paid": _EntryCommand(r.PaidRequest, ("payer", "payee", "amount"), "paid Ben Ann 8"),
    "expense": _EntryCommand(r.ExpenseRequest, ("payer", "amount"), "expense Ann 30"),
    "alias": _EntryCommand(r.AliasRequest, ("player", "name"), "alias Ben Benny"),
    "fix": _EntryCommand(r.FixRequest, ("number",), "fix hand 8 --tai 3"),
    "undo": _EntryCommand(r.UndoRequest, ("number",), "undo 6"),
    "rules": _EntryCommand(r.RulesRequest, (), "rules max_tai=6"),
    "seats": _EntryCommand(r.SeatsRequest, ("players",), "seats Cai,Ann,Eve,Ben"),
    "deal": _EntryCommand(r.DealRequest, (), "deal --dealer Cai --round S"),
    "rename": _EntryCommand(r.RenameRequest, ("old", "new"), "rename Dev Devi"),
}

_FLAGS = {
    *("zimo", "from_deal", "kong", "explain", "remove", "keep_balances", "yes", "keep_deal"),
    *("same_tile", "misdeal"),
    *MANNERS,
}
_REPEATABLE = {"extra", "newcomer", "without", "changes"}
_MULTI_WORD_FIELDS = ("hand", "what", "players", "name")
_NUMBER_FIELDS = ("number", "for_hand", "instead_of", "before")
_OTHER_SPELLINGS = {"--shooter": "shooter", "--to": "payee"}
_MISSING = {
    "player": N_("Say which player."),
    "players": N_("Say who is playing."),
    "what": N_("Say what the payment is for."),
    "payer": N_("Say who pays."),
    "payee": N_("Say who is paid."),
    "amount": N_("Say how much."),
    "name": N_("Say what the other name is."),
    "old": N_("Say whose name to change."),
    "new": N_("Say what the new name is."),
}
_NOT_A_NAME = re.compile(r"=|^[-\u2010-\u2015\u2212]|\.toml$")


def command_request(name: str, words: Sequence[str]) -> r.Request:
    """Return the request of an entry command. Raises `UsageError` for words that don't fit it."""
    command = ENTRY_COMMANDS[name]
    options = _options_of(command)
    try:
        values, rest = _read_options(words, options)
        if "for_hand" in options:
            rest, place = split_off_place(rest, options)
            values |= place
        values |= _read_arguments(command, rest, values)
    except UsageError as error:
        error.headline = join_sentences(
            error.headline, tr("For example: {example}", example=command.example)
        )
        raise
    for number in values.keys() & _NUMBER_FIELDS:
        values[number] = place_number(str(values[number])) or values[number]
    values |= {name: tuple(values[name]) for name in values.keys() & _REPEATABLE}
    return fix_request(values) if command.request is r.FixRequest else command.request(**values)


def fix_request(values: dict[str, Any]) -> r.FixRequest:
    """Return a fix, in which any value that is not one of the fix's own fields is a new value."""
    own = {each.name for each in fields(r.FixRequest)} - {"note"}
    new: Any = {name: value for name, value in values.items() if name not in own}
    return r.FixRequest(new=new, **{name: values[name] for name in values.keys() & own})


def split_off_place(
    words: Sequence[str], allowed: Sequence[str] = ("for_hand",)
) -> tuple[list[str], dict[str, Any]]:
    """Return the words without a phrase like `last hand` or `before 6`, and the fields it sets."""
    rest: list[str] = []
    place: dict[str, Any] = {}
    at = 0
    while at < len(words):
        length, found = next(_places_at(words[at:]), (0, {}))
        if found and found.keys() <= set(allowed) - place.keys():
            place |= found
            at += length
        else:
            rest.append(words[at])
            at += 1
    return rest, place


def _places_at(words: Sequence[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the length and the fields of each such phrase that the words start with."""
    if words[0].startswith("-"):
        return
    for length in range(min(len(words), 4), 0, -1):
        meaning = meaning_of(" ".join(words[:length]))
        role = BEFORE_A_NUMBER.get(key_of(" ".join(words[: length - 1])))
        if meaning and "for_hand" in meaning[0]:
            yield length, meaning[0]
        elif role and (number := place_number(words[length - 1])):
            yield length, {role: number}


def split_rules_and_changes(words: Sequence[str]) -> tuple[str, list[str]]:
    """Return the two parts of `20/40 shooter max_tai=6`: the spoken rules, and the changes."""
    changes = [word for word in words if "=" in word]
    return " ".join(word for word in words if word not in changes), changes


def _options_of(command: _EntryCommand) -> list[str]:
    if command.request in (r.UndoRequest, r.RenameRequest, r.AliasRequest):
        return ["note"]
    names = [each.name for each in fields(command.request) if each.name != "new"]
    if command.request is r.FixRequest:
        names += r.FixValues.__annotations__
    return [name for name in names if name not in command.arguments]


def _read_options(words: Sequence[str], options: list[str]) -> tuple[dict[str, Any], list[str]]:
    """Return the value of each option, and the words that belong to none."""
    values: dict[str, Any] = {}
    rest: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            rest += remaining
        elif not word.startswith("-") or word == "-":
            rest.append(word)
        elif word != "--json":  # The table's own --json decides that.
            flag, equals, text = word.partition("=")
            name = _option_named(flag, options)
            if name in _FLAGS and equals:
                raise UsageError(tr("{flag} takes no value.", flag=flag))
            value = True if name in _FLAGS else text if equals else next(remaining, None)
            if value is None:
                raise UsageError(tr("{flag} needs a value after it.", flag=flag))
            values[name] = [*values.get(name, ()), value] if name in _REPEATABLE else value
    return values, rest


def _option_named(flag: str, options: list[str]) -> str:
    if flag == "--file":
        raise UsageError(tr("This table keeps one match. Leave out --file."))
    known = {option_for(name): name for name in options}
    meaning = meaning_of(flag)  # A flag has its other names too, such as --hai-di.
    other_names = [_OTHER_SPELLINGS.get(flag), *(meaning[0].keys() & _FLAGS if meaning else ())]
    for name in (known.get(flag), *other_names):
        if name in options:
            return name
    raise UsageError(
        join_sentences(
            tr("{flag} is not an option here.", flag=quote(flag)), did_you_mean(flag, known)
        )
    )


def _read_arguments(
    command: _EntryCommand, words: list[str], values: dict[str, Any]
) -> dict[str, Any]:
    """Return the fields that the words outside any option give."""
    if command.request is r.RulesRequest:
        return _read_rules(words, values)
    names = list(command.arguments)
    if command.request is r.FixRequest:  # The tiles and the names may run on after their option.
        is_numbered = words and ("for_hand" not in values or place_number(words[0]))
        names = [*names[: bool(is_numbered)], *values.keys() & {"hand", "players"}]
    found = dict(zip(names, words, strict=False))
    more = words[len(names) :]
    if names and names[-1] in found.keys() & _MULTI_WORD_FIELDS:
        last = names[-1]
        parts = [*filter(None, [values.get(last)]), found[last], *more]
        found[last] = " ".join(parts)
        more = [word for word in parts[1:] if last == "players" and is_not_a_name(word)]
    if more:
        raise UsageError(
            tr(
                "{word} is left over. Put quotes around a name or a note that has a space.",
                word=quote(more[0]),
            )
        )
    for each in fields(command.request):
        is_needed = each.default is MISSING or (
            each.name == "players" and not values.keys() & {"out", "joining"}
        )
        if is_needed and each.name in names and each.name not in found:
            raise UsageError(tr(_MISSING[each.name]), parameter=each.name)
    return found


def is_not_a_name(word: str) -> bool:
    """Return whether a word among the players' names looks like an option or like rules."""
    return bool(_NOT_A_NAME.search(word)) or word in PRESETS


def _read_rules(words: list[str], values: dict[str, Any]) -> dict[str, Any]:
    spoken, changes = split_rules_and_changes(words)
    if spoken and "rules" in values:
        raise UsageError(
            tr("{spoken} is left over. Put all the rules in quotes.", spoken=quote(spoken))
        )
    changes += values.get("changes", ())
    if not (spoken or changes or "rules" in values):
        raise UsageError(tr("Say what to change."))
    return ({"rules": spoken} if spoken else {}) | ({"changes": changes} if changes else {})

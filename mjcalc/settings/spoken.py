"""Reading rules as players say them, like `20/40 shooter max 5`, in any case and word order."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mjcalc.common.errors import AmbiguousError, MjcalcError, RulesError
from mjcalc.common.language import tr
from mjcalc.common.money import (
    currency_in,
    is_in_chips,
    read_amount,
    read_stake,
    show_amount,
    write_amount,
)
from mjcalc.common.text import did_you_mean, fold_text, join_sentences, quote, say_list
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Value
from mjcalc.settings.changes import CheckedRules, apply, read_changes
from mjcalc.settings.keys import KEYS, Settings, changed, with_settings
from mjcalc.settings.presets import (
    PRESETS,
    PRICE_KEYS,
    STAKES,
    THREE_SIX_NAME,
    has_three_six_chart,
    settings_for_stake,
)

MAX_SPOKEN_LENGTH = 200
USUAL_FEI = 4

# Never match part of a number: the 2 of "fei 20/40" belongs to the stake.
_END_OF_NUMBER = r"(?![0-9.]| ?/)"
_PRICE = (
    r"(?:[a-z]{0,2}[$£€¥]|rm)? ?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?![0-9.])"
    r"(?: ?(?:cents?|dollars?|c|¢)(?![a-z]))?"
)
_STAKE = f"{_PRICE} ?/ ?{_PRICE}(?: ?(?:chips?|points))?"
_AMOUNT = rf"({_PRICE})(?! ?(?:[a-z¢]* ?)?/)"
_TAI = rf"([0-9]+){_END_OF_NUMBER}(?: ?(?:tai|台|臺))?"
_MIN = "(?:minimum|min|起胡)"
_MAX = "(?:maximum|max|cap|limit|[满滿][台臺]?)"
_ZI_MO = "(?:zi[ _-]?mo|zm|自摸)(?: bonus)?"
_BITE = "(?:bites?|yao|咬)"
_KONG = "(?:kongs?|gang|杠|槓)"
_FEI = "(?:fei|jokers?|飞|飛)"
# "fei" needs no number, so a number after it may belong to the next phrase.
_TAKES_THE_NUMBER = (
    rf"tai|台|臺|c\b|cent|dollar|(?>{_MIN}|{_MAX}|{_ZI_MO}|{_BITE}|{_KONG})(?! ?\+?{_AMOUNT})"
)
_PRESET = "|".join(name.replace("-", "[ _-]") for name in sorted(PRESETS, reverse=True))


class RulePhrase(NamedTuple):
    """A regular expression for one phrase, and a function from its matched text to settings."""

    pattern: str
    to_settings: Callable[[str], Settings]


def _fixed_setting(key: str, value: Value) -> Callable[[str], Settings]:
    return lambda _: {key: value}


def _number_setting(key: str) -> Callable[[str], Settings]:
    return lambda text: {key: KEYS[key].type.read(text)}


def _kong_prices(amount: str) -> Settings:
    """Return the price of a kong as it was said, and twice that for a concealed kong."""
    doubled = write_amount(2 * read_amount(amount))
    return {"instant_prices.kong": amount, "instant_prices.concealed_kong": doubled}


# The first match wins, so a number goes with the word before it if that word takes a number.
_PHRASES = (
    RulePhrase(f"{_STAKE}|points", settings_for_stake),
    RulePhrase("chips?", lambda _: STAKES["1/2 chips"].settings),
    RulePhrase(
        "(?:no|non)[ -]?shooter|(?:everyone|all)(?: pays?)?", _fixed_setting("shooter_pays", False)
    ),
    RulePhrase("shooter(?:[ _-]?pays?)?(?: all)?|出[铳銃]包", _fixed_setting("shooter_pays", True)),
    RulePhrase(f"no {_MIN}", _fixed_setting("min_tai", 0)),
    RulePhrase(f"{_MIN} ?{_TAI}|{_TAI} ?{_MIN}", _number_setting("min_tai")),
    RulePhrase(f"{_MAX} ?{_TAI}|{_TAI} ?{_MAX}", _number_setting("max_tai")),
    RulePhrase(f"no {_ZI_MO}", _fixed_setting("zi_mo_bonus", USUAL.zi_mo_bonus)),
    RulePhrase(
        rf"{_ZI_MO} ?\+?{_AMOUNT}|\+?{_AMOUNT} ?{_ZI_MO}", lambda text: {"zi_mo_bonus": text}
    ),
    RulePhrase(
        f"{_BITE} ?{_AMOUNT}|{_AMOUNT} ?{_BITE}", lambda text: {"instant_prices.bite": text}
    ),
    RulePhrase(f"{_KONG} ?{_AMOUNT}|{_AMOUNT} ?{_KONG}", _kong_prices),
    RulePhrase(f"no {_FEI}", _fixed_setting("fei", 0)),
    RulePhrase(
        f"{_FEI} ?([0-9]+){_END_OF_NUMBER}(?! ?(?:{_TAKES_THE_NUMBER}))", _number_setting("fei")
    ),
    RulePhrase(f"([0-9]+) ?{_FEI}", _number_setting("fei")),
    RulePhrase(_FEI, _fixed_setting("fei", USUAL_FEI)),
    RulePhrase(_PRESET, lambda name: changed(PRESETS[re.sub("[ _]", "-", name)].rules)),
)
_SEPARATORS = re.compile(r"(?:[ ,;、]|\b(?:and|with)\b)*")
_HALF = "half(?: shooter)?|半[铳銃冲衝]?"
_KEYWORDS = ("shooter", "min", "max", "zimo", "bite", "kong", "fei", "chips", "points")
_NUMBER_EXAMPLES = {
    _MIN: "min 2",
    _MAX: "max 6",
    _ZI_MO: "zimo 2",
    _BITE: "bite 1",
    _KONG: "kong 2",
}
# The word that comes before each amount that can be said.
_AMOUNT_WORDS = {
    "zi_mo_bonus": "zimo",
    "instant_prices.bite": "bite",
    "instant_prices.kong": "kong",
}


def looks_like_spoken_rules(text: str) -> bool:
    """Return whether the text looks like spoken rules rather than a file name."""
    spoken = _normalize_spaces(text[: MAX_SPOKEN_LENGTH + 1])
    if re.search(r"^(\.{0,2}/|~)|\\|\.[a-z]+$", spoken):
        return False
    patterns = [*(phrase.pattern for phrase in _PHRASES), _HALF, *_NUMBER_EXAMPLES]
    return any(re.search(f"(?:^|[ ,])(?:{pattern})(?![a-z/_-])", spoken) for pattern in patterns)


def read_spoken(text: str, base: HouseRules = USUAL) -> CheckedRules:
    """Return `base` with the spoken rules applied.

    Raises `RulesError`, or `AmbiguousError` with a complete text for each possible meaning.
    """
    if len(text) > MAX_SPOKEN_LENGTH:
        raise RulesError(
            tr("Spoken rules are at most {length} characters.", length=MAX_SPOKEN_LENGTH),
            parameter="rules",
        )
    spoken = _move_chips_to_stake(_normalize_spaces(text))
    settings: dict[str, Value] = {}
    phrase_by_key: dict[str, str] = {}
    for words, to_settings in _read_phrases(spoken):
        for key, value in to_settings.items():
            earlier = phrase_by_key.setdefault("stake" if key in PRICE_KEYS else key, words)
            if settings.setdefault(key, value) != value or (key in PRICE_KEYS and earlier != words):
                raise RulesError(
                    tr(
                        "{earlier} and {words} contradict each other. Keep one.",
                        earlier=quote(earlier),
                        words=quote(words),
                    ),
                    parameter="rules",
                )
    return _apply_spoken(base, settings, spoken, phrase_by_key)


def _normalize_spaces(text: str) -> str:
    return " ".join(fold_text(text).split())


def _move_chips_to_stake(spoken: str) -> str:
    """Return the text with the word "chips" moved to just after a stake that has no unit."""
    rest = _normalize_spaces(re.sub(r"(?<![a-z])chips?\b", "", spoken))
    stake = re.search(_STAKE, rest)
    if rest == spoken or not (stake and re.fullmatch("[0-9/ ]+", stake[0])):
        return spoken
    return f"{rest[: stake.end()]} chips{rest[stake.end() :]}"


def _read_phrases(spoken: str) -> Iterator[tuple[str, Settings]]:
    """Yield each phrase of the text with the settings that it means."""
    index = 0
    while (gap := _SEPARATORS.match(spoken, index)) and gap.end() < len(spoken):
        for pattern, to_settings in _PHRASES:
            if found := _match_at(pattern, spoken, gap.end()):
                yield found[0].strip(), _settings_for(found, to_settings)
                index = found.end()
                break
        else:
            raise _unknown_words_error(spoken, gap.end())


def _match_at(pattern: str, spoken: str, index: int) -> re.Match[str] | None:
    return re.compile(f"(?:{pattern})(?!(?<=[a-z])[a-z])").match(spoken, index)


def _settings_for(found: re.Match[str], to_settings: Callable[[str], Settings]) -> Settings:
    try:
        return to_settings(found[found.lastindex or 0].strip())
    except AmbiguousError as error:
        raise _ambiguous(error.message, found, list(map(str, error.needs["rules"]))) from None
    except MjcalcError as error:
        where = "" if "/" in found[0] else f"{quote(found[0])}: "  # A stake's error quotes it.
        raise RulesError(where + error.message, parameter="rules") from None


def _ambiguous(message: str, found: re.Match[str], meanings: list[str]) -> AmbiguousError:
    """Return an error that offers the whole text with each meaning in place of the match."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    whole = [_normalize_spaces(f"{before} {meaning} {after}") for meaning in meanings]
    return AmbiguousError(message, parameter="rules", needs={"rules": whole})


def _unknown_words_error(spoken: str, index: int) -> MjcalcError:
    if half := _match_at(_HALF, spoken, index):
        return _ambiguous_half_error(half)
    for pattern, example in _NUMBER_EXAMPLES.items():
        if alone := _match_at(pattern, spoken, index):
            message = tr(
                '{word} needs a number, as in "{example}".', word=quote(alone[0]), example=example
            )
            return RulesError(message, parameter="rules")
    word = re.split("[ ,;]", spoken[index:])[0]
    if count := _match_at(_TAI, spoken, index):
        choices = [f"min {count[1]}", f"max {count[1]}"]
        message = tr(
            "{word} could be the minimum or the cap. Say {choices}.",
            word=quote(count[0]),
            choices=say_list(choices, "or"),
        )
        if count[0].endswith(("tai", "台", "臺")):
            return _ambiguous(message, count, choices)
    return RulesError(
        join_sentences(
            tr("{word} is not a known rule.", word=quote(word)),
            did_you_mean(word, _KEYWORDS),
            tr(
                "Say a stake ({stakes}) and any other rules, like shooter, min 2, max 6, zimo 2 "
                "or fei.",
                stakes=say_list(STAKES, "or"),
            ),
        ),
        parameter="rules",
    )


def _ambiguous_half_error(half: re.Match[str]) -> AmbiguousError:
    error = _ambiguous(
        tr(
            "To some tables {word} means that everyone pays, and to others that the money is "
            'halved. Say "everyone pays", or give the halved prices as the stake.',
            word=quote(half[0]),
        ),
        half,
        ["everyone pays"],
    )
    rest = half.string[: half.start()] + half.string[half.end() :]
    if stake := re.search(_STAKE, rest):
        rules = read_spoken(stake[0]).rules
        if rules.symbol and not rules.half_prices:
            prices = (show_amount(price / 2, rules.symbol) for price in read_stake(rules.stake)[:2])
            error.needs["rules"].append(
                _normalize_spaces(rest.replace(stake[0], f" {'/'.join(prices)}", 1))
            )
    return error


def _apply_spoken(
    base: HouseRules, settings: Settings, spoken: str, phrase_by_key: dict[str, str]
) -> CheckedRules:
    if has_three_six_chart(base) and "stake" in settings:  # Drop the chart's instant unit too.
        base = with_settings(base, {"instant.unit": USUAL.instant.unit})
    if settings.get("half_prices") or (has_three_six_chart(base) and "stake" not in settings):
        _check_chart_covers_tai(settings)
    try:
        applied = apply(base, read_changes(settings))
    except MjcalcError as error:
        raise RulesError(error.message, parameter="rules") from None
    for key, word in _AMOUNT_WORDS.items():
        amount = settings.get(key)
        if isinstance(amount, str) and could_be_cents(amount, applied.rules):
            choices = [f"{word} {amount} {unit}" for unit in ("cents", "dollars")]
            raise AmbiguousError(
                tr(
                    "At this stake, {amount} could be cents or dollars. Say {choices}.",
                    amount=amount,
                    choices=say_list(choices, "or"),
                ),
                parameter="rules",
                needs={"rules": [spoken.replace(phrase_by_key[key], each) for each in choices]},
            )
    return applied


def _check_chart_covers_tai(settings: Settings) -> None:
    last = PRESETS["three-six"].rules.max_tai
    for key in ("min_tai", "max_tai"):
        if isinstance(tai := settings.get(key), int) and tai > last:
            raise RulesError(
                tr(
                    "The {stake} chart stops at {last} tai, so it has no price for {tai} tai. "
                    "Choose a stake that doubles, or put your own chart in a rules file.",
                    stake=THREE_SIX_NAME,
                    last=last,
                    tai=tai,
                ),
                parameter="rules",
            )


def could_be_cents(amount: str, rules: HouseRules) -> bool:
    """Return whether a bare amount such as 20 could mean cents, as it can at a stake of 10/20."""
    in_cents = not is_in_chips(rules.stake) and read_stake(rules.stake).half < 1
    return in_cents and currency_in(amount) is None and amount.isdecimal() and len(amount) > 1

"""The Jinja environment, which escapes what players type, and the functions that templates call."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from mjcalc.common.errors import MjcalcError
from mjcalc.common.language import N_, language_code, plural_form, tr, tr_context
from mjcalc.common.money import ZERO, say_unit, show_amount
from mjcalc.common.text import as_sentence, capitalized, comma_list, visible
from mjcalc.payments.chart import side_prices, worst_losses
from mjcalc.payments.payout import say_payout_name
from mjcalc.results.match import MatchEntry, Status
from mjcalc.results.rules import Rules
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.prices import least_price
from mjcalc.settings.keys import KEYS, OWN_TABLES, changed, describe_settings, describe_title
from mjcalc.settings.presets import PRICE_KEYS
from mjcalc.settings.questionnaire import COMMON, aloud, is_moot
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import read_hand
from mjcalc.tiles.seating import FULL_TABLE
from mjcalc.tiles.tile import BY_SUIT, FEI, TILES, Tile, tile_label
from mjcalc.views import common, page, payout, review, season
from mjcalc.views.common import groups_to_show

# Tiles as the library's sentences write them: 456p, 2f, chi:1X3m or pong:R. Quoted text is the
# player's own, and "all 1s and 9s" are plurals, so the first two choices match only to skip them.
_NOTATION = re.compile(
    r'"[^"]*"|\b(?:all|only|are) 1s(?:,| and) 9s'
    r"|(?<![\w.$-])(?P<signs>[1-9X]{1,14}(?=[mps]\b)|[1-4]{1,4}(?=[fj]\b))(?P<suit>[mpsfj])"
    r"|\b(?:chi|pong|c?kong):(?P<meld>[1-9X]+[mpsz]|[ESWNPGRX]+)\b",
    re.ASCII,  # Chinese puts no space before or after a tile.
)
_KEY_IN_BRACKETS = re.compile(r"(?: \(|（)(?P<key>[a-z_]+(?:\.[^=()）]+)?)(?:=[^()）]*)?[)）]")


class TileGroup(NamedTuple):
    """Tiles that lie side by side."""

    tiles: Sequence[Tile]
    winning: int | None = None  # Which of them won the hand.
    caption: str = ""


def without_keys(sentence: str) -> str:
    """Return the sentence without its bracketed rule keys, such as `(min_tai)` or `(max_tai=6)`."""

    def replacement(brackets: re.Match[str]) -> str:
        key = brackets["key"]
        return "" if key in KEYS or key.partition(".")[0] in OWN_TABLES else brackets[0]

    return _KEY_IN_BRACKETS.sub(replacement, sentence)


def words_and_tiles(sentence: str) -> Iterator[tuple[str, Sequence[Tile]]]:
    """Split a sentence for drawing: yield each stretch of words, and the tiles that follow it."""
    sentence, start = without_keys(sentence), 0
    for found in _NOTATION.finditer(sentence):
        tiles: Sequence[Tile] = ()
        if found["suit"]:
            suit = BY_SUIT[found["suit"]]
            tiles = [FEI if sign == "X" else suit[int(sign) - 1] for sign in found["signs"]]
        elif found["meld"]:
            with suppress(MjcalcError):
                tiles = read_hand(found[0]).melds[0].as_laid
        if tiles:
            yield sentence[start : found.start()], tiles
            start = found.end()
    yield sentence[start:], ()


def tile_groups(hand: Hand, groups: Sequence[Sequence[Tile]] = ()) -> list[TileGroup]:
    """Return a hand in groups to draw: its concealed tiles, its melds, then its bonus tiles."""
    concealed = [
        TileGroup(tiles, None if winning is None else tiles.index(winning))
        for tiles, winning in groups_to_show(hand, groups)
    ]
    melds = [
        TileGroup(meld.as_laid, caption=tr(meld.kind) if meld.is_claimed else tr("concealed"))
        for meld in hand.melds
    ]
    return [*concealed, *melds, *([TileGroup(hand.bonus)] if hand.bonus else [])]


class RuleInWords(NamedTuple):
    """One house rule as a player reads it."""

    key: str
    title: str
    chinese: str
    value: str
    usually: str  # The usual value, or "" if this table has it.

    def __str__(self) -> str:
        return f"{self.title}: {self.value}"


def rule_in_words(key: str, rules: HouseRules) -> RuleInWords:
    value, usual = (
        aloud(key, rules),
        aloud(key, USUAL) if key in KEYS else tr_context("a rule's value", "none"),
    )
    chinese = KEYS[key].chinese if key in KEYS else ""
    return RuleInWords(key, describe_title(key), chinese, value, "" if value == usual else usual)


def changed_rules(before: HouseRules, after: HouseRules) -> list[tuple[RuleInWords, RuleInWords]]:
    """Return each rule that differs, as it was and as it is. The stake stands for its chart."""
    keys = dict.fromkeys("stake" if key in PRICE_KEYS else key for key in changed(after, before))
    pairs = ((rule_in_words(key, before), rule_in_words(key, after)) for key in keys)
    return [(old, new) for old, new in pairs if old.value != new.value]


def notable_rules(rules: HouseRules) -> list[RuleInWords]:
    """Return the rules that tables often differ on, and any other that this table changes."""
    keys = dict.fromkeys((*COMMON, *(key for key in changed(rules) if key not in PRICE_KEYS)))
    return [rule_in_words(key, rules) for key in keys if not is_moot(key, rules)]


_WIDTH, _HEIGHT, _MARGIN, _BOTTOM_MARGIN = 360, 220, 10, 24
_MAX_X_LABELS = 8


class LineChart(NamedTuple):
    """The coordinates of a chart of everyone's winnings, in SVG units."""

    y_labels: list[tuple[Decimal, str, int]]  # An amount, its label and its height.
    x_labels: list[tuple[int, int]]  # A hand or an evening, and how far along it is.
    lines: dict[str, str]  # Each player's points.
    left: int
    right: int = _WIDTH - _MARGIN
    width: int = _WIDTH
    height: int = _HEIGHT


def line_chart(history: Sequence[Mapping[str, Decimal]], symbol: str) -> LineChart:
    amounts = [amount for balances in history for amount in balances.values()]
    ticks = _ticks(min(amounts), max(amounts))
    labels = [show_amount(tick, symbol, signed=True) for tick in ticks]
    left = _MARGIN + 7 * max(map(len, labels))
    steps = max(len(history) - 1, 1)

    def x(step: int) -> int:
        return left + (_WIDTH - _MARGIN - left) * step // steps

    def y(amount: Decimal) -> int:
        plot_height = _HEIGHT - _MARGIN - _BOTTOM_MARGIN
        return _MARGIN + round(plot_height * (ticks[-1] - amount) / (ticks[-1] - ticks[0]))

    return LineChart(
        [(tick, label, y(tick)) for tick, label in zip(ticks, labels, strict=True)],
        [(step, x(step)) for step in range(0, steps + 1, -(-steps // _MAX_X_LABELS))],
        {
            name: " ".join(f"{x(step)},{y(row[name])}" for step, row in enumerate(history))
            for name in history[0]
        },
        left,
    )


def _ticks(low: Decimal, high: Decimal) -> list[Decimal]:
    """Return round amounts for the y axis, which cover `low`, zero and `high`."""
    span = high - low or Decimal(5)
    unit = Decimal(10) ** (span.adjusted() - 1)
    step = next(unit * times for times in (2, 5, 10, 20) if span <= 5 * unit * times)
    ticks = [ZERO]
    while ticks[0] > low:
        ticks.insert(0, ticks[0] - step)
    while ticks[-1] < high or len(ticks) == 1:
        ticks.append(ticks[-1] + step)
    return ticks


def _show_control_characters(value: object) -> object:
    """Return a value with its control characters written out. Jinja then escapes its markup."""
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _fill(message: str, values: Mapping[str, object]) -> str:
    """Return a translated message with its values. If one is markup, all the rest is escaped."""
    if not any(isinstance(value, Markup) for value in values.values()):
        return message.format_map(values) if values else message
    shown = {name: _show_control_characters(value) for name, value in values.items()}
    return escape(message).format_map(shown)


def _gettext(message: str, /, **values: object) -> str:
    return _fill(tr(message), values)


def _ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    return _fill(plural_form(one, many, count), {"count": f"{count:,}", **values})


def _pgettext(context: str, message: str, /, **values: object) -> str:
    return _fill(tr_context(context, message), values)


def bdi(name: str) -> Markup:
    """Return a player's name as markup that keeps its direction of writing to itself."""
    return Markup("<bdi>{}</bdi>").format(visible(name))


def strong(text: str) -> Markup:
    return Markup("<strong>{}</strong>").format(visible(text))


def money(
    amount: Decimal, rules: HouseRules, *, signed: bool = True, like: Iterable[Decimal] = ()
) -> page.Text:
    """Return an amount to show. A table that plays for cents always shows them."""
    least = least_price(rules)
    return common.money_cells([amount], rules.symbol, signed=signed, like=(least, *like))[0]


def price_text(amount: Decimal, rules: HouseRules, like: Iterable[Decimal] = ()) -> str:
    """Return an amount with no plus sign."""
    return money(amount, rules, signed=False, like=like).text


def say_rules(rules: HouseRules) -> str:
    """Return the rules in one line."""
    return without_keys(common.rules_line(Rules.of(rules)).text)


def all_records(status: Status) -> list[MatchEntry]:
    return [MatchEntry(step, status.state) for step in status.state.steps]


@cache
def environment(*packages: str) -> Environment:
    """Return an environment with the templates of these packages, and then the shared ones."""
    jinja = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "mjcalc.views.html")]),
        autoescape=True,
        extensions=["jinja2.ext.i18n"],
        finalize=_show_control_characters,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # These take {name} placeholders, as the Python messages do. Jinja's own take %(name)s.
    jinja.globals |= {
        "_": _gettext,
        "gettext": _gettext,
        "ngettext": _ngettext,
        "pgettext": _pgettext,
    }
    helpers = (
        *(language_code, as_sentence, capitalized, comma_list, bdi, strong, N_),
        *(tile_label, words_and_tiles, without_keys, tile_groups, price_text, line_chart),
        *(money, all_records, common.money_cells, common.say_role, say_unit),
        *(rule_in_words, describe_settings, say_rules, changed_rules, notable_rules),
        *(payout.chart_grid, side_prices, worst_losses, say_payout_name),
        *(review.say_heading, review.say_payments),
        *(season.say_figures, season.say_best, season.season_title, season.symbol_of),
    )
    jinja.globals |= {helper.__name__: helper for helper in helpers}
    jinja.globals |= {"TILES": (*TILES, FEI), "FEI": FEI, "FULL_TABLE": FULL_TABLE}
    jinja.globals["RATES"] = season.RATES
    return jinja

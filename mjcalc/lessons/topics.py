"""A page for each lesson, pattern and house rule, and finding one by any of its names."""

from mjcalc.common.errors import UsageError
from mjcalc.common.words import did_you_mean, listed, quote, slug
from mjcalc.lessons.course import COURSE, Topic
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import say_value
from mjcalc.scoring.pattern import Pattern
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS, Settings, alternatives, changed, say_setting, value_of

_SIMPLIFIED = str.maketrans(
    "門槓綠對蓮寶燈搶撈風開羅漢動齊換連過詐滿銃臺么糊",
    "门杠绿对莲宝灯抢捞风开罗汉动齐换连过诈满铳台幺胡",
)
_OTHER_NAMES = {
    "notation": "tiles",
    "hand": "winning",
    "winninghand": "winning",
    "payments": "paying",
    "bao": "rulings",
    "selfdraw": "zi_mo",
    "对对胡": "all_pongs",
}


def example_of(pattern: Pattern) -> str:
    seat = "" if "--seat" in pattern.example else " --seat S"
    return f"score {pattern.example}{seat} --round E"


def topics(rules: HouseRules) -> list[Topic]:
    """Every page. An example of what this table doesn't play comes with the `--set` to play it."""
    keys = [key for key in KEYS if not key.startswith("tai.")]
    return [
        *COURSE,
        *(_pattern_page(pattern, rules) for pattern in PATTERNS.values()),
        *(_rule_page(key, rules) for key in keys),
    ]


def _pattern_page(pattern: Pattern, rules: HouseRules) -> Topic:
    key, example = f"tai.{pattern.id}", example_of(pattern)
    if not pattern.tai_at(rules):
        example += f" --set {say_setting(key, next(filter(None, alternatives(rules, key)), 1))}"
    worth = {0: "Usually it earns nothing", "limit": "It is usually a limit hand"}.get(
        pattern.usual, f"It usually earns {pattern.usual} tai"
    )
    # A rule bears on a pattern when it is named after it, as ping_hu_wait is.
    bearing = [other for other in KEYS if other.startswith(pattern.id.removeprefix("chou_"))]
    bearing += [other for other in KEYS if other.startswith(pattern.id) and other not in bearing]
    see_also = f" House rules that bear on it: {listed(bearing)}." if bearing else ""
    paragraphs = (pattern.when, f"{worth} ({key}).{see_also}")
    return Topic(
        pattern.id,
        pattern.name,
        paragraphs,
        (example,),
        (key, *bearing),
        pattern.chinese,
        "pattern",
    )


def _rule_page(key: str, rules: HouseRules) -> Topic:
    rule, usual = KEYS[key], say_value(value_of(USUAL, key))
    about = f"{key} takes {rule.type.takes}. " + (f"It is usually {usual}." if usual else "")
    examples = [rule.example] if rule.example else []
    if examples and (rule.type.choices or rule.others):
        examples.append(f"{rule.example} --set {say_setting(key, alternatives(rules, key)[0])}")
    paragraphs = (rule.meaning, about.strip())
    return Topic(key, rule.title, paragraphs, tuple(examples), (key,), rule.chinese, "rule")


def find(name: str, rules: HouseRules) -> list[Topic]:
    """The pages with this id or name. Men Qing has two: the pattern, and the rule."""
    wanted = _bare(name.removeprefix("tai."))
    wanted = _bare(_OTHER_NAMES.get(wanted, wanted))
    pages = topics(rules)
    found = [page for page in pages if wanted and wanted in map(_bare, _names(page))]
    if not found:
        guess = did_you_mean(slug(name), [page.id for page in pages])
        raise UsageError(
            f"There is no page on {quote(name)}.{guess} 'mjcalc learn' lists them all."
        )
    return found


def _names(page: Topic) -> tuple[str, ...]:
    return page.id, page.id.rpartition(".")[2], page.title, page.chinese


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, slug(name))).translate(_SIMPLIFIED)


def differences(page: Topic, rules: HouseRules) -> Settings:
    """Where this table departs from what the page describes."""
    tables = tuple(key for key in page.keys if key.endswith("."))
    return {k: v for k, v in changed(rules).items() if k in page.keys or k.startswith(tables)}

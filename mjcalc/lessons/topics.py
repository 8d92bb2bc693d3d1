"""A page for each lesson, pattern, house rule and word, and finding one by any of its names."""

from mjcalc.common.errors import UsageError
from mjcalc.common.fixes import Call, call, run
from mjcalc.common.text import slug
from mjcalc.common.words import did_you_mean, listed, quote
from mjcalc.lessons.course import COURSE, Topic
from mjcalc.lessons.glossary import GLOSSARY
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import say_value
from mjcalc.scoring.pattern import Pattern
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS, Settings, alternatives, changed, say_setting, value_of
from mjcalc.settings.presets import SAMPLES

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


def example_of(pattern: Pattern) -> Call:
    keywords = {"seat": "S", "round": "E", **dict(pattern.example.keywords)}
    return pattern.example._replace(keywords=tuple(keywords.items()))


def _changing(example: Call, settings: Settings) -> Call:
    return example.plus(changes=tuple(say_setting(key, value) for key, value in settings.items()))


def topics(rules: HouseRules) -> list[Topic]:
    """Every page. An example of what this table doesn't play comes with the change that plays
    it."""
    keys = [key for key in KEYS if not key.startswith("tai.")]
    pages = [
        *COURSE,
        *(_pattern_page(pattern, rules) for pattern in PATTERNS.values()),
        *(_rule_page(key, rules) for key in keys),
    ]
    taken = {page.id for page in pages}
    words = (word for word in GLOSSARY if word.id not in taken)
    return [*pages, *(Topic(w.id, w.name, (w.meaning,), (), (), w.chinese, "word") for w in words)]


def _pattern_page(pattern: Pattern, rules: HouseRules) -> Topic:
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
    if rule.example:
        others = alternatives(rules, key)
        examples.append(_changing(rule.example, {key: others[0]} if others else SAMPLES[key]))
    paragraphs = (rule.meaning, about.strip())
    return Topic(key, rule.title, paragraphs, tuple(examples), (key,), rule.chinese, "rule")


def find_topics(name: str, rules: HouseRules) -> list[Topic]:
    """The pages with this id or name. Men Qing has two: the pattern, and the rule."""
    wanted = _bare(name.removeprefix("tai."))
    wanted_as = {wanted, _bare(_OTHER_NAMES.get(wanted, wanted))} - {""}
    pages = topics(rules)
    found = [page for page in pages if wanted_as.intersection(map(_bare, _names(page)))]
    found = [
        page for page in found if page.kind != "word"
    ] or found  # A page says more than a word.
    if not found:
        guess = did_you_mean(slug(name), [page.id for page in pages])
        raise UsageError(
            f"There is no page on {quote(name)}.{guess}",
            parameter="topic",
            fixes=[run("To list them all", call("learn"))],
        )
    return found


def _names(page: Topic) -> tuple[str, ...]:
    return page.id, page.id.rpartition(".")[2], page.title, page.chinese


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, slug(name))).translate(_SIMPLIFIED)


def differences(page: Topic, rules: HouseRules) -> Settings:
    """Where this table departs from what the page describes."""
    sections = tuple(key for key in page.keys if key.endswith("."))
    return {k: v for k, v in changed(rules).items() if k in page.keys or k.startswith(sections)}

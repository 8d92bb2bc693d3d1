"""Every page, and finding one by any of its names."""

from collections.abc import Iterator
from functools import lru_cache

from mjcalc.common.errors import UsageError
from mjcalc.common.fixes import call, run
from mjcalc.common.names import plain_name
from mjcalc.common.text import slug
from mjcalc.common.words import nearest, quote
from mjcalc.lessons.course import COURSE, Topic
from mjcalc.lessons.glossary import GLOSSARY, Word
from mjcalc.lessons.other_tables import OTHER_TABLES
from mjcalc.lessons.rule_pages import own_table_page, pattern_page, rule_page
from mjcalc.payments.names import dealt_payment_named
from mjcalc.referee.rulings.names import RULING_KEYS, ruling_named
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS, OWN_TABLES, Settings, changed, split_key
from mjcalc.tiles.said import names_a_tile

_RULING_PAGES = {**RULING_KEYS, "rob": "robbing_kong", "priority": "rulings", "bao": "rulings"}


@lru_cache(maxsize=8)
def topics(rules: HouseRules) -> tuple[Topic, ...]:
    """A word that has a fuller page of the same id lends that page its names."""
    pages = [
        *COURSE,
        *OTHER_TABLES,
        *(pattern_page(pattern, rules) for pattern in PATTERNS.values()),
        *(rule_page(key, rules) for key in KEYS if not key.startswith("tai.")),
        *map(own_table_page, OWN_TABLES),
    ]
    taken, lent = {page.id for page in pages}, {word.id: word.also for word in GLOSSARY}
    return (
        *(page._replace(also=page.also + lent.get(page.id, ())) for page in pages),
        *(_word_page(word) for word in GLOSSARY if word.id not in taken),
    )


def _word_page(word: Word) -> Topic:
    return Topic(word.id, word.name, (word.meaning,), (), (), word.chinese, "word", word.also)


def find_topics(name: str, rules: HouseRules) -> list[Topic]:
    """The pages with this name. Men Qing has two: the pattern, and the rule."""
    pages = topics(rules)
    for found in _closest_first(name.removeprefix("tai."), pages):
        if found:  # A page says more than a word.
            return [page for page in found if page.kind != "word"] or found
    ids = {plain_name(other): page.id for page in reversed(pages) for other in _names(page)}
    near = nearest(plain_name(name), ids, 0.76)
    raise UsageError(
        f"There is no page on {quote(name)}.{f' Did you mean {ids[near]}?' if near else ''}",
        parameter="topic",
        fixes=[run("To list them all", call("learn"))],
    )


def _closest_first(name: str, pages: tuple[Topic, ...]) -> Iterator[list[Topic]]:
    """A page's own names as they are written come before what sounds like any of its names."""
    if not (plain := plain_name(name)):
        return
    written = "rulings" if plain == "bao" and name.isascii() else _letters(name)
    yield [page for page in pages if written in map(_letters, _own_names(page))]
    yield [page for page in pages if plain in map(plain_name, _names(page))]
    yield [page for page in pages if page.id == _page_about(name)]
    singular = plain.removesuffix("s")
    yield [page for page in pages if singular and singular in map(plain_name, _names(page))]


def _page_about(name: str) -> str | None:
    """For what has no page of its own."""
    if ruling := ruling_named(name):
        return _RULING_PAGES[ruling]
    if dealt_payment_named(name):
        return "instant.from_deal_doubles"
    if (section := split_key(slug(name))[0]) in OWN_TABLES:
        return section
    return "tiles" if names_a_tile(name) else None


def _own_names(page: Topic) -> tuple[str, ...]:
    return page.id, split_key(page.id)[1], page.title, page.chinese


def _names(page: Topic) -> list[str]:
    return [name for name in (*_own_names(page), *page.also) if name]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, slug(name)))


def differences(page: Topic, rules: HouseRules) -> Settings:
    """Where this table departs from what the page describes."""
    sections = tuple(key for key in page.keys if key.endswith("."))
    return {k: v for k, v in changed(rules).items() if k in page.keys or k.startswith(sections)}

"""Builds every page of `learn`, and finds a page by any of its names."""

import re
from collections.abc import Iterator

from mjcalc.common.errors import Call, UsageError, call, run
from mjcalc.common.language import (
    ENGLISH,
    N_,
    cache_for_each_language,
    in_english,
    language_code,
    tr,
)
from mjcalc.common.names import plain_name
from mjcalc.common.text import fold_text, join_sentences, nearest, quote, slug, suggest_word
from mjcalc.lessons.course import (
    ACCIDENTS,
    COURSE,
    LONGER_WORDS,
    OTHER_TABLES,
    SOUTH,
    ExampleMatch,
    Topic,
)
from mjcalc.lessons.glossary import GLOSSARY, GlossaryWord
from mjcalc.payments.payout import dealt_payment_named
from mjcalc.referee.bao import FRESH_WITHIN
from mjcalc.referee.disputes import RULING_KEYS, ruling_named
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import say_value
from mjcalc.scoring.pattern import Pattern
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import (
    KEYS,
    OWN_SAMPLES,
    OWN_TABLES,
    Settings,
    alternatives,
    changed,
    describe_value,
    names_of,
    say_setting,
    split_key,
    value_of,
)
from mjcalc.settings.presets import SAMPLES
from mjcalc.tiles.seating import FULL_TABLE, Seating
from mjcalc.tiles.spoken_tiles import names_a_tile

_NEW_MATCH = call("Match.new", players="Ann,Ben,Cai,Dev")
# What is played after that, to show a rule that only a match has.
_PLAYS = {
    "dealer_after_draw": (call("Match.draw", kong=True),),
    "rounds": (call("Match.deal", dealer="Dev"), call("Match.win", "Ann", tai=1, shooter="Ben")),
    "chips": (call("Match.win", "Ann", tai=5, shooter="Ben"),),
}


def example_of(pattern: Pattern) -> Call:
    keywords = {**SOUTH, **dict(pattern.example.keywords)}
    return pattern.example._replace(keywords=tuple(keywords.items()))


def _with_changes(example: Call, settings: Settings) -> Call:
    before = dict(example.keywords).get("changes", ())
    assert isinstance(before, tuple)
    return example.plus(changes=(*before, *(say_setting(*setting) for setting in settings.items())))


def _pattern_page(pattern: Pattern, rules: HouseRules) -> Topic:
    """Return a pattern's page. If this table doesn't play it, the example turns it on."""
    key, example = f"tai.{pattern.id}", example_of(pattern)
    if not pattern.tai_at(rules):
        example = _with_changes(example, {key: next(filter(None, alternatives(rules, key)), 1)})
    worth = {
        0: tr("It usually earns nothing ({key}).", key=key),
        "limit": tr("It is usually a limit hand ({key}).", key=key),
    }.get(pattern.usual, tr("It usually earns {usual} tai ({key}).", usual=pattern.usual, key=key))
    # A rule bears on a pattern when it is named after it, as ping_hu_wait is.
    bearing = [other for other in KEYS if other.startswith(pattern.id.removeprefix("chou_"))]
    bearing += [other for other in KEYS if other.startswith(pattern.id) and other not in bearing]
    if titles := "; ".join(f"{KEYS[other].title} ({other})" for other in bearing):
        worth = join_sentences(worth, tr("These house rules affect it: {titles}.", titles=titles))
    return Topic(
        pattern.id,
        pattern.name,
        (pattern.when, worth),
        (example,),
        (key, *bearing),
        pattern.chinese,
        "pattern",
        pattern.also,
    )


def _rule_page(key: str, rules: HouseRules) -> Topic:
    rule, paragraphs = KEYS[key], [KEYS[key].meaning]
    if say_value(value_of(USUAL, key)):
        paragraphs.append(tr("The usual setting is: {value}.", value=describe_value(key, USUAL)))
    return Topic(
        key,
        rule.title,
        tuple(paragraphs),
        tuple(_rule_examples(key, rules)),
        (key,),
        rule.chinese,
        "rule",
        names_of(key),
        typing=(tr("This rule ({key}) can be {takes}.", key=key, takes=rule.type.takes),),
    )


def _rule_examples(key: str, rules: HouseRules) -> Iterator[Call | ExampleMatch]:
    """Yield one example at this table, and again at a table that differs in this rule."""
    example, others = KEYS[key].example, alternatives(rules, key)
    other = {key: others[0]} if others else SAMPLES.get(key, {})
    if key in _PLAYS:
        yield ExampleMatch((_NEW_MATCH, *_PLAYS[key]))
        yield ExampleMatch((_with_changes(_NEW_MATCH, other), *_PLAYS[key]))
    elif example:
        yield example
        yield _with_changes(example, other)


def _custom_section_page(section: str) -> Topic:
    """Return the page on a section of the rules file in which players choose the names."""
    rule, (name, value) = OWN_TABLES[section], OWN_SAMPLES[section]
    assert rule.example
    key = f"{section}.{name}"
    about = tr(
        "Each name here ({section}) is given {takes}. Usually there are none.",
        section=section,
        takes=rule.type.takes,
    )
    unclaimed = tuple(keyword for keyword in rule.example.keywords if keyword[0] != "extra")
    examples = rule.example._replace(keywords=unclaimed), _with_changes(rule.example, {key: value})
    return Topic(
        section, rule.title, (rule.meaning, about), examples, (f"{section}.",), kind="rule"
    )


# For each page that counts the players, the paragraphs that differ, by their index.
_THREE_PLAYER_PARAGRAPHS = {
    "winning": {
        0: N_(
            "The three seats are East, South and West, and play goes in that order. East deals. "
            "You hold 13 tiles. On your turn you draw one and discard one."
        )
    },
    "paying": {
        1: N_(
            "Whoever discards the winning tile is the shooter, and pays the full price. The other "
            "loser pays the half. On Zi Mo both pay the full price."
        )
    },
    "rulings": {
        2: N_(
            "Feeding an obviously big hand, such as the third dragon to two showing, is bao: you "
            "may have to pay for everyone. If all three players open by discarding the same wind, "
            "the hand is redealt."
        )
    },
    "seat_flower": {
        0: N_("Each flower or season with your seat's number: East 1, South 2, West 3.")
    },
    "half_prices": {0: N_("A chart in place of a stake: what the other loser pays on a discard.")},
    "shooter_pays": {0: N_("Whoever discards the winning tile pays for both losers.")},
    "four_winds_redeal": {
        0: N_("If all three open by discarding the same wind, the hand is redealt.")
    },
    "thirteen_wonders_pays_as_zi_mo": {0: N_("Both pay the full price for it, even on a discard.")},
}


def _for_three_players(page: Topic) -> Topic:
    """Return the page with the sentences and examples of a three-player table."""
    reworded = _THREE_PLAYER_PARAGRAPHS.get(page.id, {})
    examples = (
        ExampleMatch(tuple(map(_match_step_for_three, each.calls)))
        if isinstance(each, ExampleMatch)
        else _call_for_three(each)
        for each in page.examples
    )
    return page._replace(
        paragraphs=tuple(
            tr(reworded[at]) if at in reworded else text for at, text in enumerate(page.paragraphs)
        ),
        examples=tuple(dict.fromkeys(examples)),  # Two may have differed only in the players.
    )


def _call_for_three(example: Call) -> Call:
    if example.action == "ruling.four_winds":
        example = example._replace(arguments=("E E E",))
    return example._replace(keywords=tuple({**dict(example.keywords), "players": 3}.items()))


def _match_step_for_three(step: Call) -> Call:
    """Return the call without Dev, so that Cai is the last to deal."""
    without_dev = {"players": "Ann,Ben,Cai", "dealer": "Cai"}
    return step._replace(keywords=tuple((k, without_dev.get(k, v)) for k, v in step.keywords))


_RULING_PAGES = {
    **RULING_KEYS,
    "rob": "robbing_kong",
    "priority": "rulings",
    "bao": "bao",
    "dead_hand": "long_or_short_hand",
    "misdeal": "misdeal",
}

# The words that a question puts around a name, as in "how many tai is ban se, ah?"
_FILLER = frozenset(
    re.findall(
        r"\S+",
        """what whats wat how when why which is are was does do did can could would it its this that
        a an the of for in on at with about to i me my we you tell explain define show teach know
        please pls thanks mean means meant meaning definition word term rule rules work works
        count counts counted score scores scored get give gives worth many much pay pays apply
        exactly again here singapore mahjong tai hand ah ar lah la leh lor meh hor sia
        请问 請問 什么 什麼 甚麼 啥 是 叫 意思 的 怎么 怎麼 怎样 怎樣 算 多少 几 幾 有
        台 吗 嗎 呢 啊 解释 解釋""",
    )
)
_CHINESE_FILLER = re.compile("|".join(word for word in _FILLER if not word.isascii()))
_LONGEST_QUESTION = 200


@cache_for_each_language(12)
def topics(rules: HouseRules, seating: Seating = FULL_TABLE) -> tuple[Topic, ...]:
    """Return every page, as it reads at this table and in the reader's language."""
    if seating != FULL_TABLE:
        return tuple(map(_for_three_players, topics(rules)))
    if language_code() == ENGLISH.code:
        return _pages(rules)
    with in_english():  # An English title finds its page in any language.
        titles = [page.title for page in topics(rules)]
    pairs = zip(_pages(rules), titles, strict=True)
    return tuple(page._replace(english=title) for page, title in pairs)


def _pages(rules: HouseRules) -> tuple[Topic, ...]:
    """Return the pages for four players. Each has the names of the glossary's word of its id."""
    pages = [
        *map(_translated, (*COURSE, *OTHER_TABLES, ACCIDENTS)),
        *(_pattern_page(pattern, rules) for pattern in PATTERNS.values()),
        *(_rule_page(key, rules) for key in KEYS if not key.startswith("tai.")),
        *map(_custom_section_page, OWN_TABLES),
    ]
    taken, glossary_names = {page.id for page in pages}, {word.id: word.also for word in GLOSSARY}
    return (
        *(page._replace(also=page.also + glossary_names.get(page.id, ())) for page in pages),
        *(_translated(_word_page(word)) for word in GLOSSARY if word.id not in taken),
    )


def _translated(page: Topic) -> Topic:
    """Return a page that is written as a constant, in the reader's language."""
    return page._replace(
        title=tr(page.title),
        paragraphs=tuple(tr(text, **FRESH_WITHIN) for text in page.paragraphs),
        typing=tuple(map(tr, page.typing)),
    )


def _word_page(word: GlossaryWord) -> Topic:
    if page := LONGER_WORDS.get(word.id):
        paragraphs = (word.meaning, *page.paragraphs)
        return page._replace(paragraphs=paragraphs, also=word.also + page.also)
    return Topic(word.id, word.name, (word.meaning,), (), (), word.chinese, "word", word.also)


def find_topics(text: str, rules: HouseRules, seating: Seating = FULL_TABLE) -> list[Topic]:
    """Return the pages that this name, or this question about a name, refers to. Men Qing has
    two: the pattern and the rule. Raises `UsageError` if there is none."""
    pages, names = topics(rules, seating), [text, *_names_in(text)]
    for name in names:
        for found in _closest_first(name.removeprefix("tai."), pages):
            if found:  # A page says more than a word.
                return [page for page in found if page.kind != "word"] or found
    ids = {plain_name(other): page.id for page in reversed(pages) for other in _names(page)}
    near = nearest(plain_name(text), ids, 0.76) or nearest(plain_name(names[-1]), ids, 0.76)
    suggestion = suggest_word(ids[near]) if near else ""
    raise UsageError(
        join_sentences(tr("There is no page on {text}.", text=quote(text)), suggestion),
        parameter="topic",
        fixes=[run(tr("List the lessons"), call("learn"))],
    )


def _names_in(question: str) -> list[str]:
    """Return the question without its filler, the longest reading first. A name may itself start
    or end with a word of filler, as "an gang" and "chicken hand" do."""
    if len(question) > _LONGEST_QUESTION:
        return []
    spaced = _CHINESE_FILLER.sub(r" \g<0> ", re.sub("['’]", "", fold_text(question)))
    words = re.findall(r"[\w/]+(?:[.-]\w+)*", spaced)
    named = [at for at, word in enumerate(words) if word not in _FILLER]
    if not named:
        return [word for word in words if word in ("tai", "台", "hand")]
    first, last = named[0], named[-1]
    starts, ends = range(max(first - 2, 0), first + 1), range(last + 1, last + 4)
    spans = sorted((words[start:end] for start in starts for end in ends), key=len, reverse=True)
    return list(dict.fromkeys(map(" ".join, spans)))


def _closest_first(name: str, pages: tuple[Topic, ...]) -> Iterator[list[Topic]]:
    """Yield lists of matching pages, from exact names to loose ones."""
    if not (plain := plain_name(name)):
        return
    written = _letters(name)
    yield [page for page in pages if written in map(_letters, _own_names(page))]
    yield [page for page in pages if plain in map(plain_name, _names(page))]
    yield [page for page in pages if page.id == _page_about(name)]
    singular = plain.removesuffix("s")
    yield [page for page in pages if singular and singular in map(plain_name, _names(page))]


def _page_about(name: str) -> str | None:
    """Return the id of the page that covers a ruling, payment or tile with no page of its own."""
    if ruling := ruling_named(name):
        return _RULING_PAGES[ruling]
    if dealt_payment_named(name):
        return "instant.from_deal_doubles"
    if (section := split_key(slug(name))[0]) in OWN_TABLES:
        return section
    return "tiles" if names_a_tile(name) else None


def _own_names(page: Topic) -> tuple[str, ...]:
    return page.id, split_key(page.id)[1], page.title, page.english, page.chinese


def _names(page: Topic) -> list[str]:
    return [name for name in (*_own_names(page), *page.also) if name]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, slug(name)))


def differences(page: Topic, rules: HouseRules) -> Settings:
    """Return this table's unusual settings among the house rules that the page covers."""
    sections = tuple(key for key in page.keys if key.endswith("."))
    return {k: v for k, v in changed(rules).items() if k in page.keys or k.startswith(sections)}

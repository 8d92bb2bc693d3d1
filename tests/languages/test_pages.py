"""Each phone has its own language, and no page leaves anything in English."""

import re
from html import unescape
from pathlib import Path

import pytest

from mjcalc.web.dispute_pages import DISPUTES
from mjcalc.web.visit import TEMPLATES
from tests.languages.made_up import untranslated
from tests.offline.phone import OfflinePhone
from tests.web import test_plain_words as plain
from tests.web.phone import Phone, play, served

_SPOKEN = re.compile(
    r'\b(?:aria-label|placeholder|data-(?:share|label|away|kept|unsure|close))="(.*?)"'
)


def words_on(html):
    """Return all that can be seen or heard on a page, but for the language switch's own names."""
    html = re.sub(r"(?s)<(style|defs)\b.*?</\1>|>English<", "><", html)
    return unescape(" ".join([re.sub("<[^>]*>", " ", html), *_SPOKEN.findall(html)]))


def left_in_english(phone, paths):
    found = {}
    for path in paths:
        phone.request(phone.root + path, headers={"Accept-Language": "xx", "Mjcalc-Part": "page"})
        assert phone.status != 404, path
        if left := untranslated(
            words_on(phone.response.text), "lots", "luck", "nonsense", "chips", "points"
        ):
            found[path] = left
    return found


@pytest.fixture
def phone(started):
    gate, secrets = served()
    return Phone(gate, secrets.play)


def other_pages():
    yield from ("record", "record?for_hand=1", "hand", "hand?tiles=123m+456p", "new", "learn")
    yield from (f"record/win?player=Ben&how=zimo&tai={tai}" for tai in ("", "3", "patterns"))
    yield from ("record/win?for_hand=1&player=Dev&how=zimo&tai=2", "evening.html", "season.html")
    yield plain.with_tiles(
        "hand", plain.WIN, won="5p", how="zimo", other_tables="yes", **plain.SEAT
    )
    yield plain.with_tiles("hand", "123m 456p 789s 55p R R E", how="not_won", **plain.SEAT)
    yield from (f"disputes/{name}?for_hand=5" for name in DISPUTES if name != "score")


@pytest.mark.parametrize(
    "paths",
    [
        plain.lessons,
        plain.rulings,
        plain.scores_and_previews,
        plain.entries_and_refusals,
        other_pages,
    ],
)
def test_no_page_leaves_anything_in_english(made_up, phone, paths):
    play(f"win Ben {plain.WIN} --from Cai", "collect Ann bite", "draw", "win Dev --tai 1 --zimo")
    play("rules --set fei=4 --set max_tai=6 --set tai.seven_pairs=2", "fix 4 --tai 2", "draw")
    play("transfer Ann Ben 2")
    assert left_in_english(phone, paths()) == {}


def test_the_first_and_last_pages_leave_nothing_in_english(made_up):
    gate, secrets = served()
    phone = Phone(gate, secrets.play)
    assert left_in_english(phone, ["", "hands", "season", "settle", "new", "rules"]) == {}
    Path("match.toml").write_text("[[", "utf-8")
    parsers_words = sorted(["invalid", "initial", "character", "for", "key", "part"])
    assert left_in_english(phone, ["", "repair"]) == {"": parsers_words, "repair": parsers_words}


def test_no_template_has_words_outside_a_message():
    """This covers the pages that the tests above don't reach, such as the offline app's."""
    found = {}
    for name in TEMPLATES.list_templates(extensions=["html"]):
        source = TEMPLATES.loader.get_source(TEMPLATES, name)[0]
        markup = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", source)
        if left := untranslated(words_on(re.sub(r'\b[\w-]+="(?![A-Z])[^"]*"', "", markup))):
            found[name] = left
    # Without a script, the app's first page cannot choose a language.
    assert found == {"offline/start.html": ["JavaScript", "This", "app", "needs"]}


def language_shown(phone, **headers):
    html = phone.request(phone.url, headers=headers).response.text
    return re.search('<html lang="(.*?)"', html)[1]


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("zh-SG,zh;q=0.9,en;q=0.8", "zh"),
        ("en-SG,zh;q=0.9", "en"),
        ("ms-SG,ms;q=0.9,ta-SG;q=0.8,en;q=0.7", "ta"),
        ("ta;q=0,fr", "en"),
        ("", "en"),
    ],
)
def test_a_phone_follows_its_browser(phone, header, code):
    assert language_shown(phone, **{"Accept-Language": header}) == code


def test_phones_at_one_table_each_keep_their_own_language(phone):
    play("win Ben --tai 3 --from Cai")
    chinese, tamil = (Phone(phone.gate, phone.root.strip("/")) for _ in range(2))
    chinese.tap("Settle", "中文")
    tamil.tap("தமிழ்")
    assert chinese.url.endswith("/settle")
    assert "Cai 付给 Ben" in chinese.text
    assert language_shown(chinese, **{"Accept-Language": "en"}) == "zh"
    assert language_shown(tamil) == "ta"
    phone.reload().shows("Ben wins 3 tai").shows("model-translated")
    assert language_shown(chinese.tap("English"), **{"Accept-Language": "zh"}) == "en"


def test_the_switch_keeps_a_ruling_on_the_screen(phone):
    phone.open("disputes/swap?claim=5m&hold=6m+7m&discard=8m").shows("No, you may not")
    phone.tap("中文").shows("不可以").shows("8万")


def test_the_apps_switch_takes_effect_at_once():
    phone = OfflinePhone()
    for name, code in [("中文", "zh"), ("தமிழ்", "ta"), ("English", "en")]:
        assert f'<html lang="{code}">' in phone.tap(name).response.text


def test_the_switch_refuses_an_unknown_language_and_stays_on_the_site(phone):
    phone.open("language", code="ms").shows("The languages are en (English)")
    assert phone.open("language", code="zh", back="//example.invalid/").url.startswith(phone.root)


def test_a_link_that_is_refused_says_so_in_the_phones_language(phone):
    html = phone.client.get("/", headers={"Accept-Language": "zh"}).text
    assert '<html lang="zh">' in html and "链接" in html


def test_a_name_in_a_translated_sentence_stays_text():
    play("new --players 'Ann,<b>{x}&,Cai,Dev'", "win Ann --tai 1 --zimo")
    gate, secrets = served()
    phone = Phone(gate, secrets.play).tap("Settle", "中文").shows("<b>{x}& 付给 Ann")
    assert "b" not in phone.screen.tags

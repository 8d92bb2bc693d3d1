"""Chromium at the size of a phone, against the real command."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.command import ask
from tests.web.browser import AXE, CHROMIUM, RED_PONG
from tests.web.hosting import hosted
from tests.web.tours import TOURS

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

# Whatever is tapped is at least this many pixels each way, but for a link within a sentence.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, input:not([type=hidden])")]
    .filter((each) => !each.closest("p") && each.checkVisibility())
    .filter((each) => each.offsetWidth < 30 || each.offsetHeight < 44)
    .map((each) => each.outerHTML.slice(0, 200))"""
TOO_WIDE_AT_200 = """() => {
    const root = document.documentElement;
    root.style.fontSize = "200%";
    const over = root.scrollWidth - 360;
    root.style.fontSize = "";
    return over;
}"""
# Every rule is run, but axe is spared describing each element that passes.
AXE_FINDS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]}))
    .violations
    .map((found) => `${found.id}: ${found.nodes[0].html}`)"""


MAIN_PAGES = (
    *("", "hands", "hand", "disputes", "rules", "settle", "season", "record", "learn?topic=paying"),
    *("record/win?player=Ben", "record/win?player=Ben&how=zimo&tai=3", "record/rules"),
    "disputes/swap?claim=5m&hold=6m+7m&discard=8m&for_hand=2",
)


def entries():
    return ask("match status")["entries"]


def lose_the_answer(route):
    if route.request.method == "POST":
        route.fetch()
        route.abort()
    else:
        route.fallback()


def without_times(file):
    """All of a match but its times."""
    replay = str(ask(f"match replay --file {file}"))
    return re.sub("'recorded': '.*?'", "", replay), ask(f"match status --file {file}")


def test_two_phones_and_the_command_keep_the_match_that_commands_alone_give(host, browser_at):
    ann, ben = browser_at(host.url), browser_at(host.url, color_scheme="dark")
    ann.tap("Start a match").type(east="Ann", south="Ben", west="Cai", north="Dev")
    ann.tap("Stake", "10/20", "Everyone agrees")
    ben.shows("Hand 1").tap("Bite", "Ben", "Record it")
    for phone in (ann.shows("Ben collects"), ben):  # Both enter the same win.
        phone.tap("Win", "Cai", "Dev", "3 tai")
    ann.tap("Record it")
    ben.shows("Hand 1 is already recorded").tap("Record it").shows("Already recorded")

    ann.tap("Win", "Ann", "Zi Mo", "from the tiles", *RED_PONG, "5 dots", "cat", "Score it")
    ask("match collect Dev concealed-kong")
    ann.shows("Since you began").tap("Record it").shows("Not recorded yet").tap("Record this too")
    ben.shows("Ann wins 2 tai").tap("More", "A draw", "Record it", "Undo", "Record it")
    ask("match win Dev --tai 5 --from Ben --bao Ben")
    ben.shows("Dev wins 5 tai").tap("Every hand", "Cai wins", "Correct it", "Change: 3 tai")
    ben.tap("4 tai", "Record it")
    ann.shows("Entry 2 is corrected").tap("Settle", "Mark paid : Ben to Dev", "Record it")
    ben.shows("Ben paid Dev")

    for command in (
        "new --players Ann,Ben,Cai,Dev --rules ten-twenty",
        "collect Ben bite",
        "win Cai --tai 3 --from Dev",
        "collect Dev concealed-kong",
        "win Ann 123m 456p 789s 55p pong:R cat --zimo",
        "draw",
        "undo",
        "win Dev --tai 5 --from Ben --bao Ben",
        "fix 2 --tai 4",
        "paid Ben Dev",
    ):
        ask(f"match {command} --file alone.toml")
    assert without_times("match.toml") == without_times("alone.toml")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: see .ci/run.")
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_for_everyone(host, browser_at, tour):
    phone, found = browser_at(host.url), {}
    page = phone.page
    for screen in tour(phone):
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(AXE.read_text("utf-8"))
        # Whatever has scrolled beneath the footer is not hidden, though axe would take it to be.
        page.evaluate("document.querySelector('footer').style.position = 'static'")
        faults = page.evaluate(AXE_FINDS, {}) + page.evaluate(TOO_SMALL)
        page.emulate_media(color_scheme="dark")
        faults += page.evaluate(AXE_FINDS, {"runOnly": ["color-contrast"]})
        page.emulate_media(color_scheme="light")
        if over := page.evaluate(TOO_WIDE_AT_200):
            faults.append(f"{over} px too wide with large text")
        found |= {screen: faults} if faults else {}
    assert found == {}


@pytest.mark.usefixtures("started")
def test_chinese_and_tamil_pages_fit_a_small_phone(host, browser_at):
    ask("match win Ben '123m 456p 789s 55p pong:R cat 2f' --from Cai")
    for lang in ("zh", "ta"):
        phone, too_wide = browser_at(host.url, locale=f"{lang}-SG"), []
        for path in MAIN_PAGES:
            phone.visit(path)
            if phone.page.evaluate("document.documentElement.scrollWidth") > 360:
                too_wide.append(path)
        assert (phone.page.get_attribute("html", "lang"), too_wide) == (lang, [])


@pytest.mark.usefixtures("started")
def test_a_phone_that_loses_the_host_says_so_and_carries_on(host, browser_at):
    phone = browser_at(host.url).tap("More", "A debt", "Ann", "Dev")
    phone.page.fill("[name=amount]", "12")
    ask("match draw")
    phone.shows("Since you began").type().shows("Ann owes Dev 12")
    host.kill()
    phone.shows("Can't reach the host", "#trouble").tap("Record this too")
    phone.shows("may not be recorded", "#trouble").shows("Not recorded yet")
    assert entries() == 1
    with hosted(port=host.port):
        phone.page.route("**/record/**", lose_the_answer)
        phone.tap("Record this too").shows("may not be recorded", "#trouble")
        assert entries() == 2
        phone.page.unroute_all(behavior="ignoreErrors")
        phone.tap("Record this too").shows("Already recorded")
        expect(phone.page.locator("#trouble")).to_be_empty()
    assert entries() == 2


@pytest.mark.usefixtures("started")
def test_back_reload_and_quick_taps(host, browser_at):
    phone = browser_at(host.url).tap("Win", "Ben", "Cai")
    page = phone.page
    page.go_back()
    phone.shows("Who threw it?").tap("Dev", "2 tai")
    page.reload()
    phone.shows("Ben wins 2 tai on Dev's discard").control("Record it").dblclick()
    phone.shows("Recorded: Ben wins")
    assert entries() == 1

    def slowly(route):
        time.sleep(0.05)
        route.fallback()

    phone.tap("Hand")
    page.route("**/hand?*", slowly)
    page.evaluate("""for (const tile of ["1m", "4p", "7s", "1m", "9p"])
        document.querySelector(`[name=add][value="${tile}"]`).click()""")
    phone.shows("14 of 14 tiles", "footer")
    page.reload()
    phone.shows("14 of 14 tiles", "footer")
    page.go_back()
    phone.shows("Hand 2")


@pytest.mark.usefixtures("started")
def test_back_from_a_finished_entry_leads_to_the_table(host, browser_at):
    phone = browser_at(host.url).tap("Win", "Ben", "Cai", "2 tai")
    phone.page.reload()
    for taps in (("Record it",), ("Settle", "Mark paid", "Record it")):
        phone.tap(*taps).shows("Recorded:").page.go_back()
        phone.shows("Hand 2", "h1")
        assert phone.page.url == host.url
    phone.open("record/bite").tap("Ann", "Record it").page.go_back()
    phone.shows("Hand 2", "h1")
    assert (phone.page.url, entries()) == (host.url, 3)


@pytest.mark.usefixtures("started")
def test_a_double_tap_does_not_fall_through_to_the_next_screen(host, browser_at):
    phone = browser_at(host.url).tap("Win").tap_twice("Ben", 180).shows("Who threw it?")
    phone.tap("Table", "Win").tap_twice("Ben", 600).shows("How many tai?").tap("2 tai")
    ask("match draw")
    phone.tap_twice("Record it", 450, across=0.8).shows("Not recorded yet")
    phone.tap("Leave it").shows("This entry stands")
    phone.tap("Bite", "Ann").tap_twice("Record it", 450, across=0.8).shows("Recorded: Ann")
    phone.tap("Hand", "One", "1 dots").tap_twice("5 dots", 100).shows("3 of 14 tiles", "footer")
    assert entries() == 2


@pytest.mark.usefixtures("started")
def test_an_entry_needs_no_script(host, browser_at):
    phone = browser_at(host.url, java_script_enabled=False)
    for words in ("Bite", "Ann", "Record it"):
        phone.control(words).click()
    phone.shows("Recorded: Ann collects")

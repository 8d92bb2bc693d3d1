import pytest

from tests.web.hosting import hosted
from tests.web.phone import Phone, served


@pytest.fixture(autouse=True)
def _own_secrets(tmp_path_factory, monkeypatch):
    """Away from the developer's, on each platform, and from the folder of the match."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))


@pytest.fixture
def new_phone():
    gate, secrets = served()
    return lambda link="play": Phone(gate, getattr(secrets, link))


@pytest.fixture
def phone(started, new_phone):
    """At a match among Ann, Ben, Cai and Dev, under the usual rules."""
    return new_phone()


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    from tests.web.browser import HEADLESS_SHELL

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=HEADLESS_SHELL)


@pytest.fixture
def browser_at(chromium):
    from tests.web.browser import Browser

    opened = []

    def at(url, **settings):
        opened.append(Browser(chromium, url, **settings))
        return opened[-1]

    yield at
    for browser in opened:
        browser.context.close()
    assert not [fault for browser in opened for fault in browser.faults]


@pytest.fixture
def host():
    with hosted() as serving:
        yield serving

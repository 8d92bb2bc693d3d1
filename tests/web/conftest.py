import pytest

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

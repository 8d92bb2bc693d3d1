import pytest

from tests.languages.made_up import speak_made_up_language


@pytest.fixture
def made_up(_clean_room, monkeypatch):
    speak_made_up_language(monkeypatch)

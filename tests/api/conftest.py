from itertools import count

import pytest

from tests.api.questions import lay_the_table, needs_a_match


@pytest.fixture
def afresh(tmp_path, monkeypatch):
    """Moves to a new folder with the files that a question needs, as often as it is called."""
    numbers = count()

    def move(question):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        monkeypatch.chdir(folder)
        lay_the_table(with_match=needs_a_match(question))
        return question

    return move

import pytest

from tests.command import ask


@pytest.fixture
def started():
    ask("match new --players Ann,Ben,Cai,Dev")

"""The prompt, through a real pseudo-terminal."""

import re
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from mjcalc import Match
from tests.command import ask
from tests.table.talking import EITHER_WAY, HAND, balances, entries
from tests.table.terminal import BACK, CTRL_C, CTRL_D, TAB, UP, Terminal


@pytest.fixture
def terminal():
    opened = []

    def open_one(*args, **settings):
        opened.append(Terminal(*args, **settings))
        return opened[-1]

    yield open_one
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def table(started, terminal):
    table = terminal()
    table.sees("Hand 1, East round: Ann deals.", "Ann (E) 0", typed=">")
    return table


def test_it_asks_for_the_players_and_the_rules_and_then_starts_a_match(terminal):
    table = terminal()
    table.sees("Who is playing?")
    table.types("Ann, Ann, Cai, Dev\r", "are the same name")
    table.types(f"{CTRL_C}Ann Ben Cai Dev", "Ann is East, Ben is South")
    table.types("\r", "House rules", "Does everyone agree?")
    table.types("10/20 max 6\r", "$19.20 in all", typed=">")
    assert not Path("match.toml").exists()
    table.types("\r", "Started match.toml", "Ann deals")
    table.types("ben 3 cai", "Ben wins 3 tai on Cai's discard: +$1.60")
    table.types("\rend\r")
    assert table.exit_code() == 0
    assert "Cai pays Ben $0.80" in table.said

    table = terminal()
    table.sees("Type again for Ann, Ben, Cai and Dev")
    table.types("again\r", "Does everyone agree?")
    table.types("\r", "Started match.toml")
    assert ask("payout limit --zimo --match")["total"] == "19.20"


def test_the_stake_may_be_typed_with_the_players(terminal):
    table = terminal()
    table.types("Ann, Ben, Cai and Dev 20/40", "Cai is West, Dev is North", "Rules: 20/40")
    table.types("\r\r", "Started match.toml, for Ann, Ben, Cai and Dev.")
    assert ask("payout 3 --zimo --match")["total"] == "4.80"


def test_two_tables_in_one_folder_are_offered_by_name_with_their_debts(terminal):
    first = Match.new("Ann,Ben,Cai,Dev", file="one.toml")
    second = Match.new("Eve,Fay,Gus,Hal", file="two.toml")
    first.win("Ben", tai=3, shooter="Cai")
    second.draw()
    first.end()
    second.end()
    table = terminal()
    table.sees("for Ann, Ben, Cai and Dev", "for Eve, Fay, Gus and Hal", "unpaid balances")
    table.types("again", "Add your table's number")
    number = re.search(r"Type carry (\d)", table.said)[1]
    table.types(f"{CTRL_C}carry {number}\r", "Does everyone agree?")
    table.types("20/40\r", "cannot be")
    table.types(f"{CTRL_C}\r", "Started match.toml")
    assert balances() == "-8 32 -16 -8"


def test_a_damaged_match_is_offered_a_repair(started, terminal):
    Match.open().collect("Ann", "bite")
    Match.open().draw()
    Path("match.toml").write_bytes(Path("match.toml").read_bytes()[:-20])
    table = terminal()
    table.sees(": repair", typed=">")
    table.types("repair\r", "Repair it?")
    table.types("y\r", "Hand 1, East round: Ann deals.", "Ann (E) +6")


def test_nothing_is_written_before_enter(table):
    before = Path("match.toml").read_bytes()
    table.types("ben 123m 456p 78", "6 tiles, 8 to go")
    table.types("9s RR 55p +R 2f", "Who shot?", "Cai 2 tai, +16")
    table.types(" cai", "Ben wins 2 tai on Cai's discard: +16", "Dragon pong 1")
    table.types(f"{CTRL_C}end", "Settle up", typed="> end")
    table.types(f"{CTRL_C}draw", "A draw", typed="> draw")
    table.types(CTRL_D)
    assert table.exit_code() == 0
    assert Path("match.toml").read_bytes() == before


def test_a_tamil_preview_is_redrawn_cleanly(started, terminal, monkeypatch):
    def is_over_a_letter(char):
        return unicodedata.category(char) == "Mn"

    # As in tmux, other vowel signs take a column, for which prompt_toolkit counts none.
    monkeypatch.setattr("pyte.screens.wcwidth", lambda char: 0 if is_over_a_letter(char) else 1)
    monkeypatch.setattr("unicodedata.combining", is_over_a_letter)  # Else pyte stops at one.
    table = terminal("--lang", "ta", columns=42)
    table.sees("Ann (E) 0", typed=">")
    table.types("ben 3 cai", "Cai -16", typed="> ben 3 cai")
    table.types(f"{BACK * 5}5 dev", "Dev -64", typed="> ben 5 dev")
    assert "Dev வீசிய ஓட்டில் Ben 5 tai வெல்கிறார்: +128" in table.said
    table.types(f"{CTRL_C}ben", "gang", typed="> ben")
    assert any(line.endswith("yao அல்லது") for line in table.lines)


def test_a_win_takes_six_keystrokes_and_so_does_a_bite(table):
    win, bite = "b 3 c\r", "a yao\r"
    assert len(win) == len(bite) == 6
    table.types(win + bite, "entry 1: Ben wins", "entry 2: Ann collects", "Ben (E) +30")
    assert balances() == "-2 30 -18 -10"
    table.child.kill(signal.SIGKILL)  # As a flat battery would.
    table.exit_code()
    assert ask("match undo")["entries"] == 3


def test_it_asks_and_a_bad_line_stays_to_be_fixed(table):
    table.types("ben 3 cia zm\r", "Did you mean Cai?", typed="> ben 3 cia zm")
    table.types(
        BACK * 4 + "\r", "entry 1: Ben wins 3 tai by Zi Mo"
    )  # The cursor was at the mistake.
    table.types("ben 2\r", "Who shot?", "To go back", typed=">")
    table.types("\r", typed="> ben 2")
    table.types("\r", typed=">")
    table.types("x\r", typed="> x")
    table.types(f"{BACK}d", "Ben wins 2 tai on Dev's discard: +16")
    table.types("\r", "entry 2: Ben wins 2 tai on Dev's")
    table.types(f"cai {EITHER_WAY} ann\r", "Which tile won?", typed=">")
    table.types("2m\r", "No win for Cai", "false-win Cai", typed=f"> cai {EITHER_WAY} ann")
    table.types("\r1m\r", "entry 3: Cai wins 4 tai on Ann's")
    table.types("fix 1 ann 3 zm\r", "Later hands", "Work them out again", typed=">")
    table.types("k\r", "entry 4: Ann wins 3 tai", "entry 1 was: Ben wins")
    assert len(entries()) == 4


def test_it_follows_entries_from_elsewhere_and_holds_no_lock(table):
    table.types("ann yao\r", "entry 1:")
    table.types("undo", "Entry 1 is taken back")
    ask("match win Ben --tai 3 --from Cai")
    table.sees("entry 2, from elsewhere: Ben wins", "Ben deals", "Entry 1 is taken back")
    table.types(f"{CTRL_C}cai 1\r", "Who shot?", "To go back")
    Match.open().win("Cai", tai=1, zimo=True)
    table.types("zm\r", "You began this line in hand 2", "Hand 2 has already", typed="> cai 1")
    assert len(entries()) == 3
    ask("match end")
    table.types(f"{CTRL_C}ann yao\r", "There is no match")
    table.types(f"{CTRL_C}new --again --yes\r", "Started match.toml", "(E) 0")
    Match.open().draw()
    table.sees("entry 1, from elsewhere: A draw")


def test_a_kong_that_is_being_typed_as_the_hand_ends_stays_in_that_hand(table):
    table.types("ann gang", "Ann collects for a kong")
    Match.open().draw()
    table.sees("You began this line in hand 1", "This goes into hand 1")
    table.types("\r\r", "Hand 1, entry 2: Ann collects", "Hand 2, East round: Ben deals")


def test_it_says_when_an_older_copy_takes_entries_away(table):
    Path("older").write_bytes(Path("match.toml").read_bytes())
    table.types("ben 3 cai\r", "entry 1: Ben wins")
    Path("older").replace("match.toml")
    table.sees("Some entries have gone from the match")
    Match.open().collect("Ann", "bite")  # There is an entry 1 again, but it is another.
    table.sees("Some entries have gone from the match", "Ann (E) +6")


def test_completion_history_and_a_paste(table):
    table.types(f"b{TAB}", typed="> Ben")
    table.types(f" ck{TAB}", typed="> Ben ckong")
    table.types("\r", "entry 1:", typed=">")
    table.types(UP, typed="> Ben ckong")
    table.types(f"{CTRL_C}\x1b[200~ann yao\r# then\rdraw\r\x1b[201~", typed="> ann yao")
    assert len(entries()) == 1
    table.types("\r", "entry 2:", typed="> # then")
    table.types("\r", typed="> draw")


def test_forty_columns_without_colour_in_chinese(terminal):
    ask("match new --players 德福,美玲,Cai,Dev")
    table = terminal(columns=40, rows=24, NO_COLOR="1")
    table.sees("德福 deals", typed=">")
    table.types("?\r", "Say it as you would", "Ctrl-D leaves", "德福 (E) 0", typed=">")
    table.types("美玲自摸三台台" + BACK, "美玲 wins 3 tai by Zi Mo (self-draw): +48")
    table.types(f"\rcai {HAND} 德福\r", "entry 2: Cai wins 2 tai on 德福's discard: +16")
    table.types("fix 1 德福 3 zm\r", "Work them out again", "Keep them as they", typed=">")
    assert set(re.findall(r"\x1b\[([\d;]*)m", table.raw)) <= {"", "0"}


def test_a_terminal_that_can_only_print_goes_on_after_a_bad_line(started, terminal):
    table = terminal(TERM="dumb")
    table.types(f"ben 3 cia\rben 3 cai\r{CTRL_D}")
    assert table.exit_code() == 0
    assert "Did you mean Cai?" in table.said
    assert (balances(), "\x1b" in table.raw) == ("-8 32 -16 -8", False)


@pytest.mark.parametrize("args", ["--help", "table"])
def test_only_the_prompt_loads_prompt_toolkit(started, args):
    command = [sys.executable, "-X", "importtime", "-m", "mjcalc", args]
    ran = subprocess.run(command, input="ann yao", capture_output=True, text=True, check=True)
    assert "typer" in ran.stderr and "prompt_toolkit" not in ran.stderr

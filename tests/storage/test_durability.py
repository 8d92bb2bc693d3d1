"""Real processes, racing, dying and running out of room."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from tests.command import ask
from tests.match.sheet import entries, play, stands
from tests.processes import MJCALC, process
from tests.tools.kills import notes_in, survive

FILE = Path("match.toml")


def at_once(commands):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    children = [subprocess.Popen([*MJCALC, *command.split()], **quiet) for command in commands]
    return [child.wait() for child in children]


@pytest.mark.usefixtures("started")
def test_simultaneous_writers_all_land():
    Path("link.toml").symlink_to(FILE)
    files = [FILE, "link.toml"]
    codes = at_once(f"match transfer A B 1 --note {n} --file {files[n % 2]}" for n in range(12))
    assert codes == [0] * 12
    assert sorted(map(int, notes_in(FILE))) == list(range(12))
    assert Path("link.toml").is_symlink()


@pytest.mark.usefixtures("started")
def test_simultaneous_corrections_and_wins_end_as_if_typed_in_order():
    """The first two winners change and so the deal does, while others write. Order is no matter."""
    play("win Ben --tai 1 --zimo", "win Cai --tai 1 --zimo")
    commands = [
        "fix 1 --player Ann --yes",
        "fix 1 --tai 2 --yes",
        "fix 2 --player Ann --yes",
        "fix 2 --from Dev --yes",
        "collect Ben bite --before 2 --yes",
        *["win Ann 345m 678p 222s 44p RR +R --from Cai"] * 3,
    ]
    codes = at_once(f"match {command}" for command in [*commands, "fix 1 --bao Zed"])
    assert codes == [0] * 8 + [2]
    assert (stands(), len(entries())) == ("6 E Ann: 54 -10 -24 -20", 10)


def test_only_one_of_several_new_matches_starts():
    codes = at_once(f"match new --players P{n},B,C,D" for n in range(4))
    assert sorted(codes) == [0, 2, 2, 2]
    assert ask("match status")["dealer"] == f"P{codes.index(0)}"


def test_kills_lose_no_confirmed_entry(tmp_path):
    confirmed, _ = survive(tmp_path, kills=12, seed=1)
    assert confirmed >= 12


@pytest.mark.usefixtures("started")
@pytest.mark.parametrize("command", ["draw", "fix 1 --player Ann --yes"])
def test_a_write_that_fails_half_way_leaves_the_match_as_it_was(command):
    play("win Ben --tai 1 --zimo", "draw")
    before = FILE.read_bytes()
    room = (len(before) + 20,) * 2
    ran = process(
        "match",
        *command.split(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room),
    )
    assert (ran.returncode, ran.stdout) == (2, b"")
    assert b"Cannot write match.toml" in ran.stderr
    assert (FILE.read_bytes(), list(Path().glob(".*.tmp"))) == (before, [])


@pytest.mark.usefixtures("started")
def test_the_data_is_synced_before_the_rename_and_the_folder_after(monkeypatch):
    synced, fsync = [], os.fsync

    def watch(descriptor):
        synced.append((os.fstat(descriptor).st_ino, b'"draw"' in FILE.read_bytes()))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", watch)
    ask("match draw")
    assert synced == [(FILE.stat().st_ino, False), (Path().stat().st_ino, True)]

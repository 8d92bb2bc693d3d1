"""Real processes, racing, dying and running out of room."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from tests.command import ask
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


def test_only_one_of_several_new_matches_starts():
    codes = at_once(f"match new --players P{n},B,C,D" for n in range(4))
    assert sorted(codes) == [0, 2, 2, 2]
    assert ask("match status")["dealer"] == f"P{codes.index(0)}"


def test_kills_lose_no_confirmed_entry(tmp_path):
    confirmed, _ = survive(tmp_path, kills=12, seed=1)
    assert confirmed >= 12


@pytest.mark.usefixtures("started")
def test_a_write_that_fails_half_way_leaves_the_match_as_it_was():
    before = FILE.read_bytes()
    room = (len(before) + 20,) * 2
    ran = process(
        "match", "draw", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room)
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

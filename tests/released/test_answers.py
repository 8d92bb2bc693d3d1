"""Every version gives the exit codes and JSON that a release gave, sentences aside.

Each line of a recording is some commands, run in order in an empty folder that has `files/`, with
what the release answered. Never edit one. A result that was wrong is listed in CORRECTED.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.command import run

HERE = Path(__file__).parent
RECORDED = [
    json.loads(line)
    for recording in sorted(HERE.glob("*.jsonl"))
    for line in recording.read_text("utf-8").splitlines()
]
SENTENCES = {"why", "notes", "message", "faults", "text", "verdict", "about", "differs", "command"}
GROWING = {"topics": "id", "other_tables": "key", "other_payers": "key", "missed": "id"}
# The name of each correction, and the recorded commands whose answers it changed.
CORRECTED = {}


def differences(was, now, path=""):
    """Fields may be added, and so may rows to the lists that grow with the house rules."""
    name = path.rpartition(".")[2]
    if name in SENTENCES or name == "recorded":
        return [] if type(was) is type(now) else [f"{path} is now {now!r}"]
    if isinstance(was, dict) and isinstance(now, dict):
        exact = name in ("changed", "balances", "amounts", "seats", "turned_by")
        found = [f"{path}.{key} is new" for key in now if exact and key not in was]
        for key in was:
            inner = f"{path}.{key}"
            found += differences(was[key], now[key], inner) if key in now else [f"{inner} is gone"]
        return found
    if isinstance(was, list) and isinstance(now, list):
        if name in GROWING:
            known = [(row[GROWING[name]], row.get("value")) for row in was]
            now = [row for row in now if (row[GROWING[name]], row.get("value")) in known]
        if name == "examples":
            now = now[: len(was)]
        if len(was) == len(now):
            return [
                d for pair in zip(was, now, strict=True) for d in differences(*pair, f"{path}[]")
            ]
    if name == "file" and was:
        was, now = (re.sub(r"\d{4}-\d\d-\d\d", "DATE", text) for text in (was, now))
    return [] if (was, type(was)) == (now, type(now)) else [f"{path} was {was!r}, and is {now!r}"]


@pytest.mark.parametrize("steps", RECORDED, ids=lambda steps: " ".join(steps[-1]["args"])[:60])
def test_a_released_answer(steps):
    shutil.copytree(HERE / "files", "files")
    corrected = [line for lines in CORRECTED.values() for line in lines]
    for step in steps:
        line, ran = " ".join(step["args"]), run("", *step["args"], "--json")
        found = differences({"code": step["code"], **step["json"]}, _answer(ran))
        assert bool(found) == (line in corrected), (line, found)
        if found:
            return


def _answer(ran):
    return {"code": ran.code, **json.loads(ran.out.partition("\n")[0])}


def test_the_recording_is_wide_and_has_each_corrected_command():
    lines = {" ".join(step["args"]) for steps in RECORDED for step in steps}
    assert len(lines) > 500
    assert {line for corrected in CORRECTED.values() for line in corrected} <= lines


def test_a_changed_answer_is_noticed():
    was = {"total": "8", "payments": [{"seat": "E"}], "why": "old", "win": True}
    assert differences(was, {**was, "why": "new", "more": 1}) == []
    for change in ({"total": "9"}, {"payments": []}, {"payments": [{}]}, {"win": 1}):
        assert differences(was, {**was, **change})

"""Every version gives the exit codes and JSON that a release gave, sentences aside.

Each line of a recording is some commands, run in order in an empty folder that has `files/`, with
what the release answered. Never edit one. A result that was wrong is listed in CORRECTED.
"""

import json
import re
import shutil
from itertools import pairwise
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
_WONDERS = "ruling rob 19m 199p 19s ESWNPG +R"
_ADDED = f"{_WONDERS} --seat S --round E --kong added --set"
CORRECTED = {
    "The fourth copy of a ponged honour is no ground for bao": [
        "ruling bao pong:E pong:S pong:R --discard S --seat W --round W",
        "ruling bao --seat S --round E pong:P pong:G pong:R --discard R",
    ],
    "The liable player pays a kong for everyone": [
        "payout kong --bao N",
        "payout kong --seat E --bao S",
    ],
    "Dropping Thirteen Wonders turns a ruling round": [
        "ruling priority --from E S:win W:wonders",
        "ruling priority --from W N:win S:wonders",
        "ruling priority --from W S:wonders N:wonders",
        f"{_WONDERS} --kong added",
        f"{_WONDERS} --kong added --set max_tai=20",
        f"{_ADDED} concealed_kong_face=up --set min_tai=1",
        f"{_ADDED} concealed_kong_face=up --set min_tai=2",
        f"{_ADDED} rob_concealed_kong=any_hand --set min_tai=1",
        f"{_ADDED} rob_concealed_kong=nobody --set min_tai=1",
    ],
    "The swap call turns round what may be thrown": [
        "ruling swap --hold NN --claim N --set allow_swap_call=yes"
    ],
    "10c/20 is cents on both sides": ["payout 3 --set stake=10c/20"],
    "A stake in cents keeps the table's currency": [
        "payout 3 --rules files/high-cap.toml --set stake=20c/40c"
    ],
    "US$ is not S$": ["match transfer Ann Ben US$5"],
    "No redeal follows a kong": ["match collect Ann kong; match redeal"],
    "ckong is a concealed kong": ["match collect Ann ckong"],
    "Three can play": ["match seats Ann,Ben,Cai"],
    "3 tai stands for the tiles": ["match win Ben 3 tai --from Ann"],
}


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
    corrected = {line for lines in CORRECTED.values() for line in lines}
    for step, names in zip(steps, _names(steps), strict=True):
        found = differences(
            {"code": step["code"], **step["json"]}, _answer(run("", *step["args"], "--json"))
        )
        assert bool(found) == bool(names & corrected), (names, found)
        if found:
            return


def _names(steps):
    """A command goes by its words, or by those of the one before it as well."""
    lines = [" ".join(step["args"]) for step in steps]
    return [{line, f"{before}; {line}"} for before, line in pairwise(["", *lines])]


def _answer(ran):
    return {"code": ran.code, **json.loads(ran.out.partition("\n")[0])}


def test_the_recording_is_wide_and_has_each_corrected_command():
    lines = {" ".join(step["args"]) for steps in RECORDED for step in steps}
    assert len(lines) > 500
    names = {name for steps in RECORDED for both in _names(steps) for name in both}
    assert {line for corrected in CORRECTED.values() for line in corrected} <= names


def test_a_changed_answer_is_noticed():
    was = {"total": "8", "payments": [{"seat": "E"}], "why": "old", "win": True}
    assert differences(was, {**was, "why": "new", "more": 1}) == []
    for change in ({"total": "9"}, {"payments": []}, {"payments": [{}]}, {"win": 1}):
        assert differences(was, {**was, **change})

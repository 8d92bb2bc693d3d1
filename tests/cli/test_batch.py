import json
import subprocess
from pathlib import Path

import pytest

from tests.command import ROOT, refusal, run
from tests.processes import MJCALC, peak_megabytes
from tests.resaving import RESAVED

GOOD = '{"hand": "345m 678p 222s 44p RR +R"}'


def answers(data, options=""):
    Path("in.jsonl").write_bytes(data)
    ran = run(f"score --batch in.jsonl {options}")
    return ran.code, [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize("form", RESAVED)
def test_the_example_however_it_was_saved(form):
    code, found = answers(RESAVED[form]((ROOT / "examples/hands.jsonl").read_text("utf-8")))
    totals = [(answer["tai"], answer["total"]) for answer in found]
    assert totals == [(5, "128"), (5, "192"), (0, "0"), (2, "16"), (2, "24"), (10, "6144")]
    assert code == 0


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b"123m", "not JSON"),
        ("{“hand”: “1m”}".encode(), "curly quotes"),
        (b"[1]", "one JSON object"),
        (b"{}", 'no "hand"'),
        (b'{"hand": ["1m"]}', "must be text"),
        (b'{"hand": "1m", "rond": "S"}', "Did you mean round?"),
        (b'{"hand": "1m", "zimo": "no"}', "true or false"),
        (b'{"hand": "1m", "hand": "2m"}', "given twice"),
        (b'{"hand": "1m", "from": "E", "shooter": "W"}', "given twice"),
        (b'{"hand": "1m", "set": {"max_tai": 0}}', "whole number"),
        (b'{"hand": "\xff"}', "not UTF-8"),
        (b"[" * 5000, "nested"),
        (b'{"hand": "' + b" " * 30_000 + b'"}', "10,000 characters"),
    ],
    ids=range(13),
)
def test_a_bad_line_spoils_only_itself(line, why):
    code, (before, bad, after) = answers(b"\n".join([GOOD.encode(), line, GOOD.encode()]))
    assert why in bad["error"]["message"]
    assert (code, before["tai"], bad["error"]["line"], after["tai"]) == (2, 1, 2, 1)


def test_options_fill_in_what_a_line_leaves_out():
    own = GOOD[:-1] + ', "from": "N", "rules": "shooter", "explain": true}'
    _, (first, second) = answers(f"{GOOD}\n{own}".encode(), "--seat S --zimo")
    assert [row["amount"] for row in first["payments"]] == ["-8", "24", "-8", "-8"]
    assert [row["amount"] for row in second["payments"]] == ["0", "8", "0", "-8"]
    assert ("missed" in first, "missed" in second) == (False, True)


def test_a_batch_that_cannot_start():
    assert "no such file" in refusal("score --batch missing.jsonl", code="file")
    assert "not both" in refusal("score 123m --batch -", code="usage")


def test_each_answer_comes_before_the_next_line_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MJCALC, "score", "--batch", "-"], **pipes) as child:
        for _ in range(2):
            print(GOOD, file=child.stdin, flush=True)
            assert json.loads(child.stdout.readline())["tai"] == 1


def test_memory_does_not_grow_with_the_lines():
    def peak(lines):
        padded = GOOD.replace("{", "{" + " " * 2000)
        Path("in.jsonl").write_text(f"{padded}\n" * lines)
        return peak_megabytes([*MJCALC, "score", "--batch", "in.jsonl"])

    assert peak(6_000) < peak(200) + 3

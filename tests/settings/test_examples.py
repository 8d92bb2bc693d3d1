"""The rules files in examples/ do what their comments say."""

import pytest

from tests.command import ROOT, SOUTH, ask

PLAIN = "123m 456p 79s RRR 55p +8s"  # 1 tai, for the dragons.


@pytest.mark.parametrize(
    ("table", "question", "total"),
    [
        ("competition", f"score {PLAIN} --from W", None),
        ("competition", f"score {PLAIN} --from W --extra middle_wait", "8"),
        ("competition", "score 123m 456p 79s pong:R 55p +8s --zimo", "6"),
        ("competition", "score 123m 456p 79s pong:9m 55p +8s cat rat --zimo", None),
        ("competition", "score 123456m 678p 34s 88p +5s --from W", "40"),
        ("competition", "score pong:P pong:G 234m 77p RR +R --from W", "128"),
        ("fei", f"score {PLAIN} --from W", "1.60"),
        ("fei", "score 123m 456p 79s RRX 55p +8s --from W", None),
        ("fei", "score 123m 456p RRR GGG X +5s --from W", None),
        ("fei", "score XXXX --zimo", "38.40"),
    ],
)
def test_what_a_hand_collects(table, question, total):
    answer = ask(f"{question} {SOUTH} --rules", str(ROOT / "examples" / f"{table}.toml"))
    assert (answer["total"] if answer["win"] else None) == total

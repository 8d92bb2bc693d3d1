"""Each reader, taken as far as its answer. A target may raise nothing but `MjcalcError`."""

import io

import mjcalc
from mjcalc import MjcalcError
from mjcalc.results.rules import Rules
from mjcalc.storage.batch_line import LONGEST_LINE
from mjcalc.storage.files import decoded, stream_lines
from mjcalc.storage.match_file.reader import parse_match
from mjcalc.storage.rules_reader import parse_rules
from mjcalc.storage.rules_writer import write_rules
from mjcalc.tiles.notation import read_hand
from mjcalc.views.match.replay import replay_page
from mjcalc.views.match.spreadsheet import write_csv
from mjcalc.views.match.webpage import write_html
from mjcalc.views.rules import card_page
from mjcalc.views.score import score_page
from mjcalc.views.screen import Screen
from tests.command import ROOT

SCREEN = Screen(40, encoding="ascii")


def notation(data):
    text = data.decode("utf-8", "surrogateescape")
    try:
        hand = read_hand(text)
        assert read_hand(str(hand)) == hand
        SCREEN.render(score_page(mjcalc.score(text)))
    except MjcalcError as error:
        assert error.place is None or SCREEN.point_at(error.place)


def rules(data):
    try:
        read = parse_rules(decoded(data, "fuzz").text, "fuzz").rules
    except MjcalcError:
        return
    assert parse_rules(write_rules(read), "fuzz").rules == read
    SCREEN.render(card_page(Rules.of(read)))


def batch(data):
    lines = stream_lines(io.BufferedReader(io.BytesIO(data)), LONGEST_LINE)
    for line in mjcalc.score_batch(lines):
        line.as_json()


def match(data):
    try:
        read = mjcalc.Match(parse_match(decoded(data, "fuzz").text, "fuzz"))
    except MjcalcError:
        return
    replay = read.replay()
    SCREEN.render(replay_page(replay))
    (write_html(replay, read.settle()) + write_csv(replay)).encode()


def _examples(*names):
    return [(ROOT / "examples" / name).read_bytes() for name in names]


_HANDS = [
    "222555m 8899m pong:R +8m cat",
    "[123m], chow:456tong ankong:9s 中中 east E +東 13f spring",
    "一二三萬 🀙🀚🀛 ７８９ｓ WWW Wh +white flower1 rooster",
    "19m 19p 19s ESWNPGR +1m 1234f 1234j",
]
_LINES = [
    b'{"hand": "PPP GGG RRR", "explain": true, "bao": "N", "rules": "three-six"}',
    b'{"hand": "1122m 3344p 5566s EE", "set": {"tai": {"seven_pairs": 2}, "stake": "1c/2c"}}',
]
# Each target, and the inputs that it starts from.
TARGETS = {
    "notation": (notation, [hand.encode() for hand in _HANDS]),
    "rules": (rules, _examples("family.toml", "three-six-shooter.toml", "high-cap.toml")),
    "batch": (batch, [*_examples("hands.jsonl")[0].splitlines(), *_LINES]),
    "match": (match, _examples("evening.toml")),
}

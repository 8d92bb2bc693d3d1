"""Each reader, taken as far as its answer. A target may raise nothing but `MjcalcError`."""

import io
from contextlib import suppress

from mjcalc.batch import LONGEST_LINE, Request
from mjcalc.cli.batch import answer
from mjcalc.common.errors import MjcalcError
from mjcalc.match.replay import played_hands
from mjcalc.match.settle import settle
from mjcalc.payments.scored import score_text
from mjcalc.scoring.win import Win
from mjcalc.storage.files import decoded, stream_lines
from mjcalc.storage.match_file.reader import parse_match
from mjcalc.storage.rules_reader import parse_rules
from mjcalc.storage.rules_source import load
from mjcalc.storage.rules_writer import write_rules
from mjcalc.tiles.notation import read_hand, write_hand
from mjcalc.views.match.replay import replay_page
from mjcalc.views.match.spreadsheet import write_csv
from mjcalc.views.match.webpage import write_html
from mjcalc.views.rules import card_page
from mjcalc.views.score import score_page
from mjcalc.views.screen import Screen
from tests.command import ROOT

USUAL = load("usual")
SCREEN = Screen(40, encoding="ascii")


def notation(data):
    text = data.decode("utf-8", "surrogateescape")
    try:
        hand = read_hand(text)
        assert read_hand(write_hand(hand)) == hand
        SCREEN.render(score_page(score_text(text, Win(), USUAL.rules), USUAL))
    except MjcalcError as error:
        assert error.place is None or SCREEN.point_at(error.place)


def rules(data):
    try:
        read = parse_rules(decoded(data, "fuzz").text, "fuzz")
    except MjcalcError:
        return
    assert parse_rules(write_rules(read), "fuzz") == read
    SCREEN.render(card_page(USUAL._replace(rules=read)))


def batch(data):
    for line in stream_lines(io.BufferedReader(io.BytesIO(data)), LONGEST_LINE):
        with suppress(MjcalcError):
            answer(line, Request("", Win(), USUAL))


def match(data):
    try:
        state = parse_match(decoded(data, "fuzz").text, "fuzz")
    except MjcalcError:
        return
    hands = played_hands(state)
    SCREEN.render(replay_page(hands))
    (write_html(state, hands, settle(state.balances)) + write_csv(state, hands)).encode()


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

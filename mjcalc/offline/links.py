"""Putting a scored hand, a table's rules or a match into a link's fragment, and reading it back.

A fragment is a kind, a full stop, and the data, compressed and in URL-safe Base64. Anyone can write
one, so it is limited in size, and its contents go through the library's usual checks. Links
that have been sent must keep opening, so a new encoding needs a new kind.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from importlib.resources import files
from typing import Any

import mjcalc
from mjcalc import MjcalcError, Rules, Score, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.win import MANNERS

MOST_BYTES = 1 << 20  # Of the data.
MOST_CHARACTERS = 200_000  # Of the fragment.

_MOST_JSON_BYTES = 20_000
_SCORE_OPTIONS = {"seat", "round", "shooter", "zimo", "bao", "extra", "players", *MANNERS}
_DAMAGED = N_("This link is cut short or damaged. Ask for it to be sent again.")
_TOO_LARGE = N_("This is too large for a phone. The limit is 1 MB, which is thousands of entries.")


@cache
def _dictionary() -> bytes:
    """Return text that most matches contain, which lets an evening fit in a QR code.

    Links that have been sent depend on it, so the file must never change.
    """
    return (files("mjcalc.offline") / "link-dictionary.txt").read_text("utf-8").encode()


def encode(kind: str, data: bytes) -> str:
    """Return the fragment for some data. Raises `UsageError` if it is too large."""
    packer = zlib.compressobj(9, zdict=_dictionary())
    text = urlsafe_b64encode(packer.compress(data) + packer.flush()).decode().rstrip("=")
    fragment = f"{kind}.{text}"
    if len(data) > MOST_BYTES or len(fragment) > MOST_CHARACTERS:
        raise UsageError(tr(_TOO_LARGE))
    return fragment


def decode(fragment: str) -> bytes | Rules | Score:
    """Return the match file, the rules or the score in a fragment. Raises `UsageError`."""
    if len(fragment) > MOST_CHARACTERS:
        raise UsageError(tr(_TOO_LARGE))
    kind, _, text = fragment.partition(".")
    unpacker = zlib.decompressobj(zdict=_dictionary())
    try:
        data = unpacker.decompress(urlsafe_b64decode(f"{text}=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        raise UsageError(tr(_DAMAGED)) from None
    if len(data) > (MOST_BYTES if kind == "match" else _MOST_JSON_BYTES):
        raise UsageError(tr(_TOO_LARGE))
    if not unpacker.eof:
        raise UsageError(tr(_DAMAGED))
    if kind == "match":
        return data
    try:
        return _rules_or_score(kind, json.loads(data, parse_float=str))
    except (MjcalcError, ValueError, RecursionError):
        raise UsageError(
            tr("This link can't be read. It is damaged, or was made by a newer version of the app.")
        ) from None


def _rules_or_score(kind: str, fields: object) -> Rules | Score:
    match kind, fields:
        case "rules", {"rules": dict(changes)}:
            return mjcalc.load_rules(changes=changes)
        case "hand", {"rules": dict(changes), "hand": str(hand), **options}:
            if options.keys() <= _SCORE_OPTIONS:
                keywords: Any = options
                return mjcalc.score(hand, rules=mjcalc.load_rules(changes=changes), **keywords)
    raise ValueError(kind)


def _encode_json(kind: str, rules: HouseRules, **fields: object) -> str:
    changes = Rules.of(rules).changed | ({"name": rules.name} if rules.name else {})
    text = json.dumps({"rules": changes, **fields}, ensure_ascii=False, separators=(",", ":"))
    return encode(kind, text.encode())


def encode_rules(rules: HouseRules) -> str:
    """Return the fragment for a table's rules."""
    return _encode_json("rules", rules)


def encode_score(score: Score) -> str:
    """Return the fragment for a scored hand. The phone that opens it scores the hand again."""
    win = score.scored.known
    options = {name: getattr(win, name) for name in ("seat", "round", "shooter", "zimo", "bao")}
    options |= {"extra": win.extra, "players": len(win.seating.seats)}
    options |= dict.fromkeys(sorted(win.manner), True)
    stated = {name: value for name, value in options.items() if value}
    return _encode_json("hand", score.rules, hand=score.hand, **stated)

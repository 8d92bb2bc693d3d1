"""Cleaning a line, cutting it into words, and finding the phrases among them."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text
from mjcalc.match.players import candidates, seated_candidates, with_whole_name
from mjcalc.talk import vocabulary as v
from mjcalc.talk.chat import blank_out, without_chat_header
from mjcalc.tiles.notation import read_hand

LONGEST_LINE = 500

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_GAP = r"\s,，、;；。！：=\u200b"
# Phones curl their quotes. One inside a word, as in O'Neil, opens nothing.
QUOTED = r"""["“](?P<double>[^"“”]*)["”]|['‘](?P<single>[^'‘’]*)['’](?!\w)"""
# Chinese is typed without spaces, so each character is a word.
_WORD = re.compile(rf"{QUOTED}|[{HAN}]|[^{_GAP}{HAN}]+")
_SHELL_WORD = re.compile(rf"(?:(?<![^\s=\"'”’])(?:{QUOTED})|\S)+")
_QUOTES = re.compile(rf"(?<![^=\"'”’])(?:{QUOTED})")
_BULLET = re.compile(r"\s*(?:[-*•·◦‣–—]|(?P<number>[0-9]{1,3})[.)])\s+")
_HASH_NUMBER = re.compile(r"\s*(?P<mark>[#＃][0-9]{1,3})[.):]?\s+(?=\S)")
_SENDER = re.compile(r"\s*(?P<sender>[^:：]{1,100}?)\s*[:：]\s*(?=\S)")
_WINS = re.compile(r"^(?:hu|wins?|won)\s", re.IGNORECASE)
_FACE = r"[-'^]?[DPpOoSsBbCc()\[\]/|*]+"
# An emoticon may touch the word before it, as in `gang=D`, but then only the commonest are meant.
_EMOTICON = re.compile(
    rf"{QUOTED}|--\S+(?:\s+[:;=]\S+)?"
    rf"|(?P<face>(?<!\S)(?:[:;=]{_FACE}|[xX]D+|D[:=](?=\s*$))|(?<=\w)[;=]-?[DP()]+)(?!\S)"
)
_COMMENT = re.compile(rf"(?<!\S)(?:{QUOTED}|(?P<comment>[#＃]\S*))")
_MOST_WORDS = 6  # In a phrase that is not a name.
_COMMA = re.compile("[,，、;；。]")
_POSSESSIVE = re.compile("['’][sS]$")


class LineWord(NamedTuple):
    """A word, and its position in the line."""

    text: str
    start: int
    end: int
    quoted: bool = False  # A quoted word is a name, whatever else it looks like.

    @property
    def is_option(self) -> bool:
        return not self.quoted and (self.text[0] == "-" or bool(v.DASHES.match(self.text)))


def spoken_part(line: str, names: Collection[str]) -> str:
    """Return the line less its comment, list mark, sender and emoticons.

    What is left keeps its place, so that an error can point at it.
    """
    line = without_chat_header(line[: LONGEST_LINE + 1]) + line[LONGEST_LINE + 1 :]
    for found in _COMMENT.finditer(line[: LONGEST_LINE + 1]):
        mark = found["comment"]
        if mark and not (len(mark) > 1 and candidates(mark, names)):
            line = line[: found.start()]
            break
    if len(line) > LONGEST_LINE:
        raise UsageError(
            tr("That line is too long: the limit is {limit} characters.", limit=LONGEST_LINE)
        )
    if (bullet := _BULLET.match(line)) and not candidates(bullet["number"] or "", names):
        line = blank_out(line, 0, bullet.end())
    for found in _EMOTICON.finditer(line):
        if found["face"] and not with_whole_name(found["face"], names):
            line = blank_out(line, *found.span("face"))
    return _without_sender(line, names)


def _without_sender(line: str, names: Collection[str]) -> str:
    """Blank out a chat's sender: Ann in `Ann: ben 3`, but not Ben in `ben: 3 cai`."""
    found = _SENDER.match(line)
    if not (found and candidates(found["sender"], names)):
        return line
    following = split_words(_WINS.sub("", line[found.end() :]))
    is_sender = following and candidates(following[0].text, names)
    return blank_out(line, 0, found.end()) if is_sender else line


def after_hash_number(line: str, names: Collection[str]) -> str | None:
    """Return `#1 ben 3 cai` less its number, or None if the line starts in any other way."""
    found = _HASH_NUMBER.match(line)
    if not found or candidates(found["mark"], names):
        return None
    return blank_out(line, 0, found.end())


def split_words(line: str) -> list[LineWord]:
    words = []
    for found in _WORD.finditer(line):
        if found.lastgroup:
            words.append(LineWord(found[found.lastgroup], *found.span(), quoted=True))
        elif fold_text(text := found[0].rstrip(".:!") or found[0]):
            words.append(LineWord(text, found.start(), found.start() + len(text)))
    return words


def command_words(line: str) -> list[str]:
    """Return the words as a shell would cut them, but with `$`, backslash and `'` kept as text."""
    return [
        _QUOTES.sub(lambda quoted: quoted["double"] or quoted["single"] or "", word)
        for word in (v.DASHES.sub("--", found[0]) for found in _SHELL_WORD.finditer(line))
    ]


def plain_words(line: str) -> list[str]:
    """Return the words of a line that comes before there are any players."""
    return command_words(spoken_part(line, ()))


def is_blank_or_comment(line: str) -> bool:
    """Return whether the line cannot be an entry. One that starts like `#1` still can."""
    return after_hash_number(line, ()) is None and not plain_words(line)


class MatchNames(NamedTuple):
    """The names and numbers in a match that a line can refer to."""

    seated: tuple[str, ...]
    known: tuple[str, ...]  # The seated players, and those who have left.
    extras: tuple[str, ...] = ()  # The table's own patterns and side payments.
    endings: tuple[int, ...] = ()  # The number of the entry that ended each hand, from hand 1.
    aliases: tuple[tuple[str, str], ...] = ()  # Each alias, and its player.
    latest: int | None = None  # The number of the latest entry that counts.
    latest_player: str | None = None  # Who won or collected in that entry.
    latest_kind: str = ""  # What it was: `win`, or a payment such as `kong`.
    last_winner: str | None = None  # Who won the hand that ended last.
    max_tai: int = 0
    uses_nicknames: bool = False

    def matching(self, text: str) -> list[str]:
        """Return the players whom the text could name. A seated player beats one who has left."""
        found = _candidates(text, self.seated, self.known)
        if not found and self.aliases:
            players = dict(self.aliases)
            found = list(dict.fromkeys(players[alias] for alias in candidates(text, players)))
        return found or (self.nicknamed(text) if self.uses_nicknames else [])

    def nicknamed(self, text: str) -> list[str]:
        """Return the players who have these initials, or this name with its spaces left out."""
        return _nicknames(self.seated, self.aliases).get(fold_text(text), [])


@lru_cache(maxsize=16)
def _nicknames(
    seated: tuple[str, ...], aliases: tuple[tuple[str, str], ...]
) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, player in (*zip(seated, seated, strict=True), *aliases):
        parts = re.split(r"[\s-]+", fold_text(name))
        for some in (parts, parts[1:]):  # Tan Jun Jie is also JJ.
            for short in ("".join(some), "".join(part[:1] for part in some)) if some[1:] else ():
                found[short] = list(dict.fromkeys([*found.get(short, []), player]))
    return found


_candidates = lru_cache(maxsize=4096)(seated_candidates)


class Phrase(NamedTuple):
    """One meaning of the words from `start` up to `end`, as the request fields that it sets."""

    start: int
    end: int
    fields: v.Fields
    label: str  # What to call this meaning, when the table is asked which was meant.
    is_bare_name: bool = False  # A name that is taken as the shooter with no word like `from`.
    name: tuple[int, int] | None = None  # The start and end of the name in it, if it has one.


class SplitLine:
    """A line's words, and in `phrases[n]` every phrase that starts at word `n`."""

    def __init__(self, text: str, names: MatchNames) -> None:
        self.text, self.names, self.words = text, names, split_words(text)
        self.phrases = [list(self._phrases_at(at)) for at in range(len(self.words))]

    def text_between(self, start: int, end: int) -> str:
        """Return the text of the words from `start` up to `end`."""
        first, last = self.words[start], self.words[end - 1]
        return first.text if first is last else self.text[first.start : last.end]

    def key(self, at: int) -> str:
        """Return a word's vocabulary key, which is empty if it is quoted or past the end."""
        word = self.words[at] if at < len(self.words) else None
        return v.key_of(word.text) if word and not word.quoted else ""

    def names_at(self, start: int) -> Iterator[tuple[int, str]]:
        """Yield the end of each name that could start at this word, and its player."""
        for end in range(start + 1, len(self.words) + 1):
            text = self.text_between(start, end)
            found = self.names.matching(text) or self.names.matching(_POSSESSIVE.sub("", text))
            if not found:
                return
            yield from ((end, name) for name in found)

    def players_at(self, start: int) -> Iterator[Phrase]:
        """Yield each phrase that starts here and names the player who won or collects."""
        for end, name in self.names_at(start):
            yield Phrase(start, end, {"player": name}, name, name=(start, end))

    def has_comma_before(self, at: int) -> bool:
        gap = self.text[self.words[at - 1].end : self.words[at].start] if at else ""
        return bool(_COMMA.search(gap))

    def is_tiles(self, start: int, end: int) -> bool:
        return not self.words[start].quoted and is_tiles(self.text_between(start, end))

    def _phrases_at(self, start: int) -> Iterator[Phrase]:
        count = len(self.words)
        for end, name in self.names_at(start):
            yield Phrase(start, end, {"shooter": name}, name, is_bare_name=True, name=(start, end))
            for last, role in self._roles_at(end):
                yield Phrase(start, last, {role: name}, name, name=(start, end))
        for end in range(start + 1, min(start + _MOST_WORDS, count) + 1):
            if not any(map(str.isalnum, self.key(end - 1))):
                return
            text = self.text_between(start, end)
            if meaning := v.meaning_of(text):
                yield Phrase(start, end, *meaning)
            for extra in self.names.extras:
                if v.key_of(extra) == v.key_of(text):
                    yield Phrase(start, end, {"extra": extra}, tr("an extra"))
            if end < count and end - start <= 2:
                yield from self._phrases_after_keyword(v.key_of(text), start, end)

    def _roles_at(self, start: int) -> Iterator[tuple[int, str]]:
        """Yield the end of each phrase like `shot` that starts here, and the role that it gives."""
        count = len(self.words)
        for end in range(start + 1, min(start + 3, count) + 1):
            if not any(map(str.isalpha, self.key(end - 1))):
                return
            is_followed_by_its_value = self.words[start].is_option and end < count
            role = v.role_after_a_name(v.key_of(self.text_between(start, end)))
            if role and not is_followed_by_its_value:
                yield end, role

    def _phrases_after_keyword(self, key: str, start: int, at: int) -> Iterator[Phrase]:
        """Yield the phrases that are a keyword and its value, such as `from cai` or `hand 6`."""
        if role := v.BEFORE_A_NAME.get(key):
            for end, name in self.names_at(at):
                again = (last for last, same in self._roles_at(end) if same == role)
                for last in (end, *again):  # As in `on Cai's discard`.
                    yield Phrase(start, last, {role: name}, name, name=(at, end))
        elif role := v.BEFORE_A_NUMBER.get(key):
            value = self.key(at)
            if (role, value) == ("for_hand", "last"):
                yield Phrase(start, at + 1, {role: value}, tr("the last hand"))
            elif number := v.tai_in(value) if role == "tai" else v.place_number(value):
                yield Phrase(start, at + 1, {role: number}, role.replace("_", " "))
        elif key == v.EXTRA:
            yield Phrase(start, at + 1, {"extra": self.words[at].text}, tr("an extra"))


@lru_cache(maxsize=4096)
def is_tiles(text: str) -> bool:
    try:
        read_hand(text)
    except MjcalcError:
        return False
    return True

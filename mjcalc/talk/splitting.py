"""Cutting a line into words, each of which knows where it stood."""

import re
from collections.abc import Collection
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.text import folded
from mjcalc.match.players import candidates

LONGEST_LINE = 500

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_GAP = r"\s,，、;；。！：=\u200b"
# Phones curl their quotes. One inside a word, as in O'Neil, opens nothing.
_QUOTED = r"""["“](?P<double>[^"“”]*)["”]|['‘](?P<single>[^'‘’]*)['’](?!\w)"""
# Chinese is typed without spaces, so each character is a word.
_WORD = re.compile(rf"{_QUOTED}|[{_HAN}]|[^{_GAP}{_HAN}]+")
_SHELL_WORD = re.compile(rf"(?:(?<![^\s=\"'”’])(?:{_QUOTED})|\S)+")
_QUOTES = re.compile(rf"(?<![^=\"'”’])(?:{_QUOTED})")
_BULLET = re.compile(r"\s*(?:[-*•·◦‣–—]|(?P<number>[0-9]{1,3})[.)])\s+")
_DASHES = re.compile(r"^(?:--|[\u2013\u2014]-?)(?=[a-z])")
_COMMENT = re.compile(rf"(?<!\S)(?:{_QUOTED}|(?P<comment>[#＃]\S*))")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool = False  # Then it is a name, whatever else it looks like.

    @property
    def is_option(self) -> bool:
        return not self.quoted and (self.text[0] == "-" or bool(_DASHES.match(self.text)))


def spoken_part(line: str, names: Collection[str]) -> str:
    """The line less its comment and any bullet or list number. What is left keeps its place."""
    for found in _COMMENT.finditer(line[: LONGEST_LINE + 1]):
        mark = found["comment"]
        if mark and not (len(mark) > 1 and candidates(mark, names)):
            line = line[: found.start()]
            break
    if len(line) > LONGEST_LINE:
        raise UsageError(f"That line is too long: the limit is {LONGEST_LINE} characters.")
    if (bullet := _BULLET.match(line)) and not candidates(bullet["number"] or "", names):
        return " " * bullet.end() + line[bullet.end() :]
    return line


def words_of(line: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(line):
        if found.lastgroup:
            words.append(Word(found[found.lastgroup], *found.span(), quoted=True))
        elif folded(text := found[0].rstrip(".:!") or found[0]):
            words.append(Word(text, found.start(), found.start() + len(text)))
    return words


def without_dashes(text: str) -> str:
    """An option is a word of table talk too: `--from cai` is `from cai`."""
    return _DASHES.sub("", text)


def command_words(line: str) -> list[str]:
    """Much as a shell cuts them, but a dollar, a backslash or an apostrophe is just itself."""
    return [
        _QUOTES.sub(lambda quoted: quoted["double"] or quoted["single"] or "", word)
        for word in (_DASHES.sub("--", found[0]) for found in _SHELL_WORD.finditer(line))
    ]

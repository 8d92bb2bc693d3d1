"""Fit a page to a terminal: its width, its colours and the characters that it can show."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from mjcalc.common.errors import TextSpan
from mjcalc.common.language import language_code, with_chinese
from mjcalc.common.shell import command_line
from mjcalc.common.text import visible
from mjcalc.views.page import Block, CommandLine, Grid, Groups, Page, SuggestedCall, Text

_ANSI = {"strong": "1", "faint": "2", "good": "1;32", "bad": "1;31", "note": "33"}
_NARROWEST_PROSE = 24
# Where a long word is best broken: between settings or items, and else between its own parts.
_WORD_BREAKS = (r"(?<=[=,])(?=.)", r"(?<=\w[_./-])(?=[^\W\d])")
# Chinese has no spaces, and breaks after any character unless closing punctuation follows.
_CHINESE_BREAKS = "(?<=[ 一-鿿，。、：；？！）])(?=[^ ，。、：；？！）”])"
# Each try at fitting a grid: the gap between columns, their least width, and where text may break.
_FITTING_TRIES = (
    ("  ", 14, " "),
    (" ", 6, " "),
    (" ", 6, "|".join([" ", *_WORD_BREAKS])),
    (" ", 6, ""),
)


def text_width(text: str) -> int:
    """Return how many columns of a terminal the text takes. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    # Every score has Chinese names, and importing wcwidth for them would slow its start.
    if all(char.isascii() or "一" <= char <= "鿿" for char in text):
        return len(text) + sum(not char.isascii() for char in text)
    from wcwidth import wcswidth, wcwidth

    if language_code() == "ta":
        # The widest that terminals draw it, so that no line overflows: glibc gives a column to
        # each spacing vowel sign, where `wcswidth` gives at most two to a cluster of letters.
        return sum(1 if unicodedata.category(char) == "Mc" else wcwidth(char) for char in text)
    return wcswidth(text)


def has_tamil(text: str) -> bool:
    """Return whether the text has any Tamil, about whose width terminals disagree."""
    return any("\u0b80" <= char <= "\u0bff" for char in text)


def wrap(words: Sequence[str], width: int, gap: str = " ") -> list[str]:
    """Fill lines greedily. A word that is wider than a line is split."""
    lines: list[str] = []
    for word in words:
        if lines and text_width(lines[-1]) + len(gap) + text_width(word) <= width:
            lines[-1] += gap + word
        elif text_width(word) <= width or len(word) == 1:
            lines.append(word)
        else:
            lines += wrap(word.split(), width) if " " in word else _split_word(word, width)
    return lines or [""]


def _wrap_prose(text: str, width: int) -> list[str]:
    if text_width(text) <= width:
        return [text]
    if language_code() == "zh":
        return [line.strip() for line in wrap(re.split(_CHINESE_BREAKS, text), width, gap="")]
    return wrap(text.split(), width)


def _split_word(word: str, width: int) -> list[str]:
    for pattern in _WORD_BREAKS:
        if len(pieces := re.split(pattern, word)) > 1:
            return wrap(pieces, width, gap="")
    return wrap(list(word), width, gap="")


class Screen(NamedTuple):
    """A terminal's width, whether it has colour, and its encoding."""

    width: int = 80
    colour: bool = False
    encoding: str = "utf-8"

    def render(self, page: Page) -> str:
        return "".join(f"{line.rstrip()}\n" for block in page for line in self._lines(block))

    def safe(self, text: str) -> str:
        """Return the text with control characters and unprintable characters escaped."""
        return visible(text).encode(self.encoding, "backslashreplace").decode(self.encoding)

    def point_at(self, place: TextSpan) -> str:
        """Return the user's text around a mistake, with a line of carets under the mistake."""
        text, start, end = place
        room = self.width - 8
        before, fault, after = (
            self.safe(" ".join(part.splitlines()))
            for part in (text[:start], text[start:end], text[end:])
        )
        fault, more = _clip(fault, room)
        tail, earlier = _clip(before[::-1], room - text_width(fault))
        before = ("..." if earlier else "") + tail[::-1]
        after, later = _clip("" if more else after, room - text_width(tail + fault))
        quoted = f"  {before}{fault}{after}{'...' if more or later else ''}\n"
        if (start, end) == (0, len(text)):
            return quoted
        return (
            f"{quoted}  {' ' * text_width(before)}{self._paint('^' * text_width(fault), 'bad')}\n"
        )

    def _lines(self, block: Block) -> list[str]:
        room = self.width - block.indent
        if isinstance(block, CommandLine):
            lines = [self.safe(block.line)]
        elif isinstance(block, SuggestedCall):
            lines = [self.safe(command_line(block.call))]
        elif isinstance(block, Grid):
            lines = list(self._grid(block, room))
        elif isinstance(block, Groups):
            lines = wrap([self.safe(group) for group in block.groups], room, gap="  ")
        else:
            lines = self._cell(self._printable(block), room)
        return [" " * block.indent + line for line in lines]

    def _printable(self, cell: Text | str) -> Text:
        text, style, _, chinese = Text(cell) if isinstance(cell, str) else cell
        if self.safe(chinese) == chinese:
            text = with_chinese(text, chinese)
        return Text(self.safe(text), style)

    def _cell(self, cell: Text, width: int, align: str = "") -> list[str]:
        """Return the lines of a cell, wrapped to this width, and padded if it is aligned."""
        lines = []
        for line in _wrap_prose(cell.text, width):
            padding = " " * (width - text_width(line)) if align else ""
            painted = self._paint(line, cell.style)
            lines.append(padding + painted if align == ">" else painted + padding)
        return lines

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_ANSI[style]}m{text}\x1b[0m" if self.colour and style and text else text

    def _grid(self, grid: Grid, room: int) -> Iterator[str]:
        rows, align = [[self._printable(cell) for cell in row] for row in grid.rows], grid.align
        if language_code() == "ta":
            rows, align = _figures_first(rows, align)
        widths = [
            max(text_width(cell.text) for cell in column) for column in zip(*rows, strict=True)
        ]
        prose_below = False
        if rows and align.endswith("~"):
            left = room - sum(widths[:-1]) - 2 * (len(widths) - 1)
            prose_below = left < min(widths[-1], _NARROWEST_PROSE)
            widths[-1:] = [] if prose_below else [min(widths[-1], left)]
        gap = _narrow_columns(widths, rows, align, room)
        for row in rows:
            columns = list(map(self._cell, row, widths, align))
            for parts in zip_longest(*columns):
                yield gap.join(part or " " * w for part, w in zip(parts, widths, strict=True))
            if prose_below and row[-1].text:
                yield from ("    " + line for line in self._cell(row[-1], room - 4))


def _figures_first(rows: list[list[Text]], align: str) -> tuple[list[list[Text]], str]:
    """Join the columns of Tamil words into one at the end. Terminals disagree about their width,
    so whatever followed them would not line up."""

    def is_words(index: int) -> bool:
        body = "".join(row[index].text for row in rows if row[index].style != "faint")
        return align[index] == "~" or (align[index] == "<" and has_tamil(body))

    words = [at for at in range(len(align)) if is_words(at)]
    figures = [at for at in range(len(align)) if at not in words]
    if not words:
        return rows, align

    def arranged(row: list[Text]) -> list[Text]:
        joined = " | ".join(filter(None, (row[at].text for at in words)))
        return [*(row[at] for at in figures), Text(joined, row[words[0]].style)]

    return list(map(arranged, rows)), "".join(align[at] for at in figures) + "~"


def _narrow_columns(widths: list[int], rows: list[list[Text]], align: str, room: int) -> str:
    """Narrow the text columns in `widths` until the grid fits, and return the gap between columns.
    Text breaks at spaces first, then at punctuation, and only then inside a word."""
    words = [index for index in range(len(widths)) if align[index] != ">"]
    for gap, narrowest, breaks in _FITTING_TRIES:
        if sum(widths) + len(gap) * (len(widths) - 1) <= room:
            break
        least = {
            index: max(
                narrowest,
                *(text_width(part) for row in rows for part in re.split(breaks, row[index].text)),
            )
            for index in words
        }
        while sum(widths) + len(gap) * (len(widths) - 1) > room:
            slack = [index for index in words if widths[index] > least[index]]
            if not slack:
                break
            widths[max(slack, key=widths.__getitem__)] -= 1
        else:
            break
    return gap


def _clip(text: str, width: int) -> tuple[str, bool]:
    """Return as much of the start as fits, and whether any text was left out."""
    kept = text[: max(width, 0)]
    while kept and text_width(kept) > width:
        kept = kept[:-1]
    return kept, kept != text

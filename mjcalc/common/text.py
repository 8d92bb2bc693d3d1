"""Cleaning what people type, and showing it safely."""

import re
import unicodedata

_GAPS = re.compile(r"[\s_\-\u2010-\u2015]+")
_JOINERS = "\u200c\u200d"  # Invisible, but Persian, Indic scripts and emoji are spelt with them.


def repaired(text: str) -> str:
    """The text as typed, where a locale that isn't UTF-8 handed it over as raw bytes."""
    try:
        return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        return text.encode("utf-8", "replace").decode()


def without_marks(text: str) -> str:
    """The text less the unseen marks that a paste from a chat or a web page brings."""
    if text.isascii():
        return text
    return "".join(char for char in text if not _is_mark(char)).strip(_JOINERS)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) == "Cf" and char not in _JOINERS


def folded(text: str) -> str:
    """The text with no differences of letter case or character width, and no unseen marks."""
    if text.isascii():
        return text.lower().strip()
    return unicodedata.normalize("NFKC", without_marks(repaired(text))).casefold().strip()


def slug(text: str) -> str:
    """A key or choice in its standard spelling: `Max-Tai` is `max_tai`, `ZiMo` is `zi_mo`."""
    return _GAPS.sub("_", folded(text)).strip("_").replace("zimo", "zi_mo")


def visible(text: str) -> str:
    """The text with control characters written out, so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return _is_mark(char) or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")

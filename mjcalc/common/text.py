"""Cleaning up text that people enter, and putting it safely into messages."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from mjcalc.common.language import tr, tr_context

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_JOINERS = "\u200c\u200d"  # Invisible, but Persian, Indic scripts and emoji are spelt with them.


def repaired(text: str) -> str:
    """Return the text with any raw UTF-8 bytes decoded. A non-UTF-8 locale leaves such bytes."""
    try:
        return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        return text.encode("utf-8", "replace").decode()


def without_invisible_characters(text: str) -> str:
    """Return the text without the invisible characters that pasting from a chat can bring."""
    if text.isascii():
        return text
    return "".join(char for char in text if not _is_invisible(char)).strip(_JOINERS)


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" and char not in _JOINERS


def fold_text(text: str) -> str:
    """Return the text for comparing: lower case, normal width, and no invisible characters."""
    if text.isascii():
        return text.lower().strip()
    return (
        unicodedata.normalize("NFKC", without_invisible_characters(repaired(text)))
        .casefold()
        .strip()
    )


def slug(text: str) -> str:
    """Return a key or choice in standard spelling: `Max-Tai` is `max_tai`, `ZiMo` is `zi_mo`."""
    return _SEPARATORS.sub("_", fold_text(text)).strip("_").replace("zimo", "zi_mo")


def visible(text: str) -> str:
    """Return the text with control characters escaped, so that no terminal acts on them."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return _is_invisible(char) or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def quote(text: str, most: int = 40) -> str:
    """Return the user's text in double quotes for a message, cut to `most` characters."""
    return f'"{visible(text[:most])}{"..." if len(text) > most else ""}"'


def say_list(items: Iterable[object], last: str = "and") -> str:
    """Return the items as a list, such as "a, b and c". `last` is "and" or "or"."""
    *first, final = [str(item) for item in items] or [""]
    if not first:
        return final
    if last == "or":
        return tr("{items} or {last}", items=comma_list(first), last=final)
    return tr("{items} and {last}", items=comma_list(first), last=final)


def comma_list(items: Iterable[object]) -> str:
    """Return the items with the language's comma between them, such as "a, b, c"."""
    return tr_context("between the items of a list", ", ").join(map(str, items))


def join_sentences(*sentences: str | None) -> str:
    """Return the sentences as one paragraph, leaving out any that are empty."""
    # Chinese has no space after its full stop, which is as wide as a character.
    paragraph = " ".join(sentence.strip(" ") for sentence in sentences if sentence)
    return paragraph.replace("。 ", "。").replace("？ ", "？")


def capitalized(text: str) -> str:
    """Return the text with a capital first letter. A name later in it keeps its own capital."""
    return text[:1].upper() + text[1:]


def full_stop() -> str:
    """Return what goes between two sentences that have no full stop of their own."""
    return tr_context("between two sentences", ". ")


def as_sentence(text: str) -> str:
    """Return the text with a full stop after it."""
    return text + full_stop().rstrip()


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known word that is spelled most like this one, or None if none is close."""
    others = [other for other in known if other != word]
    return next(iter(get_close_matches(word[:40], others, 1, cutoff)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return "Did you mean X?" to add to a message, or "" if no known word is close."""
    return suggest_word(nearest(word, known))


def suggest_word(word: str | None) -> str:
    """Return "Did you mean X?" for a word that has been found already, or "" for none."""
    return tr("Did you mean {word}?", word=word) if word else ""

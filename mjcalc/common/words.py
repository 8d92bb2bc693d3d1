"""Writing sentences."""

from collections.abc import Iterable

from mjcalc.common.text import visible


def quote(text: str, most: int = 40) -> str:
    """The user's text, fit to stand inside a message."""
    return f'"{visible(text[:most])}{"..." if len(text) > most else ""}"'


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 tile`, `2 tiles`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that this one is most likely a slip for, which is never itself."""
    from difflib import get_close_matches

    others = [other for other in known if other != word]
    return next(iter(get_close_matches(word[:40], others, 1, cutoff)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing when no known word is near."""
    near = nearest(word, known)
    return f" Did you mean {near}?" if near else ""

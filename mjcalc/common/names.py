"""One name, however it is written: 清一色, `qing yi se` and `Qīngyīsè` all come to the same."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from mjcalc.common.pinyin import PINYIN
from mjcalc.common.text import folded

_COUNTING = (
    "one yi, two er liang, three san, four si, five wu, six liu, seven qi, eight ba, nine jiu"
)
NUMBER_WORDS = {
    word: str(number)
    for number, words in enumerate(_COUNTING.split(","), 1)
    for word in words.split()
}

_LONGEST = 80
_SPELT_ALIKE = {"lv": "lu", "colour": "color", "honour": "honor", "pung": "pong"}
_TONE_NUMBER = re.compile("(?<=[a-z])[1-5]")


def plain_name(text: str) -> str:
    """The name's letters and digits, with Chinese of either script as pinyin, and no tones."""
    name = folded(text)
    if len(name) > _LONGEST:
        return ""
    if not name.isascii():
        name = unicodedata.normalize("NFD", in_pinyin(name))
    toneless, tones = _TONE_NUMBER.subn("", name)
    if tones > 1:  # One alone may be a count, as in max5.
        name = toneless
    name = "".join(filter(str.isalnum, name))
    for spelling, plain in _SPELT_ALIKE.items():
        name = name.replace(spelling, plain)
    return name


def in_pinyin(chinese: str) -> str:
    """With tones, and a space between syllables."""
    return "".join(f"{PINYIN[char]} " if char in PINYIN else char for char in chinese).strip()


def by_plain_name(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """From each plain name to the id that has it. An id is a name too."""
    index: dict[str, str] = {}
    for id_, others in names.items():
        for name in filter(None, map(plain_name, (id_, *others))):
            assert index.get(name, id_) == id_, f"{name} names both {index[name]} and {id_}"
            index[name] = id_
    return index

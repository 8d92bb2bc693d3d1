"""The checks that the rules file and the match file share: their version, and false line breaks."""

import re
from collections.abc import Iterator

from mjcalc.common.errors import UsageError
from mjcalc.common.language import N_, tr
from mjcalc.rules.values import WholeNumberType

VERSION_KEY = "format_version"

# A string that is never closed is still one token, or each quote in it would start a new search.
TOML_STRING = r"""\"\"\"(?:[^\\"]|\\.|"(?!""))*+\"{0,5} | '''(?:[^']|'(?!''))*+'{0,5}
    | "(?:[^"\\\n]|\\.)*+" | "(?:[^"\\\n\#]|\\[^\#\n])*+ | '[^'\n]*+' """

# An editor may show these as line breaks, but in TOML a comment continues past them.
_FALSE_BREAKS = "\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
_FALSE_BREAK_FAULT = N_(
    "The character U+{code} looks like the end of a line but is not one, so the setting after "
    "it would be lost. Put a real line break in its place."
)


class NewerFormatError(UsageError):
    """The text has something that only a newer mjcalc would write."""


def check_version(raw: object, newest: int) -> None:
    """Raise `NewerFormatError` if a file's format version is above `newest`."""
    version = WholeNumberType(1, 999_999_999).read(raw)
    if int(version) > newest:
        raise NewerFormatError(
            tr(
                "This file is in format version {version}, from a newer mjcalc. This one reads up "
                "to version {newest}. Upgrade mjcalc to open it.",
                version=version,
                newest=newest,
            )
        )


def false_line_breaks(text: str) -> Iterator[tuple[int, str]]:
    """Yield a line number and message for each setting that follows a false line break."""
    if not any(char in text for char in _FALSE_BREAKS):
        return
    hidden_setting = re.compile(rf"""([{_FALSE_BREAKS}])[ \t]*+(?:\[|[\w."' -]{{1,100}}+[=＝])""")
    for number, line in enumerate(_without_strings(text).split("\n"), 1):
        if found := hidden_setting.search(line.strip()):
            yield number, tr(_FALSE_BREAK_FAULT, code=f"{ord(found[1]):04X}")


def _without_strings(text: str) -> str:
    """Return the TOML text with every string emptied, keeping the same line numbers."""
    tokens = re.compile(rf"(\#[^\n]*+) | {TOML_STRING}", re.VERBOSE | re.DOTALL)
    return tokens.sub(lambda token: token[1] or '""' + "\n" * token[0].count("\n"), text)

"""A made-up language, in circled letters. Any plain word in its output was left untranslated."""

import re
from gettext import NullTranslations
from string import ascii_letters

from mjcalc.api import language
from mjcalc.common.language import LANGUAGES, Language
from tests.tools.catalogues import source_messages

_CIRCLED = str.maketrans(
    ascii_letters, "".join(map(chr, [*range(0x24D0, 0x24EA), *range(0x24B6, 0x24D0)]))
)
# What no language translates.
_NOT_PROSE = re.compile(
    r"""
    ^[ ]*(?:\$[ ])?mjcalc[ ].*$ | \bmjcalc\b | --[a-z-]+(?:[ ][A-Z_=]+\b)?  # Commands and options.
    | [\w.]*\w=[^\s)]* | \b[a-z]+(?:[_.][a-z0-9]+)+\b | \([a-z]+\)  # Rule keys and files.
    | \b(?:chi|pong|c?kong):\S+ | \b[1-9X]+[mpsfjz]\b | \b[ESWNPGRX]+\b  # Notation.
    | "[^"]*" | \b(?:Ann|Ben|Cai|Dev|Eve|Player)\b | \bRM  # What a player typed, and names.
    | \{\w+\}  # A placeholder that a page's script fills in.
    """,
    re.VERBOSE | re.MULTILINE,
)


class _CircledLetters(NullTranslations):
    """Translates only the messages that the catalogues get, as a real language would."""

    def pgettext(self, context, message):
        if not source_messages().get(message, context):
            return message
        parts = re.split(r"(\{\w*\})", message)
        return "".join(part if part[:1] == "{" else part.translate(_CIRCLED) for part in parts)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, count):
        return self.gettext(one)


def speak_made_up_language(monkeypatch):
    """Add the language `xx`, and make it the default of the command and of the phones."""
    made_up, load = Language("xx", _CircledLetters()), language._load
    monkeypatch.setitem(LANGUAGES, "xx", "ⓧⓧ")
    monkeypatch.setattr(language, "_load", lambda code: made_up if code == "xx" else load(code))
    monkeypatch.setenv("MJCALC_LANG", "xx")


def untranslated(text, *allowed):
    """Return the English words in this text, other than those that are allowed here."""
    words = re.findall(r"[A-Za-z]{2,}", _NOT_PROSE.sub(" ", text))
    return sorted(set(words) - set(allowed))

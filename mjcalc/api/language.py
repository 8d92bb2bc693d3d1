"""Choosing the language of mjcalc's sentences, and loading its catalogue."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from mjcalc.common.errors import UsageError
from mjcalc.common.language import CURRENT_LANGUAGE, ENGLISH, LANGUAGES, Language, tr
from mjcalc.common.text import fold_text, quote, say_list


def language_named(name: object) -> Language:
    """Return the language for a code such as `zh` or `zh_SG`. Raises `UsageError` if unknown."""
    code = re.split(r"[-_.]", fold_text(str(name)))[0]
    if code not in LANGUAGES:
        raise unknown_language_error(str(name))
    return ENGLISH if code == ENGLISH.code else _load(code)


def unknown_language_error(name: str) -> UsageError:
    known = say_list(f"{code} ({own_name})" for code, own_name in LANGUAGES.items())
    message = tr(
        "There is no language {name}. The languages are {known}.", name=quote(name), known=known
    )
    return UsageError(message, parameter="lang", needs={"lang": list(LANGUAGES)})


@cache
def _load(code: str) -> Language:
    # English starts faster without these.
    from gettext import GNUTranslations
    from importlib.resources import files

    with (files("mjcalc") / "translations" / f"{code}.mo").open("rb") as compiled:
        return Language(code, GNUTranslations(compiled))


@contextmanager
def in_language(lang: str) -> Iterator[None]:
    """Give sentences and errors in this language inside the `with` block: `en`, `zh` or `ta`.

    Some sentences are made only when they are read, so read a result inside the block too.
    Raises `UsageError` for any other language.
    """
    token = CURRENT_LANGUAGE.set(language_named(lang))
    try:
        yield
    finally:
        CURRENT_LANGUAGE.reset(token)

"""Translating messages into the language of whoever is reading them.

The language is a context variable, so each phone's request has its own. A message is translated
when its function runs. Never keep a translated message in a constant, a file, or a cache that all
languages share.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

if TYPE_CHECKING:
    from gettext import NullTranslations

# Each language's code, and its name for itself. All but English have a file in translations/.
LANGUAGES = {"en": "English", "zh": "中文", "ta": "தமிழ்"}


_Function = TypeVar("_Function", bound=Callable[..., Any])


class Language(NamedTuple):
    """A language's code, and its messages. English needs no catalogue."""

    code: str
    catalogue: "NullTranslations | None" = None


ENGLISH = Language("en")
CURRENT_LANGUAGE = ContextVar("language", default=ENGLISH)


@contextmanager
def in_english() -> Iterator[None]:
    """Leave messages untranslated inside the `with` block, for text that goes into a file."""
    token = CURRENT_LANGUAGE.set(ENGLISH)
    try:
        yield
    finally:
        CURRENT_LANGUAGE.reset(token)


def tr(message: str, /, **values: object) -> str:
    """Return the message in the current language, with each `{name}` filled in from `values`."""
    if (catalogue := CURRENT_LANGUAGE.get().catalogue) and message:
        message = catalogue.gettext(message)
    return message.format_map(values) if values else message


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Return the form of the message that suits this count, which also fills in `{count}`."""
    return plural_form(one, many, count).format(count=f"{count:,}", **values)


def plural_form(one: str, many: str, count: int) -> str:
    """Return the translated form for this count, with its placeholders still in it."""
    if catalogue := CURRENT_LANGUAGE.get().catalogue:
        return catalogue.ngettext(one, many, count)
    return one if count == 1 else many


def tr_context(context: str, message: str, /, **values: object) -> str:
    """Return a message that has several meanings in English, of which `context` names one."""
    if catalogue := CURRENT_LANGUAGE.get().catalogue:
        message = catalogue.pgettext(context, message)
    return message.format_map(values) if values else message


def language_code() -> str:
    """Return the code of the current language, such as `en`."""
    return CURRENT_LANGUAGE.get().code


def cache_for_each_language(maxsize: int) -> Callable[[_Function], _Function]:
    """Return a decorator like `lru_cache`, for a function whose result has messages in it."""

    def decorate(function: _Function) -> _Function:
        @lru_cache(maxsize)
        def cached(_code: str, *arguments: Any, **keywords: Any) -> Any:
            return function(*arguments, **keywords)

        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            return cached(language_code(), *arguments, **keywords)

        call.cache_clear = cached.cache_clear  # type: ignore[attr-defined]
        return cast(_Function, call)

    return decorate


def with_chinese(name: str, chinese: str) -> str:
    """Return a name followed by its Chinese, unless the name is in Chinese already."""
    return name if language_code() == "zh" or not chinese else f"{name} {chinese}"


def N_(message: str) -> str:
    """Mark a constant for the catalogues, and return it unchanged. Pass it to `tr` to show it."""
    return message

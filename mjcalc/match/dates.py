"""Reads a day as people write it, such as 2025-01-31, 31 Jan or yesterday."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from mjcalc.common.errors import AmbiguousError, UsageError, add
from mjcalc.common.language import N_, tr
from mjcalc.common.text import fold_text, quote, say_list

_DAYS_AGO = {"today": 0, "yesterday": 1, "last night": 1}
_SEPARATORS = re.compile(r"(?:(?<=[0-9])(?:st|nd|rd|th)\b|[-/.,\s年月日])+")
_DAY_AND_MONTH = ("%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d")
_MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"), N_("July")),
    *(N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)
_LONGEST = 40


def read_day(value: object, parameter: str, today: date) -> str:
    """Return the day in the form 2025-01-31. Raises `AmbiguousError` if it could be two days."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if not isinstance(value, str):
        raise UsageError("Give the day as text, like 2025-01-31.", parameter=parameter)
    text = _SEPARATORS.sub(" ", fold_text(value[:_LONGEST])).strip()
    found = _readings(text, today) if len(value) < _LONGEST else ()
    days = list(dict.fromkeys(found))
    if not days:
        message = tr(
            "{text} is not a day. Give one like 2025-01-31 or 31 Jan 2025.", text=quote(value)
        )
        raise UsageError(message, parameter=parameter)
    if len(days) > 1:
        raise AmbiguousError(
            tr(
                "{text} could be {days}.",
                text=quote(value),
                days=say_list(map(say_day, days), "or"),
            ),
            parameter=parameter,
            needs={parameter: [day.isoformat() for day in days]},
            fixes=[
                add(tr("If it is {day}", day=say_day(day)), parameter, value=str(day))
                for day in days
            ],
        )
    return days[0].isoformat()


def _readings(text: str, today: date) -> Iterator[date]:
    """Yield each day that the text could mean. Its separators are already single spaces."""
    if text in _DAYS_AGO:
        yield today - timedelta(days=_DAYS_AGO[text])
    yield from _parsed(text, "%Y %m %d")
    for form in _DAY_AND_MONTH:
        yield from _parsed(text, f"{form} %Y")
        yield from _parsed(text, f"{form} %y")
        for day in _parsed(f"{text} {today.year}", f"{form} %Y"):
            if day > today:  # With no year, a day that is still to come may be last year's.
                yield from _parsed(f"{text} {today.year - 1}", f"{form} %Y")
            yield day


def _parsed(text: str, form: str) -> Iterator[date]:
    with suppress(ValueError):
        yield datetime.strptime(text, form).date()


def say_day(day: date) -> str:
    """Return a label such as "31 January 2025"."""
    return tr("{day} {month} {year}", day=day.day, month=tr(_MONTHS[day.month - 1]), year=day.year)

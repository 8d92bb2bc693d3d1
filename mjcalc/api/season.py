"""Adds up the matches in a folder."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from mjcalc.api.exports import export
from mjcalc.api.public import public
from mjcalc.api.recording import now
from mjcalc.common.errors import FileError, UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import say_list
from mjcalc.match.dates import read_day
from mjcalc.match.season import summarize_match, without_copies
from mjcalc.match.spellings import Spellings
from mjcalc.results.season import Season
from mjcalc.rules.values import read_flag
from mjcalc.storage.files import name_of, path_of
from mjcalc.storage.match_file.folder import files_in, read_if_a_match


@public
def season(
    *files: str | os.PathLike[str],
    since: str | date | None = None,
    until: str | date | None = None,
    same: str | Sequence[str] | Mapping[str, str] = (),
    to: str | os.PathLike[str] | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Season:
    """Return each player's totals over these match files and folders, or else this folder.

    `since` and `until` are the first and last days to count. Each of `same`, such as
    `"Seng=Ah Seng"`, names one player twice. `to` also writes an .html page or a .csv sheet.
    `progress` is called with the number of files read so far and the total. Raises `FileError` if
    no match can be read.
    """
    force = read_flag(force, "force")
    if progress is not None and not callable(progress):
        raise UsageError("Give a function that takes two numbers.", parameter="progress")
    first, last = _read_range(since, until)
    found = files_in(files or ["."])
    evenings, unreadable, rules_files = [], {}, []
    for done, path in enumerate(found, 1):
        try:
            if state := read_if_a_match(path):
                evenings.append(summarize_match(state, name_of(path)))
            else:
                rules_files.append(name_of(path))
        except FileError as error:
            unreadable[name_of(path)] = error.headline
        if progress:
            progress(done, len(found))
    if not evenings:
        where = say_list(name_of(path_of(file)) for file in files)
        message = (
            tr("There is no match to read in {where}.", where=where)
            if files
            else tr("There is no match to read in this folder.")
        )
        raise FileError(message, details=list(unreadable.values()), parameter="files")
    kept, copies = without_copies(evenings)
    spellings = Spellings([evening for evening in kept if evening.was_played])
    spellings.count_as_same(same)
    in_range = [own for own in kept if (first or own.date) <= own.date <= (last or own.date)]
    played = [evening for evening in in_range if evening.was_played]
    unplayed = [evening.file for evening in in_range if not evening.was_played]
    result = Season(
        spellings.unify(played),
        copies,
        unreadable,
        rules_files,
        unplayed,
        since=first,
        until=last,
        joined_names=spellings.joined_in(played),
        similar_names=spellings.similar_in(played),
    )
    if to is not None:
        result.exported = export(result, to, force=force)
    return result


def _read_range(since: object, until: object) -> tuple[str | None, str | None]:
    """Return the first and last days of a season. Either may be None."""
    today = date.fromisoformat(now()[:10])
    first = None if since is None else read_day(since, "since", today)
    last = None if until is None else read_day(until, "until", today)
    if first and last and first > last:
        message = tr(
            "The last day, {last}, is before the first day, {first}. Swap them.",
            last=last,
            first=first,
        )
        raise UsageError(message, parameter="until")
    return first, last

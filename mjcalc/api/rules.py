"""Loading, checking, comparing and writing house rules."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

from mjcalc.api.public import public
from mjcalc.common.errors import FileError, MjcalcError, UsageError, add, errors_about
from mjcalc.common.language import tr
from mjcalc.results.rules import USUAL_RULES, Presets, Rules, RulesCheck, RulesDiff, RulesFile
from mjcalc.rules.values import read_flag
from mjcalc.settings.changes import Changes, apply, change_texts, read_changes
from mjcalc.storage.files import name_of, path_exists, path_of, write_file
from mjcalc.storage.match_file import check_not_a_match
from mjcalc.storage.rules_source import (
    DEFAULT_RULES_FILE,
    RULES_VARIABLE,
    default_source,
    load_source,
)

if TYPE_CHECKING:
    from mjcalc.results.match import Status

RulesSource: TypeAlias = Rules | str | os.PathLike[str]


@runtime_checkable
class MatchLike(Protocol):
    """The parts of a `Match` that give its rules. `api.match` imports this module."""

    @property
    def name(self) -> str: ...
    @property
    def file(self) -> Path | None: ...
    def status(self) -> "Status": ...


@public
def load_rules(
    source: RulesSource | MatchLike = "usual", *, changes: Changes | None = None
) -> Rules:
    """Return the rules of a preset, a rules file, a match, or spoken rules such as
    `"20/40 shooter max 6"`, with any `changes` on top.

    Changes look like `{"max_tai": 6, "tai.seven_pairs": 4}`. Raises `FileError` for a source that
    cannot be read, `RulesError` for faulty rules, and `AmbiguousError` for words that could mean
    two things.
    """
    return _with_changes(_load(source), changes)


def _load(source: RulesSource | MatchLike) -> Rules:
    if isinstance(source, Rules):
        return source
    if isinstance(source, str | os.PathLike):
        with errors_about("rules"):
            (rules, notes), name = load_source(source)
        return Rules.of(rules, name, notes, rules=os.fspath(source))
    if not isinstance(source, MatchLike):
        raise UsageError(
            f"Give a preset's name, a file or spoken rules, not {type(source).__name__}.",
            parameter="rules",
        )
    return Rules.of(source.status().rules, source.name, rules=source.file and str(source.file))


def _with_changes(rules: Rules, changes: Changes | None) -> Rules:
    if changes is None or changes in ([], (), {}):
        return rules
    applied = apply(rules, read_changes(changes), last_wins=True)
    asked: dict[str, Any] = dict(rules.asked)
    asked["changes"] = (*asked.get("changes", ()), *change_texts(changes))
    return Rules.of(applied.rules, rules.source, (*rules.notes, *applied.notes), **asked)


def rules_from(source: RulesSource | None) -> Rules:
    """Return the rules from this source, or the usual rules for None."""
    return USUAL_RULES if source is None else _load(source)


@public
def find_rules(source: RulesSource | None = None, *, changes: Changes | None = None) -> Rules:
    """Return the rules that the command would use: `source`, else those that $MJCALC_RULES names,
    else this folder's house-rules.toml, else the usual. Raises as `load_rules` does."""
    default = default_source()
    if source is not None or default is None:
        return _with_changes(rules_from(source), changes)
    try:
        found = _load(default)
    except MjcalcError as error:
        if isinstance(default, str):
            error.details += (tr("({variable} names these rules.)", variable=f"${RULES_VARIABLE}"),)
        raise
    return _with_changes(Rules.of(found, found.source, found.notes), changes)


@public
def check_rules(
    source: RulesSource = DEFAULT_RULES_FILE, *, changes: Changes | None = None
) -> RulesCheck:
    """Return the rules, if they are valid. Raises `RulesError` with every mistake and its line."""
    return RulesCheck(load_rules(source, changes=changes))


@public
def diff_rules(a: RulesSource, b: RulesSource) -> RulesDiff:
    """Return where two sets of rules differ. Raises as `load_rules` does."""
    return RulesDiff(_load(a), _load(b))


def presets() -> Presets:
    """Return the built-in sets of house rules."""
    return Presets()


def check_writable(file: str | os.PathLike[str], *, force: bool) -> Path:
    """Return the file's path. Raises `FileError` if it holds a match, or exists without `force`."""
    path = path_of(file)
    with errors_about("file"):
        check_not_a_match(path)
        if path_exists(path) and not force:
            fix = add(tr("Replace the file"), "force", value=True)
            raise FileError(tr("{file} already exists.", file=name_of(path)), fixes=[fix])
    return path


def starting_rules(file: str, source: str | None, changes: Changes | None) -> Rules:
    """Return the rules that a new rules file starts from.

    The file being replaced is ignored, because it may be broken.
    """
    replacing = source is None and default_source() == path_of(file)
    return load_rules(changes=changes) if replacing else find_rules(source, changes=changes)


@public
def new_rules(
    file: str | os.PathLike[str] = DEFAULT_RULES_FILE,
    *,
    rules: RulesSource | None = None,
    force: bool = False,
) -> RulesFile:
    """Write a rules file, with a comment on every key, and return what it holds.

    Raises `FileError` if the file exists without `force`, or holds a match.
    """
    from mjcalc.storage.rules_file import write_rules  # Keeps tomli out of start-up.

    path, chosen = check_writable(file, force=read_flag(force, "force")), rules_from(rules)
    write_file(path, write_rules(chosen).encode())
    return RulesFile(os.fspath(file), Rules.of(chosen, name_of(path), chosen.notes))

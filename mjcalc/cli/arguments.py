"""Checks for the slips in a command line that Typer would accept in silence."""

import re
import sys
from collections.abc import Collection
from itertools import takewhile
from typing import Any

import typer
from typer._click.parser import _OptionParser

from mjcalc import UsageError
from mjcalc.common.language import tr
from mjcalc.common.shell import option_for
from mjcalc.common.text import join_sentences, quote, say_list
from mjcalc.payments.payout import is_tai_count

_WRONG_DASH = re.compile("[\u2010-\u2015\u2212\uff0d]+-?|-(?!-)")
_CHANGE = re.compile(r"[a-z][a-z_.-]+=(?!\S*\.toml)")
_STAKE = re.compile(r"[0-9][c¢]?/[a-z$£€¥]{0,3}[0-9.]+[a-z¢]*(?![\w./-])")
_LIMIT = re.compile(r"(min|max) ?[0-9]")
_WHO_PAYS = re.compile(r"(no )?(shooter|zi ?mo|zm)( |$)")
_FEI = re.compile(r"(no |[0-9] )?(fei|jokers?)( |$)")
_UNIT = re.compile(r"(cents?|dollars?)( |$)")


def command_notes(ctx: typer.Context) -> list[str]:
    """Return the list of notes that will be shown with the command's answer or error."""
    notes: list[str] = ctx.meta.setdefault("notes", [])
    return notes


def left_over_error(word: str, advice: str) -> UsageError:
    return UsageError(join_sentences(tr("{word} is left over.", word=quote(word)), advice))


def check_patterns_are_quoted(patterns: list[str] | None, words: list[str] | None) -> None:
    """Refuse words beside `--patterns` that are not a total, such as the rest of a name."""
    if patterns and words and not is_tai_count(" ".join(words)):
        advice = tr("Put quotes around all of the patterns. Only a total tai can go with them.")
        raise left_over_error(words[0], advice)


class CheckingParser(_OptionParser):
    """Typer's parser, which also checks each option against the words around it.

    Typer has no public hook that sees the words in order, so this extends its private one. It
    leaves two lists in `ctx.meta`: `hyphen_notes`, for options typed with no hyphens, and
    `parted_words`, the arguments that an option separates from the players' names.
    """

    def __init__(self, ctx: Any) -> None:
        super().__init__(ctx)
        self._ctx = ctx
        self._values: list[tuple[str, str, list[str]]] = []  # Option, value, arguments after it.
        self._names_end = sys.maxsize
        for param in ctx.command.get_params(ctx):
            param.add_to_parser(self, ctx)

    def _process_opts(self, arg: str, state: Any) -> None:
        """Read one option. `state` has the values so far, and the words before and after it."""
        check_dash(arg, self._long_opt)
        earlier = dict(state.opts)
        super()._process_opts(self._standard_flag(arg), state)
        option = state.order[-1]
        name, flag, value = option.name, option.opts[0], state.opts[option.name]
        if name != "players" and (state.largs or "players" in earlier):
            self._names_end = min(self._names_end, len(state.largs))
        if option.is_flag:
            return
        following = list(takewhile(lambda word: not word.startswith("-"), state.rargs))
        self._values.append((name, value[-1] if option.multiple else value, following))
        if name == "seen" and state.largs:  # After the hand, `--seen 1s 4s` is two tiles seen.
            value += following
            del state.rargs[: len(following)]
        if not option.multiple and earlier.get(name, value) != value:
            new, old = f"{flag} {value}", f"{flag} {earlier[name]}"
            command_notes(self._ctx).append(tr("{new} overrides {old}.", new=new, old=old))

    def _process_args_for_options(self, state: Any) -> None:
        """Read all the options, and then check the arguments that were among them."""
        super()._process_args_for_options(state)
        for word in state.largs:
            check_dash(word, self._long_opt)
        all_values = " ".join(value for _, value, _ in self._values).lower()
        for name, value, following in self._values:
            rest = " ".join(following[:2]).lower()
            if advice := _split_value_advice(name, value.lower(), rest, all_values):
                raise left_over_error(following[0], advice)
        if state.opts.get("file") == "":  # A shell leaves this for "$UNSET".
            command_notes(self._ctx).append(tr("--file is empty, so it was ignored."))
        flags = dict.fromkeys(f"--{word.lower()}" for word in state.largs)
        meant = [flag for flag in flags if flag in self._long_opt and flag != "--tai"]  # `3 tai`.
        note = tr("An option starts with two hyphens: {options}.", options=say_list(meant))
        notes = [note] if meant else []
        self._ctx.meta.update(hyphen_notes=notes, parted_words=state.largs[self._names_end :])

    def _standard_flag(self, word: str) -> str:
        """Return the flag that this word is another name for, such as --last-tile for --hai-di."""
        if not word.startswith("--") or word.partition("=")[0] in self._long_opt:
            return word
        from mjcalc.talk.vocabulary import manner_named  # Slow to load, and seldom needed.

        flag = option_for(manner_named(word) or "")
        return flag if flag in self._long_opt else word


def _split_value_advice(option: str, value: str, rest: str, all_values: str) -> str:
    """Return advice if `rest` looks like more of the option's value, or else an empty string."""
    if option == "changes" and _CHANGE.match(rest):
        return tr("Give each change its own --set.")
    if option == "changes" and value[-1:].isdigit() and _UNIT.match(rest):
        return tr("Write a unit with no space before it, like 50cents or 1/2dollars.")
    if option == "rules":
        # Where the table plays with fei, the word may be a tile.
        is_fei = _FEI.match(rest) and not re.search("fei|joker|飞|飛", all_values)
        follows_a_stake = is_fei or _WHO_PAYS.match(rest) or _UNIT.match(rest)
        if _LIMIT.match(rest) or (follows_a_stake and _STAKE.search(value)):
            return tr(
                'Put rules of several words in quotes, like --rules "20/40 shooter max 6". Put '
                "any other words before --rules."
            )
    return ""


def check_dash(word: str, flags: Collection[str]) -> None:
    """Refuse an option that starts with one hyphen, or with the long dash that phones type."""
    dash = _WRONG_DASH.match(word)
    meant = f"--{word[dash.end() :].partition('=')[0].lower()}" if dash else ""
    if meant in flags or meant == "--help":
        advice = tr("It starts with a long dash. Type two hyphens: {option}.", option=meant)
        if word.startswith("-"):
            advice = tr("It starts with one hyphen. Type two hyphens: {option}.", option=meant)
        raise left_over_error(word, advice)

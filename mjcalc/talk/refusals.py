"""The errors for a line that cannot be read."""

import re
from collections.abc import Collection

from mjcalc.common.errors import MjcalcError, TextSpan, UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text, join_sentences, nearest, quote, say_list, suggest_word
from mjcalc.referee.disputes import ruling_named
from mjcalc.talk import vocabulary as v
from mjcalc.talk.grammar import Parse
from mjcalc.talk.line import SplitLine
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import read_hand

_FEWEST_FOR_A_HAND = 6  # This many spare words were meant as tiles, whatever they are.
_SUM = re.compile(r"[0-9]{1,2}([.+/-][0-9]{1,2})+")


def _place(line: SplitLine, at: int) -> TextSpan:
    return TextSpan(line.text, line.words[at].start, line.words[at].end)


def _suggestion(line: SplitLine, at: int, words: Collection[str]) -> str:
    """Return "Did you mean …?" for a misspelt word or name, or else an empty string."""
    known = {word: word for word in words}
    known |= {part: name for name in line.names.seated for part in fold_text(name).split()}
    near = nearest_word(line.key(at), known, 0.65)
    return suggest_word(known[near]) if near else ""


def nearest_word(key: str, known: Collection[str], cutoff: float) -> str | None:
    """Return the known word that has the same letters, or else is spelt most like this, or None."""
    letters = sorted(key)
    swapped = (word for word in known if word != key and sorted(word) == letters)
    return next(swapped, None) or nearest(key, known, cutoff)


def bad_start_error(line: SplitLine, commands: Collection[str]) -> UsageError:
    """Return the error for a line whose first word cannot start one."""
    word = quote(line.words[0].text)
    if any(not phrase.is_bare_name for phrase in line.phrases[0]) or (
        line.is_tiles(0, 1) and not line.key(0).isalpha()
    ):
        message = tr("Start with the player who won or collects, and then {word}.", word=word)
    elif ruling := ruling_named(line.key(0)):
        message = tr("For that ruling, type: ruling {name}", name=ruling.replace("_", "-"))
    else:
        advice = _suggestion(line, 0, commands) or tr(
            "The players are {players}.", players=say_list(line.names.seated)
        )
        message = join_sentences(tr("{word} is not a player or a command.", word=word), advice)
    return UsageError(message, _place(line, 0), parameter="player")


def incomplete_error(player: object, *, is_win: bool) -> UsageError:
    """Return the error for a line that names a player, but no tai, tiles or payment."""
    if is_win:
        return UsageError(
            tr("How many tai did {player} win? Add a number, max, or the tiles.", player=player)
        )
    return UsageError(
        tr("What did {player} do? Add the tai, the tiles, yao or gang.", player=player)
    )


def spare_words_error(line: SplitLine, parses: list[Parse]) -> MjcalcError:
    """Return the error for a line in which every parse has words that cannot be used."""
    if any("tai" in parse.fields and parse.has_whole_hand(line) for parse in parses):
        return UsageError(tr("Give the tiles or the tai, but not both. Tiles are scored for you."))
    best = parses[0]
    at = best.spare[0]
    if len(best.spare) == 1 and _SUM.fullmatch(line.key(at)):
        return UsageError(tr("Give the tai as one whole number."), _place(line, at))
    is_a_hand = (
        len(best.spare) >= _FEWEST_FOR_A_HAND
        or any(line.is_tiles(at, at + 1) and not line.key(at).isalpha() for at in best.spare)
        or (not best.has_excess_words and line.key(at)[:1].isdigit())
    )
    for parse in parses if is_a_hand else ():
        if not parse.has_excess_words and (error := parse.error_in_tiles(line)):
            return _tiles_error(line, parse, error)
    return _stray_word_error(line, at)


def _tiles_error(line: SplitLine, parse: Parse, error: MjcalcError) -> MjcalcError:
    """Return the tile reader's error, or a better one if the bad tile is a misspelt word."""
    if error.place is None:
        return error
    error.place = error.place._replace(text=line.text)
    for at in parse.spare:
        path_exists = line.words[at].start == error.place.start and line.key(at).isalpha()
        if path_exists and (_needs_more(line, at) or _suggestion(line, at, v.COMMON_WORDS)):
            return _stray_word_error(line, at)
    return error


def _needs_more(line: SplitLine, at: int) -> bool:
    return line.key(at) in (*v.BEFORE_A_NAME, *v.BEFORE_A_NUMBER, v.EXTRA)


def _stray_word_error(line: SplitLine, at: int) -> UsageError:
    key, word = line.key(at), quote(line.words[at].text)
    if line.phrases[at]:
        message = tr(
            "{word} is one too many. A line has one shooter, and one tai or payment.", word=word
        )
    elif key in v.BEFORE_A_NAME and at + 1 < len(line.words):
        at += 1
        advice = _suggestion(line, at, ()) or tr(
            "The players are {players}.", players=say_list(line.names.seated)
        )
        message = join_sentences(
            tr("{word} is not playing.", word=quote(line.words[at].text)), advice
        )
    elif key in v.BEFORE_A_NAME:
        message = tr("{word} needs a player after it.", word=word)
    elif key in v.BEFORE_A_NUMBER:
        message = tr("{word} needs a number after it.", word=word)
    elif key == v.EXTRA:
        message = tr("{word} needs a name after it.", word=word)
    elif key in ("pong", "chi"):
        message = tr("A pong or a chi is not paid for, so it needs no entry.")
    else:
        advice = _suggestion(line, at, v.COMMON_WORDS) or (
            tr(
                "The players are {players}. Type ? to see what you can say.",
                players=say_list(line.names.seated),
            )
        )
        message = join_sentences(tr("Cannot read {word} here.", word=word), advice)
    return UsageError(message, _place(line, at))


def tiles_so_far(line: SplitLine, parses: list[Parse]) -> Hand | None:
    """Return the hand that is being typed, without a last word that is unfinished, or None."""
    for cut in (None, -1):
        for parse in parses:
            if not parse.has_excess_words and parse.spare[:cut]:
                try:
                    return read_hand(parse._replace(spare=parse.spare[:cut]).tiles(line))
                except MjcalcError:
                    continue
    return None

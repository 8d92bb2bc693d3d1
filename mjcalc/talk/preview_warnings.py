"""What else an accepted line might have meant. The preview says so, and the reading stands."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text, quote
from mjcalc.match.requests import CollectRequest, PaidRequest, WinRequest
from mjcalc.results.match import EntryResult
from mjcalc.talk.line import MatchNames, split_words, spoken_part
from mjcalc.talk.sentences.vocabulary import KINDS
from mjcalc.talk.sentences.word_lookup import spellings
from mjcalc.talk.vocabulary import PARTICLES

_PAYS = re.compile(r"\bpays?\b", re.IGNORECASE)
_DEALER_STAYS = tuple(spellings(KINDS["stays"]))


def warnings_about(line: str, preview: EntryResult, names: MatchNames) -> Iterator[str]:
    """Yield a sentence for each likely slip in a line that has this preview.

    Raises `UsageError` if the line says that the dealer stays, and the rules pass the deal.
    """
    request, rules = preview.request, preview.rules
    text = spoken_part(line, names.known)
    if preview.dealer != preview.before.dealer and not request.note and _says_dealer_stays(text):
        raise UsageError(
            tr(
                "Under this table's rules, the deal would pass to {dealer}. Leave out that the "
                "dealer stays. To keep the deal anyway, then type: {old} deals",
                dealer=preview.dealer,
                old=preview.before.dealer,
            )
        )
    if isinstance(request, PaidRequest) and _PAYS.search(text):
        yield tr("This is cash that was handed over. For a new debt, say owes.")
    if not isinstance(request, WinRequest | CollectRequest):
        return
    words = [word.text for word in split_words(text) if not word.quoted]
    for at, (word, following) in enumerate(pairwise([*words, ""])):
        if not (following and names.matching(f"{word} {following}")):
            players = {request.shooter, request.bao, None if at else request.player}
            yield from _clashes(word, players, names)
    if isinstance(request, WinRequest) and request.shooter and preview.state.position.unit:
        is_bare = str(request.tai) in words and len(words) <= _words_in_names(request) + 1
        if is_bare and str(request.tai).isdigit() and int(str(request.tai)) > rules.max_tai:
            yield (
                tr(
                    "That is above the limit of {max_tai} tai. For a payment of {tai} instead, "
                    "type: {shooter} owes {player} {tai}",
                    max_tai=rules.max_tai,
                    tai=request.tai,
                    shooter=request.shooter,
                    player=request.player,
                )
            )


def _says_dealer_stays(text: str) -> bool:
    spaced = " ".join(fold_text(word.text) for word in split_words(text))
    return any(phrase in spaced for phrase in _DEALER_STAYS)


def _words_in_names(request: WinRequest) -> int:
    return len(split_words(f"{request.player} {request.shooter}"))


def _clashes(word: str, players: set[str | None], names: MatchNames) -> Iterator[str]:
    """Yield a sentence if the word was read as one of these players, but has another meaning."""
    found = [name for name in names.matching(word) if name in players]
    if len(found) != 1 or fold_text(found[0]) == fold_text(word):
        return
    owners = [player for alias, player in names.aliases if fold_text(alias) == fold_text(word)]
    if others := [name for name in (*owners, *names.nicknamed(word)) if name != found[0]]:
        yield tr(
            "{word} was read as {player}. For {other}, type more of that name.",
            word=quote(word),
            player=found[0],
            other=others[0],
        )
    elif fold_text(word) in PARTICLES:
        yield tr(
            "{word} was read as {player}. If it is not a name, leave it out.",
            word=quote(word),
            player=found[0],
        )

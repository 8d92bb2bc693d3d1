"""Decides which names in a season's matches belong to one player."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, islice

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import did_you_mean, fold_text, join_sentences, quote
from mjcalc.match.entries import rename_amounts
from mjcalc.match.season import MatchSummary
from mjcalc.rules.values import read_texts

_GAPS = re.compile(r"[-\s.]+")
_MOST_OFFERS = 10


def _letters(name: str) -> str:
    """Return the name without capitals, spaces, hyphens or dots."""
    return _GAPS.sub("", fold_text(name)) or name


def _short_forms(name: str) -> set[str]:
    """Return the letters of each run of the name's words. Ah Seng gives `ah` and `seng`."""
    words = _GAPS.split(fold_text(name))
    if len(words) == 1 and len(name) == 3 and "\u3400" <= name[0] <= "\u9fff":
        return {name[1:]}  # A Chinese name without its surname.
    runs = combinations(range(len(words) + 1), 2)
    return {"".join(words[start:end]) for start, end in runs} - {_letters(name)}


class Spellings:
    """The players of some matches, and every name that each of them played under.

    Two names in one match are always two players.
    """

    def __init__(self, evenings: Sequence[MatchSummary]) -> None:
        self._player: dict[str, str] = {}  # By each name, without its capitals.
        self._files: dict[str, set[str]] = {}  # The matches of each player.
        for evening in evenings:
            for name in evening.figures:
                player = self._player.setdefault(fold_text(name), name)
                self._files.setdefault(player, set()).add(evening.file)
        self._joined: list[tuple[str, str]] = []  # Without being asked.
        alike: dict[str, list[str]] = {}
        for name in self._files:
            alike.setdefault(_letters(name), []).append(name)
        for first, *others in alike.values():
            if not any(self._shared_files(*pair) for pair in combinations([first, *others], 2)):
                for name in others:
                    self._join(name, first)
                    self._joined.append((name, first))

    def _shared_files(self, one: str, other: str) -> set[str]:
        return self._files[one] & self._files[other]

    def _join(self, name: str, player: str) -> None:
        self._files[player] |= self._files.pop(name)
        self._player |= {key: player for key, own in self._player.items() if own == name}

    def count_as_same(self, same: str | Sequence[str] | Mapping[str, str]) -> None:
        """Count each pair, such as `Seng=Ah Seng`, as one player under the second name."""
        if isinstance(same, Mapping):
            same = [f"{name}={player}" for name, player in same.items()]
        for text in read_texts(same, "same"):
            typed = [side.strip() for side in re.split("[=＝]", text, maxsplit=1)]
            if len(typed) < 2 or not all(typed):
                message = tr(
                    '{text} is not two names. Write them like "Seng=Ah Seng".', text=quote(text)
                )
                raise UsageError(message, parameter="same")
            name, player = map(self._known_player, typed)
            if name != player:
                if files := self._shared_files(name, player):
                    raise UsageError(
                        tr(
                            "{name} and {player} both play in {file}, so they are two players. If "
                            "they are one, rename one of them in that match.",
                            name=quote(name),
                            player=quote(player),
                            file=min(files),
                        ),
                        parameter="same",
                    )
                self._join(name, player)
            if fold_text(player) != fold_text(typed[1]):  # It is the spelling that was asked for.
                self._files[typed[1]] = set()
                self._join(player, typed[1])
            self._joined = [pair for pair in self._joined if player not in pair]

    def _known_player(self, name: str) -> str:
        if player := self._player.get(fold_text(name)):
            return player
        message = tr("{name} has not played in these matches.", name=quote(name))
        raise UsageError(join_sentences(message, did_you_mean(name, self._files)), parameter="same")

    def unify(self, evenings: Sequence[MatchSummary]) -> list[MatchSummary]:
        """Return the matches with one name for each player, and one spelling of each currency."""
        units: dict[str, str] = {}
        respelt = []
        for evening in evenings:
            names = {name: self._player[fold_text(name)] for name in evening.figures}
            figures = {names[name]: own for name, own in evening.figures.items()}
            unit = units.setdefault(fold_text(evening.unit), evening.unit)
            winnings = rename_amounts(evening.winnings, names)
            respelt.append(evening._replace(winnings=winnings, figures=figures, unit=unit))
        return respelt

    def joined_in(self, evenings: Sequence[MatchSummary]) -> list[tuple[str, str]]:
        """Return each name in these matches that only its spelling joined, with its player."""
        played = {fold_text(name) for evening in evenings for name in evening.figures}
        return [(name, player) for name, player in self._joined if fold_text(name) in played]

    def similar_in(self, evenings: Sequence[MatchSummary]) -> list[tuple[str, str]]:
        """Return the first few pairs of players who may be one, with the shorter name first."""
        names = (name for evening in evenings for name in evening.figures)
        players = dict.fromkeys(self._player[fold_text(name)] for name in names)
        by_letters = {_letters(name): name for name in players}
        pairs = (
            (by_letters[form], player)
            for player in players
            for form in sorted(_short_forms(player) & by_letters.keys())
        )
        return list(islice((pair for pair in pairs if not self._shared_files(*pair)), _MOST_OFFERS))

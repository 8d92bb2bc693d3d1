"""Choosing the rules, players and match that a question is answered under.

The answer comes with a warning if a match that the options left out would answer differently.
"""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mjcalc.api.rules import find_rules, load_rules
from mjcalc.common.errors import Fix, MjcalcError, Note, add
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.results.rules import Rules
from mjcalc.results.table import Answer
from mjcalc.storage.files import MIB, decode_loosely, name_of, path_of, read_bytes
from mjcalc.storage.match_file import looks_like_a_match, match_path
from mjcalc.storage.rules_source import read_match_table
from mjcalc.tiles.seating import Seat

if TYPE_CHECKING:
    from mjcalc.api.match import Match

_Answer = TypeVar("_Answer", bound=Answer)
_PLAYER_PARAMETERS = ("seat", "shooter", "bao", "of", "claims")


class TableOptions(NamedTuple):
    """What the user said about the table. Rules and players that are named override a match's."""

    rules: str | None
    changes: Sequence[str] | None
    players: Any
    match: bool | None
    file: str | None
    for_hand: Any

    def open_match(self) -> "Match | None":
        """Return the match, or None if no option asks for one."""
        if not (self.match or self.file or self.for_hand is not None):
            return None
        from mjcalc.api.match import Match  # A plain `score` starts faster without it.

        return Match.open(self.file)

    def answer(self, ask: Callable[..., _Answer], notes: list[str]) -> _Answer:
        """Return what `ask` answers at this table. Warnings go into `notes`, even if it raises.

        `ask` takes the keywords `rules`, `match`, `for_hand` and `players`.
        """
        ask = partial(ask, players=self.players)
        if match := self.open_match():
            return self._answer_in_match(ask, match, notes)
        rules = find_rules(self.rules, changes=self.changes)
        local = _find_local_match(self.changes, self.players) if self.rules is None else None
        try:
            answer = ask(rules=rules)
        except MjcalcError as error:
            warnings = _other_answer_warning(local, ask, rules, None)
            notes += warnings or _missing_fact_note(error, ask)
            raise
        notes += _other_answer_warning(local, ask, rules, answer)
        notes += _three_player_warning(self.rules, rules, self.players)
        return answer

    def _answer_in_match(
        self, ask: Callable[..., _Answer], match: "Match", notes: list[str]
    ) -> _Answer:
        def ask_about(hand: object) -> _Answer:
            rules = None
            if self.rules is not None or self.changes:
                rules = load_rules(self.rules or _rules_of_hand(match, hand), changes=self.changes)
            return ask(rules=rules, match=match, for_hand=hand)

        answer = ask_about(self.for_hand)
        if self.for_hand is None:
            notes += _last_hand_note(match, ask_about, answer)
        return answer

    def rules_and_players(self) -> tuple[Rules, int | None]:
        """Return the rules and the number of players, for a question that needs no seats."""
        if not (match := self.open_match()):
            return find_rules(self.rules, changes=self.changes), self.players
        rules = load_rules(self.rules or match, changes=self.changes)
        return rules, len(match.status().seats) if self.players is None else self.players

    def batch_rules(self, match: "Match | None") -> tuple[Rules | None, list[str]]:
        """Return a batch's rules before any changes, or None for the match's, and any warnings."""
        if match:
            return None if self.rules is None else find_rules(self.rules), []
        rules = find_rules(self.rules)
        if self.rules is not None:
            return rules, _three_player_warning(self.rules, rules, self.players)
        local = _find_local_match(self.changes, self.players)
        changed = find_rules(changes=self.changes)
        if local is None or local.gives_same_answers(changed):
            return rules, []
        warning = Note(
            join_sentences(local.announcement, tr("Its rules may answer differently.")),
            _use_the_match(),
        )
        return rules, [warning]


class _LocalMatch(NamedTuple):
    """The match in the current folder. `rules` is None if its file could not be read."""

    name: str
    rules: Rules | None
    players: int | None = None  # Set only if the question assumed another number of players.

    @property
    def announcement(self) -> str:
        """A sentence that says that this match is in play."""
        if self.players:
            return tr(
                "A match of {count} players is in play in {file}.",
                count=self.players,
                file=self.name,
            )
        return tr("A match is in play in {file}.", file=self.name)

    def gives_same_answers(self, rules: Rules) -> bool:
        return self.rules == rules and self.players is None


def _use_the_match() -> Fix:
    return add(tr("Use the match's rules, round and seats"), "match", value=True)


def _find_local_match(
    changes: Sequence[str] | None = None, players: object = None
) -> _LocalMatch | None:
    """Return the match that the commands would use, with `changes` on its rules, or None."""
    path = match_path(None)
    if not os.path.isfile(path):
        return None
    name = name_of(path)
    try:
        own, seated = read_match_table(path)
        rules = load_rules(Rules.of(own, name), changes=changes)
    except MjcalcError:
        return _LocalMatch(name, None)
    return _LocalMatch(name, rules, seated if players is None and seated != len(Seat) else None)


def _other_answer_warning(
    local: _LocalMatch | None, ask: Callable[..., Answer], rules: Rules, first: Answer | None
) -> list[str]:
    """Return a warning if the match's rules answer differently from `rules`.

    `first` is the answer under `rules`, or None if they gave none.
    """
    if local is None or local.gives_same_answers(rules):
        return []
    playing = local.announcement
    if local.rules is None:
        return [
            join_sentences(
                playing, tr("Its rules could not be read, so they may answer differently.")
            )
        ]
    try:
        second = ask(rules=local.rules, **({"players": local.players} if local.players else {}))
    except MjcalcError as error:
        if first is None:
            return []
        return [
            Note(
                join_sentences(
                    playing, tr("Its rules give no answer: {reason}", reason=error.headline)
                ),
                _use_the_match(),
            )
        ]
    if first and first.summary == second.summary:
        return []
    return [
        Note(
            join_sentences(
                playing, tr("Its rules answer differently: {summary}.", summary=second.summary)
            ),
            _use_the_match(),
        )
    ]


def _missing_fact_note(error: MjcalcError, ask: Callable[..., Answer]) -> list[str]:
    """Return a note if the match could supply the player or wind that this error asks for."""
    path = match_path(None)
    if not ((error.needs or error.parameter in _PLAYER_PARAMETERS) and os.path.isfile(path)):
        return []
    from mjcalc.api.match import Match  # Too slow to import for every `score`.

    try:
        ask(match=Match.open(path))
    except MjcalcError:
        return []
    return [
        Note(
            tr("A match is in play in {file}, and it has the answer.", file=name_of(path)),
            _use_the_match(),
        )
    ]


def _rules_of_hand(match: "Match", for_hand: object) -> Rules:
    """Return the rules of that hand of the match, or of the hand being played for None."""
    if for_hand is None:
        return load_rules(match)
    state = match.status().state
    return Rules.of(state.position_in(state.hand_number(for_hand)).rules, match.name)


def _last_hand_note(match: "Match", ask: Callable[[int], Answer], first: Answer) -> list[str]:
    """Return a note if a hand has just ended, and the answer for that hand is different."""
    position = match.status().state.position
    last = position.hand - 1
    if not last or position.in_play:
        return []
    try:
        second = ask(last)
    except MjcalcError:
        return []
    if second.summary == first.summary:
        return []
    message = tr(
        "Hand {hand} has just ended, and the answer for that hand is: {summary}.",
        hand=last,
        summary=second.summary,
    )
    return [
        Note(message, add(tr("Ask about hand {hand} instead", hand=last), "for_hand", value=last))
    ]


def _three_player_warning(source: str | None, rules: Rules, players: object) -> list[str]:
    """Return a warning if the rules came from a match of three, but the answer is for four."""
    if source is None or players is not None or not os.path.isfile(path := path_of(source)):
        return []
    if rules.source != name_of(path):  # A preset of that name came first.
        return []
    if not looks_like_a_match(decode_loosely(read_bytes(path, MIB))):
        return []
    try:
        _, seated = read_match_table(path)
    except MjcalcError:  # It only looked like a match.
        return []
    if seated == len(Seat):
        return []
    message = tr(
        "{file} has {count} players, but this answer is for {assumed}.",
        file=name_of(path),
        count=seated,
        assumed=len(Seat),
    )
    return [
        Note(
            message,
            add(tr("Ask for {count} players instead", count=seated), "players", value=seated),
        )
    ]

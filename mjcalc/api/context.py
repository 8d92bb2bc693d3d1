"""The setting of a question: its house rules, its players, and the match that it is about."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mjcalc.api.rules import RulesSource, rules_from
from mjcalc.common.errors import ImpossibleError, OmitParameter, UsageError, add
from mjcalc.common.language import tr
from mjcalc.results.rules import USUAL_RULES, Rules
from mjcalc.results.table import Table
from mjcalc.scoring.win import Win, check_fei_count, read_win, with_extras
from mjcalc.tiles.notation import MOST_CHARACTERS, read_tile, read_tiles, second_readings
from mjcalc.tiles.seating import FULL_TABLE, Seat, Seating, read_seat, read_seating
from mjcalc.tiles.tile import FEI, Tile

if TYPE_CHECKING:
    from mjcalc.api.match import Match

USUAL_TABLE = Table(USUAL_RULES)


class QuestionContext:
    """Reads the arguments of one question, and collects notes on how they were read. In a match, a
    player's name may stand for their seat, and the round is known."""

    def __init__(
        self,
        rules: RulesSource | None,
        match: "Match | None",
        players: int | None = None,
        for_hand: object = None,
    ) -> None:
        self.notes: list[str] = []
        self._resolver = None
        seating = FULL_TABLE if players is None else read_seating(players)
        if match is None:
            if for_hand is not None:
                fix = add(tr("Name the match"), "match")
                raise UsageError(
                    tr("A hand number needs a match."), parameter="for_hand", fixes=[fix]
                )
            self._table = Table(rules_from(rules), seating)
            return
        # Loading the match code would slow every `score` that has no match.
        from mjcalc.api.match import Match

        if not isinstance(match, Match):
            raise UsageError(f"Give a Match, and not {type(match).__name__}.", parameter="match")
        state = match.status().state
        position = state.position
        if for_hand is not None:
            position = state.position_in(state.hand_number(for_hand))
        if players is not None and seating != position.seating:
            raise UsageError(
                tr(
                    "The match has {seated} players at the table, not {players}.",
                    seated=len(position.seated),
                    players=players,
                ),
                parameter="players",
                fixes=[OmitParameter(tr("Use the match's players"), "players")],
            )
        own = Rules.of(position.rules, match.name)
        chosen = own if rules is None else rules_from(rules)
        self._resolver = state.resolver(position)
        self._table = Table(chosen, position.seating, position.seats, hand=position.hand)
        self.notes = self._resolver.notes
        if chosen != own:
            self.notes.append(tr("The rules that were given override the match's own."))

    @property
    def table(self) -> Table:
        """The table, with the notes so far. Read it after the other arguments."""
        return self._table._replace(notes=tuple(self.notes))

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def seating(self) -> Seating:
        return self._table.seating

    def seat(self, text: str, parameter: str) -> Seat:
        """Return the seat that this wind or player's name means."""
        seat = (
            self._resolver.seat(text, parameter) if self._resolver else read_seat(text, parameter)
        )
        return self.seating.taken(seat, parameter)

    def win(
        self,
        seat: str | None = None,
        round: str | None = None,
        shooter: str | None = None,
        zimo: bool = False,
        bao: str | None = None,
        manner: frozenset[str] = frozenset(),
        extra: str | Sequence[str] = (),
        beside: object = None,
    ) -> Win:
        """Return the circumstances of a win. `beside` is the hand's text, which is checked for the
        stray end of a name that has spaces."""
        if self._resolver:
            named = {"seat": seat, "shooter": shooter, "bao": bao}
            seat, shooter, bao = (
                None if text is None else self.seat(text, name) for name, text in named.items()
            )
            self._resolver.check_apart(beside)
            played = self._resolver.position.round
            round = played if round is None else read_seat(round, "round")
            if round != played:
                self.notes.append(
                    tr(
                        "The round that was given overrides the match's, which is {round}.",
                        round=played.label,
                    )
                )
        win = read_win(seat, round, shooter, zimo, bao, manner, self.seating)
        return with_extras(win, extra, self.rules)

    def tiles(self, text: str | Sequence[str], parameter: str) -> list[Tile]:
        return read_tiles(self.text(text), parameter)

    def tile(self, text: str, parameter: str) -> Tile:
        """Return the one discarded tile that the text names."""
        return self.check_discards([read_tile(self.text(text), parameter)], parameter)[0]

    def check_discards(self, tiles: list[Tile], parameter: str) -> list[Tile]:
        """Return the tiles, or raise `ImpossibleError` if one is a fei."""
        if FEI in tiles:
            check_fei_count(1, self.rules, parameter)
            raise ImpossibleError(tr("A fei is never discarded."), parameter=parameter)
        return tiles

    def text(self, given: str | Sequence[str]) -> Any:
        """Return the notation for a string, a `Tile`, or a list of either."""
        parts = given if isinstance(given, list | tuple) else [given]
        if not all(isinstance(part, str | Tile) for part in parts):
            return given  # `read_hand` gives the error for a wrong type.
        text = " ".join(map(str, parts))
        self.notes += second_readings(text[:MOST_CHARACTERS])
        return text

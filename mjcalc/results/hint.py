"""Advice on a hand, and the count of tiles behind each discard."""

from collections.abc import Sequence

from mjcalc.common.language import tr
from mjcalc.game.explained_advice import Advice, say_call
from mjcalc.referee.hint import DiscardRanking
from mjcalc.results.result import Json, text_or_none, texts
from mjcalc.results.rules import rules_json
from mjcalc.results.table import Answer, Table
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import Tile


class Hint(Answer):
    """The `advice` on a hand, with the best move first. `discards` and `best` rank the discards by
    counting tiles alone, and are empty and None if a tile was `offered`."""

    _shown = ("hand", "best")

    def __init__(
        self,
        hand: Hand,
        offered: Tile | None,
        advice: Sequence[Advice],
        ranking: DiscardRanking | None,
        notes: Sequence[str],
        table: Table,
    ) -> None:
        self.table, self.rules = table, table.rules
        self.held, self.hand = hand, str(hand)
        self.offered, self.advice = offered, list(advice)
        self.discards = ranking.discards if ranking else []
        self.best = self.discards[0].tile if ranking else None
        self.leans_safe = table.rules.shooter_pays
        self.complete = bool(ranking and ranking.complete)
        self.notes = table.all_notes(notes)

    @property
    def summary(self) -> str:
        call, _, tile, *_ = self.advice[0]
        return (
            tr("discard {tile}", tile=tile.label) if tile and call == "discard" else say_call(call)
        )

    def _json(self) -> Json:
        return {
            "advice": [
                {
                    **row._asdict(),
                    "set": texts(row.set) or None,
                    "discard": text_or_none(row.discard),
                    "value": float(row.value),
                    "win_chance": float(row.win_chance),
                    "plan": list(row.plan),
                    "action": row.action,
                }
                for row in self.advice
            ],
            "discards": [
                {
                    **row._asdict(),
                    "tile": str(row.tile),
                    "helped_by": texts(row.helped_by),
                    "why": row.why,
                }
                for row in self.discards
            ],
            "leans_safe": self.leans_safe,
            "complete": self.complete,
            "notes": texts(self.notes),
            "rules": rules_json(self.rules),
        }

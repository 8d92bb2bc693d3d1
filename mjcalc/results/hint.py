"""A hint on what to discard."""

from mjcalc.referee.hint import Ranking
from mjcalc.results.result import Answer, Json, texts
from mjcalc.results.rules import rules_json
from mjcalc.results.table import Table


class Hint(Answer):
    """The `discards` from fourteen tiles, best first."""

    _shown = ("hand", "best")

    def __init__(self, ranking: Ranking, table: Table) -> None:
        self.held, self.hand, self.table, self.rules = (
            ranking.hand,
            str(ranking.hand),
            table,
            table.rules,
        )
        self.discards, self.best = ranking.discards, ranking.discards[0].tile
        self.leans_safe, self.complete = ranking.leans_safe, ranking.complete
        self.notes = table.all_notes()

    @property
    def summary(self) -> str:
        return f"discard {self.best.name}"

    def _json(self) -> Json:
        return {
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

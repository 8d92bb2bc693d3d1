"""A hand's waits, and what each is worth."""

from typing import NamedTuple

from mjcalc.common.language import tr, tr_plural
from mjcalc.referee.waits import WaitAnalysis
from mjcalc.results.result import Json, texts
from mjcalc.results.rules import rules_json
from mjcalc.results.score import Score, worth_json
from mjcalc.results.table import Answer, Table
from mjcalc.tiles.tile import Tile


class Wait(NamedTuple):
    """A tile that wins, how many are left, and the score on a discard and on Zi Mo."""

    tile: Tile
    left: int
    discard: Score
    zimo: Score


def _wait_score_json(score: Score) -> Json:
    with_fei = {"reason": score.reason, "fei": texts(score.fei)} if score.scored.typed.fei else {}
    return worth_json(score) | with_fei


class Waits(Answer):
    """What thirteen tiles win on. If they aren't ready, `useful` has the tiles that help.
    Where drawing one of the `fei_left` would win, `on_fei` is the score."""

    _shown = ("hand", "shanten", "tiles")

    def __init__(self, found: WaitAnalysis, table: Table) -> None:
        self.table, self.rules = table, table.rules
        self.held, self.hand = found.hand, str(found.hand)
        self.shanten, self.useful = found.shanten, found.useful
        self.already_wins = found.already_wins
        self.waits = [
            Wait(tile, left, Score(discard, table), Score(zimo, table))
            for tile, left, discard, zimo in found.waits
        ]
        self.tiles = [wait.tile for wait in self.waits]
        self.fei_left = found.fei[0] if found.fei else 0
        self.on_fei = Score(found.fei[1], table) if found.fei else None
        self.can_win = bool(self.waits or self.on_fei) or self.already_wins
        self.notes = table.all_notes(found.notes)

    @property
    def summary(self) -> str:
        def worth(score: Score) -> str:
            return (
                tr("{tai} tai, {total}", tai=score.tai, total=self.table.say_money(score.total))
                if score.win
                else tr("no win")
            )

        waits = [
            tr(
                "{tile} on a discard is {discard}, and on Zi Mo {zimo}",
                tile=w.tile.label,
                discard=worth(w.discard),
                zimo=worth(w.zimo),
            )
            for w in self.waits
        ]
        if self.already_wins:
            return tr("it already wins")
        return "; ".join(waits) or tr_plural(
            "{count} tile from ready", "{count} tiles from ready", self.shanten
        )

    def _json(self) -> Json:
        return {
            "shanten": self.shanten,
            "waits": [
                {
                    "tile": str(tile),
                    "left": left,
                    "discard": _wait_score_json(discard),
                    "zimo": _wait_score_json(zimo),
                }
                for tile, left, discard, zimo in self.waits
            ],
            "useful": [{"tile": str(tile), "left": left} for tile, left in self.useful.items()],
            "on_fei": self.on_fei
            and {"left": self.fei_left, "zimo": _wait_score_json(self.on_fei)},
            "already_wins": self.already_wins,
            "notes": texts(self.notes),
            "rules": rules_json(self.rules),
        }

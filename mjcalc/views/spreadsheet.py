"""Writes a match or a season as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from mjcalc.common.language import tr, tr_context
from mjcalc.common.money import ZERO, say_unit, write_amount
from mjcalc.common.text import comma_list, fold_text, join_sentences, visible
from mjcalc.match.entries import Amounts, WinEntry
from mjcalc.results.match import MatchEntry
from mjcalc.results.review import Replay
from mjcalc.results.season import Season
from mjcalc.settings.keys import changed, say_settings

_FORMULA = re.compile(r"""[\s"]*[=+@-]""")
_LOOK_ALIKES = str.maketrans(";|", "\u037e\uff5c")


def _match_heads() -> list[str]:
    where = [tr("Entry"), tr_context("its number", "Hand"), tr("Round"), tr("Dealer")]
    return [*where, tr("Kind"), tr("What"), tr("Tai"), tr("Tiles"), tr("Patterns"), tr("Rules")]


def _season_heads() -> list[str]:
    counts = [tr("Evenings"), tr("Hands"), tr("Wins"), tr("Zi Mo"), tr("Shot")]
    return [tr("Player"), tr("Currency"), tr("Winnings"), *counts]


def _start(heads: Sequence[str]) -> str:
    # The byte-order mark is how Excel knows UTF-8, and so shows Chinese names.
    return "\ufeff" + ",".join(heads)


def csv_starts() -> list[str]:
    """Return how a match's CSV and a season's begin, by which an earlier export is known."""
    return [_start(_match_heads()), _start(_season_heads())]


def write_csv(replay: Replay) -> str:
    """Return a row for each entry, and a column for each player that sums to their balance."""
    state = replay.state

    def amounts(paid: Amounts) -> list[Decimal]:
        return [paid.get(name, ZERO) for name in state.balances]

    rows: list[list[object]] = []
    if carried := state.told.carried:
        rows.append([0, 0, "", "", "carried", tr("Brought forward"), *[""] * 5, *amounts(carried)])
    for hand in replay.hands:
        position = hand.position
        rules = say_settings(changed(position.rules)) or "usual"
        for replayed in hand.entries:
            record = replay.record(replayed)
            words = [position.round.label, position.dealer, record.kind, record.text]
            remark = join_sentences(record.mark, replayed.differs)
            paid = amounts(record.amounts if replayed.step.counts else {})
            rows.append(
                [record.number, position.hand, *words, *_win_cells(record), rules, remark, *paid]
            )
    return _csv_text(_match_heads(), [tr("Remark"), *state.balances], rows)


def _win_cells(record: MatchEntry) -> list[object]:
    """Return the tai, tiles and patterns of a win, or empty cells for any other entry."""
    won = record.entry
    if record.corrects or not isinstance(won, WinEntry):
        return ["", "", ""]
    return [won.tai, won.hand or "", comma_list(f"{p.name} {p.tai}" for p in won.patterns)]


def write_season_csv(season: Season) -> str:
    """Return a row for each player and currency.

    Only a player's first row has the counts, so that a column's sum is right.
    """
    rows: list[list[object]] = []
    for name, standing in season.players.items():
        best = standing.best_hand
        figures = [
            *standing[1:-1],
            *((best.tai, best.hand or "", best.date) if best else [None] * 3),
        ]
        for unit, amount in standing.winnings.items():
            rows.append([name, say_unit(unit), amount, *figures])
            figures = [None] * len(figures)
    more = [
        tr("Zi Mo rate"),
        tr("Shooting rate"),
        tr("Average tai"),
        tr("Best tai"),
        tr("Best hand"),
        tr("Best on"),
    ]
    return _csv_text(_season_heads(), more, rows)


def _csv_text(
    heads: Sequence[str], more_heads: Sequence[str], rows: Iterable[Sequence[object]]
) -> str:
    """Return the CSV text. All text is quoted, so no reader splits it at another separator."""
    out = io.StringIO()
    out.write(_start(heads) + ",")
    sheet = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerows(map(_safe_cell, row) for row in (more_heads, *rows))
    return out.getvalue()


def _safe_cell(value: object) -> object:
    """Return the value in a form that no spreadsheet runs as a formula.

    Text that starts like a formula gets an apostrophe. A spreadsheet that splits only at `;` or `|`
    ignores our quotes, so those signs become look-alikes if a formula could follow one.
    """
    if isinstance(value, Decimal):
        return Decimal(write_amount(value))
    if not isinstance(value, str):
        return value
    text = visible(value)
    first, *rest = (_FORMULA.match(fold_text(piece)) for piece in re.split("[;|]", text))
    return ("'" if first else "") + (text.translate(_LOOK_ALIKES) if any(rest) else text)

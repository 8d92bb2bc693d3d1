"""The result of inspecting or repairing a damaged match."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mjcalc.common.errors import Note, call, run
from mjcalc.common.language import tr
from mjcalc.common.text import say_list, visible
from mjcalc.match.entries import Amounts, MatchLog, WinEntry, is_same_tile_win
from mjcalc.match.position import opening
from mjcalc.results.match import MatchEntry, Status, say_entry
from mjcalc.results.result import Json, Result, amounts_json, text_or_none, texts
from mjcalc.rules.house import USUAL
from mjcalc.storage.match_file.recovery import Recovery


class LeftOutEntry(NamedTuple):
    """A whole entry from after the damage, which is not kept and has to be entered again.

    `hand` is None where the damage hides which hand it is in. `label` says where it comes, with
    the hand first. `tiles` are those of a win, if they were typed.
    """

    hand: int | None
    number: int
    label: str
    text: str
    tiles: str | None
    amounts: Amounts


class Repair(Result):
    """The entries of a match `file` that are `kept`, its `damage`, and the entries `left_out`.

    `status` is the match with only the kept entries. It is None if the opening is damaged, and
    then no match is left. Once it is `repaired`, `damaged_file` is where the old file is kept.
    """

    _shown = ("file", "damage", "repaired")

    def __init__(self, file: Path, recovery: Recovery, damaged_file: Path | None = None) -> None:
        state = recovery.state
        self.file, self.damaged_file, self.damage = file, damaged_file, recovery.damage
        self.sound, self.repaired = not recovery.damage, damaged_file is not None
        self.status = Status(state) if state else None
        self.kept = [MatchEntry(step, state) for step in state.steps] if state else []
        self.left_out = list(_left_out_entries(recovery, self.kept))
        self.notes = () if state else tuple(_opening_notes(recovery.opening, self.repaired))

    def _json(self) -> Json:
        left_out = [
            {
                "for_hand": entry.hand,
                "number": entry.number,
                "text": entry.text,
                "hand": entry.tiles,
                "amounts": amounts_json(entry.amounts),
            }
            for entry in self.left_out
        ]
        return {
            "file": str(self.file),
            "sound": self.sound,
            "repaired": self.repaired,
            "damaged_file": text_or_none(self.damaged_file),
            "kept": [record.as_json() for record in self.kept],
            "damage": [damage._asdict() for damage in self.damage],
            "left_out": left_out,
            "status": self.status.as_json() if self.status else None,
            "notes": texts(self.notes),
        }


def _left_out_entries(recovery: Recovery, kept: list[MatchEntry]) -> Iterator[LeftOutEntry]:
    """Yield the whole entries after the damage, each with its hand where that is certain.

    A lost entry or a correction may have changed how many hands there were.
    """
    position = recovery.state.position if recovery.state else opening(MatchLog((), USUAL))
    hands = {record.number: record.hand for record in kept}
    hand, expected, is_sure = position.hand, len(kept) + 1, True
    for number, entry, *_ in recovery.later:
        target = entry.target or entry.before
        is_sure = is_sure and number == expected and not target
        own = hands.get(target) if target else hand - is_same_tile_win(entry) if is_sure else None
        if own:
            hands[number], label = own, tr("Hand {hand}, entry {number}", hand=own, number=number)
        elif target:
            label = tr("Hand unknown, entry {number}", number=number)
        else:
            label = tr("Hand {hand} or later, entry {number}", hand=position.hand, number=number)
        text = say_entry(entry, position, counts=False)
        if entry.instead_of:
            text = tr(
                "Entry {instead_of} is corrected to: {text}", instead_of=entry.instead_of, text=text
            )
        elif entry.before:
            text = tr("Added before entry {before}: {text}", before=entry.before, text=text)
        tiles = entry.hand if isinstance(entry, WinEntry) else None
        yield LeftOutEntry(own, number, label, text, tiles, entry.amounts)
        hand, expected = hand + (entry.ends_hand and not is_same_tile_win(entry)), number + 1


def _opening_notes(readable: dict[str, object], is_repaired: bool) -> Iterator[str]:
    """Yield notes on what can still be read from a damaged opening, and on starting again."""
    players, carried = readable.get("players"), readable.get("carried")
    start = call("Match.new", players="Ann,Ben,Cai,Dev")
    if isinstance(players, list) and players:
        yield tr("The players were {players}.", players=visible(say_list(players)))
        start = start.plus(players=",".join(map(str, players)))
    if isinstance(carried, dict) and carried:
        amounts = say_list(f"{name} {amount}" for name, amount in carried.items())
        yield tr("These balances had been brought forward: {amounts}.", amounts=visible(amounts))
    yield Note(
        tr(
            "The players and rules at the start of the file are damaged, so the match has to be "
            "started again."
        ),
        *([run(tr("Start it again with your table's rules"), start)] if is_repaired else []),
    )

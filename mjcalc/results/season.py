"""The result of adding up many matches."""

from collections.abc import Sequence

from mjcalc.common.errors import Note, add
from mjcalc.common.language import tr
from mjcalc.common.money import say_unit
from mjcalc.common.text import join_sentences, say_list
from mjcalc.match.season import DuplicateFile, MatchSummary, Standing, standings
from mjcalc.results.result import Json, Result, amounts_json, text_or_none, texts
from mjcalc.results.review import Exported


class Season(Result):
    """The totals of each of the `players`, over a number of `matches`.

    Three kinds of file are left out. `copies` maps each copy to its original, `unreadable` maps
    each unreadable file to the reason, and `unplayed` lists the matches with no hands. `since` and
    `until` are the first and last days that were asked for, or None. `similar_names` has the
    pairs of names that were counted apart, and may be one player.
    """

    _shown = ("matches", "players")

    def __init__(
        self,
        evenings: Sequence[MatchSummary],
        copies: dict[str, DuplicateFile],
        unreadable: dict[str, str],
        rules_files: list[str],
        unplayed: list[str],
        *,
        since: str | None = None,
        until: str | None = None,
        joined_names: Sequence[tuple[str, str]] = (),
        similar_names: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.evenings, self.matches, self.players = evenings, len(evenings), standings(evenings)
        self.currencies = list(dict.fromkeys(evening.unit for evening in evenings))
        self._copies, self.copies = copies, {file: copy.of for file, copy in copies.items()}
        self.unreadable, self.rules_files = unreadable, rules_files
        self.unplayed, self.since, self.until = unplayed, since, until
        self._joined_names, self.similar_names = joined_names, similar_names
        self.exported: Exported | None = None

    @property
    def notes(self) -> list[str]:
        notes = [
            tr("{file} was left out, since it cannot be read. {why}", file=file, why=why)
            for file, why in self.unreadable.items()
        ]
        for file, (kept, number) in self._copies.items():
            note = tr(
                "{file} is the same match as {kept}, so only {kept} was counted.",
                file=file,
                kept=kept,
            )
            warning = tr("From entry {number} they differ, so check which is right.", number=number)
            notes.append(join_sentences(note, warning) if number else note)
        notes += [
            tr("{file} has no hands, so it was not counted.", file=file) for file in self.unplayed
        ]
        if self.rules_files:
            notes.append(
                tr(
                    "These files hold house rules, and no match: {rules_files}.",
                    rules_files=say_list(self.rules_files),
                )
            )
        if len(self.currencies) > 1:
            notes.append(
                tr(
                    "Winnings in {currencies} are kept apart.",
                    currencies=say_list(map(say_unit, self.currencies)),
                )
            )
        if (self.since or self.until) and not self.matches:
            notes.append(tr("No match was played on those days."))
        notes += [
            tr("{name} was counted as {player}.", name=name, player=player)
            for name, player in self._joined_names
        ]
        for short, player in self.similar_names:
            fix = add(tr("If they are the same player"), "same", value=f"{short}={player}")
            notes.append(
                Note(
                    tr(
                        "{short} and {player} were counted as two players.",
                        short=short,
                        player=player,
                    ),
                    fix,
                )
            )
        return notes

    def _json(self) -> Json:
        return {
            "matches": self.matches,
            "players": {name: _standing_json(standing) for name, standing in self.players.items()},
            "currencies": self.currencies,
            "files": [evening.file for evening in self.evenings],
            "copies": self.copies,
            "unreadable": self.unreadable,
            "unplayed": self.unplayed,
            "since": self.since,
            "until": self.until,
            "similar_names": list(map(list, self.similar_names)),
            "notes": texts(self.notes),
            **(self.exported.as_json() if self.exported else {}),
        }


def _standing_json(standing: Standing) -> Json:
    """Return a player's season as JSON. `winnings` is null if there are several currencies."""
    by_currency, best = amounts_json(standing.winnings), standing.best_hand
    currency = next(iter(by_currency)) if len(by_currency) == 1 else None
    return {
        **standing._asdict(),
        "winnings": None if currency is None else by_currency[currency],
        "currency": currency,
        "winnings_by_currency": by_currency,
        **{
            name: text_or_none(getattr(standing, name))
            for name in ("zimo_rate", "shooting_rate", "average_tai")
        },
        "best_hand": best and best._asdict() | {"patterns": list(best.patterns)},
    }

"""What the table prompt shows: the standings, what Enter would do, and what it did."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from mjcalc.common.errors import AddParameter, MjcalcError, Note, call, run
from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.text import comma_list, full_stop, join_sentences, say_list
from mjcalc.match.entries import PRICED
from mjcalc.match.requests import FixRequest, PlacedRequest
from mjcalc.payments.payout import say_payout_name
from mjcalc.results.match import EntryResult, MatchEntry, Status
from mjcalc.results.score import Score
from mjcalc.talk.interpreter import Clarification, ClarificationChoice, ParsedLine, ReadyRequest
from mjcalc.tiles.hand import Hand
from mjcalc.views.common import hand_groups, note_lines, rules_line
from mjcalc.views.page import Grid, Groups, Page, Text
from mjcalc.views.score import breakdown, explanation_of, fei_line, scored_hand
from mjcalc.views.status import match_cells, preview_page, recorded_page, say_hand

PROMPT_MARK = "> "


_FULL_HAND = 14
# With the standings, the help fits 40 columns by 24 rows.
_HELP_ROWS = (
    ("ben 3 cai", N_("3 tai, Cai shot")),
    ("ben 3 zm [bao cai]", N_("Zi Mo [Cai pays]")),
    ("ben ban se cai", N_("a win by patterns")),
    ("ben TILES cai", "123m EE pong:R +5s"),
    ("ann [an] yao", N_("a bite [from deal]")),
    ("ann gang [ben]", N_("a kong [Ben fed]")),
    ("ann an gang", N_("a concealed kong")),
    ("draw, dev zha hu", N_("a draw, false win")),
    ("eve for ben", N_("Eve takes that seat")),
    ("ben paid ann 5", N_("cash handed over")),
    ("ann paid 30 supper", N_("a shared bill")),
    ("undo [6]", N_("takes an entry back")),
    ("hand 6 should be 4", N_("fixes that hand")),
    ("ann yao last hand", N_("a forgotten bite")),
    ("replay, settle, end", N_("or any command")),
)


def help_page() -> Page:
    return [
        Text(tr("Say it as you would. Short names work.")),
        Grid([[Text(line, "strong"), tr(means)] for line, means in _HELP_ROWS], "<<", indent=0),
        Text(tr("Tab completes, and Ctrl-D leaves."), "faint"),
    ]


def echo_line(line: str) -> Text:
    """Return a typed line as it is shown in the record of the evening."""
    return Text(PROMPT_MARK + line.strip(), "faint")


def refusal_page(error: MjcalcError) -> Page:
    """Return an error as it is shown under the line."""
    *lines, last = error.headline, *error.details
    return [*(Text(line, "bad") for line in lines), Text(Note(last, *error.fixes), "bad")]


def started_page(status: Status, file: str, notes: Iterable[str]) -> Page:
    """Return the announcement of a new match."""
    names = say_list(status.seats.values())
    return [
        Text(tr("Started {file}, for {names}.", file=file, names=names), "good"),
        rules_line(status.rules),
        *note_lines(notes),
    ]


def _format_amounts(amounts: Mapping[str, Decimal], status: Status) -> dict[str, str]:
    cells = match_cells(amounts.values(), status.state)
    return {name: cell.text for name, cell in zip(amounts, cells, strict=True)}


def standings(status: Status) -> Page:
    """Return the dealer and the balances. A player who has left is shown until settled."""
    seats = {name: str(seat) for seat, name in status.seats.items()}
    shown = {name: owed for name, owed in status.balances.items() if owed or name in seats}
    ending = tr("All rounds are played.") if status.complete else ""
    amounts, away = _format_amounts(shown, status), tr("away")
    groups = [f"{name} ({seats.get(name, away)}) {owed}" for name, owed in amounts.items()]
    return [
        Text(
            join_sentences(
                tr(
                    "{hand}: {dealer} deals.",
                    hand=say_hand(status.state.position),
                    dealer=status.dealer,
                ),
                ending,
            ),
            "strong",
        ),
        Groups(groups, indent=0),
        *_chips_page(status),
    ]


def _chips_page(status: Status) -> Page:
    stacks = {name: stack for name, stack in status.stacks.items() if name in status.seats.values()}
    cells = match_cells(stacks.values(), status.state, signed=False)
    groups = [f"{name} {cell.text}" for name, cell in zip(stacks, cells, strict=True)]
    return [Groups([tr("Chips:"), *groups], indent=0)] if stacks else []


def say_recorded(recorded: EntryResult) -> str:
    """Return an entry's headline, such as `Ben wins 3 tai on Cai's discard: +$3.20`."""
    assert recorded.entry
    record = recorded.entry
    if not isinstance(record.entry, PRICED):
        return record.text
    player = record.entry.player
    amount = _format_amounts(record.amounts, recorded)[player]
    # After a second sentence, such as "Cai pays for everyone", say whose amount it is.
    if full_stop() in record.text:
        return f"{record.text}{full_stop()}{player}: {amount}"
    return f"{record.text}: {amount}"


def _other_balances(recorded: EntryResult) -> Page:
    """Return the change to the balance of each player who is not in the headline."""
    entry = recorded.entry and recorded.entry.entry
    headline_player = (
        entry.player if isinstance(entry, PRICED) and not recorded.is_correction else None
    )
    changes = {name: by for name, by in recorded.change.items() if by and name != headline_player}
    groups = [f"{name} {by}" for name, by in _format_amounts(changes, recorded).items()]
    return [Groups(groups)] if groups else []


def _correction_heading(recorded: EntryResult) -> Page:
    """Return the entry that a correction or an undo acts on, with its hand first."""
    if (restored := recorded.restored) and not restored.undone:
        return [
            Text(
                tr("{entry} counts again: {text}", entry=restored.label, text=restored.text),
                "strong",
            )
        ]
    if was := recorded.was:
        return [Text(tr("{entry} was: {text}", entry=was.label, text=was.text), "strong")]
    if recorded.entry and recorded.is_correction:
        return [Text(tr("This goes into hand {hand}.", hand=recorded.entry.hand), "strong")]
    return []


def _other_hand_hint(preview: EntryResult) -> Page:
    """Return how to say it for another hand, where that is a likely slip."""
    request, was = preview.request, preview.was
    if not isinstance(request, PlacedRequest | FixRequest) or request.for_hand:
        return []
    if hand := preview.hand_just_ended:
        return [Text(tr("If that was in hand {hand}, add: last hand", hand=hand), "faint")]
    if was and was.hand != was.number < preview.before.hand:
        return [
            Text(
                tr("For hand {number} instead, type: fix hand {number}", number=was.number), "faint"
            )
        ]
    return []


def entry_page(recorded: EntryResult) -> Page:
    """Return a short confirmation of a new entry. The standings are already on the screen."""
    if not recorded.entry or recorded.later:
        return recorded_page(recorded)
    score = recorded.score if isinstance(recorded.score, Score) else None
    tiles: Page = []
    if score:
        tiles = [scored_hand(score.scored), *fei_line(score.scored), breakdown(score.scored)]
    headline = tr(
        "Hand {hand}, entry {number}: {text}",
        hand=recorded.entry.hand,
        number=recorded.entries,
        text=say_recorded(recorded),
    )
    return [
        Text(headline, "good"),
        *(_correction_heading(recorded) if recorded.was else []),
        *tiles,
        *_other_balances(recorded),
        *note_lines(_with_fix_command(note, recorded.entry.number) for note in recorded.notes),
        *(explanation_of(score) if score else []),
    ]


def _with_fix_command(note: str, number: int) -> str:
    """Return the note with a `fix` command, since retyping a recorded line would pay it twice."""
    for fix in note.fixes if isinstance(note, Note) else ():
        if isinstance(fix, AddParameter) and fix.parameters == ("shooter",):
            return Note(note, run(fix.purpose, call("Match.fix", number, shooter="PLAYER")))
    return note


def news_page(records: Iterable[MatchEntry], *, has_lost: bool) -> Page:
    """Return the entries that somebody else has made, or a warning that some have gone."""
    if has_lost:
        return [
            Text(
                tr(
                    "Some entries have gone from the match. An older copy may have been put over "
                    "its file. Type replay to see what it has now."
                ),
                "bad",
            )
        ]
    return [
        Text(tr("{entry}, from elsewhere: {text}", entry=each.label, text=each.text), "note")
        for each in records
    ]


def earlier_hand_note(hand: int, current: int) -> Text:
    """Return the note for a line whose hand was ended by somebody else while it was typed."""
    return Text(
        tr(
            "You began this line in hand {hand}, so it stays there. For hand {current}, add: hand "
            "{current}",
            hand=hand,
            current=current,
        ),
        "note",
    )


def heard_page(parsed: ParsedLine) -> Page:
    """Return the preview of what Enter would do with a line."""
    if isinstance(parsed, ReadyRequest):
        return [*_ready_page(parsed.preview), *warnings_page(parsed)]
    if isinstance(parsed, Clarification) and parsed.correction:
        return [*_ready_page(parsed.correction), *clarification_page(parsed)]
    if isinstance(parsed, Clarification):
        previews = (choice.preview for choice in parsed.choices if choice.preview)
        return [*next(map(_correction_heading, previews), []), *clarification_page(parsed)]
    return [Text(tr(parsed.summary), "faint")]


def warnings_page(ready: ReadyRequest) -> Page:
    """Return what else the line might have meant."""
    return [Text(warning, "note") for warning in ready.warnings]


def _ready_page(preview: EntryResult) -> Page:
    score = preview.score
    if not preview.entry:
        if score and not score.win:
            return [
                Text(
                    join_sentences(tr("No win for {player}.", player=preview.claimant), score.why),
                    "bad",
                )
            ]
        return [Text(tr("That would change nothing."), "note")]
    page: Page = [*_correction_heading(preview), Text(say_recorded(preview), "good")]
    if isinstance(score, Score):
        page.append(Groups([f"{pattern.name} {pattern.tai}" for pattern in score.patterns]))
        page += fei_line(score.scored)
    notes = (Text(note[:], "note") for note in preview.notes)
    return [*page, *_other_balances(preview), *notes, *_other_hand_hint(preview)]


def _choice_value(choice: ClarificationChoice) -> str:
    """Return the tai and the money that a choice would record, or an empty string."""
    preview = choice.preview
    if not (preview and preview.outcome):
        return ""
    outcome = preview.outcome
    total = _format_amounts({"": outcome.total}, preview)[""]
    if isinstance(outcome, Score) or outcome.tai is not None:
        return (
            tr("{tai} tai, {total}", tai=outcome.tai, total=total) if outcome.win else tr("no win")
        )
    what = say_payout_name(outcome.what)
    return total if what in choice.label else comma_list([what, total])


def clarification_page(clarification: Clarification) -> Page:
    """Return a question, with its choices and the value of each."""
    values = {
        c.label: "" if clarification.correction else _choice_value(c) for c in clarification.choices
    }
    rows: list[list[Text | str]]
    if clarification.is_numbered:
        rows = [
            [Text(str(number), "strong"), label, Text(value, "faint")]
            for number, (label, value) in enumerate(values.items(), 1)
        ]
    else:  # Up to fourteen tiles, so those of the same value share a row.
        rows = [
            [" ".join(label for label in values if values[label] == value), Text(value, "faint")]
            for value in dict.fromkeys(values.values())
        ]
    return [Text(clarification.question, "note"), Grid(rows, "<" * len(rows[0]))]


def choice_page(choice: ClarificationChoice) -> Page:
    """Return the preview of one answer to a question."""
    return _ready_page(choice.preview) if choice.preview else [Text(choice.label, "good")]


def correction_page(clarification: Clarification) -> Page:
    """Return what a correction does to later hands, if the question is about that."""
    return preview_page(clarification.correction) if clarification.correction else []


def count_page(hand: Hand) -> Page:
    """Return the tiles typed so far and their count, or nothing once there are 14."""
    if hand.size >= _FULL_HAND:
        return []
    count = tr_plural(
        "{count} tile, {rest} to go",
        "{count} tiles, {rest} to go",
        hand.size,
        rest=_FULL_HAND - hand.size,
    )
    page: Page = [Text(count, "strong"), hand_groups(hand)]
    return page if hand.size else [*page, Text(tr("For a bite, say yao instead."), "faint")]

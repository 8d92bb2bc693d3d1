"""The pages for reviewing a match: its replay, its settle-up, its export and its repair."""

from mjcalc.common.errors import Note, add, call, run
from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.money import POINTS, show_amount
from mjcalc.common.text import join_sentences
from mjcalc.match.entries import PRICED, Amounts, WinEntry
from mjcalc.match.replay import PlayedHand, ReplayedEntry
from mjcalc.results.match import MatchEntry
from mjcalc.results.repair import Repair
from mjcalc.results.review import EndedMatch, Exported, Replay, Settlement
from mjcalc.results.rules import Rules
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.prices import price
from mjcalc.settings.keys import describe_settings
from mjcalc.storage.files import name_of
from mjcalc.storage.match_file.recovery import Damage
from mjcalc.views.common import money_cells, note_lines, rules_line
from mjcalc.views.page import GAP, Groups, Page, Text, paragraphs
from mjcalc.views.score import fei_line, patterns_grid, scored_hand
from mjcalc.views.status import say_hand, standing_page


def say_heading(hand: PlayedHand) -> str:
    """Return a heading such as "Hand 3, East round: Ann deals"."""
    heading = tr(
        "{position}: {dealer} deals", position=say_hand(hand.position), dealer=hand.position.dealer
    )
    return heading if hand.finished else tr("{heading} (not finished)", heading=heading)


def say_rule_changes(hand: PlayedHand) -> str:
    """Return the rules that changed since the hand before, or an empty text."""
    changes = describe_settings(hand.rule_changes, hand.position.rules)
    return tr("The rules changed here. {changes}", changes=changes) if changes else ""


def say_payments(amounts: Amounts, rules: HouseRules) -> list[str]:
    """Return a text such as "Ann +$0.30" for each player whose amount is not zero."""
    names = [name for name in amounts if amounts[name]]
    cells = money_cells((amounts[name] for name in names), rules.symbol, like=price(1, rules))
    return [f"{name} {cell.text}" for name, cell in zip(names, cells, strict=True)]


def replay_page(replay: Replay, *, full: bool = False) -> Page:
    """Return a line for each entry. `full`, or a single hand, adds rules, tiles and payments."""
    full = full or replay.is_one_hand
    page: Page = []
    opening, gap = replay.state.told, [GAP] if full else []
    if opening.carried:
        carried = Groups(say_payments(opening.carried, opening.rules))
        page += [*gap, Text(tr("Brought forward"), "strong"), carried]
    for hand in replay.hands:
        page += [*gap, Text(say_heading(hand), "strong")]
        if full:
            page.append(rules_line(Rules.of(hand.position.rules)))
            page += note_lines([say_rule_changes(hand)] if hand.rule_changes else [])
        for replayed in hand.entries:
            page += _entry_lines(replayed, replay.record(replayed), full=full)
    if not page:
        return [Text(tr("Nothing has been recorded yet."))]
    more = Note(
        tr("This is the short replay."), add(tr("See the tiles and payments"), "full", value=True)
    )
    return page[1:] if full else [*page, GAP, Text(more, "faint")]


def _entry_lines(replayed: ReplayedEntry, record: MatchEntry, *, full: bool) -> Page:
    entry, line = record.entry, f"{record.number}. {record.text}"
    if record.undone or record.corrects:
        return [Text(f"{line} ({record.mark})" if record.mark else line, "faint", 2)]
    if not full:
        if isinstance(entry, PRICED):
            own = {entry.player: entry.amounts[entry.player]}
            line += "".join(f" ({paid})" for paid in say_payments(own, replayed.step.before.rules))
        return [
            Text(line, indent=2),
            *([Text(replayed.differs, "note", 5)] if replayed.differs else []),
        ]
    page: Page = [Text(line, indent=2)]
    if isinstance(entry, WinEntry) and entry.hand is not None:
        tiles = scored_hand(replayed.result) if replayed.result else Groups([entry.hand])
        breakdown = patterns_grid(entry.patterns, entry.tai, entry.raw_tai)
        fei = fei_line(replayed.result) if replayed.result else []
        page += [block._replace(indent=5) for block in (tiles, *fei, breakdown)]
    elif isinstance(entry, WinEntry) and entry.named:
        page.append(patterns_grid(entry.patterns, entry.tai, entry.raw_tai)._replace(indent=5))
    if payments := say_payments(record.amounts, replayed.step.before.rules):
        page.append(Groups(payments, 5))
    remarks = [record.mark, replayed.differs]
    return [*page, *(Text(remark, "note", 5) for remark in remarks if remark)]


def settle_page(settlement: Settlement, *, advising: bool = False) -> Page:
    """Return the settle-up as plain lines, which can be pasted into a chat.

    `advising` adds how to record the first payment.
    """
    transfers, state, player = settlement.transfers, settlement.status.state, settlement.player
    if not transfers:
        even = tr("Everyone is even, so nobody pays.")
        if player:
            even = tr("{player} is even, so nobody pays.", player=player)
        return [Text(even, "strong"), *note_lines(settlement.notes)]
    # Never pad to three places as a column does: $49.000 could be read as thousands.
    places = 2 if any(transfer.amount != int(transfer.amount) for transfer in transfers) else 0
    symbol = state.position.rules.symbol
    title = _settle_title(len(transfers), player)
    if state.position.unit == POINTS:
        title = tr("{title}, in points", title=title)
    first = call("Match.paid", transfers[0].payer, transfers[0].payee)
    advice = Note(tr("Each is owed until it is paid."), run(tr("Record the first payment"), first))
    return [
        Text(title, "strong"),
        *(
            Text(
                tr(
                    "{payer} pays {payee} {amount}",
                    payer=payer,
                    payee=payee,
                    amount=show_amount(amount, symbol, places=places),
                )
            )
            for payer, payee, amount in transfers
        ),
        *paragraphs(settlement.notes, "note"),
        *paragraphs([advice] if advising else [], "faint"),
    ]


def _settle_title(count: int, player: str | None) -> str:
    if player:
        return tr_plural(
            "Settle up for {player} in {count} transfer",
            "Settle up for {player} in {count} transfers",
            count,
            player=player,
        )
    return tr_plural("Settle up in {count} transfer", "Settle up in {count} transfers", count)


def exported_page(exported: Exported) -> Page:
    message = N_("Replaced {file}.") if exported.replaced else N_("Wrote {file}.")
    return [Text(tr(message, file=name_of(exported.file)), "good")]


def ended_page(ended: EndedMatch) -> Page:
    kept = (
        [GAP, Text(tr("The match is kept as {file}.", file=name_of(ended.file)), "good")]
        if ended.file
        else []
    )
    return [*settle_page(ended), *kept]


def say_damage(damage: Damage) -> str:
    """Return where the damage is, and what is wrong there."""
    message = N_("Line {line}: {reason}")
    if damage.number == 0:
        message = N_("The players and rules, from line {line}: {reason}")
    elif damage.number:
        message = N_("Entry {number}, from line {line}: {reason}")
    return tr(message, number=damage.number, line=damage.line, reason=damage.reason)


def findings_page(repair: Repair) -> Page:
    """Return the entries that are kept, the damage, and the entries to enter again."""
    message = N_("{file} was damaged.") if repair.repaired else N_("{file} is damaged.")
    page: Page = [Text(tr(message, file=name_of(repair.file)))]
    if repair.kept:
        page += [GAP, Text(tr("Whole entries to keep"), "strong")]
        for record in repair.kept:
            mark = f" ({record.mark})" if record.mark else ""
            page.append(Text(f"{record.label}: {record.text}{mark}", indent=2))
    page += [GAP, Text(tr("Cannot be read"), "strong")]
    page += [Text(say_damage(damage), "bad", 2) for damage in repair.damage]
    if repair.left_out:
        page += [GAP, Text(tr("Whole entries after the damage, to enter again"), "strong")]
    rules = repair.status.rules if repair.status else USUAL
    for entry in repair.left_out:
        page.append(Text(f"{entry.label}: {entry.text}", indent=2))
        page += [Groups([entry.tiles], 4)] if entry.tiles else []
        page += [Groups(say_payments(entry.amounts, rules), 4)] if entry.amounts else []
    return [*page, GAP]


def outcome_page(repair: Repair) -> Page:
    """Return what was done, or how to have it done."""
    notes = paragraphs(repair.notes, "note")
    if not repair.damaged_file:
        fix = run(tr("Repair it"), call("Match.repair", yes=True))
        return [Text(Note(tr("Nothing has been changed."), fix)), *notes]
    kept = tr("The damaged file is kept as {file}.", file=name_of(repair.damaged_file))
    if not repair.status:
        return [Text(kept, "good"), *notes]
    done = Text(join_sentences(tr("Repaired {file}.", file=name_of(repair.file)), kept), "good")
    return [done, *notes, GAP, *standing_page(repair.status)]


def repair_page(repair: Repair) -> Page:
    """Return the whole answer of `match repair`."""
    if repair.sound:
        sound = tr("{file} is not damaged, so nothing was changed.", file=name_of(repair.file))
        return [Text(sound, "good")]
    return [*findings_page(repair), *outcome_page(repair)]

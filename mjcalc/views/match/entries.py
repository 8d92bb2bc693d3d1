"""One entry, in words and as JSON."""

from mjcalc.common.money import show_amount
from mjcalc.match.entries import (
    Collected,
    Draw,
    FalseWin,
    NewRules,
    NewSeats,
    Redeal,
    Transfer,
    Undo,
    Won,
)
from mjcalc.match.state import Step
from mjcalc.payments.payout import WINS
from mjcalc.settings.keys import changed
from mjcalc.storage.match_file.writer import plain_entry
from mjcalc.views.common import say_settings, say_source_of_win
from mjcalc.views.page import Json
from mjcalc.views.payout import say_what
from mjcalc.views.score import patterns_json


def say_entry(step: Step) -> str:
    match entry := step.entry:
        case Won():
            how = say_source_of_win(entry.shooter, zimo=not entry.shooter, manner=entry.manner)
            named = f" ({say_what(entry.called)})" if entry.called in WINS else ""
            bao = f", {entry.bao} liable" if entry.bao else ""
            return f"{entry.player} wins {entry.tai} tai{named} {how}{bao}"
        case Collected():
            fed = f" fed by {entry.shooter}" if entry.shooter else ""
            dealt = " from the deal" if entry.from_deal else ""
            return f"{entry.player} collects for a {say_what(entry.what)}{fed}{dealt}"
        case FalseWin():
            return f"{entry.player} pays for a false win"
        case Transfer():
            amount = show_amount(entry.amounts[entry.payee], step.before.rules.symbol)
            note = f": {entry.note}" if entry.note else ""
            return f"{entry.payer} pays {entry.payee} {amount}{note}"
        case Draw() if step.undone_by:
            return "A draw"
        case Draw():
            return f"A draw, with {'a' if entry.kong or step.before.had_kong else 'no'} kong made"
        case Redeal():
            return "A redeal for four winds"
        case NewRules():
            return f"New rules: {say_settings(changed(entry.rules, step.before.rules)) or 'a name'}"
        case NewSeats():
            return f"New seats, East to North: {', '.join(entry.players)}"
        case _:
            assert isinstance(entry, Undo)
            return f"Entry {entry.entry} is taken back"


def say_undone(step: Step) -> str:
    return f"taken back by entry {step.undone_by}" if step.undone_by else ""


def entry_json(step: Step) -> Json:
    entry = step.entry
    return {
        "number": step.number,
        **plain_entry(entry),
        **({"patterns": patterns_json(entry.patterns)} if isinstance(entry, Won) else {}),
        "text": say_entry(step),
        "undone": step.undone_by is not None,
    }

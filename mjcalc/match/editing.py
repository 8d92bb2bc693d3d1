"""Making an entry again from what it holds: with some of it changed, or at another point."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.fixes import Fix, add, call, run
from mjcalc.common.money import ZERO, write_amount
from mjcalc.common.text import slug
from mjcalc.common.words import quote
from mjcalc.match import changes, debts, play
from mjcalc.match.entries import (
    ROLES,
    Between,
    Collected,
    Deal,
    Draw,
    Entry,
    FalseWin,
    NewRules,
    NewSeats,
    Paid,
    Redeal,
    Sheet,
    Transfer,
    Won,
)
from mjcalc.match.play import Made
from mjcalc.match.position import Position
from mjcalc.match.state import State, Step
from mjcalc.payments.payout import say_what
from mjcalc.scoring.win import MANNERS, manner_of
from mjcalc.settings.keys import nested, value_of

# For each kind of entry: what makes one, and which of the entry's fields it is made from.
_MAKERS: dict[type[Entry], tuple[Callable[..., Made], str]] = {
    Won: (play.win, "player hand shooter bao extra"),
    Collected: (play.collect, "player what shooter bao from_deal of"),
    FalseWin: (play.false_win, "player"),
    Draw: (play.draw, "kong"),
    Redeal: (play.redeal, ""),
    Transfer: (debts.transfer, "payer payee note"),
    Paid: (debts.paid, "payer payee note"),
    NewRules: (changes.new_rules, "rules"),
    NewSeats: (changes.new_seats, "players"),
    Deal: (changes.deal, "dealer round"),
}
# Giving one of these takes the place of the others.
_DISPLACES = {
    "tai": ("hand", *MANNERS),
    "hand": ("tai",),
    "zimo": ("shooter",),
    "shooter": ("zimo",),
}
# These say how to take an entry, and are not kept in it.
_ASIDES: dict[type[Entry], str] = {NewRules: "keep_balances", NewSeats: "newcomer"}
_OTHER_NAMES = {"from": "shooter"}
_OPTIONAL = (
    "bao",
    "shooter",
    "extra",
    "of",
    "from_deal",
    "kong",
    "note",
    "dealer",
    "round",
    *MANNERS,
)


def _as_said(entry: Entry) -> dict[str, Any]:
    said = {name: getattr(entry, name) for name in _MAKERS[type(entry)][1].split()}
    if isinstance(entry, Won):
        said |= {"tai": entry.called, "zimo": not entry.shooter}
        said["bao"] = entry.bao or entry.idle_bao
        said |= {manner: manner in entry.manner for manner in MANNERS}
    elif isinstance(entry, Between):
        said["amount"] = entry.currency + write_amount(abs(entry.amounts[entry.payee]))
    elif isinstance(entry, NewRules):
        said |= {"rules": None if entry.keys else entry.rules, "changes": []}
    return said


def _made(entry: Entry, state: State, said: dict[str, Any]) -> Made:
    if isinstance(entry, Won):
        said["manner"] = manner_of(**{manner: said.pop(manner, False) for manner in MANNERS})
    elif isinstance(entry, NewRules) and said["rules"] is None:
        said["earlier"] = nested({key: value_of(entry.rules, key) for key in entry.keys})
    elif isinstance(entry, NewSeats):
        said["as_before"] = entry.players
    return _MAKERS[type(entry)][0](state, **said)


def remade(entry: Entry, position: Position) -> Made:
    """What the same words would have made at this point."""
    nobody = Sheet(position.seated, position.rules)
    even = dict.fromkeys(position.seated, ZERO)
    return _made(entry, State(nobody, nobody, [], position, even, even), _as_said(entry))


def _ways_to_change(step: Step) -> list[Fix]:
    names = [name for name in _as_said(step.entry) if name not in MANNERS]
    return [
        *([add("To change it", *names)] if names else []),
        add("To take it out", "remove", value=True),
    ]


def nothing_named(step: Step, reads: str) -> UsageError:
    return UsageError(
        f"Say what to change in entry {step.number}: {reads}.", fixes=_ways_to_change(step)
    )


def edited(step: Step, state: State, named: Mapping[str, Any], without: Collection[str]) -> Made:
    """The entry with only these things changed. `state` is the match just before it."""
    if isinstance(step.entry, Between) and "shooter" in named:  # Whom it is from.
        named = {"payer" if name == "shooter" else name: value for name, value in named.items()}
    kept = _kept(step, named, without)
    try:
        return _made(step.entry, state, {**kept, **named})
    except MjcalcError as error:
        blamed = error.parameter or ""
        if blamed in (*named, "rules") or not kept.get(blamed):  # Its own fixes will do.
            raise
        if "what" in named and blamed in _OPTIONAL:  # It went with what was collected before.
            return edited(step, state, named, [*without, blamed])
        error.fixes = _ways_to_part_with(blamed, kept[blamed], step)
        raise


def _kept(step: Step, named: Mapping[str, Any], without: Collection[str]) -> dict[str, Any]:
    said = _as_said(step.entry)
    takes = f"Entry {step.number} is a {say_what(step.entry.kind)} entry, which has no"
    for name in named:
        if name not in said and name != _ASIDES.get(type(step.entry)):
            as_a_win = _as_a_win(step, {"player": said.get("player"), **named})
            fixes = as_a_win or _ways_to_change(step)
            raise UsageError(f"{takes} {say_what(name)}.", parameter=name, fixes=fixes)
    for name in dict.fromkeys(_OTHER_NAMES.get(slug(word), slug(word)) for word in without):
        if name in map(slug, said.get("extra", ())):
            said["extra"] = [claim for claim in said["extra"] if slug(claim) != name]
            continue
        if not (name in _OPTIONAL and said.get(name)):
            raise UsageError(f"{takes} {quote(say_what(name))} to leave out.", parameter="without")
        del said[name]
    for name in (name for name in named if named[name] is not False):
        for other in _DISPLACES.get(name, ()):
            said.pop(other, None)
    return said


def _as_a_win(step: Step, named: dict[str, Any]) -> list[Fix]:
    """A draw or a false win that should have been a win is replaced, and not changed."""
    player, tiles = named.pop("player"), [named.pop("hand")] if "hand" in named else []
    if not (tiles or "tai" in named):
        return []
    if not player:
        return [add("If it was a win, to say whose", "player")]
    if not (named.get("shooter") or named.get("zimo")):
        return [add("If it was a win, to say how", "shooter", "zimo")]
    win = call("Match.win", player, *tiles, **named, instead_of=step.number)
    return [run("To put a win in its place", win)]


def _ways_to_part_with(name: str, value: object, step: Step) -> tuple[Fix, ...]:
    """For something of the old entry that clashes with a change, and that was not typed now."""
    what = f"{value} as its {name}" if name in ROLES else say_what(name)
    what = f"the flower pair of {value}" if name == "of" else what
    has = f"Entry {step.number} has {what}."
    if name in ("shooter", "zimo") and isinstance(step.entry, Won):
        return (add(f"{has} To say how it was won", "shooter", "zimo"),)
    if name in _OPTIONAL:
        return (add(f"{has} To leave it out", "without", value=name.replace("_", "-")),)
    return (add(f"{has} To change it too", name),)

"""Makes the entries that change a match's rules, seats, dealer or names."""

from collections.abc import Collection

from mjcalc.common.errors import (
    ImpossibleError,
    Note,
    OmitParameter,
    RulesError,
    UsageError,
    add,
    call,
    errors_about,
    run,
)
from mjcalc.common.language import tr
from mjcalc.common.money import same_unit, say_unit
from mjcalc.common.text import fold_text, quote, say_list
from mjcalc.match.entries import AliasEntry, DealEntry, RenameEntry, RulesEntry, SeatsEntry
from mjcalc.match.play import PendingEntry
from mjcalc.match.players import (
    candidates,
    checked_table,
    find_player,
    new_table_notes,
    read_names,
    read_one_name,
    starting_with,
    with_whole_name,
)
from mjcalc.match.position import advanced
from mjcalc.match.requests import (
    AliasRequest,
    DealRequest,
    RenameRequest,
    RulesRequest,
    SeatsRequest,
)
from mjcalc.match.state import MatchState
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import read_flag, read_texts
from mjcalc.settings.changes import Changes, apply, keys_in, read_changes
from mjcalc.settings.keys import changed
from mjcalc.tiles.seating import SEATINGS, read_seat


def rules_entry(state: MatchState, request: RulesRequest, earlier: Changes = ()) -> PendingEntry:
    """Return the entry for a change of rules.

    The `earlier` changes and then the request's are applied to its rules, or else to the match's.
    """
    position, rules = state.position, request.rules
    assert rules is None or isinstance(rules, HouseRules), "A preset or a file is loaded first."
    keep_balances = read_flag(request.keep_balances, "keep_balances")
    typed = [*read_changes(earlier), *read_changes(request.changes or [])]
    wanted, notes = apply(rules or position.rules, typed, last_wins=True)
    if would_mix_units(state, wanted.unit) and not keep_balances:
        raise RulesError(
            tr(
                "The match is kept in {unit}, but these rules pay in {new_unit}. The two "
                "cannot be added together.",
                unit=say_unit(position.unit),
                new_unit=say_unit(wanted.unit),
            ),
            parameter="rules" if rules else "changes",
            fixes=[
                add(tr("Keep the same numbers in the new unit"), "keep_balances", value=True),
                run(tr("Settle up and end this match first"), call("Match.end")),
            ],
        )
    keys = [] if rules else [*keys_in(typed, position.rules), *changed(wanted, position.rules)]
    return PendingEntry(RulesEntry(rules=wanted, keys=tuple(dict.fromkeys(keys))), notes)


def would_mix_units(state: MatchState, unit: str) -> bool:
    """Return whether a change to this unit would add up amounts in two different units."""
    has_money = any(state.balances.values()) or any(state.winnings.values())
    return has_money and not same_unit(state.position.unit, unit)


def seats_entry(
    state: MatchState, request: SeatsRequest, old_players: Collection[str] = ()
) -> PendingEntry:
    """Return the entry for new seats, with a note on each name that is new or was completed.

    The names in `old_players`, which come from an entry that is being corrected, get no note.
    """
    resolver, aliases = state.resolver(), state.aliases
    out = None if request.out is None else resolver.seated(request.out, "out")
    new = set(map(fold_text, read_texts(request.newcomer, "newcomer")))
    typed, joining = _names_for_seats(state, request, out)
    if not new <= set(map(fold_text, typed)):
        raise UsageError(tr("A newcomer must be one of the names given."), parameter="newcomer")
    whole = {name: found[0] for name in typed if (found := with_whole_name(name, state.balances))}
    for name in typed:
        if fold_text(name) not in new and (found := with_whole_name(name, aliases)):
            whole[name] = aliases[found[0]]
    if joining and whole.get(joining) in state.position.seated:
        message = tr(
            "{name} is already at the table. Name the player who joins.", name=quote(whole[joining])
        )
        raise UsageError(message, parameter="joining")
    unclaimed = [name for name in state.balances if name not in (out, *whole.values())]
    seated, notes = [], resolver.notes
    for name in typed:
        if name in whole:
            seated.append(whole[name])
        elif found := with_whole_name(name, old_players):
            seated.append(found[0])
        elif fold_text(name) not in new and starting_with(name, unclaimed):
            seated.append(find_player(name, unclaimed, "joining" if joining else "players"))
            fix = add(
                tr("Undo this, and seat {name} as a new player", name=name), "newcomer", value=name
            )
            notes.append(
                Note(tr("{text} was read as {player}.", text=name, player=seated[-1]), fix)
            )
        else:
            seated.append(name)
            similar = [] if fold_text(name) in new else candidates(name, unclaimed)
            notes.append(
                Note(
                    tr(
                        "{name} is new to this match. If you meant {similar}, undo this.",
                        name=name,
                        similar=say_list(similar, "or"),
                    )
                )
                if similar
                else Note(
                    tr("{name} is new to this match. If that is a mistake, undo this.", name=name)
                )
            )
    joiner = seated[typed.index(joining)] if joining else None
    entry = SeatsEntry(players=checked_table(seated, str), out=out, joining=joiner)
    fewer = new_table_notes(seated) if len(seated) < len(state.position.seated) else []
    return PendingEntry(entry, (*notes, *fewer))


def _names_for_seats(
    state: MatchState, request: SeatsRequest, out: str | None
) -> tuple[tuple[str, ...], str | None]:
    """Return a name for each seat, East first, and the name of the one who joins, as typed."""
    seated = state.position.seated
    if out is None and request.joining is None:
        if request.players is None:
            fixes = [
                add(tr("Name everyone"), "players"),
                add(tr("Change one player"), "out", "joining"),
            ]
            raise UsageError(tr("Who is playing now?"), parameter="players", fixes=fixes)
        return read_names(request.players, [*state.balances, *state.aliases]), None
    if request.players is not None:
        fix = OmitParameter(tr("Use the whole list of names"), "out" if out else "joining")
        message = tr("Name everyone, or only who leaves and who joins, but not both.")
        raise UsageError(message, parameter="players", fixes=[fix])
    if request.joining is None:
        if len(seated) == min(SEATINGS):
            raise UsageError(
                tr("If {player} leaves, too few players are left. Who takes the seat?", player=out),
                parameter="joining",
                fixes=[add(tr("Say who takes the seat"), "joining")],
            )
        return tuple(name for name in seated if name != out), None
    with errors_about("joining"):
        joining = read_one_name(request.joining)
    if out:
        return tuple(joining if name == out else name for name in seated), joining
    if len(seated) == max(SEATINGS):
        raise UsageError(
            tr("The table is full. Whose seat does {player} take?", player=joining),
            parameter="out",
            needs={"out": list(seated)},
            fixes=[add(tr("Say who leaves"), "out")],
        )
    return (*seated, joining), joining


def deal_entry(state: MatchState, request: DealRequest) -> PendingEntry:
    """Return the entry that corrects the dealer or the round."""
    dealer, round = request.dealer, request.round
    if dealer is None and round is None:
        fix = add(tr("Correct the dealer or round"), "dealer", "round")
        raise UsageError(
            tr("Name the dealer, the round, or both."), parameter="dealer", fixes=[fix]
        )
    resolver = state.resolver()
    entry = DealEntry(
        dealer=None if dealer is None else resolver.seated(dealer, "dealer"),
        round=None if round is None else read_seat(round, "round"),
    )
    after = advanced(state.position, entry)
    first = after.seated[-after.capped_passes]
    ending = tr(
        "The {round} round ends when the deal comes back to {player}.",
        round=after.round.label,
        player=first,
    )
    return PendingEntry(entry, (*resolver.notes, ending))


def rename_entry(state: MatchState, request: RenameRequest) -> PendingEntry:
    """Return the entry for a new name. Taking an earlier player's name merges the two players."""
    old = state.resolver().anyone(request.old, "old")
    with errors_about("new"):
        new = read_one_name(request.new)
    if new == old:
        return PendingEntry(None)
    namesakes = with_whole_name(new, [name for name in state.balances if name != old])
    if not namesakes:
        return PendingEntry(RenameEntry(old=old, new=new))
    new = namesakes[0]
    tables = [state.told.players, *(step.after.seated for step in state.steps)]
    if any(old in seated and new in seated for seated in tables):
        message = tr(
            "{old} and {new} have sat together, so they are two players.",
            old=quote(old),
            new=quote(new),
        )
        raise ImpossibleError(message, parameter="new")
    return PendingEntry(
        RenameEntry(old=old, new=new),
        (tr("{new} has played too, so the two are now one player.", new=new),),
    )


def alias_entry(state: MatchState, request: AliasRequest) -> PendingEntry:
    """Return the entry for another name, unless that name already means a different player."""
    resolver = state.resolver()
    player = resolver.anyone(request.player, "player")
    with errors_about("name"):
        name = read_one_name(request.name)
    named = candidates(name, state.balances)
    if named and player not in named:
        message = tr(
            "{name} already means {player}. Choose another name.",
            name=quote(name),
            player=say_list(named, "or"),
        )
        raise UsageError(message, parameter="name")
    name = next(iter(with_whole_name(name, state.told.aliases)), name)
    owner = state.aliases.get(name)
    if owner == player or with_whole_name(name, [player]):
        return PendingEntry(None)
    if owner:  # An alias from an earlier match has no entry to take back, so it can move.
        for step in reversed(state.standing):
            if isinstance(step.entry, AliasEntry) and step.entry.name == name:
                fix = run(tr("Take that alias back"), call("Match.undo", step.number))
                message = tr(
                    "{name} already means {player}. Choose another name.",
                    name=quote(name),
                    player=owner,
                )
                raise UsageError(message, parameter="name", fixes=[fix])
        resolver.notes.append(tr("Until now, {name} meant {player}.", name=name, player=owner))
    return PendingEntry(AliasEntry(player=player, name=name), tuple(resolver.notes))

"""Score a hand for every winning tile, seat and round that was left out, and compare them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from mjcalc.common.errors import AmbiguousError, ImpossibleError, add
from mjcalc.common.language import N_, tr, tr_context
from mjcalc.common.text import join_sentences, say_list
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import plays
from mjcalc.scoring.patterns.bonus import has_eight_flowers
from mjcalc.scoring.scorer import Verdict, best_verdict, wins_outright
from mjcalc.scoring.win import REPLACEMENTS, ROBBERIES, Win, check_manner, check_players
from mjcalc.tiles.hand import Hand, tile_family
from mjcalc.tiles.seating import ROUNDS, Seat
from mjcalc.tiles.tile import FEI, WINDS, Tile

_Answer = TypeVar("_Answer", bound=Hashable)

_WINDS = tile_family(WINDS)
_FIXES = {"seat": N_("Give the seat"), "round": N_("Give the round")}
# For each field of a case: its name in a sentence, its parameter, and the format of its values.
_UNKNOWNS = (
    (N_("the winning tile"), "hand", "{value}"),
    (N_("the seat"), "seat", N_("seat {value}")),
    (N_("the round"), "round", N_("round {value}")),
)


class PossibleWin(NamedTuple):
    """One possible winning tile, seat and round."""

    winning: Tile | None
    seat: Seat
    round: Seat


def with_implied(hand: Hand, win: Win, rules: HouseRules) -> Win:
    """Return the win with any Zi Mo, seat or shooter that follows from how it was won."""
    if "heavenly" in win.manner and win.seat is None:
        win = win._replace(seat=Seat.EAST)
    if not win.zimo and win.shooter is None:
        if _implies_zimo(hand, win, rules):
            win = win._replace(zimo=True)
        elif "earthly" in win.manner and win.seat is not Seat.EAST:
            win = win._replace(shooter=Seat.EAST)
    return win


def _implies_zimo(hand: Hand, win: Win, rules: HouseRules) -> bool:
    if win.manner & REPLACEMENTS or "heavenly" in win.manner:
        return True
    if win.manner & ROBBERIES:
        return False
    if "last_tile" in win.manner and not rules.last_tile_on_discard:
        return True
    if hand.winning == FEI or (hand.fei and not hand.winning and _only_fei_can_win(hand, rules)):
        return True
    return has_eight_flowers(hand) and plays(rules, "eight_flowers")


def _only_fei_can_win(hand: Hand, rules: HouseRules) -> bool:
    """Return whether the winning tile of this hand must have been a fei."""
    by_fei_alone = wins_outright(hand, rules) and not wins_outright(hand.without_fei(), rules)
    return by_fei_alone or not hand.concealed_kinds


def possible_places(win: Win) -> list[PossibleWin]:
    """Return a case for each seat and round that the player might have."""
    seats = (
        [win.seat]
        if win.seat
        else [s for s in win.seating.seats if s not in (win.shooter, win.bao)]
    )
    rounds = [win.round] if win.round else ROUNDS
    return [PossibleWin(None, seat, round_) for seat in seats for round_ in rounds]


def possible_verdicts(hand: Hand, win: Win, rules: HouseRules) -> dict[PossibleWin, Verdict]:
    """Return the score in each case that is possible. If none is, raise `ImpossibleError`."""
    unmarked = hand.concealed_kinds if hand.winning is None else []
    if hand.winning is None and hand.loose_fei and (win.zimo or not unmarked):
        unmarked.append(FEI)
    tiles: Sequence[Tile | None] = unmarked or [hand.winning]
    places = possible_places(win)
    if not (hand.holds_any(_WINDS) or hand.bonus or hand.fei or win.manner):
        places = places[:1]  # No seat or round can change the score, so one case is enough.
    verdicts, errors = {}, []
    by_key: dict[Hashable, Verdict] = {}
    for case in (place._replace(winning=tile) for tile in tiles for place in places):
        case_hand = hand._replace(winning=case.winning)
        case_win = win._replace(seat=case.seat, round=case.round)
        try:
            if win.manner or hand.fei:
                check_manner(case_hand, case_win)
                check_players(case_win)
        except ImpossibleError as error:
            errors.append(error)
            continue
        if (key := _scoring_key(case, hand)) not in by_key:
            by_key[key] = best_verdict(case_hand, case_win, rules)
        verdicts[case] = by_key[key]
    if not verdicts:
        raise errors[-1]  # The last seat is not the dealer's, so its error is the more general.
    return verdicts


def _scoring_key(case: PossibleWin, hand: Hand) -> Hashable:
    """Return a key that is equal for cases in which this hand must score the same."""
    seat, round_ = (wind if hand.copies(wind.wind) else None for wind in (case.seat, case.round))
    own_flowers = sum(tile in hand.bonus for tile in case.seat.flowers)
    return case.winning, seat, round_, case.seat == case.round, own_flowers


def same_in_every_case(
    answers: Mapping[PossibleWin, _Answer],
    say: Callable[[_Answer], str],
    message: str,
    hand: Hand | None = None,
) -> _Answer:
    """Return the answer that every case gives, or raise `AmbiguousError` with what it depends on.

    `message` is a sentence with a placeholder for the `unknowns`, and `say` labels an answer. If
    the winning tile matters, the error offers `hand` with each possible tile marked.
    """
    if len(set(answers.values())) == 1:
        return next(iter(answers.values()))
    deciding = [index for index in range(len(_UNKNOWNS)) if _depends_on(index, answers)]
    names = say_list(tr(_UNKNOWNS[index][0]) for index in deciding)
    mark = tr("Mark the winning tile with +.") if 0 in deciding else ""
    headline, lines = join_sentences(tr(message, unknowns=names), mark), []
    for answer in dict.fromkeys(answers.values()):
        cases = [case for case in answers if answers[case] == answer]
        lines.append(f"  {say(answer)}: {_say_cases(cases, deciding)}")
    needs = {
        _UNKNOWNS[index][1]: [*dict.fromkeys(_offered_value(case[index], hand) for case in answers)]
        for index in deciding
    }
    fixes = [add(tr(purpose), name) for name, purpose in _FIXES.items() if name in needs]
    raise AmbiguousError(
        headline, details=lines, parameter=next(iter(needs)), needs=needs, fixes=fixes
    )


def _offered_value(part: object, hand: Hand | None) -> str:
    """Return the value to offer for a seat, a round or a winning tile."""
    return str(hand._replace(winning=part) if hand and isinstance(part, Tile) else part)


def _depends_on(index: int, answers: Mapping[PossibleWin, _Answer]) -> bool:
    """Return whether two cases that differ only in this field have different answers."""
    seen: dict[tuple[object, ...], _Answer] = {}
    return any(
        seen.setdefault(case[:index] + case[index + 1 :], answer) != answer
        for case, answer in answers.items()
    )


def _say_cases(cases: list[PossibleWin], deciding: list[int]) -> str:
    """Return the cases in few words, such as `seat E or S with round W; seat N with round E`."""
    groups: list[tuple[tuple[str, ...], ...]] = [
        tuple((_say_part(case[index]),) for index in deciding) for case in cases
    ]
    for axis in reversed(range(len(deciding))):
        merged: dict[tuple[tuple[str, ...], ...], dict[str, None]] = {}
        for group in groups:
            rest = group[:axis] + group[axis + 1 :]
            merged.setdefault(rest, {}).update(dict.fromkeys(group[axis]))
        groups = [(*rest[:axis], tuple(words), *rest[axis:]) for rest, words in merged.items()]
    return "; ".join(
        tr_context("between a seat and a round", " with ").join(
            tr(_UNKNOWNS[index][2], value=say_list(words, "or"))
            for index, words in zip(deciding, group, strict=True)
        )
        for group in groups
    )


def _say_part(part: object) -> str:
    return f"+{part.name}" if isinstance(part, Tile) else str(part)

"""Never guess: try every winning tile, seat and round that was left out, and compare."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from mjcalc.common.errors import AmbiguousError, ImpossibleError
from mjcalc.common.words import listed
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import plays
from mjcalc.scoring.patterns.bonus import has_eight_flowers
from mjcalc.scoring.scorer import Verdict, best_verdict
from mjcalc.scoring.win import REPLACEMENTS, ROBBERIES, Win, check_manner, check_players
from mjcalc.tiles.counts import kinds_in, mask_of
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import SEATS, WINDS, Seat, Tile

Answer = TypeVar("Answer", bound=Hashable)

_WINDS = mask_of(WINDS)
_UNKNOWNS = (
    ("the winning tile", "mark the winning tile with +", "{}"),
    ("the seat", "add --seat", "seat {}"),
    ("the round", "add --round", "round {}"),
)


class Case(NamedTuple):
    """One way to fill in what was left out."""

    winning: Tile | None
    seat: Seat
    round: Seat


def with_implied(hand: Hand, win: Win, rules: HouseRules) -> Win:
    """The win, with what its manner leaves no doubt about."""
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
    return has_eight_flowers(hand) and plays(rules, "eight_flowers")


def seatings(win: Win) -> list[Case]:
    """Each seat and round that the player might have."""
    seats = [win.seat] if win.seat else [s for s in SEATS if s not in (win.shooter, win.bao)]
    rounds = [win.round] if win.round else SEATS
    return [Case(None, seat, round_) for seat in seats for round_ in rounds]


def possible_verdicts(hand: Hand, win: Win, rules: HouseRules) -> dict[Case, Verdict]:
    """The score in each case that can have happened. If none can, the reason is raised."""
    unmarked = hand.winning is None and hand.concealed
    tiles: Sequence[Tile | None] = kinds_in(hand.concealed) if unmarked else [hand.winning]
    places = seatings(win)
    if not (hand.tiles & _WINDS or hand.bonus or win.manner):
        places = places[:1]  # Nothing in this win belongs to a seat, so one stands for all.
    scores, faults = {}, []
    for case in (place._replace(winning=tile) for tile in tiles for place in places):
        case_hand = hand._replace(winning=case.winning)
        case_win = win._replace(seat=case.seat, round=case.round)
        try:
            if win.manner:
                check_manner(case_hand, case_win)
                check_players(case_win)
        except ImpossibleError as fault:
            faults.append(fault)
        else:
            scores[case] = best_verdict(case_hand, case_win, rules)
    if not scores:
        raise faults[-1]  # The last seat tried is not the dealer, whom most flags treat apart.
    return scores


def same_in_every_case(
    answers: Mapping[Case, Answer], say: Callable[[Answer], str], what: str
) -> Answer:
    """The answer that every case gives, or an error that says what it depends on."""
    if len(set(answers.values())) == 1:
        return next(iter(answers.values()))
    matters = [index for index in range(3) if _depends_on(index, answers)]
    names, fixes, _ = zip(*(_UNKNOWNS[index] for index in matters), strict=True)
    lines = [f"{what} depends on {listed(names)}: {listed(fixes)}."]
    for answer in dict.fromkeys(answers.values()):
        cases = [case for case in answers if answers[case] == answer]
        lines.append(f"  {say(answer)}: {_say_cases(cases, matters)}")
    raise AmbiguousError("\n".join(lines))


def _depends_on(index: int, answers: Mapping[Case, Answer]) -> bool:
    """Whether two cases that differ only in this one thing have different answers."""
    seen: dict[tuple[object, ...], Answer] = {}
    return any(
        seen.setdefault(case[:index] + case[index + 1 :], answer) != answer
        for case, answer in answers.items()
    )


def _say_cases(cases: list[Case], matters: list[int]) -> str:
    """`seat E or S with round W; seat N with round E`: one clause for each like group."""
    groups: list[tuple[tuple[str, ...], ...]] = [
        tuple((_say_part(case[index]),) for index in matters) for case in cases
    ]
    for axis in reversed(range(len(matters))):
        merged: dict[tuple[tuple[str, ...], ...], dict[str, None]] = {}
        for group in groups:
            rest = group[:axis] + group[axis + 1 :]
            merged.setdefault(rest, {}).update(dict.fromkeys(group[axis]))
        groups = [(*rest[:axis], tuple(words), *rest[axis:]) for rest, words in merged.items()]
    return "; ".join(
        " with ".join(
            _UNKNOWNS[index][2].format(listed(words, "or"))
            for index, words in zip(matters, group, strict=True)
        )
        for group in groups
    )


def _say_part(part: object) -> str:
    return f"+{part.name}" if isinstance(part, Tile) else str(part)

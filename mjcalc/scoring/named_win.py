"""Score a win from the names of its patterns, as the plainest hand that has them all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, MjcalcError, OmitParameter, RulesError, add
from mjcalc.common.language import in_english, tr
from mjcalc.common.text import join_sentences, say_list
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.pattern import WON, HandFacts
from mjcalc.scoring.patterns import PATTERNS, fei, pattern_name, plays
from mjcalc.scoring.patterns.manner import rule_against_robbing, why_not_last_tile
from mjcalc.scoring.sample_hands import sample_bonus_tiles, sample_shapes
from mjcalc.scoring.scorer import PatternTally, best_verdict, tally
from mjcalc.scoring.spoken_patterns import say_patterns
from mjcalc.scoring.unknowns import with_implied
from mjcalc.scoring.win import AFTER_KONG, MANNERS, ROBBERIES, Win, check_manner, check_players
from mjcalc.tiles.hand import Hand, Meld, MeldKind
from mjcalc.tiles.seating import Seat
from mjcalc.tiles.tile import ANIMALS, DRAGONS, FLOWERS, SEASONS, Tile

_BONUS = {id_ for id_, row in PATTERNS.items() if row.is_bonus}
_IN_TILES = PATTERNS.keys() - {"zi_mo", *MANNERS}  # The rest say how the hand was won.
_FEI = {row.id for row in fei.PATTERNS}


class NamedWin(NamedTuple):
    """The score of some named patterns."""

    tally: PatternTally
    win: Win  # As it was given, with all that the patterns imply.
    notes: tuple[str, ...]


class _SampleWin(NamedTuple):
    facts: HandFacts
    guessed: list[str]  # The patterns that it adds, and that another such hand would not.


def score_patterns(ids: Sequence[str], win: Win, rules: HouseRules) -> NamedWin:
    """Return the score of these patterns, and of any others that a hand with them must have.

    Raises `ImpossibleError` if no hand that was won in this way has them all.
    """
    known = _with_named_manner(ids, win, rules)
    if not (known.zimo or known.shooter or _plainest(ids, known, rules)):
        known = known._replace(zimo=bool(_plainest(ids, _by_zi_mo(known), rules)))
    if not (found := _plainest(ids, known, rules)):
        raise _conflict(ids, win, rules)
    facts, guessed = found
    if key := rule_against_robbing(facts):
        message = tr("At this table, that hand cannot rob a concealed kong ({key}).", key=key)
        raise RulesError(message, parameter="robbing_concealed_kong")
    notes = [*_uncounted_notes([*ids, *sorted(known.manner & PATTERNS.keys())], facts)]
    if guessed:
        notes.append(
            tr(
                "A hand with these patterns must have another as well, so this counts the least: "
                "{guessed}. If it had something else, name that.",
                guessed=say_list(map(pattern_name, guessed)),
            )
        )
    return NamedWin(tally(facts), known, tuple(notes))


def implies_zimo(ids: Sequence[str], rules: HouseRules) -> bool:
    """Return whether these patterns, with no shooter named, say that the win was Zi Mo."""
    try:
        return score_patterns(ids, Win(), rules).win.zimo
    except MjcalcError:
        return False


def _by_zi_mo(win: Win) -> Win:
    return win._replace(zimo=True, shooter=None)


def _with_named_manner(ids: Sequence[str], win: Win, rules: HouseRules) -> Win:
    """Return the win with the manner, the extras and any Zi Mo that the patterns give it."""
    for id_ in ids:
        if ids.count(id_) > 1 and id_ not in _IN_TILES:
            raise _too_many(id_, ids.count(id_))
    if "zi_mo" in ids and win.shooter:
        fix = OmitParameter(tr("Make it a Zi Mo"), "shooter")
        message = tr("A win is on a discard or by Zi Mo, not both.")
        raise ImpossibleError(message, parameter="patterns", fixes=[fix])
    named = (MANNERS.keys() & ids) - (ROBBERIES if win.manner & ROBBERIES else set())
    own = [id_ for id_ in ids if id_ not in PATTERNS and id_ not in win.extra]
    known = win._replace(
        zimo=win.zimo or "zi_mo" in ids, manner=win.manner | named, extra=(*win.extra, *own)
    )
    # These tiles allow any manner, so that only the seats and other manners can rule one out.
    kongs = [Meld(tile, MeldKind.CONCEALED_KONG) for tile in DRAGONS if known.manner & AFTER_KONG]
    all_flowers = "eight_flowers" in ids or ids.count("flower_set") > 1
    hand = Hand(0, tuple(kongs), bonus=FLOWERS + SEASONS if all_flowers else ANIMALS)
    known = with_implied(hand, known, rules)
    try:
        check_manner(hand, known)
    except ImpossibleError as error:
        error.parameter = "patterns" if error.parameter in named else error.parameter
        raise
    check_players(known)
    return known


def _plainest(ids: Iterable[str], win: Win, rules: HouseRules) -> _SampleWin | None:
    """Return the hand that adds the least to these patterns, or None if no hand has them."""
    # All that matters of the seat and the round is whether they are the same wind.
    rounds = [Seat.EAST, Seat.SOUTH]
    if win.seat and win.round:
        rounds = [Seat.SOUTH if win.seat == win.round else Seat.EAST]
    case = Win(Seat.SOUTH, zimo=win.zimo, manner=win.manner, extra=win.extra)
    cases = tuple(case._replace(round=round_) for round_ in rounds)
    return _plainest_in_cases(tuple(sorted(id_ for id_ in ids if id_ in _IN_TILES)), cases, rules)


@lru_cache(maxsize=1024)
def _plainest_in_cases(
    ids: tuple[str, ...], cases: tuple[Win, ...], rules: HouseRules
) -> _SampleWin | None:
    wanted, options = Counter(ids), []
    for facts in (facts for case in cases for facts in _hands_with(wanted, case, rules)):
        found = tally(facts)
        added = Counter(id_ for id_, _ in found.earned if id_ in _IN_TILES) - wanted
        if not added.keys() - _BONUS and not (found.is_limit and added):
            return _SampleWin(facts, [])
        options.append(((found.is_limit, added.total(), found.raw_tai), added, facts))
    if not options:
        return None
    rank, added, facts = min(options, key=lambda option: option[0])
    rivals = [other for (is_limit, *_), other, _ in options if is_limit == rank[0]]
    guessed = [id_ for id_ in added if any(id_ not in rival for rival in rivals)]
    return _SampleWin(facts, [] if rank[0] else guessed)


def _hands_with(wanted: Counter[str], win: Win, rules: HouseRules) -> Iterator[HandFacts]:
    """Yield the sample hands that have these patterns and can be won in this way.

    A shape is skipped if it only adds patterns to one that was found before it.
    """
    assert win.seat and win.round
    shapes = sample_shapes(win.seat, win.round, rules)
    in_shapes = [id_ for id_ in wanted if any(id_ in shape.patterns for shape in shapes)]
    fitting = (
        shape for shape in shapes if all(shape.patterns[id_] >= wanted[id_] for id_ in in_shapes)
    )
    beside = [*_tiles_beside(wanted, win, rules)]
    found: list[Counter[str]] = []
    for shape in fitting:
        if any(plainer < shape.patterns for plainer in found):
            continue
        for tiles, (bonus, fei_count) in product(shape.hands, beside):
            hand = tiles._replace(bonus=bonus)
            if _allows_manner(hand, fei_count, win):
                facts = best_verdict(hand, win, rules).facts
                facts.fei = fei_count
                if facts.has(WON) and _has(facts, wanted):
                    found += [] if shape.patterns in found else [shape.patterns]
                    yield facts


def _tiles_beside(
    wanted: Counter[str], win: Win, rules: HouseRules
) -> Iterator[tuple[tuple[Tile, ...], int]]:
    """Yield the fewest bonus tiles and fei that earn these patterns, and one where none does."""
    assert win.seat

    def earn(family: set[str], bonus: tuple[Tile, ...], fei_count: int) -> bool:
        facts = HandFacts(Hand(0, bonus=bonus), win, rules, ((), (), ()), WON, fei_count)
        return _has(facts, Counter({id_: wanted[id_] for id_ in wanted if id_ in family}))

    bonuses = [tiles for tiles in sample_bonus_tiles(win.seat) if earn(_BONUS, tiles, 0)]
    counts = [count for count in range(rules.fei + 1) if earn(_FEI, (), count)]
    for bonus in bonuses[: 1 if wanted.keys() & _BONUS else 2]:
        for count in counts[: 1 if wanted.keys() & _FEI else 2]:
            yield bonus, count


def _allows_manner(hand: Hand, fei_count: int, win: Win) -> bool:
    if win.manner:
        win = win._replace(seat=Seat.EAST) if "heavenly" in win.manner else win
        try:  # A fei can stand for the other copies of a robbed tile.
            check_manner(hand._replace(winning=None) if fei_count else hand, win)
        except ImpossibleError:
            return False
    return True


def _has(facts: HandFacts, wanted: Counter[str]) -> bool:
    # A hand can be concealed even where that earns nothing, as it usually doesn't on a discard.
    return all(
        (facts.has(row.needs) if row.id == "men_qing" else row.times(facts)) >= wanted[row.id]
        for row in map(PATTERNS.__getitem__, wanted)
    )


def _uncounted_notes(ids: Iterable[str], facts: HandFacts) -> Iterator[str]:
    """Yield a note for each named pattern that earns nothing here."""
    rules = facts.rules
    for id_ in dict.fromkeys(id_ for id_ in ids if id_ in PATTERNS and id_ != "zi_mo"):
        if not plays(rules, id_):
            yield tr(
                "{pattern} earns no tai of its own at this table (tai.{pattern_id}=0).",
                pattern=pattern_name(id_),
                pattern_id=id_,
            )
        elif id_ == "men_qing" and rules.men_qing == "never":
            yield tr("Men Qing earns no tai at this table (men_qing).")
        elif id_ == "men_qing" and not PATTERNS[id_].times(facts):
            yield tr("Men Qing is not counted, because here it counts only on Zi Mo (men_qing).")
        elif id_ == "last_tile" and (why := why_not_last_tile(facts)):
            yield join_sentences(tr("The last tile is not counted."), why)


def _too_many(id_: str, times: int) -> ImpossibleError:
    message = tr(
        "One hand cannot have {pattern} {times} times.", pattern=pattern_name(id_), times=times
    )
    return ImpossibleError(message, parameter="patterns")


def _conflict(ids: Sequence[str], win: Win, rules: HouseRules) -> ImpossibleError:
    """Return the error that names the fewest of these patterns that cannot go together."""

    def is_possible(some: Sequence[str], how: Win) -> bool:
        try:
            known = _with_named_manner(some, how, rules)
        except ImpossibleError:
            return False
        ways = [known] if known.zimo or known.shooter else [known, _by_zi_mo(known)]
        return any(_plainest(some, way, rules) for way in ways)

    ids, win = [*ids, *sorted(win.manner - {*ids})], win._replace(manner=frozenset())
    clash = ids
    for id_ in dict.fromkeys(ids):
        if not is_possible(fewer := [other for other in clash if other != id_], win):
            clash = fewer
    names, fixes = say_list(say_patterns(clash)), []
    if win.shooter and is_possible(clash, _by_zi_mo(win)):
        message = tr("A hand with {names} must be won by Zi Mo, and not on a discard.", names=names)
    elif win.round and is_possible(clash, win._replace(round=None)):
        message = tr("One hand cannot have {names} together, in this seat and round.", names=names)
    elif len(set(clash)) > 1:
        message = tr("One hand cannot have {names} together.", names=names)
    elif len(clash) > 1:
        return _too_many(clash[0], len(clash))
    else:
        message = tr("No hand can have {names} at this table.", names=names)
    with_chou = ["chou_ping_hu" if id_ == "ping_hu" else id_ for id_ in ids]
    if "ping_hu" in clash and is_possible(with_chou, win):
        message = join_sentences(message, tr("With any flower or animal, Ping Hu is Chou Ping Hu."))
        with in_english():  # It is to be typed.
            value = ", ".join(say_patterns(with_chou))
        fixes.append(add(tr("Make it Chou Ping Hu"), "patterns", value=value))
    return ImpossibleError(message, parameter="patterns", fixes=fixes)

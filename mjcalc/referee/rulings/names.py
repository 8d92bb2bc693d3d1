"""What players call each ruling. One that a house rule decides goes by that rule's names too."""

from functools import cache

from mjcalc.common.names import by_plain_name, plain_name
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS

RULING_KEYS = {
    "swap": "allow_swap_call",
    "reclaim": "allow_reclaim_discard",
    "missed": "allow_missed_claim",
    "four_winds": "four_winds_redeal",
}
RULING_NAMES = {
    **{ruling: KEYS[key].names for ruling, key in RULING_KEYS.items()},
    "rob": (*PATTERNS["robbing_kong"].names, *KEYS["rob_concealed_kong"].names),
    "priority": ("截胡", "拦胡", "who gets it", "head bump"),
    "bao": ("包", "包牌", "包赔", "liability", "liable", "pay for all", "pay all", "pays all"),
}


@cache
def _index() -> dict[str, str]:
    return by_plain_name(RULING_NAMES)


def ruling_named(text: str) -> str | None:
    return _index().get(plain_name(text))

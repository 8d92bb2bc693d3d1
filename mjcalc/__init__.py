"""Score Singapore mahjong hands under a table's house rules.

The names in `__all__` are the whole public interface. Submodules are free to change.
"""

from mjcalc.api import load_rules, payout, score, winning_tiles
from mjcalc.common.errors import MjcalcError

__version__ = "1.0.0"
__all__ = ["MjcalcError", "load_rules", "payout", "score", "winning_tiles"]

"""Disputes over what may be done. Each function returns a `Ruling`."""

from mjcalc.api.ruling import bao, four_winds, missed, priority, reclaim, rob, swap

__all__ = ["bao", "four_winds", "missed", "priority", "reclaim", "rob", "swap"]

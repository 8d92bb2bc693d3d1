from mjcalc.storage.rules_source import load, with_sets


def table(*sets, preset="usual", **settings):
    """House rules: `table("tai.seven_pairs=4", max_tai=6)`."""
    pairs = [f"{key}={value}" for key, value in settings.items()]
    return with_sets(load(preset), [*sets, *pairs]).rules

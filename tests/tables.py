import mjcalc


def table(*sets, preset="usual", **settings):
    """House rules: `table("tai.seven_pairs=4", max_tai=6)`."""
    return mjcalc.load_rules(
        preset, changes=[*sets, *(f"{key}={value}" for key, value in settings.items())]
    )

"""The house rules as one value. `mjcalc.settings` changes them by key."""

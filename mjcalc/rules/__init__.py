"""The house rules as a value. Reading and writing them is `mjcalc.rulebook`'s job."""

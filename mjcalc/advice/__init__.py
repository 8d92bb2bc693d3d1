"""The referee: why a hand scores as it does, rulings, waits, hints and lessons."""

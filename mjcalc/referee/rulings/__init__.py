"""Disputes that aren't arithmetic. Each is a function from the house rules to a `Decision`."""

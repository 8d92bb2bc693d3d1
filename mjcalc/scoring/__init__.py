"""From a hand and the way it was won to its tai."""

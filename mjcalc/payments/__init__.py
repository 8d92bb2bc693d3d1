"""From tai to money: who pays whom, and how much."""

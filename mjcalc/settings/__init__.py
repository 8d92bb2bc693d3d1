"""House rules by key: presets, changes, and the questions of the board."""

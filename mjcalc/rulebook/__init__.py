"""House rules by key: presets, `--set`, and the rules file."""

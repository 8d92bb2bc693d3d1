"""The match file: its TOML, and keeping it safe on disk."""

FORMAT_VERSION = 1
MOST_ENTRIES = 20_000
MOST_MIB = 20

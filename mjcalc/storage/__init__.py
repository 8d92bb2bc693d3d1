"""Everything on disk: safe reads and writes, the rules file and the match file."""

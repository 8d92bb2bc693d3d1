"""Learning the game: the course, a page for each pattern, rule and word, and the quiz."""

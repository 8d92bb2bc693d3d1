"""What the library returns: a class for each kind of answer, which also gives its JSON."""

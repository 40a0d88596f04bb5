"""Each genre is a short list of rules, with its words and its clue tokens. Adding a file adds a genre."""

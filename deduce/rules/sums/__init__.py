"""Outside clues that spell the sum of a line's first group."""

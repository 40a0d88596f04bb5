"""The engine put to work: on a puzzle, for its trace, and on random positions, to audit a technique."""

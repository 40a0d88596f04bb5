"""Puzzles, candidate grids, rules, techniques and traces. Nothing here knows a genre."""

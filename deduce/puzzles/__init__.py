"""Puzzles to work with: the examples, and any puzzle turned."""

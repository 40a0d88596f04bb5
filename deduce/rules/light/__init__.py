"""Bulbs that light their row and column."""

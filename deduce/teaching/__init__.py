"""Hints, the reasons behind one cell, and lessons with practice."""

"""Techniques for a loop that visits each region once."""

"""Techniques for white and black pearls."""

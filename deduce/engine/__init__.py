"""Choosing the next step, trying what-ifs, and writing both down."""

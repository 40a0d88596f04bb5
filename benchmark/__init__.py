"""Measures deduce on the puzzle sets of a shared folder. Run `python -m benchmark FOLDER`."""

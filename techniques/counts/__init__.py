"""Techniques for numbers that count the cells the loop visits in a region."""

"""Techniques for numbers that count the cells the loop visits in a region."""

CHAPTER = 80, "Counting visited cells"

"""Numbers that count the lines round their cell."""

CHAPTER = 50, "Counting sides"

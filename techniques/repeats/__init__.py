"""Numbers that may stay unshaded only once in a row or column."""

CHAPTER = 30, "Repeated numbers"

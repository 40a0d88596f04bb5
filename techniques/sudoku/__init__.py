"""Rows, columns and boxes that each hold every digit."""

CHAPTER = 110, "Rows, columns and boxes"

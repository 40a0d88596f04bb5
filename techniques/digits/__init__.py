"""Digits that do not repeat, in any genre that has them."""

CHAPTER = 100, "Placing digits"

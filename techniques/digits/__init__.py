"""Digits that do not repeat, in any genre that has them."""

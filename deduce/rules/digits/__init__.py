"""Digits that do not repeat, and letters that stand for them."""

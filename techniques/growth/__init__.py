"""Regions of unshaded cells that grow from their shapes."""

CHAPTER = 120, "Growing regions"

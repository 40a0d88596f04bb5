"""Shaded cells that stay apart, and open cells that stay connected."""

CHAPTER = 10, "Shading cells"

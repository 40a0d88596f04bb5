"""Shaded cells that stay apart, and open cells that stay connected."""

"""Regions that grow out of the shading, and the shapes in them."""

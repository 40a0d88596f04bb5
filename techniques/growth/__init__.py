"""Regions of unshaded cells that grow from their shapes."""

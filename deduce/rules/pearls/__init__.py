"""White and black pearls."""

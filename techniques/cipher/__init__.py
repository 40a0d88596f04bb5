"""Letters that stand for digits, and the cells that carry them."""

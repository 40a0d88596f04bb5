"""Letters that stand for digits, and the cells that carry them."""

CHAPTER = 150, "Cipher letters"

"""What circles, squares and diamonds count."""

CHAPTER = 130, "Circles, squares and diamonds"

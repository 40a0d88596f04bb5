"""A single closed loop."""

CHAPTER = 40, "Drawing a loop"

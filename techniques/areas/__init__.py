"""Areas of a given size, and areas that hold one clue each."""

CHAPTER = 25, "Areas"

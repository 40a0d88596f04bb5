"""Areas of one colour: their sizes, and the clues that they hold."""

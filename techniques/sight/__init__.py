"""Numbers that count the cells in sight."""

CHAPTER = 20, "Lines of sight"

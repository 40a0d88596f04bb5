"""The tutor: a page on this machine for solving with hints."""

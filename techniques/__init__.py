"""One file for each technique, in a folder for each family of rules. Adding the file is all it takes.

A family's `__init__.py` gives its CHAPTER in the course: a place, after the families that it builds on, and a heading.
"""

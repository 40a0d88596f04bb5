"""The rules of the examples: Nikoli's Nurikabe."""

ISLANDS = """
name = "Islands"
cells = ["shaded", "open"]
clues.number = { cell = "open" }
rules = [
  { rule = "area", of = "open", for = "number", one-each = true, called = "island" },
  { rule = "connected", of = "shaded" },
  { rule = "no-2x2", of = "shaded" },
]
"""

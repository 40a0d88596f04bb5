"""The rules of the examples in which both colours are connected."""

TWO_COLOURS = """
name = "Two colours"
cells = ["shaded", "open"]
rules = [{ rule = "connected", of = "shaded" }, { rule = "connected", of = "open" }]
"""

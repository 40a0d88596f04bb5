"""Nikoli's Yajilin."""

from dataclasses import replace

from deduce.declaring.genre import declared
from deduce.formats import arrows
from deduce.formats.blocks import LINES, SHADES
from deduce.formats.penpa_inks import Penpa
from deduce.formats.pzprv3 import Pzpr

CLUE_CELLS = "A cell with a clue is not shaded, and the loop never enters it."
DECLARATION = f"""
name = "Yajilin"
credit = "Yajilin is by Nikoli."
cells = ["shaded", "open"]
clues.arrow = {{ arrow = true, cell = "open", loop = "off", says = "{CLUE_CELLS}" }}
clues.block = {{ cell = "open", loop = "off", says = "{CLUE_CELLS}" }}

[[rules]]
rule = "loop"
through = "open"
avoids = "shaded"
says = "Every other cell is either on the loop or shaded, never both."

[[rules]]
rule = "apart"
of = "shaded"

[[rules]]
rule = "count"
of = "shaded"
for = "arrow"
says = "A number counts the shaded cells in the direction of its arrow, past other clues and all the way to the border."
"""

YAJILIN = replace(
    declared(DECLARATION),
    aliases=("yajirin", "arrow ring"),
    codecs=(
        Pzpr(("yajilin", "yajirin"), arrows.PACKING, spelling=arrows.SPELLING, marks=(SHADES, LINES), flags="b"),
        Penpa(("yajilin",), ("surface", "line"), (arrows.INK,)),
    ),
)

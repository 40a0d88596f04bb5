"""The formats that a puzzle can be written in."""

from deduce.formats.link import to_link
from deduce.formats.penpa_writing import to_penpa
from deduce.formats.pzprv3 import to_pzprv3
from deduce.formats.toml_file import to_toml

__all__ = ["to_link", "to_penpa", "to_pzprv3", "to_toml"]

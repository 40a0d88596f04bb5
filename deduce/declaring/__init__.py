"""Genres that a TOML text declares. See docs/declaring.md."""

"""Lessons. Each is a TOML file in this folder; `catalogue.py` says what one holds."""

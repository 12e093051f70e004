"""Patterns in text. `cells.find_delimiter` chooses between `tables.read_table` and `art.read_art`."""

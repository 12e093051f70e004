"""Patterns in images.

`decoding.read_grey` opens any image, `pictures.read_pictures` makes glyphs of several, and `geometry` has
what the reader of pages needs too.
"""

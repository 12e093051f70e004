"""Recognise mode: a freehand character, read from a memory of handwriting."""

"""Glyphs, noise, errors and language: what every other layer shares."""

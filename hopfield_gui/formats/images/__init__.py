"""Patterns in images: decoding, telling ink from paper, and cutting sheets."""

"""Fonts, handwriting, lessons, icons and translations of Hopfield Lab."""

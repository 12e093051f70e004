"""Patterns in NumPy and MATLAB files: `files` lists the arrays, and `variables.Arrays` picks from them."""

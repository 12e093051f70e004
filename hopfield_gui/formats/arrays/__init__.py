"""Patterns in NumPy and MATLAB files."""

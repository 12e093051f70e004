"""Patterns in text: tables of numbers, and text art."""

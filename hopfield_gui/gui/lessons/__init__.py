"""Lessons in the window: playing them beside the live pages, and making them."""

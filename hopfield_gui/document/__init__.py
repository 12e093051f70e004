"""The user's work as a frozen value, its edits and its file."""

"""The user's work as a frozen value.

`document.Document` is the value, `edits` makes a new one from an old, and `project_file` saves and opens it.
"""

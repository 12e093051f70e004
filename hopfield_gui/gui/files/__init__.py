"""Files in the window.

`importing` brings them in, `saving` takes results out, and `project_files` and `recovery` keep the work.
"""

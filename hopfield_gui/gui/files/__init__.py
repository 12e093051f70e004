"""Files in the window: projects, imports, exports and recovery."""

"""Lesson files, and the checks of their claims.

`lesson` loads one, `library` lists the built-in ones, and `facts` runs the engine on a scene's `stage`.
"""

"""From a picture to its lines.

In order: `ink.find_ink`, `deskew.straighten`, `dewarp.unbend`, then `lines.find_bands` for print or
`marks.find_lines` for handwriting.
"""

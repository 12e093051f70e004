"""From lines to characters: templates, the search for the best row of them, and confidence.

`printed.read_print` and `handwritten.read_handwriting` read a page, and `rendering.render_text` sets one.
"""

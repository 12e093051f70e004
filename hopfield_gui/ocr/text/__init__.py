"""Reading lines of text from a picture by associative recall.

The ways in are `reader.read_text` and `rendering.render_text`; `result` holds what a reading gives.
"""

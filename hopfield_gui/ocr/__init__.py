"""Reading drawings and scanned text by associative recall.

`read.read_text` gives a `result.Reading`, and `handwriting.recognizer.Recognizer` reads one drawing. The
window reads a `source` through `scan.read_scan`, and finds its characters with `character_map`.
"""

"""The Read text page: a typed sentence or a scan, restored and read one character at a time."""

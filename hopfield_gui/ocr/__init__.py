"""Reading drawings and scanned text by associative recall."""

"""Reading one freehand character: fit it, code it as a binary pattern, and let a network recall it."""

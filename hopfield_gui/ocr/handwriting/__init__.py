"""Reading one freehand character. `recognizer.Recognizer` fits it, codes it and recalls it."""

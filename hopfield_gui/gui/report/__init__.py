"""The lab report in the window: its dialog, and laying it out as a PDF."""

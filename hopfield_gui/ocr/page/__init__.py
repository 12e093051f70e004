"""From a picture to its lines: ink, deskewing, dewarping, and where the lines and marks stand."""

"""Charts painted with QPainter, so that one painter serves the screen, a picture and a PDF."""

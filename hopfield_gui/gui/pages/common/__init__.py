"""What the pages are built from: panels, the drawing pad and the seed."""

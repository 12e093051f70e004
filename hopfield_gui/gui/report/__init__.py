"""The lab report in the window: the notebook beside the pages, painting its figures, and its PDF."""

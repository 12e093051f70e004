"""What the window shows, apart from how it is shown.

A `workspace.Workspace` holds the `store.Store` of open projects and the `simulation` of the one on show.
"""

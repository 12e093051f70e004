"""The window. `app.main` opens it."""

"""From lines to characters: templates, the search for the best row of them, and confidence."""

"""What every other layer shares.

`glyphs` has the patterns, `noise` and `seeds` their damage, `parameters` the declared options and `tables`
the one table. `errors`, `language` and `progress` are how any layer speaks to the user.
"""

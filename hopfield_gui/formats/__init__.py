"""Reading and writing pattern files, images and fonts.

`load.load_patterns` reads a file in one call. A preview calls `sources.open_paths` or `open_pasted` once, and
`load.read_sources` for each change of `options.ReadOptions`. `export` writes glyphs, `builtin` has the
bundled sets, and `fonts` and `installed_fonts` draw characters.
"""

"""What a lab report says, with no Qt. Painting its figures and its PDF is the window's business.

The public face, each name imported from its module so that the launch loads only the first two:

- `notebook`: the `Notebook` that a project keeps, and its frozen blocks.
- `drawing`: a `Drawing`, which is a picture as compressed SVG.
- `blocks`: drafts of figures, which become blocks once they are painted.
- `contents`: the drafts of the standard report, and of each of its parts.
- `printed`: the `Report` that is handed in, with its numbers.
- `odt`: a `Report` as an editable document.
"""

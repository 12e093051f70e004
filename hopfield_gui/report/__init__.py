"""What a lab report says, with no Qt. Laying it out on pages is the window's business.

The public face, each name imported from its module so that the launch loads only `options`:

- `options`: `Report`, which is what the user asks for, and the limits of its words.
- `contents`: `report_blocks` turns a `Report` into blocks.
- `blocks`: `Heading`, `Text`, `Tiles`, `Chart` and the one `Table`, all plain data.
"""

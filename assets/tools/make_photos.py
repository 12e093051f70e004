"""Crop and shrink the bundled photographs: python -m assets.tools.make_photos FOLDER

FOLDER holds, at any depth, the unpacked wheel of scikit-image 0.26 and Debian's package
lomiri-wallpapers-16.04. photos/NOTICE.txt has each picture's author and terms.
"""

import sys
from pathlib import Path

from PIL import Image

from hopfield_gui.core.assets import asset_path

SIDE = 288
"""Twice the largest grid that colour allows."""
# Each crop is a square: its left and top as shares of the width and height, and its side of the height.
PHOTOS = {
    "cat": ("chelsea.png", 0.16, 0.0, 1.0),
    "astronaut": ("astronaut.png", 0.1, 0.0, 0.72),
    "coffee": ("coffee.png", 0.14, 0.0, 1.0),
    "rocket": ("rocket.jpg", 0.22, 0.2, 0.8),
    "dandelion": ("seeding_by_Clements_Engelhardt.jpg", 0.08, 0.0, 0.8),
    "photographer": ("camera.png", 0.05, 0.08, 0.7),
    "galaxies": ("hubble_deep_field.jpg", 0.62, 0.44, 0.28),
    "retina": ("retina.jpg", 0.0, 0.0, 1.0),
}


def main(folder: str) -> None:
    for number, (name, (file, left, top, side)) in enumerate(PHOTOS.items(), 1):
        with Image.open(next(Path(folder).rglob(file))) as image:
            x, y, length = left * image.width, top * image.height, side * image.height
            small = image.resize((SIDE, SIDE), Image.Resampling.LANCZOS, (x, y, x + length, y + length))
        small.convert("RGB").save(asset_path("photos", f"{number}-{name}.jpg"), quality=88, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The one place that finds the bundled files."""

from importlib.resources import files
from pathlib import Path


def asset_path(*parts: str) -> Path:
    return Path(str(files("hopfield_assets"))).joinpath(*parts)

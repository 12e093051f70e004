"""Hopfield Lab's Python interface. It loads no Qt and needs no display."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hopfield_gui.by_hand.working import by_hand as by_hand
    from hopfield_gui.core.errors import InputError as InputError
    from hopfield_gui.core.glyphs import Glyphs as Glyphs
    from hopfield_gui.core.noise import add_noise as add_noise
    from hopfield_gui.experiments.catalogue import experiment as experiment
    from hopfield_gui.formats.load import load_patterns as load_patterns
    from hopfield_gui.networks.catalogue import train as train
    from hopfield_gui.ocr.handwriting.recognizer import Recognizer as Recognizer
    from hopfield_gui.ocr.read import read_text as read_text

# Loaded on first use, so that the window and each command pay only for what they need.
_HOMES = {
    "Glyphs": "core.glyphs",
    "InputError": "core.errors",
    "Recognizer": "ocr.handwriting.recognizer",
    "add_noise": "core.noise",
    "by_hand": "by_hand.working",
    "experiment": "experiments.catalogue",
    "load_patterns": "formats.load",
    "read_text": "ocr.read",
    "train": "networks.catalogue",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__

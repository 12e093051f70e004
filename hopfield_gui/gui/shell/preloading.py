"""Importing, while the user is still looking round, what a first click would otherwise wait for."""

import threading
from importlib import import_module

# None of these touches Qt. The first is what a first scribble needs.
_MODULES = (
    "hopfield_gui.analysis.recognition",
    "hopfield_gui.by_hand.working",
    "hopfield_gui.experiments.catalogue",
    "hopfield_gui.lessons.lesson",
    "hopfield_gui.ocr.read",
)


def preload() -> threading.Thread:
    thread = threading.Thread(target=lambda: list(map(import_module, _MODULES)), daemon=True)
    thread.start()
    return thread

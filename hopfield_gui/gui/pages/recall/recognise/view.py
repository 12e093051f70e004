"""How a project's Recognise mode is being looked at. It is no part of the document."""

from dataclasses import dataclass

from hopfield_gui.analysis.recognition_task import RecognitionTask

MOSAIC = "mosaic"
"""A lesson's name for the view with the network open."""


@dataclass
class RecogniseView:
    network_open: bool = False
    play_when_ready: bool = False
    asked_about: RecognitionTask | None = None
    """A lesson asks for a prediction of this, so its answer is kept back."""

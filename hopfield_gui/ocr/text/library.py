"""The faces that a page may be set in, with the stores that are made of them kept for the next page."""

from collections.abc import Sequence
from functools import cache, lru_cache

from hopfield_gui.ocr.text.templates import CLOSE, ROUGH, TemplateCut, Templates
from hopfield_gui.ocr.text.typefaces import Face, builtin_face, builtin_faces

_SCOUTS = ("sans", "sans-bold", "serif", "serif-italic", "slab-typewriter", "narrow", "modern-bold")
_EMPHASES = ("sans-bold", "serif-bold", "sans-italic", "serif-italic")


class Library:
    def __init__(self, faces: Sequence[Face], scouts: Sequence[Face], emphases: Sequence[Face] = ()) -> None:
        """`scouts` are a few unlike faces, enough to find the size of print. `emphases` are kept in
        store whatever the page's face, for a bold or italic word.
        """
        self.faces, self.emphases = faces, emphases
        self.is_builtin = faces[0].origin == "font"
        self.cut = lru_cache(64)(TemplateCut)
        self.scouting = Templates([self.cut(face, 1.0) for face in scouts], detail=CLOSE)
        self.everything = Templates([TemplateCut(face.usual, tight=True) for face in faces], detail=ROUGH)


@cache
def builtin_library() -> Library:
    return Library(builtin_faces(), list(map(builtin_face, _SCOUTS)), list(map(builtin_face, _EMPHASES)))

"""A pairwise network whose weights are not learned: they are given, or drawn at random."""

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.packed_matrix import unpack_matrix
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import Stream, random_stream
from hopfield_gui.networks.building import assembled
from hopfield_gui.networks.pairwise import PairwiseMemory
from hopfield_gui.networks.weight_matrix import WholeMatrix


def with_own_weights(patterns: Pixels, options: Options, progress: Progress) -> PairwiseMemory:
    """The patterns change no weight. They only name the states in which a recall ends."""
    size = patterns[0].size
    if options["weights"]:
        matrix = unpack_matrix(options["weights"])
        if len(matrix) != size:
            raise InputError(
                "The weights are for {neurons} neurons, but the grid has {size}.",
                neurons=len(matrix),
                size=size,
            )
        options = {**options, "diagonal": "keep" if matrix.diagonal().any() else "zero"}
    else:
        matrix = random_stream(options["seed"], Stream.WEIGHTS).standard_normal((size, size))
        if options["diagonal"] == "zero":
            np.fill_diagonal(matrix, 0)
    progress(0.5)
    return assembled(patterns, options, WholeMatrix(matrix), None)

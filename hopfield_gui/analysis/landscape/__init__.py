"""A map of a network's energy, on which every height is true.

Each place is a recipe for random states, and its height is their mean energy. `relief` knows that mean for
each kind of network, `valleys` finds fixed points, `layout` gives them sites, `terrain` is the ground
between them, and `ball` fits a recall to it.
"""

from hopfield_gui.analysis.landscape.survey import Landscape, SlopeMark, Valley, landscape

__all__ = ["Landscape", "SlopeMark", "Valley", "landscape"]

"""Where the valleys lie: on the corners of a honeycomb with edge 1, like beside like.

The honeycomb is drawn gently bent, so that it reads as ground and not as a diagram. A *site* is a point of
the straight honeycomb, and a *position* a point of the map.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from hopfield_gui.analysis.stability import overlaps_between
from hopfield_gui.core.glyphs import Floats, Indices, Pixels

_ASPECT = 1.6
_SHORE = 0.8
# A false memory takes over the site of an earlier valley that differs in no more of the pixels than this.
_HEIR = 0.15
# An earlier layout is given up when it needs this many times the width of a fresh one.
_TOO_SPARSE = 1.6
# Each wave's direction, length, phase and sway. Together they never fold the plane.
_WAVES = np.array(
    [
        (0.4, 3.3, 0.5, 0.070),
        (2.1, 2.7, 2.9, 0.060),
        (1.2, 1.55, 4.1, 0.030),
        (2.8, 1.3, 1.3, 0.024),
        (0.1, 0.83, 5.2, 0.010),
        (1.8, 0.71, 0.2, 0.008),
    ]
)
_ALONG = np.array([np.cos(_WAVES[:, 0]), np.sin(_WAVES[:, 0])])
_SWAY = _WAVES[:, 3:] * np.column_stack([np.cos(_WAVES[:, 0] + 1.1), np.sin(_WAVES[:, 0] + 1.1)])

_COLUMNS, _ROWS = (each.ravel() for each in np.mgrid[-14:15, -18:19])
_LATTICE = np.column_stack([_COLUMNS * 3**0.5 / 2, _ROWS - _COLUMNS % 2 / 2])
"""The corners and the middles of the hexagons."""
_CORNERS = np.flatnonzero((_ROWS + _COLUMNS % 2) % 3 != 0)


def straightened(positions: Floats) -> Floats:
    phases = positions @ (_ALONG * 2 * np.pi / _WAVES[:, 1]) + _WAVES[:, 2]
    return positions + np.sin(phases, dtype=np.float32) @ _SWAY


def bent(sites: Floats) -> Floats:
    """The inverse of `straightened`."""
    positions = sites
    for _ in range(24):
        positions = positions + sites - straightened(positions)
    return positions


def distances(first: Floats, second: Floats) -> Floats:
    """(n, m) between the points (n, 2) and (m, 2)."""
    across, down = (first[:, k, None] - second[:, k] for k in (0, 1))
    return np.sqrt(across * across + down * down)


@dataclass(frozen=True, eq=False)
class ValleyLayout:
    sites: Floats
    """(K, 2)."""
    states: Pixels
    homes: Mapping[bytes, int] = field(default_factory=dict)
    """For each stored pattern, the corner that it returns to, or -1 if it has never been a valley."""

    def suits(self, keys: list[bytes], size: int) -> bool:
        """Whether these patterns are still much the same memory: at least half of either is in both."""
        common = len(self.homes.keys() & keys)
        return size == self.states.shape[1] and 2 * common >= max(len(keys), len(self.homes))


def lay_out(states: Pixels, stored: int, glyphs: Pixels, earlier: ValleyLayout | None) -> ValleyLayout:
    """Sites for `states`, of which the first `stored` are among the `glyphs`. Earlier valleys stay put."""
    keys = list(map(_key, glyphs))
    if earlier is None or not earlier.suits(keys, states.shape[1]):
        earlier = ValleyLayout(np.empty((0, 2)), states[:0])
    homes = {key: earlier.homes.get(key, -1) for key in keys}
    fresh = min(
        (
            _filled(np.full(len(states), -1), middle, aspect)
            for middle in _middles()
            for aspect in (1.1, _ASPECT)
        ),
        key=_width,
    )
    corners = _inherited(states, stored, glyphs, homes, earlier)
    free = corners < 0
    if not free.all():
        corners = _filled(corners, _LATTICE[corners[~free]].mean(axis=0))
    if free.all() or _width(corners) > _TOO_SPARSE * _width(fresh):
        corners, free = fresh, np.ones(len(states), bool)
    corners = _like_beside_like(corners, free, states)
    settled = dict(zip(map(_key, states[:stored]), corners.tolist(), strict=False))
    return ValleyLayout(_LATTICE[corners], states, homes | settled)


def spare_site(taken: Floats, beside: Floats, ball: Floats | None, bounds: Floats) -> Floats:
    """The free corner or middle of a hexagon that is nearest to a site, and spares the ball's ground.

    It lies a whole edge inside the `bounds`, which are two opposite corners.
    """
    inside = _LATTICE[((bounds[0] + 1 <= _LATTICE) & (bounds[1] - 1 >= _LATTICE)).all(axis=1)]
    free = inside[(distances(inside, taken) > 0.5).all(axis=1)]
    middle = taken.mean(axis=0) if len(taken) else beside
    to_site, to_ball, to_middle = distances(
        free, np.array([beside, beside if ball is None else ball, middle])
    ).T
    return free[(to_site + 0.4 * to_ball + 0.25 * to_middle + 2 * (to_ball < _SHORE)).argmin()]


def _key(state: Pixels) -> bytes:
    return np.packbits(state).tobytes()


def _middles() -> Floats:
    """The places in a hexagon about which a cluster of corners can be symmetric."""
    return np.array([(0, 0), (3**0.5 / 2, 0), (0, 1), (0, 1.5), (3**0.5 / 4, 0.75), (0, 0.75), (0.43, 1.25)])


def _width(corners: Indices) -> float:
    """Of a view that holds them, and more for a straggling cluster, in which the ball would have to hop."""
    if not len(corners):
        return 0
    sites = _LATTICE[corners]
    across, down = np.ptp(sites, axis=0) + 2 * _SHORE
    return max(across, _ASPECT * down) + distances(sites, sites).mean()


def _filled(corners: Indices, middle: Floats, aspect: float = _ASPECT) -> Indices:
    """Each -1 replaced by one of the free corners nearest to `middle`."""
    free = np.setdiff1d(_CORNERS, corners)
    offsets = (np.abs(_LATTICE[free] - middle) + _SHORE) / [aspect, 1]
    nearest = free[np.argsort((offsets**4).sum(axis=1).round(6), kind="stable")]
    filled = corners.copy()
    filled[corners < 0] = nearest[: np.count_nonzero(corners < 0)]
    return filled


def _inherited(
    states: Pixels, stored: int, glyphs: Pixels, homes: Mapping[bytes, int], earlier: ValleyLayout
) -> Indices:
    """The corner that each state had, or that one much like it had; else -1."""
    corners = np.full(len(states), -1)
    for k, state in enumerate(states[:stored]):
        home = homes.get(_key(state), -1)
        corners[k] = -1 if home in corners else home
    housed = np.array([homes[_key(glyph)] >= 0 for glyph in glyphs], bool)
    owners = np.vstack([earlier.states, glyphs[housed]])
    theirs = [*distances(earlier.sites, _LATTICE).argmin(axis=1), *(homes[_key(g)] for g in glyphs[housed])]
    unlike = _unlikeness(states, owners)
    for k, owner in sorted(np.argwhere(unlike <= _HEIR).tolist(), key=lambda pair: unlike[*pair]):
        if corners[k] < 0 and theirs[owner] not in corners:
            corners[k] = theirs[owner]
    return corners


def _unlikeness(first: Pixels, second: Pixels) -> Floats:
    """The share of the pixels that differ."""
    return (1 - overlaps_between(first, second)) / 2


def _like_beside_like(corners: Indices, free: Pixels, states: Pixels) -> Indices:
    """Swap the best pair of `free` valleys for as long as that makes neighbours more alike."""
    corners, unlike = corners.copy(), _unlikeness(states, states).astype(float)
    for _ in range(2 * len(corners)):
        apart = distances(_LATTICE[corners], _LATTICE[corners])
        # Those across a hexagon count a little, which keeps a family together.
        near = np.where(apart > 0, np.maximum(apart, 1) ** -4.0, 0)
        costs = near @ unlike
        own = costs.diagonal()
        changes = (costs + costs.T - own - own[:, None] + 2 * near * unlike) * np.outer(free, free)
        pair = list(np.unravel_index(changes.argmin(), changes.shape))
        if changes.min() > -1e-9:
            break
        corners[pair] = corners[pair[::-1]]
    return corners

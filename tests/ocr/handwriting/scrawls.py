"""Drawings that are no character."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import CubicSpline

KINDS = ("tangle", "zigzag", "scribble", "spiral", "wander", "static")


def scrawl(kind, rng, side=64):
    if kind == "static":
        return rng.random((side, side)) < rng.uniform(0.15, 0.6)
    if kind == "tangle":
        turns = rng.integers(12, 30)
        points = CubicSpline(range(turns), rng.uniform(0.1, 0.9, (turns, 2)))(np.arange(0, turns - 1, 0.1))
    elif kind == "wander":
        points = rng.normal(size=(rng.integers(60, 200), 2)).cumsum(axis=0)
        points = 0.1 + 0.8 * (points - points.min(axis=0)) / np.ptp(points, axis=0)
    elif kind == "zigzag":
        turns = rng.integers(9, 16)
        points = np.column_stack([np.linspace(0.1, 0.9, turns), 0.15 + 0.7 * (np.arange(turns) % 2)])
        points = rng.permutation(points + rng.normal(0, 0.04, points.shape), axis=1)
    elif kind == "scribble":
        turns, angle = rng.integers(7, 16), rng.uniform(0, np.pi)
        swings = (np.arange(turns) % 2 - 0.5) * rng.uniform(0.3, 1, turns)
        points = np.column_stack([np.linspace(0, rng.uniform(0.5, 1), turns), swings])
        points += rng.normal(0, 0.07, points.shape)
        points = points @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        points = 0.1 + 0.8 * (points - points.min(axis=0)) / np.ptp(points, axis=0).max()
    else:
        angles = np.linspace(0, 2 * np.pi * rng.uniform(3, 5), 200)
        turned = angles + rng.uniform(0, 2 * np.pi)
        points = 0.5 + 0.45 * (angles / angles[-1] * np.array([np.cos(turned), np.sin(turned)])).T
    sheet = Image.new("1", (side, side))
    ImageDraw.Draw(sheet).line((points * side).ravel().tolist(), fill=1, width=max(side // 32, 1))
    return np.array(sheet)

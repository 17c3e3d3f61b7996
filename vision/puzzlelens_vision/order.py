"""The order of a page's grids."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.reading import Reading


def in_reading_order(readings: list[Reading]) -> list[Reading]:
    """Row by row, as the page reads when its puzzles stand upright."""
    if len(readings) < 2:
        return readings
    corners = np.array([reading.mesh.corners for reading in readings])
    rightward = (corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]).sum(axis=0)
    downward = np.array([-rightward[1], rightward[0]]) * (-1 if readings[0].mesh.is_mirrored else 1)
    across, down = corners @ rightward, corners @ downward
    waiting, ordered = sorted(range(len(readings)), key=lambda index: down[index].min()), []
    while waiting:
        # A row is the topmost grid and those that begin above its middle.
        row = [index for index in waiting if down[index].min() <= down[waiting[0]].mean()]
        ordered += sorted(row, key=lambda index: across[index].mean())
        waiting = [index for index in waiting if index not in row]
    return [readings[index] for index in ordered]

"""The relative position of two grids in one picture, from their corners."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelens.results import Point, Result


def is_same_place(first: Result, second: Result) -> bool:
    """Whether the middle of each lies within the other."""
    if not (first.corners and second.corners):
        return False
    offsets = (*_offset(first.corners, second.corners), *_offset(second.corners, first.corners))
    return all(abs(offset) < 0.5 for offset in offsets)


def comes_before(other: Result, grid: Result) -> bool:
    """In reading order, on a page that is the same way up as `grid`."""
    if not (other.corners and grid.corners):
        return True
    across, down = _offset(other.corners, grid.corners)
    return across < 0 if abs(down) < 0.5 else down < 0


def _offset(other: Sequence[Point], grid: Sequence[Point]) -> tuple[float, float]:
    """From the grid's middle to the other's, across and down, in sides of the grid."""
    top_left, top_right, bottom_right, bottom_left = (complex(*corner) for corner in grid)
    across = (top_right + bottom_right - top_left - bottom_left) / 2
    down = (bottom_left + bottom_right - top_left - top_right) / 2
    offset = sum(complex(*theirs) - complex(*ours) for theirs, ours in zip(other, grid, strict=True)) / 4
    area = _cross(across, down) or 1
    return _cross(offset, down) / area, _cross(across, offset) / area


def _cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag

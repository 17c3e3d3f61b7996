"""The end of the search: figures that look like grids but gave none, and grids that are joined to others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.clipping import sides_at_the_edge
from puzzlelens_vision.finding.extent import is_framed
from puzzlelens_vision.finding.figures import MIN_CELLS, Figure, is_cell_sized
from puzzlelens_vision.finding.grids import FoundGrid
from puzzlelens_vision.finding.lattice import LARGEST_GRID, USUAL_GRID, Lattice, are_within, is_square
from puzzlelens_vision.finding.proposals import FLAWLESS, Proposal, upright
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import corners_of
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.ranks import quantile

MINOR = 0.33  # of the largest grid's area; what is smaller gets few tries, and is not reported unless it is read
TOUCHING = 0.15  # cells between two frames that are as good as one line
HOLLOW = 0.5  # the share of its area that its holes take, where a picture or a headline has less


def with_leftovers(
    pyramid: Pyramid,
    found: Sequence[Proposal],
    apart: Sequence[FoundGrid],
    figures: Sequence[Figure],
    spare: Sequence[Lattice],
) -> list[FoundGrid]:
    """The grids that were found, and a flawed one for each figure of cells that they leave unexplained.

    `spare` are the ruled lattices that gave no grid.
    """
    least = MINOR * max((proposal.area for proposal in found if not proposal.grid.flaw), default=0)
    kept = [proposal for proposal in found if not proposal.grid.flaw or proposal.area >= least]
    kept = [proposal for proposal in kept if not any(map(proposal.grid.meets, apart))]
    unread = []
    for figure in figures:
        if figure.area >= least and (grid := _unread(pyramid, figure, kept, spare, least)):
            kept = [proposal for proposal in kept if not _is_piece_of(grid, proposal)]
            unread.append(grid)
    grids = [
        *(proposal.grid for proposal in kept),
        *apart,
        *(grid for grid in unread if not any(map(grid.meets, apart))),
    ]
    for lattice in sorted(spare, key=lambda lattice: -lattice.score):
        oblong = _oblong(pyramid, lattice)
        grids += [oblong] if oblong and oblong.area >= least and not any(map(oblong.meets, grids)) else []
    return [_among(grid, [other for other in grids if other is not grid]) for grid in grids]


def _unread(
    pyramid: Pyramid, figure: Figure, found: Sequence[Proposal], spare: Sequence[Lattice], least: float
) -> FoundGrid | None:
    """The part of a figure that lies in none of the grids, if that is made of cells."""
    if len(figure.holes) < MIN_CELLS:
        return None
    left = figure.sides < 4 * quantile(figure.sides)  # the page inside a frame is no cell
    for proposal in found:
        if figure.may_meet(proposal.outline):
            left &= ~are_within(figure.centres, proposal.outline)
    sides = figure.sides[left]
    if np.count_nonzero((sides > quantile(sides) / 2) & (sides < 2 * quantile(sides))) < MIN_CELLS:
        return None
    points = figure.in_picture(np.concatenate([figure.holes[index] for index in np.flatnonzero(left).tolist()]))
    hull = cv2.convexHull(points.astype(np.float32))
    box, area = cv2.minAreaRect(hull), cv2.contourArea(hull)
    within = [lattice for lattice in spare if are_within(lattice.points.mean(axis=(0, 1)), hull)]
    lattice = max(within, key=lambda lattice: lattice.score, default=None)
    is_oversized = lattice is not None and max(lattice.shape) > LARGEST_GRID
    is_sliver = pyramid.depth_inside(hull).min() < quantile(sides) and not is_square(box[1][0] / box[1][1])
    if area < least or is_sliver or (np.square(sides).sum() < HOLLOW * area and not is_oversized):
        return None
    corners = _corners(hull)
    mesh = Mesh.from_corners(np.roll(corners, -int(corners.sum(axis=1).argmin()), axis=0), USUAL_GRID)
    part = _middle_of(lattice) if lattice else None
    return FoundGrid(mesh, "too-large" if is_oversized else "misshapen", is_outline=True, part=part)


def _oblong(pyramid: Pyramid, lattice: Lattice) -> FoundGrid | None:
    """A whole rectangle of cells that is no square. It may have too few holes to be noticed as a figure."""
    if not (lattice.is_fully_drawn and lattice.continuity >= FLAWLESS) or any(sides_at_the_edge(pyramid, lattice)):
        return None
    outline = Mesh.from_corners(upright(Mesh(lattice.points)).corners, USUAL_GRID)
    return FoundGrid(outline, "misshapen", is_outline=True, part=_middle_of(lattice))


def _corners(hull: Floats) -> Floats:
    """Its own if it has four, or else those of a box around it: upright, unless a turned one is much smaller."""
    if (corners := corners_of(hull)) is not None:
        return corners
    turned, (left, top, width, height) = cv2.minAreaRect(hull), cv2.boundingRect(hull)
    if np.prod(turned[1]) < 0.75 * width * height:
        return cv2.boxPoints(turned)
    return np.array([(left, top), (left + width, top), (left + width, top + height), (left, top + height)], np.float32)


def _middle_of(lattice: Lattice) -> Mesh:
    size = min(*lattice.shape, USUAL_GRID)
    top, left = (np.subtract(lattice.shape, size) // 2).tolist()
    return Mesh(lattice.points[top : top + size + 1, left : left + size + 1])


def _is_piece_of(unread: FoundGrid, proposal: Proposal) -> bool:
    """Whether it is a chance square among the cells of something larger."""
    return not is_framed(proposal.seen) and bool(are_within(proposal.outline.mean(axis=0), unread.mesh.corners))


def _among(grid: FoundGrid, others: Sequence[FoundGrid]) -> FoundGrid:
    """The grid, told whether it shares cells with a grid of its own pitch, or touches one."""
    if grid.flaw == "cut-off" or any(grid.mesh.gap):
        return grid
    cell = (grid.part or grid.mesh).cell_pixels
    alike = [
        other
        for other in others
        if other.flaw != "cut-off" and is_cell_sized(np.array((other.part or other.mesh).cell_pixels / cell))
    ]
    if any(_depth_shared(grid.mesh.corners, other.mesh.corners) > 1.5 * cell for other in alike):
        return replace(grid, flaw="overlapping")
    rimmed = grid.mesh.to_picture(
        np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (np.array(grid.mesh.shape[::-1]) + 2 * TOUCHING) - TOUCHING
    )
    return replace(grid, is_linked=any(_depth_shared(rimmed, other.mesh.corners) > 0 for other in alike))


def _depth_shared(one: Floats, other: Floats) -> float:
    """The shorter side of what two quadrilaterals share."""
    area, shared = cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))
    return float(min(cv2.minAreaRect(shared)[1])) if area > 0 else 0.0

"""What the networks are shown: the grid made square, with light, contrast and theme evened out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzlelens_vision.arrays import Floats, Picture, Place
from puzzlelens_vision.mesh import Mesh, resampled
from puzzlelens_vision.ranks import quantile

CELL_PIXELS = 32
MARK_PIXELS = 96  # a cell's side in a mark's crop
MARK_SHAPE = (56, 104)
MARK_ORIGIN = (-0.04, -0.02)  # cells; a little of the border is left in, for a mesh that is slightly off
BEFORE_THE_BORDER = 94  # columns of a crop
LOWER_CORNERS = 0.46  # cells from a crop of the top of a cell down to one of its bottom
TINT_PIXELS = 16  # a cell's side where its tint is judged
SHAPE_PIXELS = 48  # a cell's side where its circle or square is judged
AVERAGED = 5  # the clearest of a grid's circles, squares or outlines, which show what the usual one is like
EDGE_PIXELS = 64  # a cell's side in an edge's crop
EDGE_SHAPE = (40, 56)  # across the edge, and along it
SIDE_ROWS = 28  # of an edge's crop: one cell's side, and a little of the other's
PAPER_LEVEL = 160  # the grey that paper has in a tile
INK_DEPTH = 128  # grey levels from paper down to the darkest ink
WIDEST_STROKE = 7  # pixels of a tile
COARSE = 4  # pixels of a tile between the points at which the paper is judged
FAINTEST_INK = 0.12  # of the paper's brightness; less contrast is not stretched, or noise would pass for print


def grid_view(picture: Picture, mesh: Mesh) -> Picture:
    """The grid and one cell of its surroundings, made square, in their own colours."""
    return mesh.sample(picture, CELL_PIXELS, margin=1)


def reduced_view(view: Picture, cell_pixels: int) -> Picture:
    """The grid alone, without its surroundings, at fewer pixels a cell."""
    grid = view[CELL_PIXELS:-CELL_PIXELS, CELL_PIXELS:-CELL_PIXELS]
    side = len(grid) // CELL_PIXELS * cell_pixels
    while len(grid) >= 4 * side:  # halving is OpenCV's fast path
        grid = cv2.resize(grid, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(grid, (side, side), interpolation=cv2.INTER_AREA)


def grid_tile(view: Picture) -> tuple[Picture, bool]:
    """The view as dark ink on even paper, and whether it was light on dark."""
    red, *others = cv2.split(view)
    if any(cv2.norm(red, other, cv2.NORM_INF) for other in others):
        return _evened(view)
    tile, is_dark = _evened(red)  # most books and scans have no colour
    return cv2.merge([tile] * 3), is_dark


def _evened(view: Picture) -> tuple[Picture, bool]:
    """In colour or in grey."""
    tile, inner = view, np.s_[CELL_PIXELS:-CELL_PIXELS, CELL_PIXELS:-CELL_PIXELS]
    ground = _ground(tile[inner])
    is_dark = _is_light_on_dark(_grey(tile[inner]), _enlarged(_grey(ground), tile[inner]))
    if is_dark:
        tile, ground = cv2.bitwise_not(tile), cv2.bitwise_not(ground)
    paper = _enlarged(_paper(tile[inner], ground), tile)
    # The floor keeps a colour that the paper lacks from turning into noise.
    paper = cv2.max(paper, cv2.merge([_grey(paper) // 2 + 1] * np.atleast_3d(paper).shape[2]))
    even = cv2.divide(tile, paper, scale=PAPER_LEVEL)
    counts = np.cumsum(cv2.calcHist([_grey(even[inner])], [0], None, [256], [0, 256]))
    darkest = int(np.searchsorted(counts, 0.01 * counts[-1]))
    gain = INK_DEPTH / max(PAPER_LEVEL - darkest, FAINTEST_INK * PAPER_LEVEL)
    return cv2.addWeighted(even, gain, even, 0, PAPER_LEVEL * (1 - gain)), is_dark


def tile_input(tiles: Picture) -> Floats:
    """(count, height, width, 3) tiles as the cell network takes them: channels first, paper 0 and ink near 2."""
    values = tiles.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    values -= PAPER_LEVEL
    values *= -2 / INK_DEPTH
    return values


def mark_crops(
    picture: Picture, mesh: Mesh, places: Sequence[tuple[float, float]], is_dark: bool, in_colour: bool = False
) -> Picture:
    """Crops of MARK_SHAPE, dark on light, of the top of the cells whose corners (u, v) are `places`."""
    column = mesh.sample_windows(picture, np.array(places) + MARK_ORIGIN, MARK_SHAPE, MARK_PIXELS, not in_colour)
    crops = column.reshape(len(places), -1, *column.shape[1:])
    return 255 - crops if is_dark else crops


def shrunk_marks(crops: Picture) -> Picture:
    """The crops with their print at two thirds of its size, on their own paper."""
    shrunk = np.empty_like(crops)
    for crop, canvas in zip(crops, shrunk, strict=True):
        small = cv2.resize(crop[:, :BEFORE_THE_BORDER], None, fx=2 / 3, fy=2 / 3, interpolation=cv2.INTER_AREA)
        shades = np.sort(small.reshape(-1, *small.shape[2:]), axis=0, kind="stable")
        canvas[:] = shades[len(shades) * 2 // 3]
        canvas[: len(small), : small.shape[1]] = small
    return shrunk


def enlarged_marks(crops: Picture, corner: tuple[bool, bool], zoom: float, inset: int) -> Picture:
    """The crops with their print enlarged about a pixel near a `corner`: whether low, and whether right."""
    y, x = np.where(corner, np.subtract(MARK_SHAPE, inset), inset)
    warp = np.array([[zoom, 0, (1 - zoom) * x], [0, zoom, (1 - zoom) * y]])
    return np.stack([cv2.warpAffine(crop, warp, MARK_SHAPE[::-1], flags=cv2.INTER_CUBIC) for crop in crops])


def mark_input(crops: Picture) -> Floats:
    """Crops in grey or in colour, as the mark and total networks take them."""
    return _standardised(crops.reshape(len(crops), *MARK_SHAPE, -1), noise=2)


def edge_crops(picture: Picture, mesh: Mesh, edges: Sequence[tuple[Place, Place]], is_dark: bool) -> Picture:
    """Crops (count, *EDGE_SHAPE, 3), dark on light, of the edges between pairs of cells, with the first cell on top."""
    (patch, x, y), (across, along) = mesh.maps(picture, EDGE_PIXELS), EDGE_SHAPE

    def window(whole: Floats, first: Place, second: Place) -> Floats:
        turned, (row, column) = (whole.T, second[::-1]) if first[0] == second[0] else (whole, second)
        top, left = row * EDGE_PIXELS - across // 2, column * EDGE_PIXELS + (EDGE_PIXELS - along) // 2
        return turned[top : top + across, left : left + along]

    crops = np.stack([resampled(patch, window(x, *edge), window(y, *edge)) for edge in edges])
    return 255 - crops if is_dark else crops


def edge_input(crops: Picture) -> Floats:
    return _standardised(crops, noise=4)


def _standardised(crops: Picture, noise: float) -> Floats:
    """Channels first, with ink positive. Less contrast than so many levels of `noise` is not stretched."""
    values = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= -(np.sqrt(np.square(values).mean(axis=(1, 2, 3), keepdims=True)) + noise)
    return values


def tint_crops(view: Picture, edges: Floats) -> Picture:
    """The two cells (count, 2 * TINT_PIXELS, 1.5 * TINT_PIXELS, 3) along each edge, with the first on top.

    `view` is the grid at TINT_PIXELS a cell, and `edges` (count, 2, 2) has the row and the column of both cells.
    """
    side, rim = TINT_PIXELS, TINT_PIXELS // 4
    views = np.pad(np.stack([view, view.swapaxes(0, 1)]), [(0, 0), (0, 0), (rim, rim), (0, 0)], "edge")
    windows = sliding_window_view(views, (2 * side, side + 2 * rim, 3), axis=(1, 2, 3))[:, ::side, ::side, 0]
    is_beside = edges[:, 0, 0] == edges[:, 1, 0]
    rows, columns = np.where(is_beside[:, None], edges[:, 0, ::-1], edges[:, 0]).T
    return np.asarray(windows[is_beside.astype(int), rows, columns])


def tint_input(crops: Picture) -> Floats:
    """Each pixel against its crop's usual colour, on a scale where a slight tint shows and ink does not drown it."""
    samples = np.sort(crops[:, 1::4, 5:-4:3].reshape(len(crops), -1, 3), axis=1, kind="stable")
    usual = samples[:, samples.shape[1] // 2, :, None, None].astype(np.float32)
    steps = (crops.transpose(0, 3, 1, 2).astype(np.float32, order="C") - usual) / (usual / 20 + 3)
    return np.asarray(steps / np.sqrt(1 + np.abs(steps)))


def shape_input(picture: Picture, mesh: Mesh, is_dark: bool) -> Floats:
    """Each cell (cells, 3, SHAPE_PIXELS, SHAPE_PIXELS), on the scale of `tint_input`, and dark on light."""
    view = mesh.sample(picture, SHAPE_PIXELS).reshape(-1, SHAPE_PIXELS, mesh.shape[1], SHAPE_PIXELS, 3)
    cells = tint_input(view.swapaxes(1, 2).reshape(-1, SHAPE_PIXELS, SHAPE_PIXELS, 3))
    return -cells if is_dark else cells


def usual_shapes(cells: Floats, odds: Floats) -> Floats:
    """The grid's usual circle and square, as six channels. `odds` (cells, 2) are the log odds of each in each cell."""
    usual = np.zeros((2, *cells.shape[1:]), np.float32)
    for shape, own in enumerate(odds.T):
        if clearest := [index for index in np.argsort(own)[-AVERAGED:] if own[index] > 0]:
            usual[shape] = np.median(cells[clearest], axis=0)  # which leaves out their digits
    return np.concatenate(usual)


def side_input(crops: Picture, is_dark: bool) -> Floats:
    """Both sides (2 * count, 3, SIDE_ROWS, along) of each of the `edge_crops`, each with its own cell on top."""
    sides = np.stack([crops, crops[:, ::-1]], axis=1)[:, :, :SIDE_ROWS].reshape(-1, SIDE_ROWS, *crops.shape[2:])
    return -tint_input(255 - sides) if is_dark else tint_input(sides)


def usual_sides(sides: Floats, odds: Floats, is_heavy: Floats) -> Floats:
    """The grid's usual side with an outline and without, as six channels: along a light line, then a heavy one."""
    usual = np.zeros((2, 2, *sides.shape[1:]), np.float32)
    for weight, (kind, own) in product(range(2), enumerate((odds, -odds))):
        ranked = np.lexsort((own, is_heavy == weight, own > 0))
        if clearest := [index for index in ranked[-AVERAGED:] if own[index] > 0]:
            usual[weight, kind] = sides[clearest].mean(axis=0)  # a median would lose dashes
    return usual.reshape(2, -1, *sides.shape[2:])


def _is_light_on_dark(grey: Picture, paper: Picture) -> bool:
    """Ink departs strongly from the paper, and is thin, which a shadow's edge is not."""
    stroke = np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)
    darker = cv2.subtract(cv2.min(paper, cv2.morphologyEx(grey, cv2.MORPH_CLOSE, stroke)), grey)
    lighter = cv2.subtract(grey, cv2.max(paper, cv2.morphologyEx(grey, cv2.MORPH_OPEN, stroke)))
    return cv2.norm(lighter) > cv2.norm(darker)


def _ground(grid: Picture) -> Picture:
    """The colour behind the print, coarsely: a median over a little more than a cell, which follows a shadow's edge.

    Only the grid itself is sampled, since a dark surround would take over the median in the corner cells.
    """
    reach, coarse = 4, grid[COARSE // 2 :: COARSE, COARSE // 2 :: COARSE]
    padded = cv2.copyMakeBorder(coarse, reach, reach, reach, reach, cv2.BORDER_REFLECT_101)
    planes = [cv2.medianBlur(plane, 2 * reach + 1) for plane in cv2.split(padded)]  # quicker than all three at once
    return np.asarray(cv2.merge(planes)[reach:-reach, reach:-reach])


def _paper(grid: Picture, ground: Picture) -> Picture:
    """The background of the grid and its ring, without bulbs and grey squares that are large enough to pass for it."""
    thinned = _ground(cv2.dilate(cv2.blur(grid, (2, 2)), np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)))
    grain = int(quantile(cv2.subtract(thinned, ground), 0.25))  # by which thinning lightens bare paper
    ring = CELL_PIXELS // COARSE
    paper = cv2.max(ground, cv2.subtract(thinned, np.full_like(thinned, grain)))
    return cv2.copyMakeBorder(paper, ring, ring, ring, ring, cv2.BORDER_REPLICATE)


def _enlarged(coarse: Picture, like: Picture) -> Picture:
    return cv2.resize(coarse, like.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture

"""Which rows and columns of a grown lattice belong together, and which are banners, captions or show-through."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.clipping import sides_at_the_edge
from puzzlelens_vision.finding.growth import SAME_LINE
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, USUAL_GRID, Lattice, cell_side
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.ranks import quantile

# What each edge of a square's frame is worth, where a drawn edge inside it is worth about 0.5.
FRAME_WORTH = 0.9  # if all four sides are heavy
SIDE_WORTH = 0.3  # if its own side is
AT_AN_END = 1.0  # for a whole side; of two Sudokus that touch, it tells each from a square across both
UNSEEN_SIDE = 0.7  # how heavy a side outside the picture is taken to be
LIKE_THE_GRID = 0.7  # a row with this share of the square's rungs belongs to it
MIN_RIM_DRAWN = 0.75  # of the outer edges; a place without a clue may have no box
COVERED = 0.85  # a cell with less than this share of the paper's grey lies under something
HEAVIER = 1.3  # times the strength of the light lines


def trimmed(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """The best square of the lattice, with the rows and columns into which it runs on. That need not be square."""
    if min(lattice.shape) < SMALLEST_GRID:
        return lattice
    if lattice.shape[0] == lattice.shape[1] <= USUAL_GRID and lattice.share_drawn == 1 and is_framed(lattice):
        return lattice
    rows, columns = _best_square(lattice)
    square = lattice.part(rows, columns)
    if square.shape == lattice.shape:
        return _without_boxed_clues(pyramid, lattice)
    all_of_it = lattice.part(_all_rows(lattice, rows, columns), _all_rows(lattice.transposed, columns, rows))
    if len(rows) == min(all_of_it.shape) == USUAL_GRID and is_framed(square):  # it has run on into a neighbour
        return square
    # One ruled row outside a frame, or beyond a 9×9, is a legend or a keypad.
    has_one_more = sum(all_of_it.shape) == sum(square.shape) + 1
    is_legend = is_framed(square) and sides_at_the_edge(pyramid, all_of_it) == sides_at_the_edge(pyramid, square)
    return square if has_one_more and (is_legend or len(rows) == USUAL_GRID) else all_of_it


def _without_boxed_clues(pyramid: Pyramid, square: Lattice) -> Lattice:
    """Less a rim of boxes for clues or labels, all round or on two sides. Such a rim lacks its corners."""
    size = square.shape[0]
    ends = np.ix_([0, -1], [0, -1])
    sides = np.concatenate([square.down[1:-1, [0, -1]], square.across[[0, -1], 1:-1]], axis=None)
    is_open = np.maximum(square.down[ends], square.across[ends]) < SAME_LINE * quantile(sides, 0.8)
    if is_open.any() and not is_open.all():
        is_open &= ~_are_corners_covered(pyramid, square)
    # A tint may hide one corner, so that takes most of a rim. With four, only the clues may have boxes.
    if is_open.all():
        inners = [square.part(range(1, size - 1), range(1, size - 1))]
    elif np.mean(sides > square.faintest) >= MIN_RIM_DRAWN:
        corners = np.argwhere(is_open & ~is_open[::-1, ::-1]).tolist()
        inners = [square.part(range(1 - row, size - row), range(1 - column, size - column)) for row, column in corners]
    else:
        return square
    inner = max((each for each in inners if each.shape[0] >= SMALLEST_GRID), key=_frame_strength, default=None)
    if inner is None or not inner.is_fully_drawn:
        return square
    # A heavy line goes round the grid or round the notches. Where an app has only rounded its corners, both are light.
    frame = _frame_strength(inner)
    notches = np.minimum(square.down[np.ix_([0, -1], [1, -2])], square.across[np.ix_([1, -2], [0, -1])])[is_open]
    is_heavy = HEAVIER * max(frame, notches.min()) > inner.strength(0.9) or frame > HEAVIER * inner.strength(0.2)
    return inner if is_heavy else square


def _are_corners_covered(pyramid: Pyramid, square: Lattice) -> Floats:
    """Whether (2, 2) each corner cell is far darker than the rest, as under a thumb."""
    size = square.shape[0]
    middles = ((np.eye(size, size + 1) + np.eye(size, size + 1, 1)) / 2).astype(np.float32)
    greys = pyramid.sample(square.points, middles, middles, cell_side(square.points) / 4)
    return np.asarray(greys[np.ix_([0, -1], [0, -1])] < COVERED * np.median(greys))


def _frame_strength(square: Lattice) -> float:
    """Of the lighter parts of its frame."""
    return quantile(np.concatenate([square.down[:, [0, -1]], square.across[[0, -1]]], axis=None), 0.2)


def _best_square(lattice: Lattice) -> tuple[range, range]:
    """The rows and columns of the square that has most edges drawn within it and a heavy frame all round."""
    sizes = range(SMALLEST_GRID, min(*lattice.shape, LARGEST_GRID) + 1)
    ways = (_scores_down(lattice, view, sizes) for view in (lattice, lattice.transposed))
    squares = []
    for size, (down, left, right), (across, top, bottom) in zip(sizes, *ways, strict=True):
        lightest = np.minimum(np.minimum(left, right), np.minimum(top, bottom).T)
        score = down + across.T + 4 * FRAME_WORTH * lightest + SIDE_WORTH * (left + right + (top + bottom).T)
        score[[0, -1]] += AT_AN_END
        score[:, [0, -1]] += AT_AN_END
        squares.append((score.max(), size, *divmod(int(score.argmax()), score.shape[1])))
    _, size, row, column = max(squares)
    return range(row, row + size), range(column, column + size)


def _scores_down(lattice: Lattice, view: Lattice, sizes: range) -> list[tuple[Floats, Floats, Floats]]:
    """For each size and place of a square: the worth of the lines down inside it, and the heaviness of its sides."""
    worth = np.where(np.isnan(view.down), 0, (view.down > lattice.faintest) - lattice.share_drawn / 2)
    heaviness = np.minimum(np.nan_to_num(view.down / lattice.strength(0.85), nan=UNSEEN_SIDE), 1)
    running = np.zeros((2, len(worth) + 1, worth.shape[1]))
    running[:, 1:] = np.cumsum([worth.cumsum(axis=1), heaviness], axis=1)
    scores = []
    for size in sizes:
        leftwards, sides = running[:, size:] - running[:, :-size]
        scores.append((leftwards[:, size - 1 : -1] - leftwards[:, :-size], sides[:, :-size], sides[:, size:]))
    return scores


def _all_rows(lattice: Lattice, rows: range, columns: range) -> range:
    """The square's rows, and those above and below into which its lines and its frame run on."""
    square, band = lattice.part(rows, columns), lattice.part(range(lattice.shape[0]), columns)
    rungs, sides = band.down[:, 1:-1], band.down[:, [0, -1]]
    drawn = (rungs > square.faintest).sum(axis=1) / np.maximum((~np.isnan(rungs)).sum(axis=1), 1)
    frame = np.array([quantile(side, 0.33) for side in np.nan_to_num(sides[rows]).T])
    # A cage border may end where the lattice does not, so one side running on will do, unless the sides are a frame.
    sides_ended = (sides < SAME_LINE * frame).sum(axis=1)
    belongs = (drawn >= LIKE_THE_GRID * square.share_drawn) & (sides_ended < (1 if is_framed(square) else 2))
    # Where shading hides the light lines, the borders of boxes still run on.
    heavy = max(HEAVIER * square.strength(0.2), SAME_LINE * frame.max())
    box_borders = (rungs[rows] > heavy).all(axis=0)
    if box_borders.any():
        belongs |= (sides_ended == 0) & (rungs[:, box_borders] > heavy).all(axis=1)
    above, below = (int(np.cumprod(run).sum()) for run in (belongs[: rows.start][::-1], belongs[rows.stop :]))
    return range(rows.start - above, rows.stop + below)


def is_framed(square: Lattice) -> bool:
    """Whether a line heavier than the light ones goes evenly all round."""
    frame = np.concatenate([square.down[:, [0, -1]], square.across[[0, -1]]], axis=None)
    return bool(frame.min() > max(HEAVIER * square.strength(0.2), frame.max() / 2))

"""All that the pixels say of one grid, as probabilities. Nothing here knows the rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Protocol

import cv2
import numpy as np

from puzzlelens_solver.model import Cell, all_cells
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition import marks, networks
from puzzlelens_vision.recognition.channels import DIRECTIONS, EMPTY, FLAGS, HANDWRITTEN, PRINTED, SIDES, SPANS
from puzzlelens_vision.recognition.closeups import CloseUps, cell_crops, read_large
from puzzlelens_vision.recognition.crops import (
    CELL_PIXELS,
    INK_DEPTH,
    PAPER_LEVEL,
    edge_crops,
    grid_tile,
    grid_view,
    mark_crops,
    reduced_view,
    tile_input,
)
from puzzlelens_vision.recognition.fills import RIM, SURE, by_depth, by_height, by_twins
from puzzlelens_vision.recognition.markings import without_faint_markings
from puzzlelens_vision.recognition.styles import NO_DIGIT, Styles

CellPair = tuple[Cell, Cell]

PRINTED_OVER = ("link", "circle", "mark", "disc", "square", "falling", "rising")  # flags that crowd a digit
AS_FOUND = 3.0  # log odds that a grid stands the way it was found, before its print is looked at
MAX_CELL_VOTE = 5.0  # log odds; one odd glyph must not turn the page
MAX_MARKS_VOTE = 12.0  # all together, since they vote by their corner, and some publishers use another
SIGN_OF_PLAY = -1.0  # log odds of handwriting or notes in some cell, from which a grid gets a close look
IN_DOUBT = 6.5  # log odds between a cell's two likeliest readings
# How much each network counts for a cell that both have seen. They err alike, so the shares come to little over 1.
FROM_AFAR, FROM_CLOSE = 0.4, 0.8
SECOND_LOOK = 0.7  # against 1 from afar: the cell network has seen more poor print
PLAINLY_PRINT = -0.1  # a log probability
A_DIGITS_INK = 0.03  # the share of a cell that even half of one covers
OVERRULED = 2.0  # log odds, at most, against a digit that only the cell network sees


class Reader(Protocol):
    """Reads the print in cells. Where the print is, and what surrounds it, is always the cell network's to say."""

    def marks(self, crops: Picture) -> list[marks.Ranked]:
        """Readings of each crop."""

    def digits(self, evidence: Evidence) -> Floats:
        """Log probabilities (size, size, 9) of the digit in each cell, supposing that there is one."""


class BuiltinReader:
    def marks(self, crops: Picture) -> list[marks.Ranked]:
        return marks.read_marks(crops)

    def digits(self, evidence: Evidence) -> Floats:
        return evidence.large("digit")


@dataclass(frozen=True, eq=False)
class Evidence:
    """`logits` is the cell network's output, (size + 2, size + 2, CHANNELS): the grid and a ring of cells around it."""

    picture: Picture
    mesh: Mesh
    reader: Reader
    view: Picture
    tile: Picture
    is_dark: bool
    logits: Floats
    quarters: int = 0  # by which the mesh that was found has been turned

    @classmethod
    def gather(
        cls,
        picture: Picture,
        mesh: Mesh,
        reader: Reader,
        rotation: int | None = None,
        expected: int = 0,
        cells: Floats | None = None,
    ) -> Evidence:
        """The grid's evidence, upright. `rotation` is the print's, in quarter turns anticlockwise.

        Without one it is detected, and the `expected` orientation is tried first.
        `cells` flags the places that are the grid's, where not all are.
        """
        quarters = -(expected if rotation is None else rotation)
        mesh = mesh.turned(quarters)
        view = grid_view(picture, mesh)
        tile, is_dark = grid_tile(view)
        evidence = cls(picture, mesh, reader, view, tile, is_dark, _cell_logits(tile, cells), quarters)
        return evidence.turned(-int(evidence.turn_odds.argmax())) if rotation is None else evidence

    def through(self, mesh: Mesh, is_upright: bool) -> Evidence:
        """The same grid through another mesh. That is taken as upright, or else turned as its print says."""
        return Evidence.gather(self.picture, mesh, self.reader, 0 if is_upright else None)

    def turned(self, quarters: int) -> Evidence:
        if quarters % 4 == 0:
            return self
        mesh, view, tile = self.mesh.turned(quarters), np.rot90(self.view, quarters), np.rot90(self.tile, quarters)
        return replace(
            self, mesh=mesh, view=view, tile=tile, logits=_cell_logits(tile), quarters=self.quarters + quarters
        )

    def seen_both_ways(self) -> Evidence:
        """With all but the digits as the mean of two views, upright and upside down, which seldom err alike."""
        logits, other = self.logits.copy(), self.turned(2).logits[::-1, ::-1]
        for name in FLAGS.keys() - {"hidden"}:  # one sight of a finger is enough
            flags = other[..., SPANS[name]]
            logits[..., SPANS[name]] = (logits[..., SPANS[name]] + np.roll(flags, FLAGS[name] // 2, axis=-1)) / 2
        logits[..., SPANS["fill"]] = (logits[..., SPANS["fill"]] + other[..., SPANS["fill"]]) / 2
        return replace(self, logits=logits)

    @property
    def size(self) -> int:
        return self.mesh.size

    @property
    def digit_count(self) -> int:
        return self.size

    @property
    def cells(self) -> tuple[Cell, ...]:
        return all_cells(self.size)

    def reduced(self, cell: int) -> Picture:
        """The grid alone in its own colours, at `cell` pixels a cell, which must be fewer than the view has."""
        return reduced_view(self.view, cell)

    def inside(self, name: str) -> Floats:
        """The logits (size, size, width) of one choice or flag."""
        return self.logits[1:-1, 1:-1, SPANS[name]]

    def odds(self, name: str) -> dict[Cell, float]:
        """The log odds of a flag that each cell has once."""
        return self.by_cell(self.inside(name))

    def by_cell(self, values: Floats) -> dict[Cell, float]:
        return dict(zip(self.cells, values.ravel().tolist(), strict=True))

    def odds_toward(self, name: str) -> dict[CellPair, float]:
        """The log odds of a flag that each cell has for each of its neighbours."""
        flags = self.inside(name)
        places = _places(self.size, flags.shape[-1])
        return dict(zip(places, flags.ravel()[list(places.values())].tolist(), strict=True))

    def odds_between(self, name: str) -> dict[CellPair, float]:
        """The log odds of a flag that two neighbours share, each pair in reading order: the mean of their two views."""
        flags = self.inside(name)
        pairs, both = _shared_places(self.size, flags.shape[-1])
        return dict(zip(pairs, flags.ravel()[both].mean(axis=1).tolist(), strict=True))

    @cached_property
    def fills(self) -> Floats:
        """Log probabilities (size, size, 3) that each cell is EMPTY, PRINTED or HANDWRITTEN."""
        fills = self.large("fill")
        if self.is_played:
            fills = by_height(fills, self.close_ups, self.cell_crops, self.is_clean)
        fills = by_depth(fills, self.tile, self.inside("link").max(axis=-1) > SURE)
        return networks.log_softmax(by_twins(fills, self.tile, self.large("digit").argmax(axis=-1), self.is_clean))

    @cached_property
    def styles(self) -> Styles:
        """Of the cells that are more likely filled than empty, of which there must be one."""
        digits = np.where(self.fills[..., EMPTY] <= np.log(0.5), self.digits.argmax(axis=-1), NO_DIGIT)
        printed = self.fills[..., PRINTED] - self.fills[..., HANDWRITTEN]
        return Styles.read(self.view[CELL_PIXELS:-CELL_PIXELS, CELL_PIXELS:-CELL_PIXELS], digits, printed)

    @property
    def is_outlined(self) -> bool:
        """Whether most cells have a cage's outline, as in a Killer."""
        return bool(np.mean(self.inside("fence").max(axis=-1) > 0) > 0.5)

    @cached_property
    def is_played(self) -> bool:
        """Whether there may be handwriting or notes."""
        notes = self.inside("notes")
        return bool(max(networks.log_softmax(self.inside("fill"))[..., HANDWRITTEN].max(), notes.max()) > SIGN_OF_PLAY)

    @cached_property
    def cell_crops(self) -> Picture:
        return cell_crops(self.picture, self.mesh)

    @cached_property
    def close_ups(self) -> CloseUps:
        """In a game, even a cell that looks blank from afar may hold a thin 1."""
        if self.is_played:
            return CloseUps.read(self.cell_crops, is_blank=np.zeros(self.mesh.shape, bool))
        filled = np.delete(networks.log_softmax(self.inside("fill")), EMPTY, axis=-1)
        anything = np.dstack([filled, self.inside("notes"), self.inside("mark")]).max(axis=-1)
        return CloseUps.read(self.cell_crops, is_blank=anything < -IN_DOUBT)

    def closely(self, name: str) -> Floats:
        """The log probabilities (size, size, width) of the "fill" or the "digit", by both networks."""
        return networks.log_softmax(FROM_AFAR * self.inside(name) + FROM_CLOSE * self.close_ups.large[name])

    def large(self, name: str) -> Floats:
        """As `closely`; but in a grid that nobody has played, only the cells in doubt get the close look."""
        if self.is_played and name == "digit":
            as_print = networks.log_softmax(self.inside(name) + SECOND_LOOK * self.close_ups.large[name])
            return np.where(self.closely("fill")[..., PRINTED, None] > PLAINLY_PRINT, as_print, self.closely(name))
        if self.is_played:
            return self.closely(name)
        logits = self.inside(name).copy()
        if has_doubts := self._is_in_doubt.any():
            logits[self._is_in_doubt] += SECOND_LOOK * self._second_look[name]
        if name == "fill":  # the close look may miss a coloured digit on a tint, or one that the mesh cuts in two
            is_inked = has_doubts and self._is_in_doubt & (self.inked_shares(RIM) > A_DIGITS_INK)
            is_seen = self.is_clean & ((self.inside(name).argmax(axis=-1) == PRINTED) | is_inked)
            logits[is_seen, PRINTED] = np.maximum(logits[is_seen, PRINTED], logits[is_seen, EMPTY] - OVERRULED)
        return networks.log_softmax(logits)

    def inked_shares(self, rim: int) -> Floats:
        """The share of each cell (size, size), less so many pixels all round, that is nearly as dark as the print."""
        grid = self.tile[CELL_PIXELS:-CELL_PIXELS, CELL_PIXELS:-CELL_PIXELS]
        cells = cv2.cvtColor(grid, cv2.COLOR_RGB2GRAY).reshape(self.size, CELL_PIXELS, self.size, -1).swapaxes(1, 2)
        middles = cells[..., rim:-rim, rim:-rim].reshape(self.size, self.size, -1)
        return np.asarray(np.mean(middles < PAPER_LEVEL - 0.75 * INK_DEPTH, axis=-1))

    @cached_property
    def _is_in_doubt(self) -> Floats:
        fills, digits = (np.sort(self.inside(name)) for name in ("fill", "digit"))
        is_unsure = (fills[..., -1] - fills[..., -2] < IN_DOUBT) | (digits[..., -1] - digits[..., -2] < IN_DOUBT)
        may_be_printed = networks.log_softmax(self.inside("fill"))[..., PRINTED] > -IN_DOUBT
        return np.asarray(is_unsure & may_be_printed)

    @cached_property
    def _second_look(self) -> dict[str, Floats]:
        as_print = networks.log_softmax(self.inside("fill"))[..., PRINTED]
        clearest = np.argwhere(as_print >= np.sort(as_print, axis=None)[-2])[:2]
        return read_large(self.picture, self.mesh, np.argwhere(self._is_in_doubt), clearest)

    @cached_property
    def is_clean(self) -> Floats:
        """Whether each cell (size, size) is free of lines, shapes and marks."""
        return np.asarray(np.dstack([self.inside(name) for name in PRINTED_OVER]).max(axis=-1) < 0)

    @cached_property
    def digits(self) -> Floats:
        return self.reader.digits(self)

    @cached_property
    def turn_odds(self) -> Floats:
        """Log odds, up to a constant, that the print lies 0, 1, 2 or 3 quarter turns anticlockwise."""
        by_marks = self.turn_votes((self.inside("mark")[..., 0] > 0) & ~self.has_digit)
        by_marks *= MAX_MARKS_VOTE / max(np.ptp(by_marks), MAX_MARKS_VOTE)
        return np.asarray(self.turn_votes(self.has_digit) + by_marks + np.array([AS_FOUND, 0, 0, 0]))

    def turn_votes(self, cells: Floats) -> Floats:
        """The same, by the print in these cells (size, size) alone."""
        return np.asarray(np.maximum(networks.log_softmax(self.inside("turn")[cells]), -MAX_CELL_VOTE).sum(axis=0))

    @property
    def has_digit(self) -> Floats:
        """Whether each cell (size, size) has a large digit, by the cell network alone."""
        return np.asarray(self.inside("fill").argmax(axis=-1) != EMPTY)

    @property
    def is_on_a_line(self) -> Floats:
        """Whether an arrow or a tube runs through each cell (size, size)."""
        return np.asarray(self.inside("link").max(axis=-1) > 0)

    @property
    def has_other_ink(self) -> Floats:
        """Whether each cell (size, size) has a letter or an unknown shape, or something in front of it."""
        return np.asarray(np.maximum(self.inside("symbol"), self.inside("hidden"))[..., 0] > 0)

    def likeliest_marked(self, count: int) -> list[Cell]:
        odds = self.odds("mark")
        return sorted(odds, key=odds.__getitem__, reverse=True)[:count]

    def edge_crops(self, edges: Sequence[CellPair]) -> Picture:
        places = [((one.row, one.column), (other.row, other.column)) for one, other in edges]
        return edge_crops(self.picture, self.mesh, places, self.is_dark)

    def mark_crops(self, cells: Sequence[Cell], lowered: float = 0, in_colour: bool = False) -> Picture:
        places = [(cell.column, cell.row + lowered) for cell in cells]
        return mark_crops(self.picture, self.mesh, places, self.is_dark, in_colour)

    def read_marks(self, cells: Sequence[Cell], lowered: float = 0) -> dict[Cell, marks.Ranked]:
        """Readings of the top of each cell, or of a strip that many cells lower."""
        return dict(zip(cells, self.reader.marks(self.mark_crops(cells, lowered)), strict=True)) if cells else {}

    def read_with(self, network: marks.Network, cells: Sequence[Cell], lowered: float) -> list[marks.Ranked]:
        """The same, by a network, whichever reader was chosen. The total network sees them in colour."""
        return marks.read_marks(self.mark_crops(cells, lowered, network == "totals"), network, is_low=lowered > 0)


def _cell_logits(tile: Picture, cells: Floats | None = None) -> Floats:
    return without_faint_markings(networks.run("cells", tile_input(tile[None]))[0].transpose(1, 2, 0), cells)


@cache
def _places(size: int, neighbours: int) -> dict[CellPair, int]:
    """Where each cell's flag for each neighbour lies among the flags (size, size, neighbours), once flattened."""
    steps = SIDES if neighbours == len(SIDES) else DIRECTIONS
    return {
        (cell, Cell.at(cell.row + down, cell.column + right)): place
        for place, (cell, (down, right)) in enumerate(product(all_cells(size), steps))
        if 0 <= cell.row + down < size and 0 <= cell.column + right < size
    }


@cache
def _shared_places(size: int, neighbours: int) -> tuple[list[CellPair], Floats]:
    places = _places(size, neighbours)
    pairs = [(one, other) for one, other in places if one < other]
    return pairs, np.array([(places[pair], places[pair[::-1]]) for pair in pairs])

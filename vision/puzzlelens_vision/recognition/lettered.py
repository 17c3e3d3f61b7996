"""Grids whose cells hold more than the digits 1 to 9, and stray letters or zeros in grids that should not."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.alphabets import Alphabet, likeliest_alphabet
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED, ROUND, SPANS
from puzzlelens_vision.recognition.evidence import MAX_CELL_VOTE, Evidence
from puzzlelens_vision.recognition.fills import SURE
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.recognition.remembering import once_a_grid
from puzzlelens_vision.recognition.symbols import FILL, Symbols, are_blank_in_the_middle, read_symbols
from puzzlelens_vision.recognition.themes import without_tiles

NINE = 9  # digits that the cell network knows
# Log odds, by the cell network, at which a cell is passed to the symbol network.
MAY_BE_A_SYMBOL = 0.0
MAY_BE_PRINT, SURE_DIGIT = -3.0, 5.5
CONFIRMED = 30.0  # log odds that a PDF's own character adds to a digit; the pixels alone never give so much
MIN_IN_ALPHABET = 0.85  # the share of a small grid's print that must be in its alphabet, or else it is a crossword
HABIT = 3  # copies of a digit that show what the typeface makes of it
SURELY_FOREIGN = 4.0  # log odds from which a symbol is reported as none of the grid's
CLEAR = -0.01  # the log probability of a reading that needs no closer look
CLOSE_UP_SIDE = 0.8  # cells across its crop
ABSENT = -8.0  # log odds
SURELY_EMPTY = (0, -14, -14)  # logits of the fill
# The log odds that the cell network may add for a cell's fill, and against it. It may overlook a letter.
MAX_FOR, MAX_AGAINST = 4.0, 1.5
# The cell network takes a letter, or two digits, for these.
MISTAKEN_FOR = ("circle", "notes", "hidden", "square", "disc")


@dataclass(frozen=True, eq=False)
class Lettered(Evidence):
    """Evidence whose large digits come from the symbol network, in the order of the grid's alphabet."""

    alphabet: Alphabet = field(kw_only=True)
    alphabet_odds: float = field(kw_only=True)  # against the next likeliest
    read: Symbols = field(kw_only=True)  # of every cell

    def through(self, mesh: Mesh, is_upright: bool) -> Evidence:
        return with_symbols(super().through(mesh, is_upright), is_upright)

    def turned(self, quarters: int) -> Evidence:
        return self.through(self.mesh.turned(quarters), is_upright=True) if quarters % 4 else self

    @cached_property
    def fills(self) -> Floats:
        return self.large("fill")

    @cached_property
    def digits(self) -> Floats:
        chances = self.alphabet.chances(self.read)
        return np.asarray(chances - np.logaddexp.reduce(chances, axis=1, keepdims=True)).reshape(*self.mesh.shape, -1)

    def large(self, name: str) -> Floats:
        return self.inside(name) if name == "fill" else self.digits

    def closely(self, name: str) -> Floats:
        return self.large(name)


def with_symbols(evidence: Evidence, is_upright: bool) -> Evidence:
    """The evidence read again for symbols, if the grid is large or has others than 1 to 9. It may be turned."""
    size = evidence.size
    if size <= NINE and not (foreign_symbols(evidence) or (not is_upright and _has_turned_letters(evidence))):
        return evidence
    read = _read(evidence, np.ones((size, size), bool))
    if not is_upright and (quarters := _quarters_turned(read)):
        turned = with_symbols(evidence.turned(-quarters), is_upright=True)
        return turned if isinstance(turned, Lettered) else evidence  # the cell network knows digits better
    read = _without_notes(evidence, _with_closer_look(evidence, read))
    filled = Symbols(read.logits[read.are_filled])
    has_sums = np.count_nonzero(evidence.inside("mark") > 0) > 2 * size > 2 * NINE  # cages imply numbers
    alphabet, odds = (Alphabet.numbers(size), np.inf) if has_sums else likeliest_alphabet(filled, size)
    has_blank_zeros = filled.texts.count("0") > size
    if size <= NINE and (
        has_blank_zeros or not alphabet.symbols or np.mean(_foreign_odds(filled, alphabet) < 0) < MIN_IN_ALPHABET
    ):
        return evidence
    parts = {name: getattr(evidence, name) for name in Evidence.__dataclass_fields__}
    parts["logits"] = _corrected(evidence.logits, read, alphabet)
    if size > NINE:
        parts["logits"] = without_tiles(parts["logits"], ~read.are_filled.reshape(size, size))
    return Lettered(**parts, alphabet=alphabet, alphabet_odds=odds, read=read)


def alphabet_of(evidence: Evidence) -> Alphabet:
    """The symbols of `evidence.digits`."""
    return evidence.alphabet if isinstance(evidence, Lettered) else Alphabet.numbers(NINE)


@once_a_grid
def foreign_symbols(evidence: Evidence) -> dict[Cell, str]:
    """The cells that clearly hold a printed symbol outside the grid's alphabet, such as a B or a 0 among 1 to 9."""
    if isinstance(evidence, Lettered):
        cells, read = evidence.cells, evidence.read
    elif suspects := _read_suspects(evidence):
        cells, read = suspects
    else:
        return {}
    odds = _foreign_odds(read, alphabet_of(evidence))
    found = {cell: text for cell, text, each in zip(cells, read.texts, odds, strict=True) if each > SURELY_FOREIGN}
    return found if isinstance(evidence, Lettered) else _without_habits(evidence, found)


def _without_habits(evidence: Evidence, found: dict[Cell, str]) -> dict[Cell, str]:
    """Where every 8 of a grid looks like a B, that is the typeface, and no misprint."""
    digits, symbols = evidence.by_cell(evidence.inside("digit").argmax(axis=-1)), evidence.odds("symbol")
    filled = list(compress(evidence.cells, evidence.has_digit.flat))
    for digit in {digits[cell] for cell in found}:
        copies = [cell for cell in filled if digits[cell] == digit]
        is_one_shape = len({found.get(cell) for cell in copies}) == 1
        if is_one_shape and HABIT <= len(copies) <= evidence.size and max(symbols[cell] for cell in copies) < 0:
            found = {cell: text for cell, text in found.items() if cell not in copies}
    return found


def _has_turned_letters(evidence: Evidence) -> bool:
    """To the cell network, lower-case letters may look like digits that lie upside down."""
    suspects = _read_suspects(evidence)
    return bool(suspects and len(suspects[0]) >= evidence.size and _quarters_turned(suspects[1]))


def _quarters_turned(read: Symbols) -> int:
    return int(np.maximum(read.turns[read.are_filled], -MAX_CELL_VOTE).sum(axis=0).argmax())


@once_a_grid
def _read_suspects(evidence: Evidence) -> tuple[tuple[Cell, ...], Symbols] | None:
    if not (suspects := _suspects(evidence)).any():
        return None
    return tuple(Cell.at(row, column) for row, column in np.argwhere(suspects).tolist()), _read(evidence, suspects)


def _suspects(evidence: Evidence) -> Floats:
    """Whether each cell may hold a letter or a 0. The cell network sees a symbol, a doubtful digit or a round one."""
    fills, digits = evidence.inside("fill"), np.sort(evidence.inside("digit"))
    symbols = evidence.inside("symbol")[..., 0]
    may_be_print = np.maximum(fills[..., PRINTED] - fills.max(axis=-1), symbols) > MAY_BE_PRINT
    may_be_print &= evidence.has_digit | (evidence.inside("square")[..., 0] < SURE_DIGIT)  # an even cell
    margins = digits[..., -1] - digits[..., -2]
    is_round = np.isin(evidence.inside("digit").argmax(axis=-1) + 1, ROUND)
    is_unsure = margins < np.where(is_round, CONFIRMED, SURE_DIGIT)
    # What looks a little like a symbol on a line is the line's bend or head.
    is_line = (fills[..., PRINTED] - fills[..., EMPTY] < SURE) & evidence.is_on_a_line
    return np.asarray(((may_be_print & is_unsure) | (symbols > MAY_BE_A_SYMBOL)) & ~is_line)


def _read(evidence: Evidence, chosen: Floats) -> Symbols:
    return read_symbols(evidence.picture, evidence.mesh, np.argwhere(chosen)[:, ::-1] + 0.5)


def _with_closer_look(evidence: Evidence, read: Symbols) -> Symbols:
    """Read the doubtful symbols again, enlarged, and use that reading if it is surer, as it is for small print."""
    sureness = read.best + read.choice("fill").max(axis=1)
    if not (doubtful := read.are_filled & (sureness < CLEAR)).any():
        return read
    centres = np.argwhere(doubtful.reshape(evidence.mesh.shape))[:, ::-1] + 0.5
    closer = read_symbols(evidence.picture, evidence.mesh, centres, CLOSE_UP_SIDE)
    if np.mean(closer.best + closer.choice("fill").max(axis=1)) < np.mean(sureness[doubtful]):
        return read
    logits = read.logits.copy()
    logits[doubtful] = 0.3 * logits[doubtful] + 0.7 * closer.logits
    return Symbols(logits)


def _without_notes(evidence: Evidence, read: Symbols) -> Symbols:
    """Both networks may take a short row of notes for a large symbol. But that would cross the middle of its cell."""
    inked = np.flatnonzero(read.choice("fill")[:, EMPTY] < CLEAR)
    if not len(inked):
        return read
    centres = np.stack(np.divmod(inked, evidence.size)[::-1], axis=1) + 0.5
    are_notes = are_blank_in_the_middle(evidence.picture, evidence.mesh, centres)
    if 2 * np.count_nonzero(are_notes & read.are_filled[inked]) > read.are_filled.sum():  # all its print is set high
        return read
    logits = read.logits.copy()
    logits[inked[are_notes], FILL] = SURELY_EMPTY
    return Symbols(logits)


def _foreign_odds(read: Symbols, alphabet: Alphabet) -> Floats:
    """The log odds that each crop holds its likeliest text in print, and that this is not in the alphabet."""
    known = np.logaddexp.reduce(alphabet.chances(read), axis=1)
    fills = read.choice("fill")
    no_print = np.logaddexp.reduce(np.delete(fills, PRINTED, axis=1), axis=1)
    return np.asarray(fills[:, PRINTED] + read.best - np.logaddexp(no_print, fills[:, PRINTED] + known))


def _corrected(logits: Floats, read: Symbols, alphabet: Alphabet) -> Floats:
    """The cell network's logits, with the fills that were read, and without what it took the symbols for."""
    logits = logits.copy()
    inner = logits[1:-1, 1:-1]
    fills, by_cell_network = read.fills.copy().reshape(*inner.shape[:2], -1), inner[..., SPANS["fill"]]
    ink = np.maximum(
        by_cell_network[..., PRINTED:].max(axis=-1) - by_cell_network[..., EMPTY], inner[..., SPANS["symbol"].start]
    )
    fills[..., EMPTY] -= np.clip(ink / 2, -MAX_AGAINST, MAX_FOR)
    is_number = np.array([text.isdigit() for text in read.texts]).reshape(inner.shape[:2])
    is_digit = np.isin(read.texts, Alphabet.numbers(NINE).texts).reshape(is_number.shape)  # the cell network's range
    by_hand = is_digit * np.clip(
        (by_cell_network[..., HANDWRITTEN] - by_cell_network[..., PRINTED]) / 2, -MAX_FOR, MAX_FOR
    )
    fills[..., PRINTED] -= np.maximum(by_hand, 0)
    fills[..., HANDWRITTEN] += np.minimum(by_hand, 0)
    inner[..., SPANS["fill"]] = log_softmax(fills)
    is_usual = is_number | (_foreign_odds(read, alphabet) < SURELY_FOREIGN).reshape(is_number.shape)
    inner[is_usual, SPANS["symbol"]] = ABSENT
    for name in MISTAKEN_FOR:
        inner[is_usual & read.are_filled.reshape(is_number.shape), SPANS[name]] = ABSENT
    return logits

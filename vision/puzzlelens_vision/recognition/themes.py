"""A game's theme may draw each cell as a tile. At a large grid's scale, the cell network takes tiles for clues."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import SPANS

MIN_SQUARES = 0.25  # of the empty cells
MIN_PLAIN = 0.3  # of the empty cells; where squares are clues, the other cells clearly have none
# Log odds.
PLAIN = -4.0
NO_SQUARE = -20.0
DISCOUNT = 6.0  # for the other things that a bevel may look like; printed ones score more than this
LOOKALIKES = ("disc", "circle", "corner", "fence", "mark", "link", "sign", "falling", "rising")


def without_tiles(logits: Floats, are_empty: Floats) -> Floats:
    """The cell network's logits, corrected if the cells are tiles. `are_empty` has a flag for each cell."""
    squares = logits[1:-1, 1:-1, SPANS["square"].start][are_empty]
    if not len(squares) or np.mean(squares > 0) < MIN_SQUARES or np.mean(squares < PLAIN) >= MIN_PLAIN:
        return logits
    logits = logits.copy()
    logits[..., SPANS["square"]] = NO_SQUARE
    for name in LOOKALIKES:
        logits[..., SPANS[name]] -= DISCOUNT
    return logits

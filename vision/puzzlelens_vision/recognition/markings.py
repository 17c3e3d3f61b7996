"""The cell network judges each place alone, but markings come by the gridful: most grids have none at all."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import SPANS

MARKINGS = (("link", "disc", "square"), ("falling", "rising"))  # flags that show-through and textures may raise
UNMARKED = (3.5, 6), (4, 0)  # from the log odds of the clearest of them, to what all of them lose


def without_faint_markings(logits: Floats, cells: Floats | None) -> Floats:
    """The logits, with markings made less likely unless one is clear. `cells` flags the places that are the grid's."""
    inner = logits[1:-1, 1:-1] if cells is None else logits[1:-1, 1:-1][cells]
    logits = logits.copy(order="K")  # as the network gives them: NumPy compares whole planes fastest
    for names in MARKINGS:
        loss = np.interp(max(inner[..., SPANS[name]].max() for name in names), *UNMARKED)
        for name in names:
            logits[..., SPANS[name]] -= loss
    return logits

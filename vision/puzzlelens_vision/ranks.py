"""A quantile for small arrays, on which NumPy's own spends its time in checks and imports."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from puzzlelens_vision.arrays import Floats


def quantile(values: Floats | Sequence[float], share: float = 0.5) -> float:
    """The value that this share of all the values lies below, or 0 if there are none. NaN counts as largest."""
    values = np.asarray(values)
    rank = min(int(share * values.size), values.size - 1)
    return float(np.partition(values, rank, axis=None)[rank]) if values.size else 0.0

"""Names for the arrays and tuples that pass between stages."""

from typing import Any

import numpy as np

# OpenCV's annotations lose the element type, so these names tell the reader what the checker cannot hold.
Picture = np.ndarray[Any, Any]  # uint8; RGB (height, width, 3), or grey (height, width) where a function says so
Floats = np.ndarray[Any, Any]

Place = tuple[int, int]  # row, column; -1 and the size are the cells around a grid
Colour = tuple[int, int, int]  # RGB

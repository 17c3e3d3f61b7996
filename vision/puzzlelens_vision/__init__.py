"""From a picture to its puzzles, and from their answers back onto the picture.

Internal to puzzlelens: programs use the `puzzlelens` package.

A picture is an RGB `uint8` array of shape (height, width, 3). A point in it is (x, y), with (0, 0) at the centre of the
top left pixel. A point in a grid is (u, v) in cells, with (0, 0) at the grid's top left corner.
"""

__all__: list[str] = []

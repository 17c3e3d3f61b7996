"""What the networks put out. Training and reading share these tables, so they cannot drift apart."""

# Steps (rows, columns) to a cell's neighbours, anticlockwise from the east. A quarter turn is then a roll.
DIRECTIONS = ((0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))
SIDES = DIRECTIONS[::2]

EMPTY, PRINTED, HANDWRITTEN = range(3)
ROUND = (6, 8, 9)  # digits that are digits upside down too, and that a 0, a B or a G may be read as

# The cell network, for each cell. A choice is one of several classes.
CHOICES = {
    "fill": 3,  # EMPTY, PRINTED or HANDWRITTEN
    "digit": 9,
    "turn": 4,  # quarter turns anticlockwise by which the print lies
}
# A flag is a yes or no: one for the cell, or one for each of its SIDES or DIRECTIONS.
FLAGS = {
    "heavy": 4,
    "fence": 4,  # a cage outline drawn inside the cell, as in Killer Sudoku
    "pill": 4,  # the circle goes on into that neighbour
    "link": 8,  # a line runs to that neighbour
    "head": 8,  # the line that comes from that neighbour ends here
    "circle": 1,
    "mark": 1,
    "inside": 1,  # the cell belongs to a grid
    "outside": 1,  # a lone number beside the grid: a clue, or a row's label
    "disc": 1,  # a filled circle: a thermometer's bulb, or the mark of an odd digit
    "corner": 1,  # something is printed on one of its corners
    "square": 1,
    "symbol": 1,  # a letter, or a shape of no known rule
    "tube": 8,  # the link to that neighbour, supposing that there is one, is no arrow's
    "sign": 4,  # something is printed on that edge
    "falling": 1,  # a diagonal line crosses the cell from its top left
    "rising": 1,
    "notes": 1,  # a player's candidates
    "hidden": 1,  # by a finger, a thing or glare
}


def _spans(widths: dict[str, int]) -> dict[str, slice]:
    spans, start = {}, 0
    for name, width in widths.items():
        spans[name] = slice(start, start + width)
        start += width
    return spans


SPANS = _spans(CHOICES | FLAGS)
FIRST_FLAG = sum(CHOICES.values())
CHANNELS = FIRST_FLAG + sum(FLAGS.values())

# The edge network, for one edge: a choice of sign, then whether a cage's outline runs along it in each of its cells.
# A V or an inequality points to the first cell in reading order, to the second, or along the edge.
SIGNS = ("none", "white", "black", "cross", "to first", "to second", "along", "other")
EDGE_SPANS = _spans({"sign": len(SIGNS), "fence": 2})

# The shape network, for one cell.
SHAPE_CLASSES = ("none", "round", "square")

# The mark and total networks, for each step from left to right. Class 0 is the CTC blank.
ALPHABET = " 0123456789+-*/?"

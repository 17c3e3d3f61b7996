"""Text as outlines, which a mesh can bend. The face is the one built into Pillow, so no system font is needed."""

from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from puzzlelens_vision.arrays import Floats

_TRACING_SIZE = 400  # Pixels. Large enough that the outline's steps vanish in a 500-pixel cell.
_EMBOLDENING = 9  # Pixels at that size, added all round: the face is too light to stand out on a photo.
_LETTER_GAP = 0.14  # Digit heights.
_SPACE_WIDTH = 0.32
# Bars (x1, y1, x2, y2) for the operators that the face lacks, in digit heights from the left and the middle.
_OPERATORS = {
    "×": [(0.07, -0.2, 0.53, 0.26), (0.07, 0.26, 0.53, -0.2)],
    "÷": [(0.07, 0.03, 0.63, 0.03), (0.35, -0.25, 0.35, -0.23), (0.35, 0.29, 0.35, 0.31)],
    "−": [(0.07, 0.03, 0.6, 0.03)],
}
_BAR_WIDTH = 0.14
_STAND_INS = str.maketrans({"–": "-", "’": "'", "…": "...", "→": "->", "≤": "<=", "≥": ">="})


@lru_cache(maxsize=256)
def outlines(text: str) -> tuple[list[Floats], float]:
    """Closed (points, 2) outlines around (0, 0), and the text's width, in units of a digit's height."""
    shapes: list[Floats] = []
    left = 0.0
    for character in text.translate(_STAND_INS):
        own, width = _glyph(character)
        shapes += [shape + np.array([left, 0]) for shape in own]
        left += width + _LETTER_GAP
    width = left - _LETTER_GAP
    return [shape - np.array([width / 2, 0]) for shape in shapes], width


def wrapped(text: str, width: float) -> list[str]:
    """Lines no wider than `width` digit heights."""
    lines: list[str] = []
    for word in text.split():
        if lines and outlines(longer := f"{lines[-1]} {word}")[1] <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


@cache
def _glyph(character: str) -> tuple[list[Floats], float]:
    """Outlines that start at x = 0, with y = 0 at half a digit's height, and their width."""
    font = ImageFont.load_default(_TRACING_SIZE)
    _, top, _, bottom = font.getbbox("1", stroke_width=_EMBOLDENING)
    middle, height = (top + bottom) / 2, bottom - top
    sheet = Image.new("L", (2 * _TRACING_SIZE, 2 * _TRACING_SIZE))
    if character not in _OPERATORS:
        ImageDraw.Draw(sheet).text((_TRACING_SIZE / 4, 0), character, 255, font, stroke_width=_EMBOLDENING)
    mask = (np.asarray(sheet) > 127).astype(np.uint8)
    for bar in _OPERATORS.get(character, ()):
        start, end = np.rint(np.reshape(bar, (2, 2)) * height + (_TRACING_SIZE / 4, middle)).astype(int).tolist()
        cv2.line(mask, start, end, 1, round(_BAR_WIDTH * height))
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return [], _SPACE_WIDTH
    left, _, width, _ = cv2.boundingRect(mask)
    shapes = [(cv2.approxPolyDP(contour, 0.8, True)[:, 0] - np.array([left, middle])) / height for contour in contours]
    return shapes, width / height

"""`--ocr tesseract`: marks and digits read by the Tesseract program, a grid at a time."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np
import pytesseract

from puzzlelens_solver.errors import UsageError
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.marks import Mark, Ranked, rank

LINE_HEIGHT, GLYPH_HEIGHT = 72, 32  # pixels in the montage
DIGIT_PIXELS = 64
DIGIT_INSET = 0.12  # cells; keeps the borders out
TIME_LIMIT = 20  # seconds
SPELLINGS = str.maketrans("xX:=", "**/-")
# Tesseract gives one reading, and its English model has no × or ÷. These shares keep the usual slips in play.
OPERATOR_SLIPS = {
    "+": {"+": 0.62, "/": 0.3, "*": 0.05, "-": 0.03},
    "-": {"-": 0.85, "/": 0.08, "+": 0.07},
    "*": {"*": 0.97, "+": 0.03},
    "/": {"/": 0.8, "+": 0.1, "-": 0.1},
    "": {"": 0.76, "-": 0.1, "+": 0.05, "/": 0.05, "*": 0.04},
}
RIGHT_DIGITS = 0.97  # a fixed share, since Tesseract's own confidence is often 0 with a whitelist


class TesseractReader:
    def __init__(self) -> None:
        try:
            pytesseract.get_tesseract_version(cached=True)
        except pytesseract.TesseractNotFoundError:
            raise UsageError(
                "--ocr tesseract needs the Tesseract program: install it (apt-get install tesseract-ocr, "
                "or brew install tesseract), or use the built-in reader."
            ) from None

    def marks(self, crops: Picture) -> list[Ranked]:
        return [
            {
                Mark(mark.target, op): chance * share
                for mark, chance in rank([(text, 1)]).items()
                for op, share in OPERATOR_SLIPS[mark.op].items()
            }
            for text in _read_lines(list(crops), "0123456789+-xX*/:=")
        ]

    def digits(self, evidence: Evidence) -> Floats:
        chances = np.full((evidence.size, evidence.size, 9), 1 / 9)
        places = np.argwhere(evidence.fills[..., EMPTY] < math.log(0.5))
        if len(places):
            side = round(DIGIT_PIXELS * (1 - 2 * DIGIT_INSET))
            stack = evidence.mesh.sample_windows(
                evidence.picture, places[:, ::-1] + DIGIT_INSET, (side, side), DIGIT_PIXELS
            )
            grey = cv2.cvtColor(255 - stack if evidence.is_dark else stack, cv2.COLOR_RGB2GRAY)
            for (row, column), text in zip(places, _read_lines(np.split(grey, len(places)), "123456789"), strict=True):
                if len(text) == 1:
                    chances[row, column] = (1 - RIGHT_DIGITS) / 8
                    chances[row, column, int(text) - 1] = RIGHT_DIGITS
        return np.asarray(np.log(chances))


def _read_lines(crops: Sequence[Picture], alphabet: str) -> list[str]:
    """Each crop's text. Tesseract loses lone glyphs, so it gets them in a column, then the lost ones in threes."""
    glyphs = [_print_of(crop) for crop in crops]
    texts = ["".join(words) for words in _read_column(glyphs, alphabet)]
    if lost := [line for line, text in enumerate(texts) if not text.strip("+-*/") and glyphs[line].shape[1] > 1]:
        gap = np.full((GLYPH_HEIGHT, GLYPH_HEIGHT // 4), 255, np.uint8)
        for line, words in zip(
            lost, _read_column([np.hstack([glyphs[line], gap] * 3) for line in lost], alphabet), strict=True
        ):
            thrice = "".join(words)
            texts[line] = thrice[: len(thrice) // 3] if thrice == thrice[: len(thrice) // 3] * 3 else ""
    return texts


def _read_column(glyphs: Sequence[Picture], alphabet: str) -> list[list[str]]:
    montage = np.full((LINE_HEIGHT * len(glyphs), LINE_HEIGHT + max(glyph.shape[1] for glyph in glyphs)), 255, np.uint8)
    inset = (LINE_HEIGHT - GLYPH_HEIGHT) // 2
    for line, glyph in enumerate(glyphs):
        montage[line * LINE_HEIGHT + inset :, inset:][:GLYPH_HEIGHT, : glyph.shape[1]] = glyph
    config = f"--psm 6 -c tessedit_char_whitelist={alphabet}"
    words = pytesseract.image_to_data(montage, config=config, output_type=pytesseract.Output.DICT, timeout=TIME_LIMIT)
    lines: list[list[str]] = [[] for _ in glyphs]
    for text, top, height in zip(words["text"], words["top"], words["height"], strict=True):
        lines[(top + height // 2) // LINE_HEIGHT].append(str(text).strip().translate(SPELLINGS))
    return lines


def _print_of(crop: Picture) -> Picture:
    """The crop's print, without borders and specks, at GLYPH_HEIGHT."""
    paper = cv2.morphologyEx(crop, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    even = cv2.normalize(cv2.divide(crop, paper, scale=255), crop.copy(), 0, 255, cv2.NORM_MINMAX)
    _, ink = cv2.threshold(even, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    for bar in (1, crop.shape[1] * 3 // 5), (crop.shape[0] * 9 // 10, 1):
        if crop.shape[0] != crop.shape[1]:  # a mark's crop has borders; a digit's has none
            lines = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(bar, np.uint8), borderValue=(0,))
            even[cv2.dilate(lines, np.ones((5, 5), np.uint8)) > 0] = 255
    _, labels, stats, _ = cv2.connectedComponentsWithStats(np.where(even < 255, ink, 0))
    left, top, width, height, area = stats.T
    is_print = (area >= 6) & (left > 0) & (top > 0) & (left + width < crop.shape[1]) & (top + height < crop.shape[0])
    x, y, across, down = cv2.boundingRect(is_print[labels].astype(np.uint8))
    if not across:
        return np.full((GLYPH_HEIGHT, 1), 255, np.uint8)
    glyph = even[y - 1 : y + down + 1, x - 1 : x + across + 1]
    return cv2.resize(
        glyph, (GLYPH_HEIGHT * glyph.shape[1] // len(glyph) + 1, GLYPH_HEIGHT), interpolation=cv2.INTER_CUBIC
    )

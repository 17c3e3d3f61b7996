"""The caption beside a grid, such as "Difficult 97". Tesseract reads it; without that program there is none.

The strips above and below the grid are straightened and cut into lines of print, and the likeliest few are read.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.ocr import has_tesseract, read_words

# In pixels of the straightened page, on which the grid's side is SIDE.
SIDE = 800
ABOVE, BELOW, BESIDE = 360, 130, 240
CLEAR_OF_FRAME = 9
SMALLEST_LETTER, LARGEST_LETTER = 11, 150

# In heights of a line.
LABEL_GAP, PHRASE_GAP = 0.4, 2.0
LONGEST_PHRASE = 24  # longer is prose

SOLID, HAZE = 0.45, 0.1  # of the boldest ink
OBLONG = 0.92  # of its bounding rectangle that a block fills; a bold D fills less
LETTER_WIDTH = 0.62  # over its height; narrower type is widened to this, since Tesseract misreads it
LINE_HEIGHT, LINE_PITCH = 24, 56  # pixels, as Tesseract sees them
MOST_LINES = 5
FAINTEST_PRINT = 0.12  # the share of the paper's light that it takes away
# Tesseract's confidence, out of 100. It is low for many a right number, and for words next to signs such as ÷.
SURE, SURE_NUMBER, BESIDE_A_SURE_WORD = 60, 40, 15
MOST_WORDS = 8  # more is prose

_RIM = np.ones((9, 9), np.uint8)  # of a block, where it blurs into the paper
_WORDLIKE = re.compile(r"(?!\d+(:\d\d)+$)[#(©]?\w[\w.,:;'’()°+#-]*|©")  # but not an app's clock
_PLAIN_WORD = re.compile(r"[A-Z][a-z]{3,}|\d+")
_SUBSTANCE = re.compile(r"[^\W\d]{3}|^(#|N\S{1,2} ?)?\d[\d.-]*$")  # a word, or a number alone
_SMALL_PRINT = re.compile(r"©|copyright|www\.|\.(com|org|net)\b", re.IGNORECASE)


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, boxes: Sequence[_Box]) -> _Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


@dataclass(frozen=True, eq=False)
class _Line:
    picture: Picture  # black on white, LINE_HEIGHT high
    promise: float  # large print near the grid, and above it, is the likeliest caption


def read_caption(picture: Picture, upright_mesh: Mesh, others: Sequence[Mesh] = ()) -> str:
    """The caption, or "". `others` are the page's other grids, whose captions are not this one's."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    while upright_mesh.cell_pixels * upright_mesh.size > 1.5 * SIDE:
        grey = cv2.pyrDown(grey)
        upright_mesh, *others = (mesh.scaled(0.5) for mesh in (upright_mesh, *others))
    lines = [line for above in (True, False) for line in _lines(grey, upright_mesh, others, above)]
    lines = sorted(lines, key=lambda line: -line.promise)[:MOST_LINES]
    return next(filter(None, map(_caption_from, _read(lines))), "") if lines and has_tesseract() else ""


def _lines(picture: Picture, mesh: Mesh, others: Sequence[Mesh], above: bool) -> list[_Line]:
    x = np.arange(-BESIDE, SIDE + BESIDE)
    y = np.arange(-ABOVE, -CLEAR_OF_FRAME) if above else np.arange(SIDE + CLEAR_OF_FRAME, SIDE + BELOW)
    places = _places(mesh, x, y)
    grey, in_view = _straightened(picture, places, mesh)
    for other in others:
        outline = np.zeros(picture.shape[:2], np.uint8)
        cv2.fillConvexPoly(outline, other.corners.round().astype(np.int32), (1,))
        covered = cv2.remap(outline, places[..., 0], places[..., 1], cv2.INTER_NEAREST)
        in_view &= cv2.dilate(covered, np.ones((2 * CLEAR_OF_FRAME + 1,) * 2, np.uint8)) == 0
    ink = _with_blocks_inverted(_ink(grey, in_view))

    def is_its_own(phrase: _Box) -> bool:
        centre = places[(phrase.top + phrase.bottom) // 2, (phrase.left + phrase.right) // 2]
        # Between two grids, print is more often the lower one's heading than the upper one's footer.
        return (
            phrase.right > BESIDE
            and phrase.left < BESIDE + SIDE
            and all(_distance(mesh, centre) < _distance(other, centre) * (1.5 if above else 0.5) for other in others)
        )

    lines = []
    for letters in _rows_of_letters(ink):
        phrases = [phrase for phrase in _joined(letters, PHRASE_GAP) if is_its_own(phrase)]
        if not phrases or _are_edge_labels(letters):
            continue
        box = _Box.around(phrases)
        runs_on = box.left < box.height or box.right > ink.shape[1] - box.height
        if runs_on or any(phrase.width > LONGEST_PHRASE * box.height for phrase in phrases):
            continue
        gap = len(ink) - box.bottom if above else box.top
        promise = box.height / (1 + 3 * gap / SIDE) * (1 if above else 0.5)
        lines.append(_Line(_at_reading_size(ink, box, letters), promise))
    return lines


def _at_reading_size(ink: Floats, box: _Box, letters: Sequence[_Box]) -> Picture:
    crop = ink[box.top - 1 : box.bottom + 1, box.left - 1 : box.right + 1]
    widening = np.clip(LETTER_WIDTH / np.median([letter.width / letter.height for letter in letters]), 1, 1.5)
    width = max(round(crop.shape[1] * widening * LINE_HEIGHT / len(crop)), 1)
    crop = cv2.resize(crop, (width, LINE_HEIGHT), interpolation=cv2.INTER_AREA)
    return np.asarray(255 * np.clip((1 - HAZE - crop / crop.max()) / (1 - 2 * HAZE), 0, 1), np.uint8)


def _distance(mesh: Mesh, point: Floats) -> float:
    """In the picture's pixels, from a point outside the grid."""
    return -cv2.pointPolygonTest(mesh.corners.astype(np.float32), point.tolist(), measureDist=True)


def _places(mesh: Mesh, x: Floats, y: Floats) -> Floats:
    """Where points above or below the grid lie in the picture: in its perspective, and with that side's bend."""
    flat = Mesh.from_corners(mesh.corners, mesh.size)
    square = np.array([[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]], np.float32)
    homography = cv2.getPerspectiveTransform(square, mesh.corners.astype(np.float32))
    places = cv2.perspectiveTransform(np.stack(np.meshgrid(x, y), axis=-1).astype(np.float32), homography)
    bend = (mesh.points - flat.points)[0 if y[0] < 0 else -1]
    knots = np.linspace(0, SIDE, mesh.size + 1)
    return np.asarray(places + np.stack([np.interp(x, knots, axis) for axis in bend.T], axis=-1), np.float32)


def _straightened(picture: Picture, places: Floats, mesh: Mesh) -> tuple[Picture, Floats]:
    """The grey at these places, and which of them are in the picture."""
    grey = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    cells = mesh.sample(picture, 24)
    has_light_ink = np.mean((cells.astype(np.float32) - cv2.medianBlur(cells, 15)) ** 3) > 0
    if has_light_ink and np.median(grey) < 128:  # a dark theme, and not only a dark grid on white paper
        grey = cv2.bitwise_not(grey)
    grey = cv2.GaussianBlur(grey, (3, 3), 0)
    return grey, np.asarray(((places >= 0) & (places <= picture.shape[1::-1])).all(axis=-1))


def _ink(grey: Picture, in_view: Floats) -> Floats:
    """From 0 on paper to 1 on the boldest print."""
    paper = cv2.morphologyEx(cv2.blur(grey, (5, 5)), cv2.MORPH_CLOSE, np.ones((LARGEST_LETTER + 1,) * 2, np.uint8))
    ink = np.maximum(1 - grey / (paper + np.float32(1)), 0) * in_view
    ink = np.maximum(ink - np.median(ink), 0)
    return np.asarray(np.minimum(ink / max(cv2.blur(ink, (3, 3)).max(), FAINTEST_PRINT / SOLID), 1), np.float32)


def _with_blocks_inverted(ink: Floats) -> Floats:
    """White print on a solid block or banner becomes ink, and the block becomes paper."""
    ink, solid = ink.copy(), (ink > SOLID).astype(np.uint8)
    shapes = _outlines(solid)
    filled = cv2.drawContours(solid.copy(), shapes, -1, (1,), cv2.FILLED)
    # A banner may be joined to rules or pen strokes, which an opening takes off.
    thick = _outlines(cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((2 * SMALLEST_LETTER + 1,) * 2, np.uint8)))
    banners = [outline for outline in thick if cv2.boundingRect(outline)[2] > SIDE / 3]
    for outline in (*banners, *shapes):
        _, _, width, height = cv2.boundingRect(outline)
        if height < 2 * SMALLEST_LETTER or width < 0.9 * height:
            continue
        if cv2.contourArea(outline) < OBLONG * np.prod(cv2.minAreaRect(outline)[1]):
            continue
        block = cv2.drawContours(np.zeros_like(solid), [outline], 0, (1,), cv2.FILLED)
        if solid[block > 0].mean() > 0.55:
            core = cv2.erode(block, _RIM, borderValue=(0,)) > 0
            lettering = np.maximum(np.median(ink[core]) - ink[core], 0)
            ink[cv2.dilate(block, _RIM) > 0] = 0
            solid[block > 0] = 0
            ink[core] = lettering / max(lettering.max(), SOLID)
    return ink


def _outlines(mask: Picture) -> Sequence[Floats]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _rows_of_letters(ink: Floats) -> list[list[_Box]]:
    """The letters of each line, from the left. Rules, specks and things cut by the strip's top or bottom are none."""
    stats = cv2.connectedComponentsWithStats((ink > SOLID).astype(np.uint8))[2][1:].tolist()
    letters = [
        _Box(left, top, left + width, top + height)
        for left, top, width, height, area in stats
        if SMALLEST_LETTER <= height <= LARGEST_LETTER
        and height / 12 < width < 6 * height
        and area > 0.15 * width * height
        and 0 < top < len(ink) - height
    ]
    rows = []
    while letters:
        tallest = max(letters, key=lambda letter: letter.height)
        row = {letter for letter in letters if tallest.top < (letter.top + letter.bottom) / 2 < tallest.bottom}
        letters = [letter for letter in letters if letter not in row]
        rows.append(sorted(row))
    return rows


def _joined(letters: Sequence[_Box], gap: float) -> list[_Box]:
    """The runs of letters that are less than `gap` heights of their line apart."""
    widest, runs = gap * _Box.around(letters).height, [letters[0]]
    for letter in letters[1:]:
        runs.append(_Box.around([runs.pop(), letter]) if letter.left - runs[-1].right < widest else letter)
    return runs


def _are_edge_labels(letters: Sequence[_Box]) -> bool:
    words = _joined(letters, LABEL_GAP)
    return len(words) >= 3 and all(word.width < 2 * word.height for word in words)


def _read(lines: Sequence[_Line]) -> list[list[tuple[str, float]]]:
    """Each line's words with the confidence in them, from one call; none if Tesseract fails or is too slow."""
    rows = [line.picture for line in lines]
    page = np.full((len(rows) * LINE_PITCH, max(row.shape[1] for row in rows) + LINE_PITCH), 255, np.uint8)
    margin = (LINE_PITCH - LINE_HEIGHT) // 2
    for number, row in enumerate(rows):
        page[number * LINE_PITCH + margin :, margin:][:LINE_HEIGHT, : row.shape[1]] = row
    words: list[list[tuple[str, float]]] = [[] for _ in rows]
    for word in read_words(page, 6):
        words[min((word.top + word.height // 2) // LINE_PITCH, len(rows) - 1)].append((word.text, word.confidence))
    return words


def _caption_from(words: Sequence[tuple[str, float]]) -> str:
    """The line's sure words, unless it is prose, small print, a row of edge labels or mostly noise."""
    wordlike = [(word, confidence) for word, confidence in words if _WORDLIKE.fullmatch(word)]
    has_sure_word = any(confidence >= SURE for _, confidence in wordlike)

    def needed(word: str) -> int:
        if has_sure_word and _PLAIN_WORD.fullmatch(word):
            return BESIDE_A_SURE_WORD
        return SURE_NUMBER if word.isdigit() else SURE

    kept = [word for word, confidence in wordlike if confidence >= needed(word)]
    text = " ".join(kept)
    is_prose = len(wordlike) > MOST_WORDS or (text[:1].islower() and len(kept) > 1) or text.endswith((".", ",", ";"))
    is_noise = 2 * len(kept) < len(wordlike) or not _SUBSTANCE.search(text)
    return "" if is_prose or is_noise or _SMALL_PRINT.search(text) else text

"""The captions beside a page's grids, such as "Difficult 97", from one call of Tesseract.

The strips above and below each grid are straightened and cut into lines of print, and the likeliest few are read.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.text import ocr
from puzzlelens_vision.text.layout import MUCH_LARGER
from puzzlelens_vision.text.numbering import first_grade, grades_in, number_in
from puzzlelens_vision.text.phrases import Phrase

# In pixels of the straightened page, on which the grid's side is SIDE.
SIDE = 800
ABOVE, BELOW, BESIDE = 361, 153, 240
CLEAR_OF_FRAME = 9
STEP = 4  # what varies slowly is worked out for one pixel in so many, each way
SMALLEST_LETTER, LARGEST_LETTER = 11, 150

# In heights of a line.
LABEL_GAP, PHRASE_GAP = 0.4, 2.0
LONGEST_PHRASE = 24  # longer is prose

SOLID, HAZE = 0.45, 0.1  # of the boldest ink
OBLONG = 0.92  # of its bounding rectangle that a block fills; a bold D fills less
LETTER_WIDTH = 0.62  # over its height; narrower type is widened to this, since Tesseract misreads it
LINE_HEIGHT, LINE_PITCH = 24, 56  # pixels, as Tesseract sees them
MAX_LINES, MAX_LINES_A_PAGE = 5, 120
FAINTEST_PRINT = 0.12  # the share of the paper's light that it takes away
# Tesseract's confidence, out of 100. It is low for many a right number, and for words next to signs such as ÷.
SURE, SURE_NUMBER, BESIDE_A_SURE_WORD = 60, 40, 15
MAX_WORDS = 8  # more is prose

_RIM = np.ones((9, 9), np.uint8)  # of a block, where it blurs into the paper
_WORDLIKE = re.compile(r"(?!\d+(:\d\d)+$)[#(©]?\w[\w.,:;'’()°+#-]*|©")  # but not an app's clock
_PLAIN_WORD = re.compile(r"[A-Z][a-z]{3,}|\d+")
_SUBSTANCE = re.compile(r"[^\W\d]{3}|^(#|N\S{1,2} ?)?\d[\d.-]*$")  # a word, or a number alone
_SMALL_PRINT = re.compile(r"©|copyright|www\.|\.(com|org|net)\b", re.IGNORECASE)
_CONTROLS = re.compile(
    r"^(?!.*doku).*\b(new game|undo|redo|erase|clear|notes?|pencil|hints?|check|solve|pause|restart|reset|mistakes"
    r"|errors|score|timer?|menu|file|edit|tools|options|settings|help|select|close|back|off)\b",
    re.IGNORECASE,
)


class _Bounds(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, boxes: Sequence[_Bounds]) -> _Bounds:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


@dataclass(frozen=True, eq=False)
class _LineCrop:
    picture: Picture  # black on white, LINE_HEIGHT high
    score: float  # large print near the grid, and above it, is the likeliest caption
    corners: tuple[tuple[float, float], ...]  # in the picture
    is_above: bool


def read_captions(
    picture: Picture, meshes: Sequence[Mesh], wanted: Sequence[int], known: Sequence[Phrase] = ()
) -> dict[int, list[Phrase]]:
    """The short lines beside each `wanted` upright mesh, the likeliest caption first. `known` text is passed over."""
    pyramid = [ocr.grey_without(picture, known)]
    outlines = np.array([mesh.corners for mesh in meshes], np.float32)
    most = min(MAX_LINES, max(1, MAX_LINES_A_PAGE // len(wanted)))
    lines: list[tuple[int, _LineCrop]] = []
    for index in wanted:
        strips = [_Strip(meshes[index], _neighbours(outlines, index), above) for above in (True, False)]
        found = [line for strip in strips for line in strip.lines(pyramid)]
        lines += [(index, line) for line in sorted(found, key=lambda line: -line.score)[:most]]
    read = list(zip(lines, map(_caption_from, _read([line.picture for _, line in lines])), strict=True))
    has_numbers_above = any(line.is_above and number_in(text) for (_, line), text in read)
    captions: dict[int, list[Phrase]] = {}
    for (index, line), text in read:
        if text and (line.is_above or _may_stand_below(text, has_numbers_above)):
            captions.setdefault(index, []).append(Phrase(text, line.corners))
    return captions


def _may_stand_below(caption: str, has_numbers_above: bool) -> bool:
    """If the page has numbers above its grids, one below belongs to an undetected grid. Nor is prose a caption."""
    return not has_numbers_above if number_in(caption) else sum(map(str.islower, caption.split())) < 3


def _neighbours(outlines: Floats, index: int) -> Floats:
    """The outlines of the other grids that are within a side of this one."""
    lows, highs = outlines.min(axis=1), outlines.max(axis=1)
    gaps = np.maximum(lows - highs[index], lows[index] - highs).max(axis=1)
    return np.asarray(outlines[(gaps < (highs - lows)[index].max()) & (np.arange(len(outlines)) != index)])


class _Strip:
    """The page above or below a grid, straightened: in the grid's perspective, and with the bend of that side."""

    def __init__(self, mesh: Mesh, neighbours: Floats, is_above: bool) -> None:
        self._mesh, self._neighbours, self._is_above = mesh, neighbours, is_above
        top, reach = (-ABOVE, ABOVE) if is_above else (SIDE + CLEAR_OF_FRAME, BELOW)
        self._shape = (SIDE + 2 * BESIDE, reach - CLEAR_OF_FRAME)
        square = np.array(
            [(BESIDE + x * SIDE, y * SIDE - top) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))], np.float32
        )
        self._to_picture = cv2.getPerspectiveTransform(square, mesh.corners.astype(np.float32))

    def lines(self, pyramid: list[Picture]) -> Iterator[_LineCrop]:
        places = self._places()
        in_view = self._in_view(places, pyramid[0])
        sample = cv2.remap(pyramid[0], places[..., 0], places[..., 1], cv2.INTER_NEAREST)[in_view[::STEP, ::STEP] > 0]
        if not sample.size or sample.min() >= (1 - FAINTEST_PRINT) * sample.max():  # bare paper
            return
        ocr.require_program()
        ink = _with_blocks_inverted(_ink(self._straightened(places, in_view, pyramid), in_view))
        for letters in _rows_of_letters(ink):
            if not _are_edge_labels(letters):
                for phrases in _by_size(self._own(_joined(letters, PHRASE_GAP))):
                    yield from self._line(ink, phrases, letters)

    def _line(self, ink: Floats, phrases: Sequence[_Bounds], letters: Sequence[_Bounds]) -> Iterator[_LineCrop]:
        """None for prose."""
        box = _Bounds.around(phrases)
        runs_on = box.left < box.height or box.right > ink.shape[1] - box.height
        if not runs_on and all(phrase.width <= LONGEST_PHRASE * box.height for phrase in phrases):
            gap = len(ink) - box.bottom if self._is_above else box.top
            score = box.height / (1 + 3 * gap / SIDE) * (1 if self._is_above else 0.5)
            points = self._in_picture([box[:2], (box.right, box.top), box[2:], (box.left, box.bottom)])
            corners = tuple((x, y) for x, y in points.tolist())
            yield _LineCrop(_at_reading_size(ink, box, letters), score, corners, self._is_above)

    def _own(self, phrases: Sequence[_Bounds]) -> list[_Bounds]:
        """The grid's own phrases. One that only overhangs its corner may be the title of an undetected neighbour."""
        near = [
            each for each in phrases if each.right > BESIDE and each.left < BESIDE + SIDE and self._is_nearest(each)
        ]
        return [each for each in near if BESIDE < (each.left + each.right) / 2 < BESIDE + SIDE] or near

    def _is_nearest(self, phrase: _Bounds) -> bool:
        (centre,) = self._in_picture([((phrase.left + phrase.right) / 2, (phrase.top + phrase.bottom) / 2)]).tolist()
        own, *others = (
            -cv2.pointPolygonTest(outline.astype(np.float32), centre, measureDist=True)
            for outline in (self._mesh.corners, *self._neighbours)
        )
        # Between two grids, print is more often the lower one's heading than the upper one's footer.
        return all(own < other * (1.5 if self._is_above else 0.5) for other in others)

    def _in_picture(self, points: Iterable[Sequence[float]]) -> Floats:
        return np.asarray(cv2.perspectiveTransform(np.array([points], np.float32), self._to_picture)[0])

    def _places(self) -> Floats:
        """Where the strip lies in the picture, for one pixel in STEP each way."""
        mesh = self._mesh
        x, y = (np.arange(0, side, STEP, dtype=np.float32) + (STEP - 1) / 2 for side in self._shape)
        places = cv2.perspectiveTransform(np.stack(np.meshgrid(x, y), axis=-1), self._to_picture)
        bend = (mesh.points - Mesh.from_corners(mesh.corners, mesh.shape).points)[0 if self._is_above else -1]
        knots = BESIDE + np.linspace(0, SIDE, len(bend))
        places += np.stack([np.interp(x, knots, axis) for axis in bend.T], axis=-1)
        return np.asarray(places)

    def _in_view(self, places: Floats, picture: Picture) -> Picture:
        """255 where the strip shows the page and no other grid."""
        in_picture = cv2.inRange(places, np.zeros(2), np.array(picture.shape[::-1]) - 1.0)
        in_view = cv2.resize(in_picture, self._shape, interpolation=cv2.INTER_NEAREST)
        for outline in self._neighbours:
            corners = np.rint(cv2.perspectiveTransform(outline[None], np.linalg.inv(self._to_picture))).astype(np.int32)
            cv2.fillConvexPoly(in_view, corners, (0,))
            cv2.polylines(in_view, list(corners), True, (0,), 2 * CLEAR_OF_FRAME + 1)
        return in_view

    def _straightened(self, places: Floats, in_view: Picture, pyramid: list[Picture]) -> Picture:
        """Dark on light. `pyramid` grows by the halvings of the picture that are needed."""
        side = self._mesh.cell_pixels * self._mesh.size
        level = max(0, int(np.ceil(np.log2(side / (1.5 * SIDE)))))
        while len(pyramid) <= level:
            pyramid.append(cv2.pyrDown(pyramid[-1]))
        # A grid often fills the photo, and leaves little of the strip to sample.
        left, top, width, height = cv2.boundingRect(np.ascontiguousarray(in_view[::STEP, ::STEP]))
        seen = places[top : top + height, left : left + width]
        across, down = (cv2.resize(seen[..., axis] / 2**level, None, fx=STEP, fy=STEP) for axis in (0, 1))
        blend = cv2.INTER_CUBIC if side < 0.75 * SIDE else cv2.INTER_LINEAR  # slow, and of use only in enlarging
        grey = cv2.remap(pyramid[level], across, down, blend, borderMode=cv2.BORDER_REPLICATE)
        margins = top, places.shape[0] - top - height, left, places.shape[1] - left - width
        above, below, before, after = (STEP * margin for margin in margins)
        grey = cv2.copyMakeBorder(grey, above, below, before, after, cv2.BORDER_REPLICATE)
        if quantile(grey[::STEP, ::STEP]) < 128 and _has_light_ink(pyramid[0], self._mesh):
            grey = cv2.bitwise_not(grey)
        return cv2.GaussianBlur(grey, (3, 3), 0)


def _by_size(phrases: Sequence[_Bounds]) -> list[list[_Bounds]]:
    """A title may share its line with the running head, in smaller print."""
    tallest = max((phrase.height for phrase in phrases), default=0)
    small = [phrase for phrase in phrases if MUCH_LARGER * phrase.height < tallest]
    return [part for part in ([phrase for phrase in phrases if phrase not in small], small) if part]


def _has_light_ink(grey: Picture, mesh: Mesh) -> bool:
    cells = mesh.sample(grey, 24)
    detail = cells.astype(np.float32) - cv2.medianBlur(cells, 15)
    return bool(np.mean(detail * detail * detail) > 0)


def _at_reading_size(ink: Floats, box: _Bounds, letters: Sequence[_Bounds]) -> Picture:
    crop = ink[box.top - 1 : box.bottom + 1, box.left - 1 : box.right + 1]
    widening = np.clip(LETTER_WIDTH / quantile([letter.width / letter.height for letter in letters]), 1, 1.5)
    width = max(round(crop.shape[1] * widening * LINE_HEIGHT / len(crop)), 1)
    crop = cv2.resize(crop, (width, LINE_HEIGHT), interpolation=cv2.INTER_AREA)
    return np.asarray(255 * np.clip((1 - HAZE - crop / crop.max()) / (1 - 2 * HAZE), 0, 1), np.uint8)


def _ink(grey: Picture, in_view: Picture) -> Floats:
    """From 0 on paper to 1 on the boldest print."""
    coarse = cv2.blur(grey, (5, 5))[STEP // 2 :: STEP, STEP // 2 :: STEP]
    paper = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((LARGEST_LETTER // STEP | 1,) * 2, np.uint8))
    ink = cv2.subtract(in_view, cv2.divide(grey, cv2.resize(np.maximum(paper, 1), grey.shape[::-1]), scale=255))
    noise = quantile(ink[::STEP, ::STEP])
    boldest = max(cv2.blur(ink, (3, 3)).max() - noise, 255 * FAINTEST_PRINT / SOLID)
    return np.asarray(cv2.LUT(ink, np.clip((np.arange(256) - noise) / boldest, 0, 1).astype(np.float32)))


def _with_blocks_inverted(ink: Floats) -> Floats:
    """White print on a solid block or banner becomes ink, and the block becomes paper. It works in place."""
    solid = (ink > SOLID).view(np.uint8)
    shapes = [outline for outline in _outlines(solid) if min(cv2.boundingRect(outline)[2:]) > SMALLEST_LETTER]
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
        if solid[block > 0].mean() > 0.55 and (core := cv2.erode(block, _RIM, borderValue=(0,)) > 0).any():
            lettering = np.maximum(quantile(ink[core]) - ink[core], 0)
            ink[cv2.dilate(block, _RIM) > 0] = 0
            solid[block > 0] = 0
            ink[core] = lettering / max(lettering.max(), SOLID)
    return ink


def _outlines(mask: Picture) -> Sequence[Floats]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _rows_of_letters(ink: Floats) -> list[list[_Bounds]]:
    """The letters of each line, from the left. Rules, specks and things cut by the strip's edges are none."""
    solid = ink > SOLID
    letters = [
        _Bounds(left, top, left + width, top + height)
        for left, top, width, height in ocr.blobs(solid)
        if SMALLEST_LETTER <= height <= LARGEST_LETTER
        and height / 12 < width < 6 * height
        and 0 < top < len(ink) - height
        and 0 < left < ink.shape[1] - width
        and np.count_nonzero(solid[top : top + height, left : left + width]) > 0.15 * width * height
    ]
    rows = []
    while letters:
        tallest = max(letters, key=lambda letter: letter.height)
        row = {letter for letter in letters if tallest.top < (letter.top + letter.bottom) / 2 < tallest.bottom}
        letters = [letter for letter in letters if letter not in row]
        rows.append(sorted(row))
    return rows


def _joined(letters: Sequence[_Bounds], gap: float) -> list[_Bounds]:
    """The runs of letters that are less than `gap` heights of their line apart."""
    widest, runs = gap * _Bounds.around(letters).height, [letters[0]]
    for letter in letters[1:]:
        runs.append(_Bounds.around([runs.pop(), letter]) if letter.left - runs[-1].right < widest else letter)
    return runs


def _are_edge_labels(letters: Sequence[_Bounds]) -> bool:
    words = _joined(letters, LABEL_GAP)
    return len(words) >= 3 and all(word.width < 2 * word.height for word in words)


def _read(rows: Sequence[Picture]) -> list[list[tuple[str, float]]]:
    """Each line's words with the confidence in them."""
    if not rows:
        return []
    page = np.full((len(rows) * LINE_PITCH, max(row.shape[1] for row in rows) + LINE_PITCH), 255, np.uint8)
    margin = (LINE_PITCH - LINE_HEIGHT) // 2
    for number, row in enumerate(rows):
        page[number * LINE_PITCH + margin :, margin:][:LINE_HEIGHT, : row.shape[1]] = row
    words: list[list[tuple[str, float]]] = [[] for _ in rows]
    for word in ocr.read_words(page, 6):
        words[min((word.top + word.height // 2) // LINE_PITCH, len(rows) - 1)].append((word.text, word.confidence))
    return words


def _caption_from(words: Sequence[tuple[str, float]]) -> str:
    """The line's sure words, unless it is prose, small print, an app's controls or mostly noise."""
    wordlike = [(word, confidence) for word, confidence in words if _WORDLIKE.fullmatch(word)]
    has_sure_word = any(confidence >= SURE for _, confidence in wordlike)

    def needed(word: str) -> int:
        if has_sure_word and _PLAIN_WORD.fullmatch(word):
            return BESIDE_A_SURE_WORD
        return SURE_NUMBER if word.isdigit() else SURE

    kept = [word for word, confidence in wordlike if confidence >= needed(word)]
    text = " ".join(kept)
    if _CONTROLS.search(text) or len(grades_in(text)) > 2:
        return first_grade([text])
    is_prose = len(wordlike) > MAX_WORDS or (text[:1].islower() and len(kept) > 1) or text.endswith((".", ",", ";"))
    is_noise = 2 * len(kept) < len(wordlike) or not _SUBSTANCE.search(text)
    return "" if is_prose or is_noise or _SMALL_PRINT.search(text) else text

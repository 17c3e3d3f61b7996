"""A photographed page's phrases, as Tesseract reads them."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.text.phrases import WORD_GAP, Phrase, TesseractError

PROGRAM = "tesseract"
TIME_LIMIT = 20  # seconds
LONGEST_SIDE = 2200  # pixels of the straightened page: A4 at about 200 dpi
SMALLEST_GRID_SIDE = 500  # pixels; a page is enlarged up to twice for this, as Tesseract misreads small print
REACH = 6  # sides of a grid within which its perspective is trusted
BLANK = 224  # the grey level above which nothing is print
MIN_LETTERS = 5  # for the page to be worth a call
SURE_PHRASE = 50  # Tesseract's mean confidence in its words, out of 100

_NOT_READ = "Titles and written rules were not read, because Tesseract"
_INSTALL = "apt-get install tesseract-ocr, or brew install tesseract"


class Word(NamedTuple):
    text: str
    confidence: float
    left: int
    top: int
    width: int
    height: int
    line: tuple[str, ...]


def tesseract_error() -> str:
    """Why Tesseract cannot read text here, or "" if it can."""
    try:
        read_words(np.full((32, 32), 255, np.uint8), 6)
    except TesseractError as error:
        return str(error)
    return ""


def require_program() -> None:
    """Preparing a page for Tesseract takes a while, so callers ask as soon as they see print."""
    if not shutil.which(PROGRAM):
        raise TesseractError(f"{_NOT_READ} is not installed; install it ({_INSTALL}).")


def read_words(page: Picture, mode: int) -> list[Word]:
    """In a page segmentation mode of Tesseract's. Importing pytesseract would take longer than the call itself."""
    require_program()
    settings = ("tessedit_create_tsv=1", "tessedit_do_invert=0")  # the print is always dark on white
    command = [PROGRAM, "-", "-", "--psm", str(mode), *(word for each in settings for word in ("-c", each))]
    environment = {"OMP_THREAD_LIMIT": "1", **os.environ}  # its threads would compete with the other workers
    image = cv2.imencode(".pgm", page)[1].tobytes()
    try:
        ran = subprocess.run(command, input=image, capture_output=True, timeout=TIME_LIMIT, env=environment, check=True)
    except subprocess.TimeoutExpired:
        raise TesseractError(f"{_NOT_READ} took over {TIME_LIMIT} seconds; try again on a less busy machine.") from None
    except (subprocess.CalledProcessError, OSError):
        ran = None
    if ran is None or not ran.stdout.startswith(b"level\t"):
        raise TesseractError(f"{_NOT_READ} failed; install it again with its English data ({_INSTALL}).")
    rows = (line.split("\t") for line in ran.stdout.decode(errors="replace").splitlines()[1:])
    return [
        Word(row[11].strip(), float(row[10]), int(row[6]), int(row[7]), int(row[8]), int(row[9]), tuple(row[2:5]))
        for row in rows
        if len(row) == 12 and row[11].strip()
    ]


def grey_without(picture: Picture, known: Sequence[Phrase]) -> Picture:
    """A PDF's own text needs no recognising."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    for phrase in known:
        cv2.fillConvexPoly(grey, np.rint(phrase.corners).astype(np.int32), (255,))
    return grey


def blobs(mask: Floats) -> list[Sequence[int]]:
    """The left, top, width and height of each connected piece. Tracing outlines is far quicker than labelling."""
    outlines, hierarchy = cv2.findContours(mask.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [cv2.boundingRect(outline) for outline in compress(outlines, hierarchy[0, :, 3] < 0)] if outlines else []


def read_phrases(
    picture: Picture, upright_mesh: Mesh, others: Sequence[Mesh], known: Sequence[Phrase] = ()
) -> list[Phrase]:
    """The text around the grids, on a page that lies as the first of them does."""
    grey, corners = grey_without(picture, known), np.array([mesh.corners for mesh in (upright_mesh, *others)])
    if _without_grids(grey.copy(), corners).min() > BLANK:
        return []
    require_program()
    to_picture, shape = _view(picture.shape[1::-1], upright_mesh)
    outlines = cv2.perspectiveTransform(corners.astype(np.float32), np.linalg.inv(to_picture))
    page = _print_alone(grey, to_picture, shape, outlines)
    if sum(height > 7 and width < 3 * height for _, _, width, height in blobs(page < 128)) < MIN_LETTERS:
        return []
    runs = [run for _, line in groupby(read_words(page, 3), key=lambda word: word.line) for run in _runs(list(line))]
    return [_phrase(run, to_picture) for run in runs if np.mean([word.confidence for word in run]) >= SURE_PHRASE]


def _view(extent: Sequence[int], mesh: Mesh) -> tuple[Floats, tuple[int, int]]:
    """The homography from the straightened page to the picture, and that page's width and height."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    to_picture = cv2.getPerspectiveTransform(square, mesh.corners.astype(np.float32))
    steps = np.arange(-REACH, REACH + 1, 0.1)
    places = np.stack(np.meshgrid(steps, steps, [1]), axis=-1).reshape(-1, 3)
    seen = places @ to_picture.T
    places, seen = places[seen[:, 2] > 0.5], seen[seen[:, 2] > 0.5]  # short of the horizon
    points = seen[:, :2] / seen[:, 2:]
    places = np.concatenate([places[((points >= 0) & (points < extent)).all(axis=1), :2], square])
    low, span = places.min(axis=0) - 0.1, np.ptp(places, axis=0) + 0.2
    side = mesh.size * mesh.cell_pixels
    scale = min(np.clip(SMALLEST_GRID_SIDE, side, 2 * side), LONGEST_SIDE / span.max())
    width, height = np.ceil(span * scale).astype(int).tolist()
    return to_picture @ np.array([[1 / scale, 0, low[0]], [0, 1 / scale, low[1]], [0, 0, 1]]), (width, height)


def _print_alone(grey: Picture, to_picture: Floats, shape: tuple[int, int], outlines: Floats) -> Picture:
    """The straightened page as dark on white, without its grids, its shadows, or what is far from every grid."""
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    page = cv2.warpPerspective(grey, to_picture, shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    paper = cv2.resize(cv2.medianBlur(page[::8, ::8], 15), shape)
    if quantile(paper[::8, ::8]) < 100 and np.mean((page[::3, ::3].astype(np.float32) - paper[::3, ::3]) ** 3) > 0:
        page, paper = cv2.bitwise_not(page), cv2.bitwise_not(paper)
    page = cv2.divide(page, paper, scale=255)
    is_near = np.zeros(len(page), bool)
    for outline in outlines:
        top, bottom = outline[:, 1].min(), outline[:, 1].max()
        reach = max(0.7 * (bottom - top), max(shape) / 7)
        is_near[max(int(top - reach), 0) : max(int(bottom + reach / 2), 0)] = True
    page[~is_near] = 255
    return _without_grids(page, outlines)


def _without_grids(page: Picture, outlines: Floats) -> Picture:
    """Paints the grids and their frames white, in place."""
    for outline in outlines:
        centre = outline.mean(axis=0)
        cv2.fillConvexPoly(page, np.rint(centre + 1.03 * (outline - centre)).astype(np.int32), (255,))
    return page


def _runs(line: Sequence[Word]) -> list[list[Word]]:
    widest = WORD_GAP * max(word.height for word in line)
    runs = [[line[0]]]
    for word in line[1:]:
        if word.left - runs[-1][-1].left - runs[-1][-1].width > widest:
            runs.append([])
        runs[-1].append(word)
    return runs


def _phrase(run: Sequence[Word], to_picture: Floats) -> Phrase:
    left, right = run[0].left, run[-1].left + run[-1].width
    top, bottom = min(word.top for word in run), max(word.top + word.height for word in run)
    box = np.array([[(left, top), (right, top), (right, bottom), (left, bottom)]], np.float32)
    corners = cv2.perspectiveTransform(box, to_picture)[0].tolist()
    return Phrase(" ".join(word.text for word in run), tuple((x, y) for x, y in corners))

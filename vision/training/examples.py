"""One training example from one seed: a grid drawn, photographed and cropped just as the reader crops it."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

import cv2
import numpy as np

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku
from puzzlelens_solver.model import Cell, Constraint, Puzzle, all_cells
from puzzlelens_vision.arrays import Floats, Picture, Place
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import EMPTY, FIRST_FLAG, SHAPE_CLASSES, SIDES, SIGNS, SPANS
from puzzlelens_vision.recognition.crops import (
    LOWER_CORNERS,
    TINT_PIXELS,
    edge_crops,
    grid_tile,
    grid_view,
    mark_crops,
    reduced_view,
    shape_input,
    side_input,
)
from training import apps, camera, clutter, obstacles
from training.arrows import tangle
from training.fonts import Foundry
from training.lettering import MarkStyle
from training.playing import play
from training.printing import Style, print_puzzle, regions_of
from training.rules import Fence, inner_edges, numbered, rule
from training.sheet import UNKNOWN, DrawnSheet, Truth, spread
from training.variants import scatter, unknown
from training.variants.killer import KillerStyle, TotalStyle
from training.variants.signs import SignStyle


class CellExample(NamedTuple):
    pixels: Picture  # the tile
    labels: Picture  # for each of its cells: the fill, the digit and the flags
    colours: Picture  # the grid alone, as the tint network sees it
    tints: Picture  # each cell's ground as it was drawn, or -1 where it is hidden


def cell_example(seed: int, foundry: Foundry) -> CellExample:
    rng = random.Random(f"page {seed}")
    in_app = rng.random() < 0.24
    puzzle = _random_puzzle(rng, in_app)
    sheet, style = _blank_sheet(puzzle, foundry, in_app, rng.randint(64, 84), 1.25, rng)
    if puzzle.constraints and rng.random() < 0.2:  # a shape on a tint may be lighter than its ground, or just as dark
        style = replace(style, shaded=True)
    markings = [rng.choice(unknown.MARKINGS)] if puzzle.box and rng.random() < 0.2 else []
    has_labels = not markings and rng.random() < 0.05
    if not has_labels and unknown.outside_clues not in markings:
        if rng.random() < (0.5 if in_app else 0.1):
            clutter.backdrop(sheet, style.palette, rng)
        elif rng.random() < 0.7:
            clutter.surround(sheet, style.palette, foundry, rng)
    if rng.random() < 0.01:
        truth = _print_prose(sheet, style, rng)
    else:
        truth = print_puzzle(sheet, puzzle, style, rng, markings, _random_regions(puzzle, rng))
        if has_labels:
            clutter.label_edges(sheet, truth, style.palette, foundry, rng)
        if puzzle.kind == "sudoku" and rng.random() < 0.06:
            unknown.symbols(sheet, truth, style.palette, foundry, rng)
        elif rng.random() < (0.75 if in_app else 0.5 if puzzle.kind == "sudoku" else 0.2):
            play(sheet, truth, style, rng, in_app)
    for place in truth.notes:
        truth.flag("notes", place)
    if not in_app and rng.random() < 0.35:
        clutter.soil(sheet, style.palette, rng)
    if not in_app and rng.random() < 0.1:
        obstacles.stain(sheet, truth, rng)
    if rng.random() < 0.2:
        obstacles.obstruct(sheet, truth, rng)
    elif not in_app and rng.random() < 0.35:
        obstacles.cover_clues(sheet, truth, rng)
    finest = 0.7 * style.digits.height
    if puzzle.clues or markings:
        finest = 0.55 * style.marks.height if puzzle.cages else 0.12 if puzzle.constraints else 0.15
    cell_pixels = spread(rng, min(max(18, 3.4 / finest), 50), 64)
    if rng.random() < 0.1:  # the network must also know when it cannot see
        finest *= 2.2
    picture, mesh = _photograph(sheet, rng, cell_pixels, finest, is_photo=rng.random() < (0.15 if in_app else 0.7))
    truth.fill[[0, -1]] = truth.fill[:, [0, -1]] = UNKNOWN
    view = grid_view(picture, mesh)
    sheet.tints[truth.flags[1:-1, 1:-1, SPANS["hidden"].start - FIRST_FLAG] != 0] = -1
    labels = np.dstack([truth.fill, truth.digit, truth.flags])
    return CellExample(grid_tile(view)[0], labels, reduced_view(view, TINT_PIXELS), sheet.tints)


def edge_examples(seed: int, foundry: Foundry) -> tuple[Picture, Picture]:
    """Crops of the edges of a small grid, and for each its sign and whether its two cells have an outline along it."""
    rng = random.Random(f"edges {seed}")
    clues = [*scatter.killers(rng, 4)] if rng.random() < 0.62 else []
    if rng.random() < (0.25 if clues else 0.9):
        clues += scatter.signs(rng, 4, share=rng.uniform(0.4, 1))
    has_others = rng.random() < 0.2 and not any(clue.type == "less-than" for clue in clues)
    sheet, truth, style = _small_variant(clues, foundry, [unknown.other_signs] * has_others, rng)
    radius = next(each.radius for each in style.variants if isinstance(each, SignStyle))
    finest = min(1.3 * radius, 0.14)
    picture, mesh = _photograph(sheet, rng, spread(rng, min(2.9 / finest, 36), 100), finest, rng.random() < 0.6)
    edges = list(inner_edges(4))
    labels = [[SIGNS.index(truth.signs.get(edge, "none")), *_flags_along(truth, "fence", edge)] for edge in edges]
    return edge_crops(picture, mesh, edges, style.palette.is_dark), np.array(labels, np.uint8)


def shape_examples(seed: int, foundry: Foundry) -> tuple[Floats, Picture, Picture]:
    """The cells of a small Even-Odd Sudoku, the index in SHAPE_CLASSES of each, and whether it has a digit."""
    rng = random.Random(f"shapes {seed}")
    others = rng.choice([scatter.killers, scatter.thermometers, scatter.diagonals, scatter.signs])
    clues = [*scatter.parities(rng, 6), *(others(rng, 6) if rng.random() < 0.15 else ())]
    puzzle, in_app = Puzzle.of(6, clues, {}), rng.random() < 0.08
    sheet, style = _blank_sheet(puzzle, foundry, in_app, rng.randint(72, 100), 0.25, rng)
    style = replace(style, shaded=rng.random() < 0.4)
    truth = print_puzzle(sheet, puzzle, style, rng, regions=_random_regions(puzzle, rng))
    for place in rng.sample([*np.ndindex(6, 6)], rng.randint(8, 28)):  # with a 9×9's digits, whose 8 and 9 are round
        style.digits.give(sheet, truth, rng.randint(1, 9), (place[0], place[1]))
    if rng.random() < (0.6 if in_app else 0.2):
        play(sheet, truth, style, rng, in_app)
    if not in_app and rng.random() < 0.2:
        clutter.soil(sheet, style.palette, rng)
    picture, mesh = _photograph(sheet, rng, spread(rng, 30, 100), 0.13, rng.random() < 0.75)
    flags = truth.flags[1:-1, 1:-1].reshape(36, -1) == 1
    circles, discs, squares = (flags[:, SPANS[name].start - FIRST_FLAG] for name in ("circle", "disc", "square"))
    shapes = np.select([circles | discs, squares], [SHAPE_CLASSES.index("round"), SHAPE_CLASSES.index("square")])
    return shape_input(picture, mesh, style.palette.is_dark), shapes, truth.fill[1:-1, 1:-1].ravel() != EMPTY


def side_examples(seed: int, foundry: Foundry) -> tuple[Floats, Picture, Picture]:
    """Both sides of each edge of a small Killer, whether each has an outline, and whether its line is heavy."""
    rng = random.Random(f"sides {seed}")
    others = rng.choices([scatter.thermometers, scatter.parities, scatter.diagonals, scatter.signs], [7, 1, 1, 1])[0]
    clues = [*scatter.killers(rng, 6), *(others(rng, 6) if rng.random() < 0.5 else ())]
    puzzle, in_app = Puzzle.of(6, clues, _random_givens(rng, 6, rng.choice([0.05, 0.3]))), rng.random() < 0.08
    sheet, style = _blank_sheet(puzzle, foundry, in_app, rng.randint(84, 110), 0.25, rng)
    truth = print_puzzle(sheet, puzzle, _with_hard_outlines(style, rng), rng, regions=_random_regions(puzzle, rng))
    if rng.random() < (0.6 if in_app else 0.12):
        play(sheet, truth, style, rng, in_app)
    if not in_app and rng.random() < 0.15:
        clutter.soil(sheet, style.palette, rng)
    picture, mesh = _photograph(sheet, rng, spread(rng, 40, 110), 0.11, rng.random() < 0.75)
    edges, is_dark = list(inner_edges(6)), style.palette.is_dark
    outlined, heavy = (np.ravel([_flags_along(truth, name, edge) for edge in edges]) for name in ("fence", "heavy"))
    return side_input(edge_crops(picture, mesh, edges, is_dark), is_dark), outlined == 1, heavy == 1


def _with_hard_outlines(style: Style, rng: random.Random) -> Style:
    """Of two outlines at random, the one that is fainter, or nearer to the grid's lines."""

    def ink(fence: Fence) -> float:
        return fence.width * abs(sum(fence.colour) - sum(style.palette.paper))

    fences = (Fence.random(rng, style.palette) for _ in range(2))
    return _with_killer_style(style, fence=min(fences, key=ink if rng.random() < 0.5 else attrgetter("inset")))


def _with_killer_style(style: Style, **changes: Any) -> Style:
    variants = (replace(each, **changes) if isinstance(each, KillerStyle) else each for each in style.variants)
    return replace(style, variants=tuple(variants))


def _flags_along(truth: Truth, name: str, edge: tuple[Place, Place]) -> list[int]:
    """The flag that each of the two cells has toward the other."""
    flags, (one, other) = truth.flags[1:-1, 1:-1, SPANS[name].start - FIRST_FLAG :], edge
    side = SIDES.index((other[0] - one[0], other[1] - one[1]))
    return [flags[one][side], flags[other][side - 2 & 3]]


def total_examples(seed: int, foundry: Foundry) -> tuple[Picture, list[str]]:
    """Crops of a small Killer, and the total in each. Most cells have one, to make the most of a photograph."""
    rng = random.Random(f"totals {seed}")
    clues = [constraint("killer", cells, scatter.any_total(rng)) for cells in scatter.patches(rng, 4, 1.3)]
    if rng.random() < 0.15:
        clues += scatter.thermometers(rng, 4)
    sheet, truth, style = _small_variant(clues, foundry, [], rng, _with_rare_totals)
    totals = next(each.totals for each in style.variants if isinstance(each, KillerStyle))
    cell_pixels = min(spread(rng, 4.8, 20) / totals.height, 110)
    picture, mesh = _photograph(sheet, rng, cell_pixels, totals.height, rng.random() < 0.6)
    places = [place for place in np.ndindex(4, 4) if place in truth.marks or rng.random() < 0.3]
    corners = [(column, row + LOWER_CORNERS * totals.corner[0]) for row, column in places]
    crops = mark_crops(picture, mesh, corners, style.palette.is_dark, in_colour=True)
    return crops, [truth.marks.get((row, column), "") for row, column in places]


def _with_rare_totals(style: Style, rng: random.Random) -> Style:
    fence = next(each.fence for each in style.variants if isinstance(each, KillerStyle))
    style = _with_killer_style(style, totals=TotalStyle.random(rng, style.palette, style.foundry, fence, rare=3))
    return replace(style, shaded=style.shaded or rng.random() < 0.1)


def _small_variant(
    clues: list[Constraint],
    foundry: Foundry,
    markings: list[unknown.DrawMarking],
    rng: random.Random,
    restyle: Callable[[Style, random.Random], Style] = lambda style, _: style,
) -> tuple[DrawnSheet, Truth, Style]:
    """A 4×4 grid with these clues, and at times whatever else may crowd them."""
    others = rng.choice([scatter.thermometers, scatter.thermometers, scatter.diagonals, scatter.parities])
    puzzle = Puzzle.of(4, [*clues, *(others(rng, 4) if rng.random() < 0.35 else ())], _random_givens(rng, 4, 0.3))
    if rng.random() < 0.15:
        puzzle = puzzle.with_clues([*puzzle.clues, *tangle(rng, 4)])
    in_app = rng.random() < 0.15
    sheet, style = _blank_sheet(puzzle, foundry, in_app, rng.randint(96, 130), 0.25, rng)
    style = restyle(style, rng)
    truth = print_puzzle(sheet, puzzle, style, rng, markings, numbered(scatter.patches(rng, 4, 7), 4))
    if rng.random() < (0.6 if in_app else 0.3):
        play(sheet, truth, style, rng, in_app)
    if not in_app and rng.random() < 0.2:
        clutter.soil(sheet, style.palette, rng)
    return sheet, truth, style


def _blank_sheet(
    puzzle: Puzzle, foundry: Foundry, in_app: bool, cell_pixels: int, margin: float, rng: random.Random
) -> tuple[DrawnSheet, Style]:
    """Paper, or an app's board, and the style in which to print on it."""
    style = Style.random(rng, foundry, apps.app_palette(rng) if in_app else None)
    sheet = DrawnSheet(puzzle.size, style.palette.paper, cell_pixels, margin)
    if in_app:
        return sheet, apps.paint_app(sheet, puzzle, style, rng)
    if rng.random() < 0.3:
        clutter.show_through(sheet, style.palette, foundry, rng)
    return sheet, style


def mark_examples(seed: int, foundry: Foundry) -> tuple[Picture, list[str]]:
    """Crops of a small grid with a mark in nearly every cell, and what each says."""
    rng = random.Random(f"marks {seed}")
    puzzle, truth, in_app = draft_calcudoku(rng, 4)[0], Truth(4), rng.random() < 0.15
    sheet, style = _blank_sheet(puzzle, foundry, in_app, rng.randint(110, 140), 0.25, rng)
    print_puzzle(sheet, replace(puzzle, clues=()), style, rng, regions=regions_of(puzzle) * (not style.fence))
    if style.fence:
        style.fence.draw(sheet, truth, regions_of(puzzle), rng)
    marks = style.marks
    for place in np.ndindex(4, 4):
        if place[1] == 0 and rng.random() < 0.5:  # more typefaces for each photograph
            marks = replace(
                MarkStyle.random(rng, style.palette, foundry, style.ruling.heavy),
                height=marks.height,
                inset=marks.inset,
            )
        if rng.random() < 0.95:
            marks.draw(sheet, truth, *_random_mark(rng), (place[0], place[1]), backed=bool(style.fence))
    if rng.random() < (0.6 if in_app else 0.12):
        play(sheet, truth, style, rng, in_app)
    if rng.random() < 0.2:
        clutter.soil(sheet, style.palette, rng)
    cell_pixels = min(spread(rng, 6.5, 26) / marks.height, 120)
    picture, mesh = _photograph(sheet, rng, cell_pixels, marks.height, rng.random() < (0.15 if in_app else 0.8))
    places = [(row, column) for row in range(4) for column in range(4)]
    crops = mark_crops(picture, mesh, [place[::-1] for place in places], style.palette.is_dark)
    return crops, [truth.marks.get(place, "") for place in places]


def _random_puzzle(rng: random.Random, in_app: bool) -> Puzzle:
    shares = [26, 46, 2, 2, 24] if in_app else [12, 17, 6, 17, 48]
    kind = rng.choices(["calcudoku", "sudoku", "arrow", "tangle", "variant"], shares)[0]
    if kind == "calcudoku":
        return draft_calcudoku(rng, rng.choice([3, 4, 4, 5, 6, 6, 7, 8, 9]), hide_operators=rng.random() < 0.12)[0]
    size = rng.choice([9, 9, 9, 6, 6, 4] if kind == "sudoku" else [9, 9, 6])
    clues = [*(draft_arrow(rng, size)[0].arrows if kind == "arrow" else tangle(rng, size) if kind == "tangle" else ())]
    constraints = scatter.scatter(rng, size) if kind == "variant" else []
    if constraints and rng.random() < 0.15:
        clues += tangle(rng, size)[: rng.randint(2, 8)]
    share = rng.choice([0.25, 0.3, 0.35, 0.4, 0.5, 1] if kind == "sudoku" else [0, 0.1, 0.15, 0.2, 0.3, 0.3, 0.45, 0.9])
    givens = _random_givens(rng, size, share)
    if rng.random() < 0.4:  # lines hide givens, and a 1 most of all
        crossed = [cell for clue in clues for cell in clue.line if rng.random() < 0.3]
        givens |= {cell: rng.choice([1, rng.randint(1, size), rng.randint(1, size)]) for cell in crossed}
    return Puzzle.of(size, [*clues, *constraints], givens)


def _random_givens(rng: random.Random, size: int, share: float) -> dict[Cell, int]:
    """Digits at random, so that a network reads each one and never infers it from its row."""
    return {cell: rng.randint(1, size) for cell in all_cells(size) if rng.random() < share}


def _random_regions(puzzle: Puzzle, rng: random.Random) -> Picture | None:
    """At times, irregular regions in place of a Sudoku's boxes."""
    if puzzle.box and rng.random() < 0.15:
        return numbered(scatter.patches(rng, puzzle.size, puzzle.size), puzzle.size)
    return None


def _random_mark(rng: random.Random) -> tuple[str, str]:
    """Any number with any operator: what is likely is for the rules to say, not the network."""
    figures = rng.choices([0, 1, 2, 3, 4, 5], [2, 40, 36, 15, 6, 1])[0]
    number = str(rng.randint(10 ** (figures - 1), 10**figures - 1)) if figures else ""
    if figures == 2 and rng.random() < 0.4:
        number = str(rng.randint(10, 21))
    shares = [25, 20, 17, 25, 12 * bool(figures), 1] if figures <= 1 else [36, 5, 40, 5, 13, 1]
    return number, rng.choices(["+", "-", "*", "/", "", "?"], shares)[0]


def _print_prose(sheet: DrawnSheet, style: Style, rng: random.Random) -> Truth:
    """Text or a table where the finder thought there was a grid."""
    truth, face, height = Truth(sheet.size), style.foundry.pick(rng), spread(rng, 0.15, 0.6)
    is_table = rng.random() < 0.4
    if is_table:
        rule(sheet, truth, np.zeros((sheet.size, sheet.size)), style.ruling, rng)
        truth.flags[1:-1, 1:-1, SPANS["symbol"].start - FIRST_FLAG] = 1
    for v in np.arange(0.5, sheet.size, 1 if is_table else 1.8 * height):
        sheet.text(
            face.ink(clutter.prose(rng, round(sheet.size / height / 3))), face, (0, v), height, style.palette.ink, 0
        )
    return truth


def _photograph(
    sheet: DrawnSheet, rng: random.Random, cell_pixels: float, finest: float, is_photo: bool
) -> tuple[Picture, Mesh]:
    """The sheet as a photo or a screenshot, with a mesh as imperfect as a found one.

    Blur is bounded by `finest`, the size in cells of the least thing that must stay more or less legible.
    """
    page = camera.Shot(sheet.pixels, (sheet.mesh,))
    shot = camera.frame(page, rng, cell_pixels / sheet.cell_pixels, rng.random() * is_photo)
    picture, points = shot.picture, shot.meshes[0].points
    if is_photo:
        picture = camera.expose(picture, rng, rng.random() ** 0.7, cell_pixels * finest * rng.triangular(0, 0.19, 0.05))
    else:
        picture = camera.pass_on(picture, rng)
    if is_photo and rng.random() < 0.12:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if not is_photo and rng.random() < 0.25 and not np.ptp(sheet.pixels[: sheet.cell_pixels : 4, ::4, 1]):
        low = np.maximum(np.rint(points[0, 0]).astype(int) - rng.randint(0, 2), 0)  # cropped to the frame
        high = np.rint(points[-1, -1]).astype(int) + rng.randint(1, 3)
        picture, points = picture[low[1] : high[1], low[0] : high[0]], points - low
    error = np.random.default_rng(rng.getrandbits(32))
    sigma = cell_pixels * rng.choice([0.004, 0.01, 0.015, 0.028])
    return picture, Mesh(points + error.normal(0, sigma, points.shape) + error.normal(0, sigma, 2))

"""Large, Latin and overlapping puzzles, and their symbols."""

import io
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import puzzlelens
from digitising_tools import decide, stock, stored_puzzles
from puzzlelens.collection.review import decisions
from puzzlelens.collection.store.crops import Crop
from puzzlelens.results import Result
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Grid, Puzzle
from puzzlelens_vision.mesh import Mesh

SIDE_BY_SIDE = Grid.sudoku(4, origins=("r1c1", "r1c3"))


@pytest.mark.parametrize(
    ("grid", "kind", "symbols"),
    [
        (Grid.sudoku(12, symbols="0123456789AB"), "sudoku", "0123456789AB"),
        (Grid(10), "latin", range(1, 11)),
        (SIDE_BY_SIDE, "overlapping", "1234"),
        (Grid.sudoku(4, origins=("r1c1", "r3c3")), "overlapping", "1234"),
    ],
)
def test_a_puzzle_and_its_misprinted_key_through_review_export_and_the_report(shelf, grid, kind, symbols):
    solution, last = solutions(Puzzle(grid))[0], grid.cells[-1]
    digits = [solution[cell.row][cell.column] for cell in grid.cells]
    puzzle = Puzzle(grid, dict(zip(grid.cells[:-1], digits, strict=False)))
    wrong = digits[-1] % grid.size + 1
    misprint = grid.filled([*digits[:-1], wrong])
    stock(Result("solved", puzzle, solution), Result("answer-key", solution=misprint, partial=Puzzle(grid)))
    key = stored_puzzles()[1]
    (doubt,) = key.result.doubts
    assert (key.answer_to.position, doubt.cells) == (1, (last,))
    assert doubt.message.startswith(f"This key has {symbols[wrong - 1]} where")
    assert doubt.message.endswith(f"has {symbols[digits[-1] - 1]}.")
    assert Path("out/report.html").read_text().count("<svg") == 2

    with pytest.raises(UsageError, match="Each cell of this key needs one of"):
        decide(decisions.as_corrected_key, key, grid.filled([*digits[:-1], 0]))
    decide(decisions.settle, key, decide(decisions.as_misread_key, key))
    assert shelf.run("export", "out", "--kind", kind, "--to", "text") == 0
    assert puzzlelens.read(shelf.out)[0].puzzles[0].puzzle == puzzle
    assert [row["size"] for row in puzzlelens.read_collection("out").rows()] == [grid.size] * 2


def test_the_crop_of_an_oblong_grid_holds_it_whole_with_the_cells_where_outside_clues_are():
    pixels = np.full((400, 500, 3), 255, np.uint8)
    pixels[100:300, 100:400] = 0
    corners = ((100, 100), (400, 100), (400, 300), (100, 300))
    mesh = Mesh.from_corners(corners, (4, 6)).points.tolist()
    result = Result("solved", Puzzle(SIDE_BY_SIDE), corners=corners, mesh=mesh)
    crop = Crop.of(SimpleNamespace(pixels=pixels, reduction=1), result)
    ink = np.asarray(Image.open(io.BytesIO(crop.jpeg)).convert("L")) < 128
    (top, left), (bottom, right) = np.argwhere(ink).min(axis=0), np.argwhere(ink).max(axis=0) + 1
    assert (bottom - top, right - left) == pytest.approx((4 * 70, 6 * 70), abs=2)
    margin = np.array([left, top, ink.shape[1] - right, ink.shape[0] - bottom]) / 70
    assert crop.margin == pytest.approx(margin, abs=0.03)
    assert min(crop.margin) > 1

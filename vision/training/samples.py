"""Draw the simulated pictures in samples/ from the transcriptions beside them: `python -m training.samples`."""

from __future__ import annotations

import json
import random
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.model import Cell, Puzzle
from training import fonts, scenes
from training.camera import Shot
from training.lettering import typeset_operators
from training.printing import Style
from training.symbols import pages

SAMPLES = Path(__file__).parents[2] / "samples"
CAPTIONS = {"calcudoku": "Easy 1", "sudoku": "Medium 2", "arrow": "Arrow Sudoku 3", "killer": "Killer Sudoku 4"}
MORE_CAPTIONS = {"futoshiki": "Futoshiki 5", "samurai": "Samurai Sudoku 6"}


def main() -> None:
    faces = {face.path.stem: face for face in fonts.installed().faces}
    regular, bold = faces["NimbusSans-Regular"], faces["NimbusSans-Bold"]
    style = Style.book(fonts.Foundry((regular, bold), (1, 1)))
    operators = typeset_operators(random.Random(0), bold) | {
        op: bold.ink(sign) for op, sign in zip("-*/", "−×÷", strict=True)
    }
    style = replace(style, marks=replace(style.marks, face=bold, operators=operators, boldness=0, height=0.19))
    for seed, (name, caption) in enumerate(CAPTIONS.items(), 7):
        _save(scenes.draw_page([_typed(name)], style=style, captions=[caption]), name, seed)
    plain = pages.PageStyle.book(style.foundry)
    for seed, (name, caption) in enumerate(MORE_CAPTIONS.items(), 11):
        _save(pages.draw_page(_typed(name), plain, caption=caption), name, seed)
    screenshot(_typed("sudoku"), regular.path).quantize(64).save(SAMPLES / "in-play.png", optimize=True)


def _save(page: Shot, name: str, seed: int) -> None:
    photo = scenes.photograph(page, seed, harshness=0.35, zoom=0.75, blur=0.7)
    Image.fromarray(photo.picture).save(SAMPLES / f"{name}.jpg", quality=78, comment="A simulated photo")


def _typed(name: str) -> Puzzle:
    return puzzle_from_json(json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8")))


def screenshot(puzzle: Puzzle, font: Path) -> Image.Image:
    """A 9×9 Sudoku in a dark app: some cells entered, some with candidates, and a keypad below."""
    side, left, top, rng = 80, 40, 110, random.Random(3)
    picture = Image.new("RGB", (800, 1000), "#14171f")
    draw = ImageDraw.Draw(picture)

    def write(text: object, column: float, row: float, size: int, colour: str) -> None:
        draw.text((left + column * side, top + row * side), str(text), colour, ImageFont.truetype(font, size), "mm")

    (answer,) = solutions(puzzle, 1)
    entries = {cell: answer[cell.row][cell.column] for cell in rng.sample(puzzle.cells, 20)}
    placed = {**entries, **puzzle.givens}
    draw.rectangle((left, top + 4 * side, left + 9 * side, top + 5 * side), "#232a3b")
    for cell in puzzle.cells:
        if cell in placed:
            colour = "#f2f4f8" if cell in puzzle.givens else "#6fb1ff"
            write(placed[cell], cell.column + 0.5, cell.row + 0.52, 52, colour)
        elif len(left_over := set(range(1, 10)) - {placed[at] for at in placed if _sees(cell, at)}) <= 3:
            for down, across in (divmod(digit - 1, 3) for digit in left_over):
                at = cell.column + 0.22 + 0.28 * across, cell.row + 0.23 + 0.28 * down
                write(3 * down + across + 1, *at, 21, "#a3abbd")
    for line in sorted(range(10), key=lambda line: line % 3 == 0):
        colour, width = ("#414a5e", 2) if line % 3 else ("#aab2c5", 4)
        draw.line((left + line * side, top, left + line * side, top + 9 * side), colour, width)
        draw.line((left, top + line * side, left + 9 * side, top + line * side), colour, width)
    write("Medium   07:42", 4.5, -0.65, 30, "#a3abbd")
    for digit in range(1, 10):
        write(digit, digit - 0.5, 10.1, 60, "#6fb1ff")
    return picture


def _sees(cell: Cell, other: Cell) -> bool:
    in_one_box = (cell.row // 3, cell.column // 3) == (other.row // 3, other.column // 3)
    return in_one_box or cell.row == other.row or cell.column == other.column


if __name__ == "__main__":
    main()

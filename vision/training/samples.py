"""Draw the simulated photos in samples/ from the transcriptions beside them: `python -m training.samples`."""

from __future__ import annotations

import json
import random
from dataclasses import replace
from pathlib import Path

from PIL import Image

from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from training import fonts, scenes
from training.lettering import typeset_operators
from training.printing import Style

SAMPLES = Path(__file__).parents[2] / "samples"
CAPTIONS = {"calcudoku": "Easy 1", "sudoku": "Medium 2", "arrow": "Arrow Sudoku 3", "killer": "Killer Sudoku 4"}


def main() -> None:
    faces = {face.path.stem: face for face in fonts.installed().faces}
    regular, bold = faces["NimbusSans-Regular"], faces["NimbusSans-Bold"]
    style = Style.book(fonts.Foundry((regular, bold), (1, 1)))
    operators = typeset_operators(random.Random(0), bold) | {
        op: bold.ink(sign) for op, sign in zip("-*/", "−×÷", strict=True)
    }
    style = replace(style, marks=replace(style.marks, face=bold, operators=operators, boldness=0, height=0.19))
    for seed, (name, caption) in enumerate(CAPTIONS.items(), 7):
        puzzle = puzzle_from_json(json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8")))
        page = scenes.draw_page([puzzle], style=style, captions=[caption])
        photo = scenes.photograph(page, seed, harshness=0.35, zoom=0.75, blur=0.7)
        Image.fromarray(photo.picture).save(SAMPLES / f"{name}.jpg", quality=78, comment="A simulated photo")


if __name__ == "__main__":
    main()

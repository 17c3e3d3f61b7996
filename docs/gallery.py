"""Draw the pictures of the README and of docs/puzzles.md: `python docs/gallery.py`."""

from __future__ import annotations

from pathlib import Path

from PIL import Image, ImageOps

import puzzlelens
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.generator import generate

FOLDER = Path(__file__).parent / "images/puzzles"
SAMPLES = Path(__file__).parents[1] / "samples"
VARIANTS = (
    "killer",
    "region",
    "extra-region",
    "diagonal",
    "thermo",
    "less-than",
    "white-dot,black-dot",
    "xv",
    "even,odd",
    "sandwich",
    "x-sum",
    "little-killer",
)
LATIN = {"futoshiki": "less-than", "skyscraper": "skyscraper", "kropki": "all-dots-given"}


def banner(height: int = 620, gap: int = 12) -> Image.Image:
    """The program's own overlays, side by side."""
    jobs = ("calcudoku.jpg", puzzlelens.solve), ("in-play.png", puzzlelens.hint), ("killer.jpg", puzzlelens.solve)
    panels = [
        ImageOps.contain(puzzlelens.overlay(SAMPLES / name, job(SAMPLES / name)), (2 * height, height))
        for name, job in jobs
    ]
    picture, left = Image.new("RGB", (sum(panel.width + gap for panel in panels) - gap, height), "white"), 0
    for panel in panels:
        picture.paste(panel, (left, 0))
        left += panel.width + gap
    return picture


def main() -> None:
    banner().save(FOLDER.parent / "overlays.jpg", quality=82)
    puzzles = {kind: generate(kind, 6, "easy", seed=1) for kind in ("calcudoku", "sudoku", "arrow")}
    puzzles |= {types.split(",")[0]: generate("variant", 6, seed=1, types=types) for types in VARIANTS}
    puzzles |= {name: generate("latin", 5, "easy", seed=1, types=types) for name, types in LATIN.items()}
    puzzles["samurai"] = generate("overlapping", 9, "easy", seed=1)
    puzzles["symbols"] = generate("sudoku", 16, "easy", seed=1, symbols="0123456789ABCDEF")
    FOLDER.mkdir(exist_ok=True)
    for name, puzzle in puzzles.items():
        (FOLDER / f"{name}.svg").write_text(svg.draw(puzzle), encoding="utf-8")


if __name__ == "__main__":
    main()

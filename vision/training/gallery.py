"""Draw the small pictures of docs/puzzles.md: `python -m training.gallery`."""

from __future__ import annotations

from pathlib import Path

from puzzlelens_solver.drawing import svg
from puzzlelens_solver.generator import generate

FOLDER = Path(__file__).parents[2] / "docs/images/puzzles"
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
)


def main() -> None:
    puzzles = {kind: generate(kind, 6, "easy", seed=1) for kind in ("calcudoku", "sudoku", "arrow")}
    puzzles |= {types.split(",")[0]: generate("variant", 6, seed=1, types=types) for types in VARIANTS}
    FOLDER.mkdir(exist_ok=True)
    for name, puzzle in puzzles.items():
        (FOLDER / f"{name}.svg").write_text(svg.draw(puzzle), encoding="utf-8")


if __name__ == "__main__":
    main()

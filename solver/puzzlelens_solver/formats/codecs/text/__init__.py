"""The plain text form, made to be typed from a page and proofread against it.

Calcudoku 3×3          Arrow Sudoku 4×4
A A B                  4 .  . .
C D B                  . .  . .
C C E                  . .  . .
A 1-  B 3/             . .  . 2
C 6*  D 3  E 2         r1c1 = r1c2 + r2c3

Each module recognises one thing by its shape: `rows` and `grids`, `large` grids, `labelled` cages and their `marks`,
`clue_lines` and `headings`. A `draft` gathers those of one puzzle, and `building` makes its record. `formats.assembly`
decides where each puzzle starts.
"""

from puzzlelens_solver.formats.codecs.text.writer import write

__all__ = ["write"]

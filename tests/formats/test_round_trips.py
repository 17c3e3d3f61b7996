"""What a format writes, it reads back; what it cannot hold, it refuses by name."""

import subprocess
import sys
from dataclasses import replace
from itertools import islice

import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.clues import TYPES, constraint
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.formats import Record
from puzzlelens_solver.model import Arrow, Cage, Grid, Puzzle
from random_records import (
    SMALL,
    any_calcudoku,
    any_new_grid,
    any_sudoku,
    any_variant,
    arrow_sudoku,
    classic_sudoku,
    plain_calcudoku,
    records,
    with_candidates,
)

ALL_KINDS = (any_calcudoku, any_sudoku, arrow_sudoku, any_variant, any_variant)
EVERYTHING = ("title", "entries", "solution", "candidates", "corner_notes")
HOLDS = {
    "json": (ALL_KINDS, EVERYTHING),
    "text": (ALL_KINDS, ("title", "entries", "candidates", "corner_notes")),
    "keen": ((plain_calcudoku,), ()),
    "solo": ((any_sudoku,), ()),
    "fpuzzles": (ALL_KINDS, EVERYTHING),
    "sudokupad": (ALL_KINDS, EVERYTHING),
    "sdm": ((classic_sudoku,), ()),
    "sdk": ((classic_sudoku,), ("title",)),
    "ipuz": ((any_calcudoku, any_sudoku), ("title", "entries", "solution")),
}


def test_every_format_that_is_not_a_drawing_has_a_round_trip():
    assert set(formats.FORMAT_NAMES) - set(HOLDS) == {"svg", "pdf"}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("to", HOLDS)
def test_round_trip(to, seed):
    makers, kept = HOLDS[to]
    given = records(seed, *makers)
    if "candidates" in kept:
        given[::2] = [with_candidates(record, seed) for record in given[::2]]
    written = formats.write(given, to)
    assert written.refused == ()
    expected = [Record(record.puzzle, **{field: getattr(record, field) for field in kept}) for record in given]
    assert formats.parse(written.data, "file") == expected


def test_each_format_keeps_a_variant_or_refuses_it_as_it_said_it_would():
    given = records(5, any_variant, count=60)
    assert {clue.type for record in given for clue in record.puzzle.clues} == TYPES.keys() - {"cage"}
    for to in HOLDS:
        held = [record.puzzle for record in given if to in formats.able_to_hold(record.puzzle)]
        written = formats.write(given, to)
        assert len(written.refused) == len(given) - len(held)
        assert ([record.puzzle for record in formats.parse(written.data, to)] if written.data else []) == held


@pytest.mark.parametrize("to", ["json", "text", "fpuzzles", "ipuz", "solo", "sdm"])
def test_each_format_keeps_a_new_grid_or_refuses_it(to):
    """Only our own formats and ipuz keep every set of symbols."""
    given = [with_candidates(record, 0) for record in records(2, any_new_grid, count=40)]
    held = [record for record in given if to in formats.able_to_hold(record.puzzle)]
    assert len(held) == 40 if to in ("json", "text") else 0 < len(held) < 40
    for record, back in zip(held, formats.parse(formats.write(given, to).data, to), strict=True):
        grid = (
            back.puzzle.grid
            if to in ("json", "text", "ipuz")
            else replace(back.puzzle.grid, symbols=record.puzzle.symbols)
        )
        assert (replace(back.puzzle, grid=grid), back.unread) == (record.puzzle, ())
        assert to not in ("json", "text") or back == record


def test_ipuz_keeps_candidates_but_not_corner_notes():
    record = Record(Puzzle(Grid.sudoku(4)), candidates={"r1c1": [1, 2], "r1c2": [3]}, corner_notes=("r1c2",))
    assert formats.parse(formats.write([record], "ipuz").data, "file")[0].candidates == {"r1c1": (1, 2)}


def test_pieces_come_as_the_records_do_and_refusals_share_a_cause():
    def endless():
        while True:
            yield from (Record(SMALL), Record(ARROW, origin="a.txt"))

    line, refusal = islice(formats.write_pieces(endless(), "keen"), 2)
    assert line == b"3:a__a_a_a_,s1d3m6a3a2\n"
    assert (refusal.origin, refusal.cause) == ("a.txt", "A Keen ID cannot hold arrows.")


def test_formats_may_be_mixed_in_one_file():
    given = {to: records(7, *makers, count=2) for to, (makers, _) in HOLDS.items()}
    data = b"".join(formats.write(some, to).data for to, some in given.items())
    assert [r.puzzle for r in formats.parse(data, "file")] == [r.puzzle for some in given.values() for r in some]


ARROW = Puzzle(Grid.sudoku(9), clues=(Arrow(("r1c1",), ("r1c2", "r2c3")),))
SUDOKU = Puzzle(Grid.sudoku(9), {"r1c1": 1})


def with_cage(cage):
    return replace(SMALL, clues=(*(other for other in SMALL.cages if other.cells != cage.cells), cage))


@pytest.mark.parametrize(
    ("to", "fine", "lossy", "named"),
    [
        ("keen", SMALL, SUDOKU, "cannot hold a Sudoku"),
        ("keen", SMALL, with_cage(Cage(("r1c1", "r1c2"), "?", 1)), "hidden operator of the cage 1 at r1c1"),
        ("keen", SMALL, with_cage(Cage(("r2c1", "r3c1", "r3c2"), "-", 0)), "the cage 0- at r2c1"),
        ("keen", SMALL, replace(SMALL, givens={"r1c1": 1}), "r1c1, which is a given inside a cage"),
        ("keen", SMALL, replace(SMALL, clues=SMALL.cages[:-1]), "r3c3, which is in no cage"),
        ("sdm", SUDOKU, ARROW, "the arrow from r1c1"),
        ("sdm", SUDOKU, SMALL, "1− in r1c1 and r1c2"),
        ("sdm", SUDOKU, Puzzle(Grid(9)), "a Latin square 9×9"),
        ("sdk", SUDOKU, Puzzle(Grid.sudoku(16)), "a Sudoku 16×16"),
        ("sdm", SUDOKU, Puzzle(Grid.sudoku(12, (4, 3))), "boxes of 4×3"),
        ("keen", SMALL, replace(SMALL, grid=Grid(10)), "a Calcudoku 10×10"),
        *((to, SUDOKU, Puzzle(Grid.samurai()), "overlapping grids") for to in ("sdm", "solo", "ipuz", "fpuzzles")),
        ("ipuz", SUDOKU, SUDOKU.with_clues([constraint("x-sum", SUDOKU.grid.rows[0], 9)]), "X-sum 9 left of row 1"),
        ("sdk", SUDOKU, Puzzle(Grid.sudoku(6)), "a Sudoku 6×6"),
        ("sdm", SUDOKU, SUDOKU.with_rules("anti-knight"), "cannot hold the anti-knight rule"),
        ("solo", SUDOKU, SUDOKU.with_clues([constraint("killer", ["r1c1", "r1c2"], 3)]), "leave cells out"),
        ("ipuz", SUDOKU, SUDOKU.with_clues([constraint("thermo", ["r1c1", "r1c2"])]), "the thermometer from r1c1"),
        ("ipuz", SUDOKU, ARROW, "the arrow from r1c1"),
        (
            "sudokupad",
            ARROW,
            replace(ARROW, clues=(Arrow(("r1c1",), ("r1c3",)),)),
            "arrow from r1c1 to r1c3, which jumps",
        ),
    ],
)
def test_a_puzzle_that_would_lose_a_rule_is_refused_by_name_and_the_rest_are_written(to, fine, lossy, named):
    written = formats.write([Record(fine), Record(lossy, "Hard 7", origin="book.pdf, page 3"), Record(fine)], to)
    (refusal,) = written.refused
    assert refusal.startswith("book.pdf, page 3 (Hard 7): ")
    assert named in refusal
    assert [record.puzzle for record in formats.parse(written.data, "file")] == [fine, fine]


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(UsageError, match="json, text, keen"):
        formats.write([], "docx")


def test_text_formats_import_no_heavy_library():
    program = """
import sys
from puzzlelens_solver import formats
records = formats.parse("3:a__a_a_a_,s1d3m6a3a2", "id")
for to in set(formats.FORMAT_NAMES) - {"pdf"}:
    formats.write(records, to)
print(sorted({"numpy", "cv2", "PIL", "reportlab", "pysat"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"

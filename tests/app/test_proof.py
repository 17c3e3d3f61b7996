"""`proof`. Most readings are written out here, so each case is exact."""

from dataclasses import replace

import pytest

import puzzlelens
from puzzlelens import Cell, Constraint, Doubt, Grid, InputError, Page, Puzzle, Repair, Result, proof
from puzzlelens.collection.store.stored import CollectedResult
from puzzlelens.options import Options
from puzzlelens.solving import solve_puzzle
from puzzlelens_solver import formats
from puzzlelens_solver.generator import generate

CORNERS = ((0, 0), (99, 0), (99, 99), (0, 99))


def read(puzzle, number="", **changes):
    return replace(solve_puzzle(puzzle, Options()), corners=CORNERS, number=str(number), **changes)


def key(result, number=None, **changes):
    number = result.number if number is None else str(number)
    return replace(Result("answer-key", None, result.solution, CORNERS, number=number), **changes)


def misprinted(result):
    first, *rest = result.solution
    return ((first[1], *first[1:]), *rest)


@pytest.fixture(scope="module")
def book():
    return [read(generate("sudoku", 6, seed=number), number) for number in range(1, 7)]


def found(*pages):
    checked = proof(Page("book.pdf", number, puzzles=tuple(page)) for number, page in enumerate(pages, 1))
    return [(finding.fault, finding.position, finding.message) for finding in checked]


def test_a_sound_book_has_no_finding_with_keys_or_without(book):
    assert found(book) == found(book, map(key, book)) == found(book, [key(each, "") for each in book[::-1]]) == []


def test_wrong_and_missing_keys(book):
    stranger = read(generate("sudoku", 6, seed=99))
    keys = [
        key(book[1], 1),
        key(book[0], 2),
        key(stranger, 3),
        key(book[3], solution=misprinted(book[3])),
        key(book[5]),
    ]
    right, wrong = book[3].solution[0][:2]
    assert found(book, keys) == [
        ("wrong-key", 1, "Its key, on page 2, solves puzzle 2."),
        ("wrong-key", 2, "Its key, on page 2, solves puzzle 1."),
        ("wrong-key", 3, "Its key, on page 2, does not solve it."),
        ("wrong-key", 4, f"Its key, on page 2, has {wrong} for {right} in r1c1."),
        ("missing-key", 5, "It has no key."),
    ]


def test_any_solution_of_an_open_puzzle_is_its_key_and_none_of_a_broken_one(book):
    loose = read(replace(book[0].puzzle, givens=dict(list(book[0].puzzle.givens.items())[3:])), 1)
    broken = read(replace(book[1].puzzle, givens={**book[1].puzzle.givens, "r1c1": 1, "r1c2": 1}), 2)
    faults = found([loose, broken, book[2]], map(key, book[:3]))
    assert [each[:2] for each in faults] == [("many-solutions", 1), ("no-solution", 2)]
    assert [each[0] for each in found([loose], [key(book[4], 1)])] == ["many-solutions", "wrong-key"]


def test_what_was_not_read_surely_is_never_blamed_or_passed(book):
    cell = (Cell("r1c1"),)
    doubt, repair = Doubt.between(cell, "3", "8"), Repair(cell, "8", "3")
    puzzles = [replace(book[0], status="review", doubts=(doubt,)), replace(book[1], repairs=(repair,)), *book[2:]]
    keys = [
        key(book[1], 1),
        key(book[1]),
        key(book[2], solution=misprinted(book[2]), doubts=(doubt,)),
        key(book[3], repairs=(repair,)),
        key(book[4], doubts=(doubt,)),
        Result("unsupported", corners=CORNERS, number="6"),
    ]
    assert [each[:2] for each in found(puzzles, keys)] == [("unsure", position) for position in range(1, 5)]


def test_what_a_person_has_accepted_is_sure(book):
    repairs = (Repair((Cell("r1c1"),), "8", "3"),)
    same = [
        CollectedResult(**vars(book[0]) | {"repairs": repairs, "number": ""}, position=n, reviewed=True)
        for n in (2, 3, 5)
    ]
    assert found([same[0], replace(same[1], earlier="file"), same[2]]) == [
        ("duplicate", 5, "It repeats the 2nd grid on page 1.")
    ]


def test_a_page_that_could_not_be_read_may_hold_what_is_missing(book):
    pages = [Page("b", 1, puzzles=(book[0], book[2], key(book[0]))), Page("b", 2, error="b, page 2, is damaged.")]
    assert [(each.fault, each.page, each.position) for each in proof(pages)] == [("unsure", 2, None)]
    with pytest.raises(InputError, match="No puzzle was found in cover"):
        proof(Page("cover", advice="No grid."))


def test_an_unsupported_grid_keeps_its_number_and_is_listed(book):
    liar = Result("unsupported", corners=CORNERS, partial=book[4].puzzle, number="2", doubts=(Doubt((), "A liar."),))
    checked = proof(Page("b", puzzles=(book[0], liar, book[2], *map(key, book[:3]))))
    unread = replace(liar, partial=None, doubts=(Doubt((), "No puzzle.", "not-a-puzzle"),))
    assert found([book[0], unread, book[2]], [replace(unread, number="3")]) == []
    assert (list(checked), checked.not_checked) == ([], ("page 1, grid 2: A liar.",))


@pytest.mark.parametrize(
    ("numbers", "positions"),
    [
        ("1 2 3 1 2 3", []),
        ("1 4 2 5 3 6", []),
        ("998 999 1,000 1,001 1,002 1,003", []),
        ("A1 A2 B1 B2 2.1 2.2", []),
        ("1 2 - 4 5 6", []),
        ("731 88 4012 19 560 2204", []),
        ("1 2 4 5 6 7", [3]),
        ("1 2 2 3 4 5", [3]),
        ("1 2 2 4 5 6", [3]),
        ("1 2 30 4 5 6", [3]),
        ("1 2 1 4 5 6", [3]),
        ("1 2 3 2 3 4", [4]),
        ("1 2 3 1 3 4", [5]),
    ],
)
def test_numbering(book, numbers, positions):
    faults = found(replace(each, number=number.strip("-")) for each, number in zip(book, numbers.split(), strict=True))
    assert [each[:2] for each in faults] == [("numbering", position) for position in positions]


@pytest.mark.parametrize(
    ("grades", "positions"),
    [("easy easy medium hard", []), ("easy easy easy hard", [4]), ("easy expert", []), ("expert easy hard", [2])],
)
def test_a_grade_is_judged_by_the_books_own_use_of_the_word(book, grades, positions):
    puzzles = [
        replace(each, grade=ours, printed_grade="Mild") for each, ours in zip(book, grades.split(), strict=False)
    ]
    assert [each[:2] for each in found(puzzles)] == [("wrong-grade", position) for position in positions]


@pytest.mark.parametrize(
    "grid", [Grid(5), Grid.sudoku(12, symbols="0123456789AB"), Grid.sudoku(4, origins=("r1c1", "r3c3"))]
)
def test_other_grids_and_outside_clues(grid):
    answer = solve_puzzle(Puzzle(grid, {"r1c1": 1}), Options()).solution
    givens = {cell: answer[cell.row][cell.column] for cell in grid.cells[3:]}
    sums = [Constraint.of("x-sum", grid.rows[0], 1)] if not grid.is_overlapping else []
    first, again = (read(Puzzle(grid, givens, sums), number) for number in (1, 2))
    assert found([first, again], [key(first, solution=misprinted(first)), key(again)]) == [
        ("wrong-key", 1, f"Its key, on page 2, has {grid.symbol(answer[0][1])} for {grid.symbol(1)} in r1c1."),
        ("duplicate", 2, "It repeats puzzle 1 on page 1."),
    ]


def test_a_printed_book_from_its_file_and_from_a_collection(book, run, tmp_path):
    puzzles, answers = [book[index].puzzle for index in (0, 1, 0)], [book[index].solution for index in (0, 2, 0)]
    records = [formats.Record(puzzle, solution=answer) for puzzle, answer in zip(puzzles, answers, strict=True)]
    (tmp_path / "<b>.pdf").write_bytes(formats.write(records, "pdf").data)
    ran = run("proof", "<b>.pdf", "--json", "-o", "report.html")
    wrong_key = {"format": 1, "fault": "wrong-key", "source": "<b>.pdf", "page": 1, "position": 2, "number": "2"}
    assert (ran.code, [line["fault"] for line in ran.lines]) == (1, ["wrong-key", "duplicate"])
    assert wrong_key.items() <= ran.lines[0].items()
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (report.count("<svg"), "Proof of &lt;b&gt;.pdf" in report) == (5, True)

    (tmp_path / "typed.json").write_bytes(puzzlelens.write(puzzles))
    assert run("digitise", "typed.json", "-o", "shelf", "--jobs", 1).code == 0
    ran = run("proof", "shelf")
    assert (ran.code, ran.out.splitlines()[-1]) == (1, "3 puzzles and no keys: 1 fault.")
    assert "It repeats" in proof(tmp_path / "shelf")._repr_html_()


def test_exit_codes_and_what_is_never_overwritten(book, run, tmp_path):
    (tmp_path / "book.html").write_bytes(puzzlelens.write([each.puzzle for each in book]))
    assert run("proof", "book.html").code == 0
    assert run("proof", "book.html", "lost.pdf").code == run("proof", "lost.pdf").code == 3
    assert run("proof", "book.html", "-o", "book.html").code == run("proof", "book.html", "-o", "b.pdf").code == 2

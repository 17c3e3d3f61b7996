"""From a user's file to its pages."""

import io
import json
import tarfile
import zipfile

import pytest

from puzzlelens import inputs
from puzzlelens_solver import formats
from puzzlelens_solver.errors import InputError
from puzzlelens_solver.model import Puzzle
from random_records import SMALL
from typed_layouts import LINE, NINE


def test_an_archive_of_books_is_refused_whole(tmp_path):
    book = formats.write([formats.Record(SMALL)], "pdf").data
    with tarfile.open(tmp_path / "books.tar", "w") as tar, zipfile.ZipFile(tmp_path / "books.zip", "w") as stored:
        for name in ("one.pdf", "two.pdf"):
            stored.writestr(name, book)
            entry = tarfile.TarInfo(name)
            entry.size = len(book)
            tar.addfile(entry, io.BytesIO(book))
    for path in tmp_path.iterdir():
        for source in (path, path.read_bytes()):
            with pytest.raises(InputError, match="is an archive; unpack it"):
                inputs.split(source)


@pytest.mark.parametrize(
    "other", [LINE, f"7,{LINE},easy", json.dumps({"puzzle": NINE.to_json()}), "3:a__a_a_a_,s1d3m6a3a2", "1...\n" * 4]
)
def test_puzzles_on_other_pages_are_counted_and_not_built(monkeypatch, other):
    built, build = [], Puzzle.__post_init__
    monkeypatch.setattr(Puzzle, "__post_init__", lambda puzzle: (built.append(puzzle), build(puzzle))[1])
    (sheet,) = inputs.split(f"{other}\n" * 20 + f"{LINE}\n{other}\n", name="list", pages="21")
    assert (sheet.label, sheet.record.puzzle, len(built)) == ("list, page 21", NINE, 1)


def test_a_chosen_page_that_is_faulty_is_an_error_of_its_own():
    (sheet,) = inputs.split(f"{LINE}\n{LINE[1:]}\n", name="list", pages="2")
    assert sheet.error.startswith("list, line 2: The line has 80 cells")

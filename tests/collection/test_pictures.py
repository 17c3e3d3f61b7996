"""Our own printed booklet, through the picture reader and into a collection."""

import io
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from digitising_tools import puzzle, stored_puzzles
from puzzlelens import inputs
from puzzlelens.collection import Collection
from puzzlelens.collection.run import executors
from puzzlelens.collection.run.tasks import Task
from puzzlelens.collection.store.files import FileChangedError, SourceFile
from puzzlelens.workers.pool import Workers
from puzzlelens_solver import formats
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate


def print_booklet(puzzles, answers):
    records = [formats.Record(each, solution=solutions(each)[0] if answers else None) for each in puzzles]
    Path("booklet.pdf").write_bytes(formats.write(records, "pdf").data)


def test_a_booklet_of_each_kind_is_read_back_with_its_answer_keys_paired(shelf):
    puzzles = [generate(kind, size, "easy") for kind, size in (("calcudoku", 6), ("sudoku", 9), ("arrow", 6))]
    print_booklet(puzzles, answers=True)
    Path("scans").mkdir()
    Path("booklet.pdf").rename("scans/booklet.pdf")
    Image.new("L", (400, 600), "white").save("scans/blank.png")
    assert shelf.digitise("scans") == 0
    assert "3 of 3 answer keys paired with a puzzle, 1 page with no grid" in shelf.out
    stored = stored_puzzles()
    with Collection.open("out") as collection:
        crop = collection.crop(stored[0].id)
    assert [each.place[1:] for each in stored] == [(1, 1), (1, 2), (2, 1), (3, 1), (3, 2), (3, 3)]
    assert [(each.result.puzzle, each.result.grade) for each in stored[:3]] == [(each, "easy") for each in puzzles]
    assert [each.answer_key for each in stored[:3]] == [key.row for key in stored[3:]]
    pixels = np.asarray(Image.open(io.BytesIO(crop.jpeg)).convert("L"))
    left, top, right, bottom = (round(70 * cells) for cells in crop.margin)
    grid = pixels[top:-bottom, left:-right]
    assert grid.shape == (420, 420)
    assert max(grid[0].mean(), grid[-1].mean(), grid[:, 0].mean(), grid[:, -1].mean()) < 128 < grid.mean()
    assert pixels[: top - 8].min() < 128  # The title.


def test_scans_that_are_swapped_during_a_run_never_get_each_others_puzzles(shelf):
    for name, number in (("a.pdf", 1), ("b.pdf", 2)):
        print_booklet([puzzle(number)], answers=False)
        Path("booklet.pdf").rename(name)
    shelf.set_fault("picture", "hang")
    run = shelf.start("puzzlelens", "digitise", "a.pdf", "b.pdf", "-o", "out", "--jobs", "1")
    shelf.worker_hung_on("picture")
    for old, new in (("a.pdf", "spare"), ("b.pdf", "a.pdf"), ("spare", "b.pdf")):
        Path(old).rename(new)
    shelf.mend("picture")
    assert shelf.finish(run) == 3
    assert "a.pdf was changed or moved during the run" in shelf.err
    assert stored_puzzles() == []
    assert shelf.digitise("a.pdf", "b.pdf") == 0
    assert [stored.result.puzzle for stored in stored_puzzles()] == [puzzle(2), puzzle(1)]


def test_a_file_may_be_touched_before_it_is_read_but_not_swapped_back_and_forth_meanwhile(shelf):
    file = SourceFile.at("book.txt")
    shutil.copy("book.txt", "same")
    Path("same").replace("book.txt")
    with file.unchanged("book.txt"):
        pass
    with pytest.raises(FileChangedError), file.unchanged("book.txt"):
        shutil.copy("book.txt", "same")
        Path("same").replace("book.txt")


def test_a_picture_that_is_named_and_holds_no_puzzle_needs_a_look(shelf):
    Image.new("L", (400, 600), "white").save("blank.png")
    assert shelf.digitise("book.txt", "blank.png") == 1
    assert "No puzzle was found in (1):\n  blank.png" in shelf.out
    assert "Nothing needs a look" not in shelf.out
    shelf.digitise("book.txt", "blank.png", "--again")
    assert "1 page to read; 8 skipped" in shelf.err


def test_a_page_sent_to_a_cluster_is_read_without_its_file(shelf, monkeypatch):
    print_booklet([generate("sudoku", 6, "easy"), puzzle(1)], answers=False)
    sent = pickle.dumps(Task(inputs.split("booklet.pdf")[1].portable(), timeout=240))
    Path("booklet.pdf").unlink()
    monkeypatch.setattr(executors, "_workers_of_this_machine", workers := Workers())
    page = executors.read_on_cluster(pickle.loads(sent)).page
    workers.close()
    assert (page.source, page.page, page.puzzles[0].puzzle) == ("booklet.pdf", 2, puzzle(1))

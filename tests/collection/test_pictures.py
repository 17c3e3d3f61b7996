"""Our own printed booklet, through the picture reader and into a collection."""

import io
import pickle
from pathlib import Path

import numpy as np
from PIL import Image

from digitising_tools import puzzle
from puzzlelens import inputs
from puzzlelens.collection import Collection, executors
from puzzlelens.collection.tasks import Task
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
    with Collection.open("out") as collection:
        stored = collection.puzzles()
        crop = np.asarray(Image.open(io.BytesIO(collection.crop(stored[0].id))).convert("L"))
    assert [(each.page, each.position) for each in stored] == [(1, 1), (1, 2), (2, 1), (3, 1), (3, 2), (3, 3)]
    assert [(each.result.puzzle, each.grade) for each in stored[:3]] == [(each, "easy") for each in puzzles]
    assert [each.answer_key for each in stored[:3]] == [key.id for key in stored[3:]]
    assert crop.shape == (420, 420)
    assert max(crop[0].mean(), crop[-1].mean(), crop[:, 0].mean(), crop[:, -1].mean()) < 128 < crop.mean()


def test_a_picture_that_is_named_and_holds_no_puzzle_needs_a_look(shelf):
    Image.new("L", (400, 600), "white").save("blank.png")
    assert shelf.digitise("book.txt", "blank.png") == 1
    assert "No puzzle was found in (1):\n  blank.png" in shelf.out
    assert "Nothing needs a look" not in shelf.out


def test_a_page_sent_to_a_cluster_is_read_without_its_file(shelf, monkeypatch):
    print_booklet([generate("sudoku", 6, "easy"), puzzle(1)], answers=False)
    sent = pickle.dumps(Task(inputs.split("booklet.pdf")[1].portable(), timeout=240))
    Path("booklet.pdf").unlink()
    monkeypatch.setattr(executors, "_workers_of_this_machine", workers := Workers())
    page = executors.read_on_cluster(pickle.loads(sent)).page
    workers.close()
    assert (page.source, page.page, page.puzzles[0].puzzle) == ("booklet.pdf", 2, puzzle(1))

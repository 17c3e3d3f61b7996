"""What the tests of collections share: a typed book, and a shelf on which to run the real commands."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import psutil

from puzzlelens import cli
from puzzlelens.collection import Collection, report
from puzzlelens.collection.export import export
from puzzlelens.collection.export.selection import Selection
from puzzlelens.collection.export.warnings import Warnings
from puzzlelens.collection.review import decisions
from puzzlelens.collection.run.saving import PageSaver, Slot
from puzzlelens.collection.run.tasks import PageReading
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.sources import Sources
from puzzlelens.results import Page, Result
from puzzlelens_solver import formats
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from waiting import PATIENCE, eventually

FAULTS = Path(__file__).parent / "collection/faults"


@cache
def puzzle(number):
    return generate("calcudoku", 4, "easy", seed=number)


def book(numbers):
    return formats.write([formats.Record(puzzle(number), f"p{number}") for number in numbers], "text").data


def at(column, row=0):
    """The corners of a grid on a page that has them in rows and columns."""
    return tuple((120.0 * column + x, 120.0 * row + y) for x, y in ((0, 0), (100, 0), (100, 100), (0, 100)))


def solved(number, /, **changes):
    return Result(**{"status": "solved", "puzzle": puzzle(number), "solution": solutions(puzzle(number))[0]} | changes)


def with_slip(number, slip, status="review"):
    """A reading of a puzzle with one wrong mark."""
    first, *others = puzzle(number).cages
    misread = replace(puzzle(number), clues=(replace(first, target=first.target + slip), *others))
    return Result(status, misread, corners=at(0))


def stock(*results, name="scan.jpg", content=None, page=1, error=None, advice=None, cause=None, rules=""):
    """Saves a page into the collection `out`, as if a run had read it so."""
    with Collection.open("out", create=True) as collection:
        saver, content = PageSaver(collection.database), content or f"{name} {page}"
        slot = Slot(Sources(collection.database).enter(name, name, name), page, content, rules)
        saver.save(slot, PageReading(Page(name, page, error, results, advice, cause), (Crop(b"jpeg"),) * len(results)))
        saver.follow_moved_puzzles()
        report.refresh(collection)


def stored_pages(folder="out"):
    with Collection.open(folder) as collection:
        return list(Selection().pages(collection))


def stored_puzzles(folder="out"):
    return [stored for page in stored_pages(folder) for stored in page.puzzles]


def decide(action, stored, *arguments):
    """Calls a function of `review` on the collection `out`."""
    with Collection.open("out") as collection:
        return action(collection, stored, *arguments)


def accept(stored):
    decide(decisions.settle, stored, decide(decisions.as_accepted, stored))


def correct(stored, printed):
    decide(decisions.settle, stored, decisions.as_corrected(stored, Result("review", printed)))


class Shelf:
    """A working folder with `book.txt`, whose eight puzzles are titled p1 to p8. The collection is `out`."""

    def __init__(self, folder, monkeypatch, capsys):
        self._capsys, self._monkeypatch, self._processes = capsys, monkeypatch, []
        self._faults = folder / ".faults"
        self._faults.mkdir(exist_ok=True)
        monkeypatch.chdir(folder)
        self._environment = os.environ | {
            "FAULTS": str(self._faults),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(FAULTS), os.environ.get("PYTHONPATH")])),
        }
        Path("book.txt").write_bytes(book(range(1, 9)))

    def run(self, *arguments):
        """A command in this process; its workers are real. What it said is in `out` and `err`."""
        code = cli.run(list(arguments))
        self.out, self.err = self._capsys.readouterr()
        return code

    def digitise(self, *arguments, to="out"):
        return self.run("digitise", *(arguments or ["book.txt"]), "-o", to, "--jobs", "1")

    def start(self, module, *arguments, **options):
        """A program in a process of its own, whose workers suffer the faults that are set."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        environment = self._environment | options.pop("env", {})
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments], env=environment, start_new_session=True, **options
        )
        self._processes.append(process)
        return process

    def start_digitising(self, *arguments, **options):
        return self.start("puzzlelens", "digitise", "book.txt", "-o", "out", *arguments, **options)

    def finish(self, process):
        self.out, self.err = process.communicate(timeout=PATIENCE)
        assert "Traceback" not in self.err
        return process.returncode

    def set_fault(self, title, fault):
        (self._faults / title).write_text(fault)

    def spread_faults_to_this_process(self):
        """Its workers too then suffer the faults that are set."""
        self._monkeypatch.setenv("FAULTS", self._environment["FAULTS"])
        self._monkeypatch.syspath_prepend(FAULTS)

    def mend(self, title):
        (self._faults / title).unlink()

    def worker_hung_on(self, title):
        note = self._faults / f"{title}.pid"
        eventually(note.exists)
        return psutil.Process(int(note.read_text()))

    def pages(self, folder="out"):
        return [json.loads(line) for line in export(stored_pages(folder), "json", Warnings())]

    def export(self, *arguments):
        """The exit code, and the captions of the puzzles that were exported."""
        code = self.run("export", "out", *arguments)
        return code, [result["caption"] for line in self.out.splitlines() for result in json.loads(line)["puzzles"]]

    def errors(self):
        return {page["page"]: page["error"] for page in self.pages() if page["error"]}

    def stop_all(self):
        for process in self._processes:
            with process:
                process.kill()

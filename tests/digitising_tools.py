"""What the tests of collections share: a typed book, and a shelf on which to run the real commands."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import psutil

from puzzlelens import cli
from puzzlelens.collection import Collection
from puzzlelens.collection.export import export
from puzzlelens_solver import formats
from puzzlelens_solver.generator import generate
from waiting import PATIENCE, eventually


@cache
def puzzle(number):
    return generate("calcudoku", 4, "easy", seed=number)


def book(numbers):
    return formats.write([formats.Record(puzzle(number), f"p{number}") for number in numbers], "text").data


class Shelf:
    """A working folder with `book.txt`, whose eight puzzles are titled p1 to p8. The collection is `out`."""

    def __init__(self, folder, monkeypatch, capsys):
        self._capsys, self._monkeypatch, self._processes = capsys, monkeypatch, []
        self._faults = folder / ".faults"
        self._faults.mkdir()
        monkeypatch.chdir(folder)
        self._environment = os.environ | {
            "FAULTS": str(self._faults),
            "PYTHONPATH": str(Path(__file__).parent / "collection/faults"),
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
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments], env=self._environment, start_new_session=True, **options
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
        self._monkeypatch.syspath_prepend(self._environment["PYTHONPATH"])

    def mend(self, title):
        (self._faults / title).unlink()

    def worker_hung_on(self, title):
        note = self._faults / f"{title}.pid"
        eventually(note.exists)
        return psutil.Process(int(note.read_text()))

    def pages(self, folder="out"):
        with Collection.open(folder) as collection:
            return [json.loads(line) for line in export(collection.pages(), "json").data.splitlines()]

    def errors(self):
        return {page["page"]: page["error"] for page in self.pages() if page["error"]}

    def stop_all(self):
        for process in self._processes:
            with process:
                process.kill()

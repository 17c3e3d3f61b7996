"""Time against a release from the history, run in turn on the same files, with Tesseract off the path.

The release's own dependencies come with `pip install ".[benchmarks]"`.
"""

from __future__ import annotations

import argparse
import io
import os
import subprocess
import sys
import tarfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.corpus import is_corpus
from puzzlelens.workers import ONE_THREAD

ROOT = Path(__file__).parents[1]
RELEASE = "2118519"
PHONE_PIXELS = 12e6
PHONE_PHOTOS = 10  # the largest of a folder
COMMANDS = 10  # files of a folder

# Each program times one file for each line that it is sent. Only the public interface is used, which both sides have.
SOLVE = """
import contextlib, gc, puzzlelens
import ortools.sat.python.cp_model, skimage.color.colorconv  # the release imports each at its first use in a batch
gc.freeze()  # or the collector would walk their objects
def work(file, pages):
    with contextlib.suppress(puzzlelens.InputError):
        puzzlelens.solve(file, pages=pages, explain={explain})
"""
DECODE = """
import cv2, pypdfium2
def work(file, pages):
    if file.endswith(".pdf"):
        [page.render(200 / 72) for page in pypdfium2.PdfDocument(file)]
    elif cv2.haveImageReader(file):
        cv2.imread(file)
"""
TIMER = """
import resource, sys, time
def cpu():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
for line in sys.stdin:
    pages, file = line.rstrip("\\n").split(" ", 1)
    start = cpu()
    work(file, list(range(1, int(pages) + 1)) or None)
    print(cpu() - start, flush=True)
"""


def environment(tree: Path, has_tesseract: bool = False) -> dict[str, str]:
    packages = os.pathsep.join(str(tree / folder) for folder in ("", "solver", "vision"))
    compiled = {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package is
    strict = {"PUZZLELENS_TRACEBACK": "1"}  # a page that ends in a fault must not be timed as if it had been read
    paths = {"PYTHONPATH": packages, "PATH": os.environ["PATH"] * has_tesseract}
    return os.environ | ONE_THREAD | compiled | strict | paths


def batch(programs: Sequence[tuple[str, dict[str, str]]], files: Sequence[Path]) -> list[list[float]]:
    """CPU seconds (files, programs). The programs take turns at each file, and so meet the same load on the machine."""
    with ExitStack() as stack:
        pipe = subprocess.PIPE
        children = [
            stack.enter_context(
                subprocess.Popen([sys.executable, "-P", "-c", code + TIMER], env=env, stdin=pipe, stdout=pipe)
            )
            for code, env in programs
        ]
        for child in children:  # the first page is read once before, so that imports do not count
            _ask(child, files[0], pages=1)
        return [[_ask(child, file) for child in children] for file in files]


def _ask(child: subprocess.Popen[bytes], file: Path, pages: int = 0) -> float:
    """For the first so many pages, or for all."""
    assert child.stdin
    assert child.stdout
    child.stdin.write(os.fsencode(f"{pages} {file}\n"))
    child.stdin.flush()
    return float(child.stdout.readline())


def command(tree: Path, file: Path) -> float:
    """The wall time of one whole `solve`."""
    start = time.perf_counter()
    arguments = [sys.executable, "-P", "-m", "puzzlelens", "solve", str(file)]
    subprocess.run(arguments, env=environment(tree), capture_output=True, check=False)
    return time.perf_counter() - start


def enlarged(photos: Sequence[Path], folder: Path) -> list[Path]:
    """The largest photos, resized to a phone's 12 megapixels."""
    files = []
    for photo in sorted(photos, key=lambda photo: photo.stat().st_size)[-PHONE_PHOTOS:]:
        picture = np.asarray(cv2.imread(str(photo)))
        zoom = (PHONE_PIXELS / (picture.size / 3)) ** 0.5
        files.append(folder / f"{photo.stem}.jpg")
        cv2.imwrite(str(files[-1]), cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC))
    return files


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path, help="corpus folders, or single files")
    parser.add_argument("--release", default=RELEASE, help="a commit")
    parser.add_argument("--rounds", type=int, default=3, help="each file's least time of these counts")
    parser.add_argument("--explain", action="store_true", help="explain each puzzle as well")
    parser.add_argument("--phone", action="store_true", help="a folder's largest photos, at 12 megapixels")
    parser.add_argument("--titles", action="store_true", help="also what Tesseract adds, on each side")
    parser.add_argument("--command", action="store_true", help="the median wall time of a whole command, instead")
    options = parser.parse_args(argv)
    archive = subprocess.run(["git", "archive", options.release], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files_of_release:
        files_of_release.extractall(folder, filter="data")
        trees, solve = (Path(folder), ROOT), SOLVE.format(explain=options.explain)
        programs = [(DECODE, environment(ROOT)), *((solve, environment(tree)) for tree in trees)]
        programs += [(solve, environment(tree, has_tesseract=True)) for tree in trees if options.titles]
        for path in options.inputs:
            files = sorted((path / "images").iterdir()) if is_corpus(path) else [path]
            files = enlarged(files, Path(folder)) if options.phone else files
            rounds = range(options.rounds)
            if options.command:
                times = [[[command(tree, file) for tree in trees] for file in files[:COMMANDS]] for _ in rounds]
                then, now = np.median(np.min(times, axis=0), axis=0)
                print(f"{path.name}: {now:.3f} s a command, {now / then:.2f} of the release's {then:.3f} s")
                continue
            decoding, then, now, *titled = 1000 * np.min([batch(programs, files) for _ in rounds], axis=0).mean(axis=0)
            print(f"{path.name}: {now:.0f} ms CPU a file, {now / then:.2f} of the release's {then:.0f} ms", end="")
            print(f"; {now / decoding:.1f}× decoding" * (is_corpus(path)), end="")
            print(f"; Tesseract adds {titled[1] - now:.0f} ms, and added {titled[0] - then:.0f}" if titled else "")


if __name__ == "__main__":
    main()

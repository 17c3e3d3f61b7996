"""Where a page's time goes, and how reading compares with yardsticks measured in the same run."""

from __future__ import annotations

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import pypdfium2

import puzzlelens
from benchmarks.corpus import Label, is_exact, labels
from benchmarks.release import enlarged
from puzzlelens import inputs
from puzzlelens.options import DEFAULT_TIMEOUT, Ocr
from puzzlelens_solver.deadline import Deadline
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding import find_grids
from puzzlelens_vision.recognition.evidence import BuiltinReader
from puzzlelens_vision.recognition.gathering import gather
from puzzlelens_vision.recognition.marks import Ranked
from puzzlelens_vision.reconcile.grid import GridReader
from puzzlelens_vision.reconcile.search import Budget

COMMAND = [str(Path(sys.executable).with_name("puzzlelens"))]
KEEN_ID = "3:a__a_a_a_,s1d3m6a3a2"
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def cpu_seconds() -> float:
    """Of this process and of the programs it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(action: Callable[..., object], *arguments: object, clock: Callable[[], float] = cpu_seconds) -> float:
    start = clock()
    action(*arguments)
    return clock() - start


def run(command: Sequence[str | Path]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


class _Stopwatch(BuiltinReader):
    """Times the stages. It is the reader too, since marks are read on demand, in the middle of reconciling."""

    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        start, inner = time.process_time(), self.seconds.total()
        yield
        self.seconds[name] += time.process_time() - start - (self.seconds.total() - inner)  # type: ignore[assignment]

    def marks(self, crops: Picture) -> list[Ranked]:
        with self.stage("mark network"):
            return super().marks(crops)


def stages(pages: Sequence[Label]) -> None:
    watch = _Stopwatch()
    for page in pages:
        with watch.stage("load"):
            picture = inputs.split(page.picture, pages=[page.page])[0].load().printed
        with watch.stage("find grids"):
            grids = [grid for grid in find_grids(picture) if not grid.flaw]
        for grid in grids:
            with watch.stage("rectify, cell network"):
                evidence = gather(picture, grid, watch, None, 0, False)
            with watch.stage("reconcile, solve"):
                GridReader(evidence).read(Budget(Deadline.after(DEFAULT_TIMEOUT)))
    for name, seconds in watch.seconds.items():
        print(f"  {name:24}{1000 * seconds / len(pages):7.1f} ms CPU a page")


def batch(pages: Sequence[Label]) -> None:
    """Each page is read and then merely decoded, in turn, so that both meet the same load on the machine."""
    ours = [(timed(solve_page, page), timed(decode, page)) for page in pages]
    for name, are_documents in ("cv2.imread", False), ("rendering at 200 dpi", True):
        if own := [times for page, times in zip(pages, ours, strict=True) if is_document(page) == are_documents]:
            reading, decoding = map(statistics.mean, zip(*own, strict=True))
            print(f"  In a batch: {reading:.3f} s CPU a page, {reading / decoding:.1f}× {name} ({decoding:.4f} s)")
    median = statistics.median(seconds for seconds, _ in ours)
    (longest, _), slowest = max(zip(ours, pages, strict=True), key=lambda timing: timing[0])
    print(f"  Median page: {median:.3f} s CPU; the slowest, {slowest.picture.name}, {longest / median:.1f}× that")


def is_document(page: Label) -> bool:
    return page.picture.suffix.lower() == ".pdf"


def solve_page(page: Label) -> None:
    puzzlelens.solve(page.picture, pages=[page.page])


def decode(page: Label) -> None:
    if is_document(page):
        with closing(pypdfium2.PdfDocument(page.picture)) as document:
            document[page.page - 1].render(200 / 72)
    else:
        cv2.imread(str(page.picture))


def start_up(photos: Sequence[Path]) -> None:
    commands = [([*COMMAND, "solve", photo], [sys.executable, "-c", "import cv2"]) for photo in photos[:25]]
    times = [[timed(run, command, clock=time.perf_counter) for command in pair] for pair in commands]
    ours, importing = map(statistics.median, zip(*times, strict=True))
    print(f"  One command: {ours:.3f} s wall, {ours / importing:.2f}× importing cv2 ({importing:.3f} s)")


def against_tesseract(pages: Sequence[Label]) -> None:
    readers: tuple[Ocr, ...] = ("builtin", "tesseract")
    for ocr in readers:
        start, exact = cpu_seconds(), 0
        for page in pages:
            results = puzzlelens.solve(page.picture, pages=[page.page], ocr=ocr)[0].puzzles
            exact += sum(any(is_exact(result.puzzle, puzzle) for result in results) for puzzle in page.puzzles)
        seconds = (cpu_seconds() - start) / len(pages)
        print(f"  --ocr {ocr}: {seconds:.3f} s CPU a page, {exact}/{sum(len(page.puzzles) for page in pages)} exact")


def large_photos(photos: Sequence[Path]) -> None:
    reading = decoding = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for large in map(str, enlarged(photos, Path(folder))):
            reading += min(timed(puzzlelens.solve, large) for _ in range(3))
            decoding += min(timed(cv2.imread, large) for _ in range(3))
        # A child starts with its parent's memory on its account, so a small process does the asking.
        peak = int(run([sys.executable, "-c", PEAK_MEMORY, *COMMAND, "solve", large])) / 1024
    print(f"  12 megapixels: {reading / decoding:.2f}× cv2.imread; {peak:.0f} MB at most")


def light_commands() -> None:
    for arguments in ["--help"], ["solve", KEEN_ID]:
        command = [sys.executable, "-X", "importtime", "-m", "puzzlelens", *arguments]
        imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        print(f"puzzlelens {arguments[0]}: {'imports' if ' cv2' in imports else 'does not import'} OpenCV")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="folders with labels.jsonl and images/")
    for part, purpose in ("stages", "the time of each stage"), ("batch", "the time of a page against decoding it"):
        parser.add_argument(f"--{part}", action="store_const", const=part, dest="only", help=f"only {purpose}")
    options = parser.parse_args(argv)
    cv2.setNumThreads(1)
    for folder in options.corpora:
        print(f"{folder.name}:")
        pages = list(labels(folder))
        photos = [page.picture for page in pages if cv2.haveImageReader(str(page.picture))]
        puzzlelens.solve(pages[0].picture)  # loads the networks
        if options.only != "stages":
            batch(pages)  # first, while the solver remembers none of these puzzles
        if options.only != "batch":
            stages(pages)
        if options.only:
            continue
        if photos:
            start_up(photos)
            large_photos(photos)
        if shutil.which("tesseract"):
            against_tesseract(pages)
    light_commands()


if __name__ == "__main__":
    main()

"""New puzzles in any number. The same seed gives the same puzzles, however many cores make them."""

from __future__ import annotations

import random
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import count as count_from
from itertools import islice

from puzzlelens_solver import generator
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.model import Kind, Puzzle

_SEED_STRIDE = 2**64  # Between the seeds of a series, so that the series of seeds 1 and 2 share no puzzle.
_MIN_SECONDS_FOR_WORKERS = 3.0  # Seconds of work left, from which starting processes pays.
_QUEUED_PER_WORKER = 8  # Some puzzles take ten times as long as others, and the rest must not wait for them.
_MAX_REPEATS = 1000  # In a row. So many mean that a tiny grid has no more puzzles to give.


def generate(
    kind: Kind | None = None,
    size: int | None = None,
    grade: Grade | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    with_: str | Iterable[str] = (),
    grids: str | Iterable[str] = (),
    symbols: str = "",
) -> list[Puzzle]:
    """Different puzzles, each with one solution that logic alone reaches. With no seed they are new each time.

    `with_` names its clues and rules, such as "killer,thermo". `grids` names an overlap, such as "twin", or gives each
    grid's top left cell. Without either, the kind is Calcudoku unless given. `symbols` are printed for the digits.
    """
    seed = new_seed() if seed is None else seed
    return list(series(kind, size, grade, count, seed, with_=with_, grids=grids, symbols=symbols))


def new_seed() -> int:
    return random.SystemRandom().randrange(10**9)


def series(
    kind: Kind | None,
    size: int | None,
    grade: Grade | None,
    count: int,
    seed: int,
    jobs: int = 1,
    with_: str | Iterable[str] = (),
    grids: str | Iterable[str] = (),
    symbols: str = "",
) -> Generator[Puzzle]:
    kind, grid, types = generator.recipe_for(kind, size, with_, grids)
    grids = grid.origins if grid.is_overlapping else ()
    make = partial(generator.generate, kind, grid.size, grade, types=types, grids=grids, symbols=symbols)
    seen: set[Puzzle] = set()
    repeats = 0
    with closing(_generated(make, seed, count, jobs)) as puzzles:
        while len(seen) < count:
            puzzle = next(puzzles)
            if puzzle not in seen:
                repeats = 0
                seen.add(puzzle)
                yield puzzle
            elif (repeats := repeats + 1) > _MAX_REPEATS:
                raise UsageError(f"Only {len(seen)} different puzzles of this kind, size and grade were found.")


def _generated(make: Callable[[int], Puzzle], seed: int, count: int, jobs: int) -> Generator[Puzzle]:
    """An endless series. It starts worker processes only if making `count` puzzles here would be slow."""
    seeds, started = count_from(seed, _SEED_STRIDE), time.monotonic()
    for done, own in enumerate(seeds, 1):
        yield make(own)
        if (
            jobs > 1
            and count - done > 1
            and (time.monotonic() - started) * (count / done - 1) > _MIN_SECONDS_FOR_WORKERS
        ):
            break
    import multiprocessing

    # Workers leave Ctrl-C to us, and leaving the block ends them, also in the middle of a puzzle.
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        queue = deque(pool.apply_async(make, (own,)) for own in islice(seeds, jobs * _QUEUED_PER_WORKER))
        for own in seeds:
            yield queue.popleft().get()
            queue.append(pool.apply_async(make, (own,)))

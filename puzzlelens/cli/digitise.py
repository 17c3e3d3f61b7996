"""`puzzlelens digitise`"""

from __future__ import annotations

import shlex
from contextlib import closing
from pathlib import Path

import click

from puzzlelens.cli import options
from puzzlelens.cli.console import Exit, complain, plain
from puzzlelens.cli.progress import page_progress
from puzzlelens.collection import Collection, database, executors, report
from puzzlelens.collection.discovery import discover
from puzzlelens.collection.opener import Opener
from puzzlelens.collection.run import Plan, make_plan, read_pages
from puzzlelens.collection.summary import Summary, status_of_run, summarise
from puzzlelens.inputs import PageRanges
from puzzlelens.workers import usable_cores
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.wording import count

_DEFAULT_TIMEOUT = 120.0  # Seconds a page. Most take under one.
_MOST_LISTED = 10  # The report lists the rest.


@click.command()
@options.inputs
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The collection to make or to add to.",
)
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Pages read at once.  [default: one a core]")
@options.pages
@options.timeout(_DEFAULT_TIMEOUT, "page")
@click.option("--scheduler", metavar="ADDRESS", help="Read the pages on the Dask cluster with this scheduler.")
def command(
    inputs: tuple[str, ...],
    folder: Path,
    jobs: int | None,
    pages: PageRanges | None,
    timeout: float,
    scheduler: str | None,
) -> Exit:
    """Read folders, pictures, PDFs and puzzle files into a collection.

    Run the same command again to resume: finished pages are skipped, and changed or failed ones are read again.
    """
    _check_usage(folder, jobs, timeout, scheduler)
    with Collection.open(folder, create=True) as collection, collection.database.sole_run():
        try:
            with closing(Opener(timeout)) as opener:
                plan = make_plan(collection.database, discover(inputs, opener), pages)
            _announce(plan)
            if plan.to_read:
                _read(collection, plan, jobs, timeout, scheduler)
            path = report.refresh(collection)
        except KeyboardInterrupt:
            complain("Stopped. The pages read so far are saved; run the same command to resume.")
            return Exit.INTERRUPTED
        outcome = status_of_run(collection.database, plan.pages)
        _print_summary(summarise(collection.database), outcome.barren, folder, path)
    if plan.errors or outcome.has_failures:
        return Exit.UNREADABLE
    return Exit.LOOK if outcome.has_doubts or outcome.barren or not plan.pages else Exit.OK


def _check_usage(folder: Path, jobs: int | None, timeout: float, scheduler: str | None) -> None:
    if not timeout > 0:
        raise UsageError("The time limit must be a number of seconds.")
    if scheduler is not None and not scheduler.strip():
        raise UsageError("--scheduler needs an address, such as tcp://HOST:8786.")
    if scheduler and jobs:
        raise UsageError("--jobs does not go with --scheduler; a cluster reads as many pages as it has threads.")
    if folder.is_dir() and not (folder / database.FILE_NAME).exists():
        for path in folder.iterdir():
            if report.FILE_NAMES.fullmatch(path.name):
                raise UsageError(f"{path} would be overwritten by the collection's report; choose another folder.")


def _announce(plan: Plan) -> None:
    for error in plan.errors:
        complain(error)
    if plan.foreign:
        names = ", ".join(plan.foreign[:3]) + (", ..." if len(plan.foreign) > 3 else "")
        complain(f"Passed over {count(len(plan.foreign), 'file')} with no picture or puzzle: {names}")
    if not plan.pages and not plan.errors:
        complain("The inputs have no page to read.")
    elif plan.pages:
        complain(f"{count(len(plan.to_read), 'page')} to read; {plan.skipped:,} skipped as already done.")


def _read(collection: Collection, plan: Plan, jobs: int | None, timeout: float, scheduler: str | None) -> None:
    with executors.cluster(scheduler, timeout) if scheduler else executors.local(jobs or usable_cores()) as executor:
        if not executor.size():
            complain(f"Waiting for workers; start one with `dask worker {scheduler}`.")
        with page_progress(len(plan.to_read)) as advance:
            for pages in read_pages(collection.database, plan, executor, timeout):
                advance(len(pages), [page.error for page in pages if page.error])


def _print_summary(summary: Summary, barren: list[str], folder: Path, path: Path) -> None:
    lines = [f"{folder}: {summary.headline}"]
    for heading, counts in summary.counts.items():
        if counts:
            lines.append(f"  {heading:<8}{', '.join(f'{number:,} {name}' for name, number in counts.items())}")
    if summary.remarks:
        lines.append(f"  {'Also':<8}{', '.join(summary.remarks)}")
    lines += _listed("Could not be read", summary.failures)
    lines += _listed("Needs a look", [f"{place}: {status}" for place, status in summary.doubtful])
    lines += _listed("No puzzle was found in", barren)
    lines += ["", f"Report: {path}"]
    if summary.doubtful:
        lines.append(f"Review: puzzlelens serve {shlex.quote(str(folder))}")
    elif summary.puzzles and not summary.failures and not barren:
        lines.append("Nothing needs a look.")
    click.echo("\n".join(map(plain, lines)))


def _listed(heading: str, items: list[str]) -> list[str]:
    more = [f"and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
    return ["", f"{heading} ({len(items):,}):", *(f"  {item}" for item in items[:_MOST_LISTED] + more)] if items else []

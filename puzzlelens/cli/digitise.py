"""`puzzlelens digitise`"""

from __future__ import annotations

import shlex
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click

from puzzlelens.cli import options
from puzzlelens.cli.console import Exit, complain, plain
from puzzlelens.cli.progress import page_progress
from puzzlelens.collection import report
from puzzlelens.collection.run import DEFAULT_TIMEOUT, Advance, RunSettings, RunStatus, run
from puzzlelens.collection.run.planning import Plan
from puzzlelens.collection.summary import listed
from puzzlelens.inputs import PageRanges
from puzzlelens_solver.wording import count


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
@options.rules
@click.option("--again", is_flag=True, help="Read pictures again that are already done, as after an upgrade.")
@options.timeout(DEFAULT_TIMEOUT, "page")
@click.option("--scheduler", metavar="ADDRESS", help="Read the pages on the Dask cluster with this scheduler.")
def command(
    inputs: tuple[str, ...],
    folder: Path,
    jobs: int | None,
    pages: PageRanges | None,
    rules: frozenset[str],
    again: bool,
    timeout: float,
    scheduler: str | None,
) -> Exit:
    """Read folders, pictures, PDFs and puzzle files into a collection.

    Run the same command again to resume: finished pages are skipped, and changed or failed ones are read again.
    """
    try:
        status = run(inputs, folder, RunSettings(pages, rules, again, jobs, timeout, scheduler), _watch)
    except KeyboardInterrupt:
        same = "the same command without --again" if again else "the same command"
        complain(f"Stopped. The pages read so far are saved; run {same} to resume.")
        return Exit.INTERRUPTED
    for sentence in status.unread_text:
        complain(sentence)
    _print_summary(status)
    if status.has_failures:
        return Exit.UNREADABLE
    return Exit.LOOK if status.has_doubts or status.without_puzzles or not status.has_pages else Exit.OK


def _watch(plan: Plan) -> AbstractContextManager[Advance]:
    for error in plan.errors:
        complain(error)
    if plan.foreign:
        names = ", ".join(plan.foreign[:3]) + (", ..." if len(plan.foreign) > 3 else "")
        complain(f"Passed over {count(len(plan.foreign), 'file')} with no picture or puzzle: {names}")
    if plan.pages:
        complain(f"{count(len(plan.to_read), 'page')} to read; {plan.skipped:,} skipped as already done.")
    elif not plan.errors:
        complain("The inputs have no page to read.")
    return page_progress(len(plan.to_read)) if plan.to_read else nullcontext(lambda pages, messages: None)


def _print_summary(status: RunStatus) -> None:
    summary = status.summary
    lines = summary.lines() + listed("No puzzle was found in", status.without_puzzles)
    lines += ["", f"Report: {summary.folder / report.FILE_NAME}"]
    if summary.doubtful or summary.failures or summary.without_grid:
        lines.append(f"Review: puzzlelens serve {shlex.quote(str(summary.folder))}")
    elif summary.puzzles and not status.has_failures:
        lines.append("Nothing needs a look.")
    click.echo("\n".join(map(plain, lines)))

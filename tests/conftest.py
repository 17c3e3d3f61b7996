"""What holds for every test."""

import os

import pytest

from puzzlelens.workers import ONE_THREAD

# Tests already run on every core, so the libraries' own thread pools would only fight them.
os.environ.update(ONE_THREAD)

# Marked `slow`, which leaves them out of `make quick`: they start processes or a browser, or go through many examples.
SLOW = {
    "app": ["clipboard", "documents", "installing", "limits", "manual", "pictures"],
    "collection": ["*"],
    "formats": ["limits_and_fuzzing", "real_programs"],
    "solver": ["generator", "sentences", "soundness"],
    "vision": ["captions", "finding_pages", "more_puzzles", "playing", "reading", "variants"],
    "web": ["*"],
}


def pytest_itemcollected(item):
    if any(item.path.match(f"test_{name}.py") for name in SLOW.get(item.path.parent.name, ())):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test may be skipped on a machine that lacks a program, but never in CI."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI: {report.longrepr}"
    return report

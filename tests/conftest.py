"""What holds for every test."""

import os

import pytest

from puzzlelens.workers import ONE_THREAD

# Tests already run on every core, so the libraries' own thread pools would only fight them.
os.environ.update(ONE_THREAD)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test may be skipped on a machine that lacks a program, but never in CI."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI: {report.longrepr}"
    return report

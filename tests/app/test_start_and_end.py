"""A command takes short cuts as it starts and as it ends. They must lose nothing."""

import subprocess
import sys
import threading

import pytest

from puzzlelens import workers
from puzzlelens_vision.recognition import networks


@pytest.mark.parametrize("ending", ["return 3", "raise SystemExit(3)"])
def test_a_command_ends_after_its_threads_and_its_libraries_exit_handlers(tmp_path, ending):
    program = f"""
import atexit, threading
from puzzlelens import cli
def run():
    atexit.register(print, "handler", flush=True)
    threading.Timer(0.05, print, ["thread"], dict(flush=True)).start()
    {ending}
cli.run = run
cli.main()
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path, check=False)
    assert (ran.returncode, ran.stdout.split(), ran.stderr) == (3, ["thread", "handler"], "")


def test_a_failure_in_warming_up_is_reported_once_by_the_reading(run, samples, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(networks, "_load", fail)
    monkeypatch.setattr(workers, "import_module", fail)
    monkeypatch.setattr(threading, "excepthook", print)
    ran = run("solve", samples / "calcudoku.jpg")
    assert (ran.code, ran.out) == (3, "")
    (line,) = ran.err.splitlines()
    assert "calcudoku.jpg could not be read" in line

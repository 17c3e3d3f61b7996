import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from puzzlelens import cli

ROOT = Path(__file__).parents[2]


@dataclass
class Ran:
    code: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def samples():
    return ROOT / "samples"


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PUZZLELENS_TRACEBACK", raising=False)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = cli.run([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return Ran(code, out, err.decode())

    return run


@pytest.fixture
def spawn(tmp_path):
    """Runs a command in a process of its own, in an empty folder."""

    def spawn(*arguments, python=(), **settings):
        command = [sys.executable, *python, "-m", "puzzlelens", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, cwd=tmp_path, check=False, **settings)
        return Ran(done.returncode, done.stdout, done.stderr.decode(errors="replace"))

    return spawn

"""The examples in the README and the manual run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# These set the machine up, or run until they are stopped. The install and web tests cover them.
NOT_RUN = re.compile(r"(git clone|cd |make\b|(python3? -m )?(pip|venv)\b|\. |source |sudo |puzzlelens serve)")


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def folder(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/solve.md", "docs/verify.md"])
def test_the_commands_run(root, folder, page):
    lines = "".join(blocks(root / page, "sh|bash|shell")).replace("\\\n", " ").splitlines()
    commands = [line for line in lines if line.strip() and not line.startswith("#") and not NOT_RUN.match(line)]
    assert commands
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command in commands:
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, capture_output=True, text=True, env={**os.environ, "PATH": path}, check=False)
        assert done.returncode == (1 if "exits with 1" in command else 0), f"{command}\n{done.stderr}"


def test_the_python_examples_run(root, folder, capsys):
    names = {}
    for block in blocks(root / "docs/python.md", "python") + blocks(root / "README.md", "python"):
        exec(block, names)
    assert "solved" in capsys.readouterr().out

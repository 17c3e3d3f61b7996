"""The examples in the README and the manual run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import click
import pytest

from puzzlelens import cli
from puzzlelens_solver.outcome import Cause

# These set the machine up, or run until they are stopped. The install and web tests cover them.
NOT_RUN = re.compile(r"(git clone|cd |make\b|(python3? -m )?(pip|venv)\b|\. |source |sudo |puzzlelens serve)")


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def folder(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/solve.md", "docs/verify.md", "docs/proof.md"])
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


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_the_table_of_commands_has_every_option(root, name):
    lines = (root / "docs/commands.md").read_text(encoding="utf-8").splitlines()
    (row,) = [line for line in lines if re.match(rf"\| `{name}[ `]", line)]
    own = set(re.findall(r"`(-[-\w]+)", row))
    shared = {flag for line in lines if line.startswith("| `--") for flag in re.findall(r"`(-[-\w]+)", line)}
    listed = own | shared if name in ("solve", "read", "hint", "verify", "proof") else own
    parameters = cli.group.get_command(None, name).params
    options = [{*each.opts, *each.secondary_opts} for each in parameters if isinstance(each, click.Option)]
    assert [flags for flags in options if not flags & listed and not re.search(rf" {min(flags, key=len)} ", row)] == []
    assert own <= set().union(*options)


def test_the_manual_lists_every_cause(root):
    section = (root / "docs/commands.md").read_text(encoding="utf-8").split("### Causes")[1].split("###")[0]
    rows = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")][1:]
    assert sorted(re.findall(r"`(.+?)`", "".join(rows))) == sorted(get_args(Cause))

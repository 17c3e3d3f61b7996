"""What a user installs is complete: it solves a photo away from the checkout, offline, without Tesseract."""

import json
import shutil
import subprocess
import sys

import pytest

from puzzlelens_solver.formats.codecs.native import puzzle_from_json

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
MAX_WEIGHTS = 5 * 10**6  # bytes

# Run at start-up. It takes the checkout off the path, which an editable install put there, and bars the network.
GUARD = """
import sys
sys.path[:] = [path for path in sys.path if path not in {checkout!r}]
sys.addaudithook(lambda event, _: sys.exit("network") if event.startswith("socket.") else None)
"""


def call(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(root, folder):
    call(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=root)
    return next(folder.glob("*.whl"))


def git_url(root, folder):
    """A repository of all that is committed or would be, so that a file which .gitignore hides is missed here too."""
    git = ["git", "--git-dir", folder / ".git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    call("git", "init", "--quiet", folder)
    call(*git, "--work-tree", root, "add", ".", cwd=root)
    call(*git, "--work-tree", root, "commit", "--quiet", "--no-gpg-sign", "--message", "All", cwd=root)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_solves_a_sample(package, root, samples, tmp_path):
    site = tmp_path / "site"
    call(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, package(root, tmp_path / "package"))
    (site / "sitecustomize.py").write_text(
        GUARD.format(checkout=[str(root / part) for part in ("", "solver", "vision")])
    )
    shutil.copy(samples / "calcudoku.jpg", tmp_path)
    # A user's own modules with these names must not get in the way.
    for name in ("solver.py", "vision.py"):
        (site / name).write_text("raise SystemExit('shadowed')")

    arguments = ["solve", "calcudoku.jpg", "--json", "--captions", "--overlay", "answer.png"]
    out = call(site / "bin" / "puzzlelens", *arguments, cwd=tmp_path, env={"PYTHONPATH": str(site), "PATH": ""})

    (result,) = json.loads(out)["puzzles"]
    printed = puzzle_from_json(json.loads((samples / "calcudoku.json").read_bytes()))
    assert (result["status"], puzzle_from_json(result["puzzle"]), result["caption"]) == ("solved", printed, "")
    assert (tmp_path / "answer.png").exists()
    assert 0 < sum(path.stat().st_size for path in site.rglob("*.onnx")) <= MAX_WEIGHTS
    assert (site / "puzzlelens" / "web" / "static" / "index.html").exists()
    assert not list(site.rglob("training"))

"""No output takes the place of a user's own file."""

from pathlib import Path

import pytest
from PIL import Image

from app_puzzles import KEEN
from puzzlelens.cli.overlay_files import SUFFIXES


def photo(name):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", (40, 30), "teal").save(name)
    return Path(name).read_bytes()


@pytest.mark.parametrize("arguments", [["solve", KEEN], ["solve", KEEN, KEEN], ["hint", KEEN]])
def test_an_overlay_does_not_replace_a_photo(run, arguments):
    before = photo("a.jpg")
    ran = run(arguments[0], "--overlay", "a.jpg", *arguments[1:])
    assert (ran.code, Path("a.jpg").read_bytes()) == (2, before)
    assert "a.jpg is not an overlay" in ran.err and "--force" in ran.err


def test_force_lets_it(run):
    before = photo("a.jpg")
    assert run("solve", "--overlay", "a.jpg", "--force", KEEN).code == 0
    assert Path("a.jpg").read_bytes() != before


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_overlay_replaces_an_earlier_one_unless_a_user_has_edited_that(run, suffix):
    path = Path(f"answer{suffix}")
    assert run("solve", KEEN, "--overlay", path).code == run("solve", KEEN, "--overlay", path).code == 0
    Image.open(path).rotate(90).save(path)
    assert run("solve", KEEN, "--overlay", path).code == 2


def test_in_a_folder_an_overlay_takes_the_next_free_name(run):
    before = photo("out/page-answer.png")
    assert run("solve", KEEN, "--overlay", "out").code == run("solve", KEEN, "--overlay", "out").code == 0
    assert Path("out/page-answer.png").read_bytes() == before
    assert sorted(path.name for path in Path("out").iterdir()) == ["page-2-answer.png", "page-answer.png"]


@pytest.mark.parametrize(
    "arguments", [["solve", KEEN, "--force", "--overlay"], ["read", KEEN, "-o"], ["generate", "--size", "4", "-o"]]
)
def test_no_output_replaces_a_read_only_file(run, arguments):
    before = photo("kept.png")
    Path("kept.png").chmod(0o444)
    ran = run(*arguments, "kept.png")
    assert (ran.code, Path("kept.png").read_bytes()) == (3, before)
    assert "kept.png" in ran.err and "read-only" in ran.err

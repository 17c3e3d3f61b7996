"""Very large inputs, in a process that has one gigabyte of address space."""

import resource

import pytest
from PIL import Image

GIGABYTE = 10**9


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))


def test_what_is_past_a_limit_is_refused_by_name(spawn, tmp_path):
    (tmp_path / "pixels.pgm").write_bytes(b"P5 40000 40000 255\n")
    for name, head, size in (("bytes.jpg", b"\xff\xd8\xff", 5 * GIGABYTE), ("text.txt", b"123", GIGABYTE)):
        with (tmp_path / name).open("wb") as sparse:
            sparse.write(head)
            sparse.truncate(size)
    ran = spawn("solve", "pixels.pgm", "bytes.jpg", "text.txt", preexec_fn=capped)
    assert ran.code == 3
    assert ran.err.splitlines() == [
        "pixels.pgm has more pixels than the limit of 250 megapixels.",
        "bytes.jpg is larger than the limit of 2,048 MiB for a file.",
        "text.txt is larger than the limit of 32 MiB for a file that is neither a picture nor a PDF.",
    ]


def test_200_megapixels_are_read_and_the_corners_are_in_full_size(spawn, run, samples, tmp_path):
    (small,) = run("solve", "--json", samples / "calcudoku.jpg").lines[0]["puzzles"]
    photo, huge = Image.open(samples / "calcudoku.jpg").convert("L"), Image.new("L", (16_400, 12_300), 200)
    huge.paste(photo.resize((photo.width * 6, photo.height * 6), Image.Resampling.NEAREST), (2000, 1000))
    huge.save(tmp_path / "huge.jpg")
    ran = spawn("solve", "--json", "huge.jpg", preexec_fn=capped)
    (large,) = ran.lines[0]["puzzles"]
    assert (ran.code, large["puzzle"]) == (0, small["puzzle"])
    for (x, y), corner in zip(small["corners"], large["corners"], strict=True):
        assert corner == pytest.approx([6 * x + 2000, 6 * y + 1000], abs=30)

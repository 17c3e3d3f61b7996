"""The commands and the API on the sample photos."""

import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

import puzzlelens
from puzzlelens import Grid, Puzzle, Repair, inputs, pages, write
from puzzlelens.options import Options
from puzzlelens.pictures import solve_corners
from puzzlelens_solver import formats
from puzzlelens_vision import pipeline
from puzzlelens_vision.text.surroundings import Facts, Surroundings
from training.scenes import draw_page

SAMPLES = Path(__file__).parents[2] / "samples"
PHOTO = SAMPLES / "calcudoku.jpg"


def transcribed(kind):
    return formats.parse((SAMPLES / f"{kind}.json").read_bytes(), kind)[0].puzzle


def only(solved):
    ((result,),) = (page.puzzles for page in solved)
    return result


def with_wrong_mark(puzzle):
    cage = max(puzzle.cages, key=lambda cage: cage.target)
    wrong = replace(cage, target=cage.target + 1)
    return cage, wrong, replace(puzzle, clues=[wrong if each == cage else each for each in puzzle.cages])


@pytest.fixture(scope="module")
def clean():
    return only(puzzlelens.solve(PHOTO))


@pytest.mark.parametrize("kind", ["calcudoku", "sudoku", "arrow"])
def test_a_sample_is_solved_and_the_answer_drawn_within_its_grid(run, kind):
    ran = run("solve", SAMPLES / f"{kind}.jpg", "--json", "--overlay", "answer.png", "--arrow-colour", "teal")
    result = only([puzzlelens.Page.from_json(ran.lines[0])])
    assert (ran.code, result.status, result.puzzle) == (0, "solved", transcribed(kind))
    assert result.puzzle.is_solved_by(result.solution)
    drawn = np.asarray(Image.open("answer.png"), int) - np.asarray(Image.open(SAMPLES / f"{kind}.jpg").convert("RGB"))
    points = np.argwhere(np.abs(drawn).max(axis=-1) > 30)[:, ::-1]
    assert len(points) > 2000
    assert (points >= np.min(result.corners, axis=0) - 10).all()
    assert (points <= np.max(result.corners, axis=0) + 10).all()


@pytest.mark.parametrize(
    "make",
    [
        str,
        Path.read_bytes,
        Image.open,
        lambda path: np.asarray(Image.open(path)),
        lambda path: np.asarray(Image.open(path).convert("L")) / 255,
    ],
)
def test_the_api_takes_a_picture_in_any_form(make, clean):
    assert only(puzzlelens.solve(make(PHOTO))).puzzle == clean.puzzle


@pytest.mark.parametrize(("format", "mode"), [("PNG", "RGBA"), ("JPEG", "CMYK"), ("GIF", "L"), ("PDF", "RGB")])
def test_the_type_is_told_by_content_also_on_standard_input(run, clean, format, mode):
    Image.open(PHOTO).convert(mode).save("Rätsel 数独.txt", format)
    ran = run(
        "read", "Rätsel 数独.txt", "-", "--to", "json", "--no-captions", stdin=Path("Rätsel 数独.txt").read_bytes()
    )
    assert ran.data == write([clean.puzzle] * 2)


def test_a_tagged_photo_has_corners_and_overlay_as_a_viewer_shows_it_and_no_location(run, clean):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    Image.open(PHOTO).rotate(90, expand=True).save("phone.jpg", exif=tags, quality=95)
    (result,) = run("solve", "phone.jpg", "--json", "--overlay", "answer.jpg").lines[0]["puzzles"]
    assert np.abs(np.subtract(result["corners"], clean.corners)).max() < 3
    assert Image.open("answer.jpg").size == Image.open(PHOTO).size
    assert b"Exif" not in Path("answer.jpg").read_bytes()[:1000]


def test_a_picture_that_is_read_reduced_is_drawn_on_at_full_size(clean):
    photo = Image.open(PHOTO)
    large = photo.resize((4300, 4300 * photo.height // photo.width), Image.Resampling.NEAREST).crop((0, 0, 4300, 6000))
    (page,) = puzzlelens.solve(large)
    assert page.puzzles[0].puzzle == clean.puzzle
    assert puzzlelens.overlay(large, page).size == large.size


def test_a_picture_with_no_grid_gets_advice_and_is_no_error(run):
    Image.new("RGB", (300, 200), "white").save("blank.png")
    ran = run("solve", "blank.png", "--json", "--overlay", "answer.png")
    (page,) = ran.lines
    assert (ran.code, page["error"], page["puzzles"], ran.err) == (1, None, [], f"blank.png: {page['advice']}\n")
    assert not Path("answer.png").exists()


@pytest.mark.parametrize("command", ["solve", "read"])
def test_a_picture_with_no_grid_needs_a_look_also_beside_solved_inputs(run, command):
    Image.new("RGB", (300, 200), "white").save("blank.png")
    assert run(command, SAMPLES / "sudoku.json", "blank.png", SAMPLES / "arrow.json").code == 1


@pytest.fixture
def book(tmp_path):
    first, last = (Image.open(SAMPLES / f"{kind}.jpg") for kind in ("calcudoku", "sudoku"))
    first.save(tmp_path / "book.pdf", save_all=True, append_images=[Image.new("RGB", (200, 300), "white"), last])
    return tmp_path / "book.pdf"


def test_a_book_with_a_blank_page_is_still_all_solved(run, book):
    ran = run("solve", book, "--json", "--overlay", "out/")
    assert (ran.code, [(page["page"], len(page["puzzles"])) for page in ran.lines]) == (0, [(1, 1), (2, 0), (3, 1)])
    assert sorted(path.name for path in Path("out").iterdir()) == ["book-p1-answer.png", "book-p3-answer.png"]


def test_a_portable_sheet_needs_no_disk(book):
    sheet = pickle.dumps(inputs.split(book, pages="3")[0].portable())
    assert len(sheet) < book.stat().st_size
    book.unlink()
    page = pages.solve_sheet(pickle.loads(sheet), Options())
    assert (page.page, only([page]).puzzle) == (3, transcribed("sudoku"))


def test_a_fault_on_one_page_spares_the_others(run, monkeypatch):
    monkeypatch.setattr("puzzlelens_vision.pipeline.read_picture", lambda *_, **__: 1 / 0)
    ran = run("solve", "--json", PHOTO, SAMPLES / "sudoku.json")
    assert (ran.code, "ZeroDivisionError" in ran.lines[0]["error"], len(ran.lines[1]["puzzles"])) == (3, True, 1)


def test_strict_asks_for_a_review_of_what_the_rules_settled(run, monkeypatch):
    repair, diagnosed = Repair(("r1c3",), "2+", "2/"), pipeline.diagnosed
    monkeypatch.setattr(pipeline, "diagnosed", lambda *stage: replace(diagnosed(*stage), repairs=(repair,)))
    ran = run("solve", PHOTO, "--json", "--strict")
    (result,) = ran.lines[0]["puzzles"]
    assert (result["status"], [(doubt["cells"], doubt["cause"]) for doubt in result["doubts"]]) == (
        "review",
        [(["r1c3"], "unclear-clue")],
    )
    assert (ran.code, run("solve", PHOTO).code, run("read", PHOTO, "--strict", "--no-captions").code) == (1, 0, 1)
    assert puzzlelens.read(PHOTO, captions=False, strict=True)[0].puzzles[0].status == "review"


def test_a_grid_is_read_from_rough_corners(clean):
    rough = [(x + 4, y - 3) for x, y in clean.corners]
    assert solve_corners(inputs.split(PHOTO)[0].load(), rough, Options()).puzzle == clean.puzzle


def test_debug_writes_the_stages_of_each_page(run):
    shutil.copy(PHOTO, "other.jpg")
    run("solve", PHOTO, "other.jpg", "--debug", "stages")
    own, other = (list(Path("stages").glob(f"{stem}-*")) for stem in ("calcudoku", "other"))
    assert len(own) == len(other) >= 3
    assert all(Image.open(path).width > 100 for path in own)


def test_solve_reads_captions_only_on_request(run, monkeypatch):
    monkeypatch.setattr(Surroundings, "facts", lambda *_, **__: Facts(caption="Easy 1"))
    captions = [run("solve", PHOTO, "--json", *more).lines[0]["puzzles"][0]["caption"] for more in ([], ["--captions"])]
    assert captions == ["", "Easy 1"]
    assert run("read", PHOTO, "--to", "json").lines[0]["title"] == "Easy 1"


def test_a_hint_is_drawn_in_green_and_red(run):
    ran = run("hint", PHOTO, "--most-effective", "--overlay", "hint.png")
    red, green, _ = np.asarray(Image.open("hint.png"), int).transpose(2, 0, 1)
    assert (ran.code, (green - red > 100).sum() > 100, (red - green > 150).sum() > 100) == (0, True, True)


def test_verify_passes_a_faithful_transcription_in_any_format(run, clean):
    ran = run("verify", PHOTO, "-", "--json", stdin=write(clean.puzzle, "text"))
    assert (ran.code, [(line["verdict"], line["differences"]) for line in ran.lines]) == (0, [("match", [])])
    assert [each.verdict for each in puzzlelens.verify(PHOTO, SAMPLES / "calcudoku.json")] == ["match"]


def test_verify_lists_and_draws_a_typing_error(run, clean):
    cage, wrong, mistyped = with_wrong_mark(clean.puzzle)
    Path("typed.json").write_bytes(write(mistyped))
    ran = run("verify", PHOTO, "typed.json", "--json", "--overlay", "marked.png")
    (difference,) = ran.lines[0]["differences"]
    assert (ran.code, ran.lines[0]["verdict"], difference["cells"]) == (1, "differs", [cage.cells[0]])
    assert (difference["printed"], difference["transcribed"]) == (cage.mark, wrong.mark)
    x, y = np.mean([row[cage.cells[0].column :][:2] for row in clean.mesh[cage.cells[0].row :][:2]], axis=(0, 1))
    red, green, _ = Image.open("marked.png").getpixel((int(x), int(y)))
    assert red - green > 25
    out = run("verify", PHOTO, "typed.json").out
    assert f"printed {cage.mark}, transcribed {wrong.mark}" in out
    assert "The transcription has no solution." in out


def test_verify_pairs_a_file_with_a_whole_book(run, book):
    Path("typed.json").write_bytes(write([transcribed("arrow"), transcribed("sudoku")]))
    ran = run("verify", book, "typed.json", "--json")
    pairs = [
        (x["verdict"], (x["printed"] or {}).get("page"), (x["transcribed"] or {}).get("number")) for x in ran.lines
    ]
    assert (ran.code, pairs) == (1, [("differs", 1, None), ("match", 3, 2), ("differs", None, 1)])
    assert run("verify", book, "typed.json").out.count("no partner") == 2


def test_verify_names_a_cut_off_neighbour_and_still_passes(run, clean):
    photo = Image.open(PHOTO)
    left, right = min(x for x, _ in clean.corners), max(x for x, _ in clean.corners)
    spread = Image.new("RGB", (photo.width + int(left + 0.75 * (right - left)), photo.height))
    for x in (0, photo.width):
        spread.paste(photo, (x, 0))
    spread.save("spread.bmp")
    ran = run("verify", "spread.bmp", SAMPLES / "calcudoku.json", "--json")
    assert (ran.code, [line["verdict"] for line in ran.lines], "no partner" in ran.err) == (0, ["match"], True)


def test_verify_finds_the_misprint_in_an_answer_key(run, clean):
    digits = {cell: clean.solution[cell.row][cell.column] for cell in clean.puzzle.cells}
    wrong = digits["r3c3"] % 6 + 1
    Image.fromarray(draw_page([Puzzle(Grid(6), digits | {"r3c3": wrong})]).picture).save("key.png")
    (line,) = run("verify", "key.png", PHOTO, "--json").lines
    assert line["verdict"] == "differs"
    assert [(d["cells"], d["printed"]) for d in line["differences"]] == [(["r3c3"], str(wrong))]


def test_verify_names_the_input_that_it_cannot_read_and_overwrites_neither(run):
    shutil.copy(SAMPLES / "calcudoku.json", "typed.png")
    for arguments in (("gone.jpg", "typed.png"), (PHOTO, "gone.jpg")):
        ran = run("verify", *arguments)
        assert (ran.code, ran.out, ran.err) == (3, "", "gone.jpg cannot be read: no such file.\n")
    assert run("verify", PHOTO, "typed.png", "--overlay", "typed.png").code == 2

"""The page itself, in Chromium."""

import json
import re

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

import puzzlelens
from puzzlelens import cli
from puzzlelens.collection import Collection
from puzzlelens.web import reading
from puzzlelens.web.access import Access
from waiting import eventually
from web_support import KEEN_ID, SAMPLES, misread, serving

MARKUP = "<img src=x onerror=alert(1)> & <b>co"


def sample(kind):
    return json.loads((SAMPLES / f"{kind}.json").read_text())


def answer_to(puzzle):
    rows = puzzlelens.solve(puzzle)[0].puzzles[0].solution
    return {f"r{r}c{c}": digit for r, row in enumerate(rows, 1) for c, digit in enumerate(row, 1)}


def misprinted():
    """The Calcudoku sample with 180× for its 108×, and no heavy border between r1c4 and the 1 in r1c5."""
    puzzle = sample("calcudoku")
    cages = {cage["cells"][0]: cage for cage in puzzle["cages"]}
    cages["r2c1"]["target"] = 180
    cages["r1c3"]["cells"] += cages.pop("r1c5")["cells"]
    return puzzle | {"cages": list(cages.values())}


def as_pdf(puzzle):
    return puzzlelens.write(puzzlelens.read(puzzle)[0].puzzles[0].puzzle, "pdf")


def open_file(page, site, content, name="puzzle"):
    page.goto(site.url)
    expect(page.locator("#welcome")).to_be_visible()
    data = json.dumps(content).encode() if isinstance(content, dict) else content
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def cell(page, grid, name):
    return page.locator(f"#{grid} [data-cell={name}]")


def digits(page, selector):
    found = page.locator(selector).evaluate_all("texts => texts.map(text => [text.dataset.at, +text.textContent])")
    return dict(found)


def candidates(page):
    return set(page.locator("#play-board .candidate").evaluate_all("all => all.map(t => t.dataset.at + t.textContent)"))


def centre_of(locator):
    box = locator.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def exported(page):
    click(page, "Export…")
    with page.expect_download() as download:
        click(page, "puzzlelens JSON")
    return json.loads(download.value.path().read_text())


def expect_status(page, status, where="#edit-status"):
    expect(page.locator(where)).to_have_attribute("data-status", status)


def test_upload_a_sample_and_see_its_answer(page, site):
    open_file(page, site, (SAMPLES / "calcudoku.jpg").read_bytes(), "page.jpg")
    expect(page.locator("#puzzle-name")).to_have_text("6×6 Calcudoku")
    assert digits(page, "#photo .answer") == {}
    cell(page, "photo", "r2c2").click()
    assert digits(page, "#photo .answer") == {"r2c2": 6}
    click(page, "Show the answer")
    assert digits(page, "#photo .answer") == answer_to(sample("calcudoku"))

    with page.expect_download() as download:
        click(page, "Answer on photo")
    assert download.value.suggested_filename == "page-answer.jpg"
    with Image.open(download.value.path()) as overlay, Image.open(SAMPLES / "calcudoku.jpg") as photo:
        assert overlay.size == photo.size
    link = page.get_by_role("link", name="Open in SudokuPad")
    expect(link).to_have_attribute("href", re.compile("^https://sudokupad.app/fpuzzles"))


def test_try_a_sample_on_a_phone_with_the_printed_link(page):
    access = Access.on("0.0.0.0")
    page.set_viewport_size({"width": 390, "height": 780})
    with serving(access) as site:
        page.goto(site.url)
        expect(page.locator("body")).to_contain_text("Open the whole link")
        page.goto(f"{site.url}?token={access.token}")
        click(page, "Arrow Sudoku")
        expect(page.locator("#puzzle-name")).to_have_text("9×9 Arrow Sudoku")
        for view in ("Solve", "Correct", "Play"):
            page.get_by_role("link", name=view, exact=True).click()
            expect(page.locator("nav [aria-current]")).to_have_text(view)
            assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_mend_a_wrong_mark_and_a_wrong_border(page, site):
    open_file(page, site, as_pdf(misprinted()))
    click(page, "Correct it")
    expect(page.locator("#crop image")).to_be_visible()
    expect(page.locator("#redrawing .flag.doubt")).not_to_have_count(0)

    cell(page, "redrawing", "r2c1").click()
    page.keyboard.type("108x")
    expect(page.locator("#redrawing .mark[data-at=r2c1]")).to_have_text("108×")
    page.mouse.click(*centre_of(page.locator('[data-border="r1c4|r1c5"]')))
    expect(page.locator("#edit-notes")).to_contain_text("The cage at r1c5 needs a mark.")
    cell(page, "redrawing", "r1c5").click()
    page.locator("#edit-keys").get_by_role("button", name="1").click()
    expect_status(page, "solved")

    press(page, "Control+z Control+z Control+z")
    expect(page.locator("#redrawing .mark[data-at=r2c1]")).to_have_text("180×")
    expect(page.locator("#edit-undo")).to_be_disabled()
    press(page, "Control+y Control+y Control+y")
    expect_status(page, "solved")
    click(page, "Done")
    assert exported(page)["cages"] == sample("calcudoku")["cages"]


def test_delete_and_draw_arrows_and_retype_a_digit(page, site):
    puzzle = sample("arrow")
    arrow = puzzle["arrows"][0]
    given, digit = next(iter(puzzle["givens"].items()))
    open_file(page, site, puzzle | {"givens": puzzle["givens"] | {given: digit % 9 + 1}})
    click(page, "Correct it")
    cell(page, "redrawing", given).click()
    press(page, str(digit))
    expect_status(page, "solved")

    cell(page, "redrawing", arrow["circle"][0]).click()
    click(page, f"Delete {arrow['circle'][0]} → {arrow['line'][-1]}")
    expect(page.locator("#redrawing .arrow")).to_have_count(len(puzzle["arrows"]) - 1)
    click(page, "Draw an arrow")
    drag(page, *(centre_of(cell(page, "redrawing", name)) for name in arrow["circle"] + arrow["line"]))
    expect_status(page, "solved")

    cell(page, "redrawing", "r9c1").click()
    press(page, "a")
    page.select_option("#arrow-width", "2")
    press(page, "Space ArrowRight Space ArrowUp ArrowRight Space ArrowUp ArrowUp Space Enter")
    click(page, "Done")
    pill = {"circle": ["r9c1", "r9c2"], "line": ["r8c3", "r7c3", "r6c3"]}
    assert exported(page) == puzzle | {"arrows": [*puzzle["arrows"], pill]}


def test_a_doubt_stands_until_its_cell_is_changed_or_found_right(page, site):
    def doubted(route):
        shown = route.fetch().json()
        shown["puzzles"][0] |= {
            "status": "review",
            "doubts": [{"cells": ["r1c1"], "message": "7+ or 1+"}, {"cells": ["r2c1"], "message": "108* or 180*"}],
            "repairs": [{"cells": ["r1c3"], "seen": "2+", "taken": "2/"}],
        }
        route.fulfill(json=shown)

    page.route("**/page/read", doubted, times=1)
    open_file(page, site, sample("calcudoku"))
    click(page, "Correct it")
    expect(page.locator("#edit-notes")).to_contain_text("Seen as 2+, taken as 2/")
    expect(page.locator("#redrawing .flag")).to_have_count(3)
    press(page, "7")
    expect(page.locator("#redrawing .flag")).to_have_count(2)
    expect_status(page, "review")
    click(page, "Looks right")
    expect_status(page, "solved")


def test_turning_a_page_keeps_its_corrections(page, site):
    open_file(page, site, f"{json.dumps(misprinted())}\n{json.dumps(sample('sudoku'))}".encode())
    click(page, "Correct it")
    cell(page, "redrawing", "r2c1").click()
    press(page, "1 0 8")
    click(page, "Done")
    click(page, "Next page")
    expect(page.locator("#puzzle-name")).to_have_text("9×9 Sudoku")
    click(page, "Previous page")
    expect(page.locator("#solve-board .mark[data-at=r2c1]")).to_have_text("108×")


def test_the_page_works_during_a_hung_reading_which_cancel_ends(page, site, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "show_page", misread)
    note = tmp_path / "pid"
    open_file(page, site, f"hang {note}".encode())
    pid = int(eventually(lambda: note.exists() and note.read_text()))
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#game-name")).to_have_text("6×6 Calcudoku")
    assert psutil.pid_exists(pid)
    click(page, "Cancel")
    eventually(lambda: not psutil.pid_exists(pid))
    expect(page.locator("#problem")).to_be_hidden()


def test_drag_the_corners_onto_a_grid(page, site):
    photo = (SAMPLES / "calcudoku.jpg").read_bytes()
    corners = puzzlelens.solve(photo)[0].puzzles[0].corners
    open_file(page, site, photo)
    click(page, "mark its corners")
    on_screen = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    for handle, corner in zip(page.locator(".handle").all(), corners, strict=True):
        point = page.locator("#corners-photo").evaluate(on_screen, list(corner))
        drag(page, centre_of(handle), (point["x"] + 2, point["y"] - 2))
    with page.expect_response("**/page/corners") as response:
        click(page, "Read the grid")
    assert response.value.json()["puzzle"]["cages"] == sample("calcudoku")["cages"]
    expect(page.locator("#wait")).to_be_hidden()
    expect(page.locator("#photo .outline")).to_have_count(1)


def test_take_and_apply_a_hint_on_an_arrow_sudoku(page, site):
    answer = answer_to(sample("arrow"))
    open_file(page, site, sample("arrow"))
    click(page, "Play with hints")
    arrows = page.locator("#play-board .arrow")
    expect(arrows).to_have_count(len(sample("arrow")["arrows"]))
    shapes = arrows.evaluate_all("all => all.map(path => path.getAttribute('d'))")

    page.get_by_text("Most effective").click()
    with page.expect_response("**/page/hint") as response:
        click(page, "Hint")
    step = response.value.json()["step"]
    assert response.value.request.post_data_json["most_effective"]
    expect(page.locator("#advice-text")).to_have_text(step["text"])
    expect(page.locator("#play-board .removal")).to_have_count(len(step["remove"]))
    expect(page.locator("#play-board .reason")).not_to_have_count(0)
    removed = {f"{each['cell']}{each['digit']}" for each in step["remove"]}
    shown = candidates(page)
    assert removed and removed <= shown

    click(page, "Apply")
    assert candidates(page) == shown - removed
    assert not removed & {f"{name}{digit}" for name, digit in answer.items()}
    assert arrows.evaluate_all("all => all.map(path => path.getAttribute('d'))") == shapes
    click(page, "Orange")
    expect(arrows.first).to_have_css("stroke", "rgb(249, 160, 63)")


def test_play_by_keyboard_from_the_entries_that_were_read(page, site):
    puzzle = puzzlelens.read(KEEN_ID)[0].puzzles[0].to_json()["puzzle"]
    open_file(page, site, puzzle | {"entries": {"r1c1": 3, "r2c2": 3}})
    click(page, "Play with hints")
    advice = page.locator("#advice")
    expect(page.locator("#play-board")).to_be_focused()
    press(page, "h")
    expect(advice).to_contain_text("The digit in r1c1 cannot be right.")
    press(page, "1 ArrowRight Shift+Digit2 Shift+Digit3 c")
    expect(advice).to_contain_text("No mistakes")
    assert candidates(page) == {"r1c22", "r1c23"}
    press(page, "x")
    expect(advice).to_contain_text("Crossed out")
    assert {each for each in candidates(page) if each.startswith("r1")} == {"r1c22", "r1c32", "r1c33"}

    press(page, "w")
    expect(page.locator("#walk-count")).to_contain_text("Step 1 of")
    press(page, "ArrowRight ArrowRight ArrowLeft")
    expect(page.locator("#walk-count")).to_contain_text("Step 2 of")
    press(page, "End")
    assert digits(page, "#play-board .entry") == answer_to(puzzle)
    press(page, "Escape")
    page.reload()
    expect(page.locator("#play-board .entry")).to_have_count(2)

    page.select_option("#new-kind", "4×4 Sudoku")
    click(page, "New puzzle")
    expect(page.locator("#game-name")).to_have_text("4×4 Sudoku")
    assert answer_to({"kind": "sudoku", "size": 4, "givens": digits(page, "#play-board .given")})
    click(page, "Undo")
    assert digits(page, "#play-board .entry") == {"r1c1": 1, "r2c2": 3}


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_a_pasted_or_dropped_file_is_read_and_its_name_and_caption_stay_text(page, site, way):
    page.goto(site.url)
    expect(page.locator("#welcome")).to_be_visible()
    send = """([way, name, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([content], name));
      const Kind = way === "paste" ? ClipboardEvent : DragEvent;
      dispatchEvent(new Kind(way, { clipboardData: data, dataTransfer: data }));
    }"""
    page.evaluate(send, [way, MARKUP, json.dumps(sample("sudoku") | {"title": MARKUP})])
    expect(page.locator("#caption")).to_have_text(MARKUP)
    expect(page.locator("#file-name")).to_have_text(MARKUP)
    page.evaluate(send, [way, MARKUP, ""])
    expect(page.get_by_role("alert")).to_have_text(f"{MARKUP} is empty.")


def test_correct_a_collections_puzzle_and_find_the_correction_in_export(page, tmp_path, capsys):
    scans, folder = tmp_path / "scans", tmp_path / "collection"
    scans.mkdir()
    (scans / f"a {MARKUP}.pdf").write_bytes(as_pdf(misprinted()))
    (scans / "b.json").write_text(json.dumps({"kind": "sudoku", "size": 4, "title": MARKUP}))
    cli.run(["digitise", *map(str, sorted(scans.iterdir())), "-o", str(folder), "--jobs", "1"])

    with serving(collection=folder) as site:
        page.goto(site.url)
        expect(page.locator("#review-source")).to_contain_text(f"a {MARKUP}.pdf")
        expect(page.locator("#redrawing")).to_be_focused()
        press(page, "n")
        expect(page.locator("#review-source")).to_contain_text(f"· {MARKUP}")
        press(page, "Enter")
        expect(page.locator("#review-count")).to_have_text("1 of 2 reviewed")
        expect(page.locator("#crop image")).to_be_visible()
        press(page, "ArrowUp " * 5 + "ArrowLeft " * 5 + "ArrowDown 1 0 8 ArrowUp" + " ArrowRight" * 4)
        press(page, "Shift+ArrowLeft Enter")
        expect(page.get_by_role("alert")).to_contain_text("This cannot be saved yet.")
        press(page, "1 Enter Enter")
        expect(page.locator("#review-done")).to_be_visible()

    capsys.readouterr()
    cli.run(["export", str(folder), "--to", "json"])
    corrected = json.loads(capsys.readouterr().out.splitlines()[0])["puzzles"][0]
    assert (corrected["status"], corrected["puzzle"]["cages"]) == ("solved", sample("calcudoku")["cages"])
    with Collection.open(folder) as collection:
        mended, accepted = collection.puzzles()
    assert mended.original.puzzle == puzzlelens.read(misprinted())[0].puzzles[0].puzzle
    assert accepted.reviewed and not accepted.is_corrected

"""Corners and pages in Solve, in Chromium."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from page_support import (
    SMALL_SUDOKU,
    cell,
    centre_of,
    click,
    digits,
    drag,
    expect_status,
    exported,
    misprinted,
    on_screen,
    open_as_read,
    open_file,
    press,
    sample,
)
from web_support import KEEN_ID

pytestmark = pytest.mark.usefixtures("one_load")


def moved(result, place):
    """The result with each of its points moved by `place(x, y)`."""
    mesh = [[place(*point) for point in row] for row in result["mesh"]]
    return result | {"mesh": mesh, "corners": [place(*point) for point in result["corners"]]}


def rings(page):
    return page.locator(".handle").evaluate_all("all => all.map(ring => ring.getAttribute('transform').split(' ')[0])")


def width_of(page, selector):
    return page.locator(selector).bounding_box()["width"]


def hold(page, route):
    """Leave requests to the route unanswered."""
    page.route(f"**/page/{route}", lambda route: None)


def test_mark_a_missed_grid_after_a_failed_try(page, site, photo_page):
    open_as_read(page, site, photo_page | {"puzzles": []})
    click(page, "Mark the grid’s corners")
    for handle, corner in zip(page.locator(".handle").all(), photo_page["puzzles"][0]["corners"], strict=True):
        x, y = on_screen(page, "#corners-photo > g", corner)
        drag(page, centre_of(handle), (x + 2, y - 2))
    placed = rings(page)
    photo = page.locator("#corners-photo").bounding_box()
    page.route("**/page/corners", lambda route: route.fulfill(status=422, json={"error": "No grid."}), times=1)
    click(page, "Read the grid")
    expect(page.locator("#corners-refusal")).to_have_text("No grid.")
    assert page.locator("#corners-photo").bounding_box() == photo
    unread = photo_page["puzzles"][0] | {"status": "unsupported", "puzzle": None, "solution": None}
    page.route("**/page/corners", lambda route: route.fulfill(json=unread), times=1)
    click(page, "Read the grid")
    click(page, "Undo")
    click(page, "Mark the grid’s corners")
    assert rings(page) == placed

    with page.expect_request("**/page/corners"):
        click(page, "Read the grid")
    expect(page.locator("#corners")).to_be_hidden()
    assert exported(page)["cages"] == sample("calcudoku")["cages"]
    click(page, "Undo")
    expect(page.locator("#no-puzzle")).to_be_visible()


def test_the_dialog_zooms_and_shows_the_grids_that_were_found(page, site, photo_page):
    open_as_read(page, site, photo_page)
    click(page, "mark its corners")
    grid, ring = width_of(page, "#corners .found"), width_of(page, ".handle >> nth=0")
    click(page, "Zoom in")
    assert width_of(page, "#corners .found") == pytest.approx(1.6 * grid, rel=0.02)
    assert width_of(page, ".handle >> nth=0") == pytest.approx(ring, abs=1)

    x, y = centre_of(page.locator("#corners-photo"))
    before = centre_of(page.locator("#corners .found"))
    drag(page, (x, y), (x + 30, y + 20))
    assert centre_of(page.locator("#corners .found")) == pytest.approx((before[0] + 30, before[1] + 20), abs=1)
    page.mouse.wheel(0, 2000)
    expect(page.locator("#corners-out")).to_be_disabled()


def test_corners_ask_before_they_replace_a_solved_or_corrected_puzzle_and_can_be_undone(page, site, photo_page):
    (result,) = photo_page["puzzles"]
    worse = result | {"status": "no-solution", "puzzle": misprinted(), "solution": None}
    page.route("**/page/corners", lambda route: route.fulfill(json=worse))
    open_as_read(page, site, photo_page)
    click(page, "mark its corners")
    click(page, "Read the grid")
    expect(page.get_by_role("alertdialog")).to_contain_text("would replace a reading that has one solution")
    click(page, "Replace")
    expect_status(page, "no-solution", "#solve-status")
    click(page, "Undo")
    expect_status(page, "solved", "#solve-status")

    click(page, "Correct it")
    press(page, "8")
    click(page, "Corners")
    click(page, "Read the grid")
    expect(page.get_by_role("alertdialog")).to_contain_text("would replace your corrections")
    page.click("#confirm-no")
    click(page, "Read the grid")
    click(page, "Replace")
    expect(page.locator("#redrawing .mark[data-at=r2c1]")).to_have_text("180×")
    page.reload()
    click(page, "Undo")
    expect(page.locator("#redrawing .mark[data-at=r1c1]")).to_have_text("8+")


def test_a_page_opens_on_its_first_solvable_puzzle_and_a_phone_zooms_to_the_one_chosen(page, site, photo_page):
    (result,) = photo_page["puzzles"]
    half = photo_page["photo"]["width"] / 2
    key = moved(result, lambda x, y: [x / 2, y / 2]) | {"status": "answer-key", "puzzle": None}
    puzzles = [key, moved(result, lambda x, y: [half + x / 2, y / 2])]
    page.set_viewport_size({"width": 390, "height": 780})
    open_as_read(page, site, photo_page | {"pages": 3, "puzzles": puzzles}, "book.pdf")
    expect(page.locator("#chips [aria-pressed=true]")).to_have_text("2")
    assert width_of(page, "#photo .cells") < 200
    cell(page, "photo", "r3c3").click()
    assert width_of(page, "#photo .cells") > 280
    assert digits(page, "#photo .answer") == {}

    click(page, "Export…")
    expect(page.locator("#export-formats")).to_contain_text("Keen")
    expect(page.locator("#export-formats")).not_to_contain_text(".sdm")
    with page.expect_download() as download:
        click(page, "Plain text")
    assert download.value.suggested_filename == "book-page1-puzzle2.txt"


def test_a_sideways_photo_is_shown_upright(page, site, photo_page):
    photo, (result,) = photo_page["photo"], photo_page["puzzles"]
    sideways = photo | {"width": photo["height"], "height": photo["width"]}
    turned = moved(result, lambda x, y: [photo["height"] - y, x])
    open_as_read(page, site, photo_page | {"photo": sideways, "puzzles": [turned]})
    (left, top), (right, level) = (centre_of(cell(page, "photo", name)) for name in ("r1c1", "r1c6"))
    assert right - left > 3 * abs(level - top)
    with page.expect_download() as download:
        click(page, "Answer on photo")
    with Image.open(download.value.path()) as overlay:  # The file that was sent is the sample, as it stands.
        assert overlay.size == (photo["height"], photo["width"])
    click(page, "Correct it")
    click(page, "Corners")
    (left, top), (right, level) = (centre_of(page.locator(".handle").nth(index)) for index in (0, 1))
    assert right - left > 3 * abs(level - top)
    page.go_back()
    expect(page.locator("#corners")).to_be_hidden()


def test_a_book_opens_on_its_first_puzzle(page, site, photo_page):
    pages = [photo_page | {"page": number, "pages": 9, "puzzles": []} for number in (1, 2)]
    pages.append(photo_page | {"page": 3, "pages": 9})
    page.route("**/page/read", lambda route: route.fulfill(json=pages.pop(0)))
    open_file(page, site, b"a book")
    expect(page.locator("#puzzle-name")).to_have_text("6×6 Calcudoku")
    expect(page.locator("#page-number")).to_have_value("3")


def test_an_export_shows_its_wait_and_takes_no_second_tap(page, site):
    open_file(page, site, SMALL_SUDOKU)
    click(page, "Export…")
    hold(page, "export")
    click(page, "Printable PDF")
    expect(page.locator("#export-wait")).to_have_text("Writing Printable PDF…")
    expect(page.get_by_role("button", name="Printable PDF")).to_be_disabled()


def test_the_pager_is_true_after_a_failed_or_overtaken_request(page, site):
    open_file(page, site, b"\n".join([KEEN_ID] * 3))
    number = page.locator("#page-number")
    expect(number).to_have_attribute("max", "3")
    page.route("**/page/read", lambda route: route.abort(), times=1)
    number.fill("3")
    number.press("Enter")
    expect(page.locator("#problem")).to_contain_text("The server does not answer.")
    expect(number).to_have_value("1")

    hold(page, "read")
    click(page, "Next page")
    expect(number).to_have_value("2")
    expect(page.locator("#problem")).to_be_hidden()
    with page.expect_event("requestfailed"):
        click(page, "Previous page")
    expect(number).to_have_value("1")
    with page.expect_request("**/page/read"):
        click(page, "Next page")
    with page.expect_event("requestfailed"):
        click(page, "Open another")
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("#wait")).to_be_hidden()


def test_the_sudokupad_link_recovers_from_a_failure(page, site):
    page.route("**/page/export", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        open_file(page, site, SMALL_SUDOKU)
    page.evaluate("() => { window.open = (address) => (window.opened = address) }")
    click(page, "Open in SudokuPad")
    expect(page.locator("#sudokupad")).to_have_attribute("href", re.compile("^https://sudokupad.app/"))
    assert page.evaluate("window.opened") == page.locator("#sudokupad").get_attribute("href")


def test_a_grid_is_read_again_under_written_rules(page, site, photo_page):
    (result,) = photo_page["puzzles"]
    plain = result | {"status": "many-solutions", "puzzle": {"kind": "sudoku", "size": 6, "box": [2, 3]}}
    knight = plain["puzzle"] | {"kind": "variant", "constraints": [{"type": "anti-knight"}]}
    open_as_read(page, site, photo_page | {"puzzles": [plain]})
    ruled = plain | {"status": "solved", "puzzle": knight, "name": "6×6 Anti-Knight Sudoku"}
    page.route("**/page/read", lambda route: route.fulfill(json=photo_page | {"puzzles": [ruled]}))
    page.evaluate("() => { const send = fetch; window.fetch = (to, how) => send(to, (window[to] = how)) }")
    page.click("#solve-rules summary")
    page.check("#solve-switches [value=anti-knight]")
    click(page, "Read again")
    expect(page.locator("#puzzle-name")).to_have_text("6×6 Anti-Knight Sudoku")
    assert json.loads(page.evaluate("window['page/read'].body.get('options')")) == {"page": 1, "rules": ["anti-knight"]}
    click(page, "Undo")
    expect_status(page, "many-solutions", "#solve-status")
    expect(page.locator("#solve-switches :checked")).to_have_count(0)


def test_the_download_traces_what_was_read_of_an_unsupported_grid(page, site, photo_page):
    (result,) = photo_page["puzzles"]
    unread = result | {"status": "unsupported", "puzzle": None, "solution": None, "partial": result["puzzle"]}
    open_as_read(page, site, photo_page | {"puzzles": [unread]})
    pictures = set()
    for is_traced in (False, True):
        page.set_checked("#trace", is_traced)
        with page.expect_download() as download:
            click(page, "Answer on photo")
        pictures.add(download.value.path().read_bytes())
    assert len(pictures) == 2

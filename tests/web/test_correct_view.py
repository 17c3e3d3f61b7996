"""The Correct view, in Chromium."""

import pytest
from playwright.sync_api import expect

from page_support import (
    MARKUP,
    SMALL_SUDOKU,
    answer_to,
    as_pdf,
    cell,
    centre_of,
    click,
    digits,
    expect_status,
    exported,
    misprinted,
    open_as_read,
    open_file,
    press,
    sample,
    typed_page,
)

pytestmark = pytest.mark.usefixtures("one_load")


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


def test_a_doubt_stands_until_all_its_cells_are_changed_or_found_right(page, site):
    def doubted(route):
        shown = route.fetch().json()
        shown["puzzles"][0] |= {
            "status": "review",
            "doubts": [{"cells": ["r1c1"], "message": "7+ or 1+"}, {"cells": ["r1c2", "r2c2"], "message": "Glare"}],
            "repairs": [{"cells": ["r1c3"], "seen": "2+", "taken": "2/"}],
        }
        route.fulfill(json=shown)

    page.route("**/page/read", doubted, times=1)
    open_file(page, site, sample("calcudoku"))
    click(page, "Correct it")
    expect(page.locator("#edit-notes")).to_contain_text("Seen as 2+, taken as 2/")
    expect(page.locator("#redrawing .flag")).to_have_count(4)
    press(page, "7")
    expect(page.locator("#redrawing .flag")).to_have_count(3)
    expect_status(page, "review")
    click(page, "Looks right")
    expect_status(page, "solved")


def test_retyping_a_mark_replaces_it(page, site):
    open_file(page, site, sample("calcudoku"))
    click(page, "Correct it")
    page.keyboard.type("12+15+")
    expect(page.locator("#redrawing .mark[data-at=r1c1]")).to_have_text("15+")
    cell(page, "redrawing", "r1c5").click()
    page.keyboard.type("23")
    expect(page.locator("#redrawing .mark[data-at=r1c5]")).to_have_text("3")


def test_checking_ends_when_the_server_fails_and_can_be_tried_again(page, site):
    open_file(page, site, misprinted())
    click(page, "Correct it")
    page.route("**/page/judge", lambda route: route.abort())  # the editor's first check may still be to come
    press(page, "8")
    expect_status(page, "unchecked")
    expect(page.locator("#edit-notes")).to_contain_text("The server does not answer.")
    page.unroute("**/page/judge")
    click(page, "Try again")
    expect_status(page, "no-solution")


def test_handwriting_is_mended_without_becoming_a_given(page, site):
    marks = {"entries": {"r1c2": 4, "r2c1": 2}, "candidates": {"r1c3": [1, 3]}, "unclear": ["r1c4", "r2c2"]}
    open_as_read(page, site, typed_page(SMALL_SUDOKU, **marks))
    expect_status(page, "solved", "#solve-status")
    expect(page.locator("#solve-handwriting")).to_have_text(
        "Of your own marks we read 2 digits and candidates in 1 cell. We could not read your marks in r1c4, r2c2."
    )
    expect(page.locator("#solve-board .flag.unclear")).to_have_count(2)
    expect(page.locator("#solve-board .flag.mistake")).to_have_count(0)

    click(page, "Correct it")
    press(page, "4 ArrowLeft 1 4 ArrowLeft 2 ArrowDown ArrowLeft Delete")
    click(page, "Looks right")
    expect(page.locator("#redrawing .flag")).to_have_count(0)
    cell(page, "redrawing", "r1c1").click()
    page.locator("#edit-layers").get_by_text("Handwriting").click()
    press(page, "1")
    click(page, "Done")
    mended = exported(page)
    assert mended["givens"] == {name: digit for name, digit in SMALL_SUDOKU["givens"].items() if name != "r1c1"}
    assert (mended["entries"], mended["candidates"]) == ({"r1c1": 1, "r1c2": 2, "r1c4": 4}, {"r1c3": [3, 4]})


def test_an_unsupported_grid_shows_its_partial_reading_and_no_answer(page, site):
    doubt = {"cells": ["r1c2"], "message": "A shaded cell may stand for a rule."}
    unread = {"status": "unsupported", "puzzle": None, "solution": None, "doubts": [doubt], "rule_text": MARKUP}
    open_as_read(page, site, typed_page(SMALL_SUDOKU, partial=SMALL_SUDOKU, **unread))
    expect(page.locator("#solve-rule-text")).to_have_text(MARKUP)
    click(page, "Correct it")
    assert digits(page, "#redrawing .given") == SMALL_SUDOKU["givens"]
    press(page, "2")
    click(page, "Done")
    expect_status(page, "unsupported", "#solve-status")
    expect(page.locator("#reveal")).to_be_hidden()
    expect(page.locator("#solve-export")).to_be_disabled()

    click(page, "Correct it")
    click(page, "Ignore")
    expect_status(page, "solved")


@pytest.mark.parametrize("repeats_cages", [False, True])
def test_a_digit_typed_on_an_answer_key_mends_the_key(page, site, repeats_cages):
    puzzle = sample("calcudoku")
    open_as_read(page, site, typed_page(puzzle, status="answer-key", puzzle=puzzle if repeats_cages else None))
    click(page, "Correct it")
    press(page, "ArrowRight 6 Delete Shift+ArrowRight +")
    assert digits(page, "#redrawing .answer") == answer_to(puzzle) | {"r1c2": 6} != answer_to(puzzle)
    expect_status(page, "answer-key")
    expect(page.locator("#redrawing .mark")).to_have_count(len(puzzle["cages"]) if repeats_cages else 0)
    press(page, "Control+z")
    expect(page.locator("#edit-undo")).to_be_disabled()

"""The Correct view, in Chromium."""

from playwright.sync_api import expect

from page_support import (
    as_pdf,
    cell,
    centre_of,
    click,
    drag,
    expect_status,
    exported,
    misprinted,
    open_file,
    press,
    sample,
)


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

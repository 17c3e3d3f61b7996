"""No correction is lost unasked: by a reload, a closed tab or another file. In Chromium."""

import json

from playwright.sync_api import expect

from page_support import (
    MARKUP,
    SMALL_SUDOKU,
    cell,
    choose_file,
    click,
    misprinted,
    open_file,
    press,
    sample,
)


def correct_a_mark(page):
    click(page, "Correct it")
    cell(page, "redrawing", "r2c1").click()
    press(page, "1 0 8")
    click(page, "Done")


def expect_mark(page, mark):
    expect(page.locator("#solve-board .mark[data-at=r2c1]")).to_have_text(mark)


def wait_until_kept(page):
    """Until the page would let itself be left without a question."""
    page.wait_for_function("() => dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_a_reload_keeps_the_file_its_page_and_its_corrections(page, site):
    open_file(page, site, "\n".join(map(json.dumps, [SMALL_SUDOKU, misprinted(), sample("sudoku")])).encode())
    click(page, "Next page")
    expect_mark(page, "180×")
    correct_a_mark(page)
    wait_until_kept(page)
    page.reload()
    expect_mark(page, "108×")
    click(page, "Next page")
    expect(page.locator("#puzzle-name")).to_have_text("9×9 Sudoku")
    click(page, "Previous page")
    click(page, "Correct it")
    press(page, "Control+z")
    expect(page.locator("#redrawing .mark[data-at=r2c1]")).to_have_text("180×")


def test_opening_another_file_asks_before_corrections_are_discarded(page, site):
    open_file(page, site, misprinted(), "first.json")
    correct_a_mark(page)
    for leave in (lambda: click(page, "Open another"), lambda: choose_file(page, SMALL_SUDOKU)):
        leave()
        expect(page.get_by_role("alertdialog")).to_contain_text("The corrections to first.json will be lost.")
        page.click("#confirm-no")
        expect_mark(page, "108×")
    choose_file(page, SMALL_SUDOKU)
    page.click("#confirm-yes")
    expect(page.locator("#puzzle-name")).to_have_text("4×4 Sudoku")
    click(page, "Open another")
    page.reload()
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("#kept")).to_be_hidden()


def test_the_corrections_of_a_closed_tab_are_offered_again(page, site):
    open_file(page, site, misprinted(), MARKUP)
    correct_a_mark(page)
    wait_until_kept(page)
    page.evaluate("sessionStorage.clear()")  # All that a tab has to itself.
    page.reload()
    expect(page.locator("#kept-list .source")).to_have_text(MARKUP)
    click(page, "Resume")
    expect_mark(page, "108×")

    # What another tab says when it takes the file up.
    page.evaluate(
        "new BroadcastChannel('puzzlelens-files').postMessage(JSON.parse(sessionStorage['puzzlelens.open-file']))"
    )
    expect(page.locator("#kept-list .source")).to_have_text(MARKUP)
    expect(page.locator("#opened")).to_be_hidden()


def test_where_the_browser_keeps_nothing_a_reload_asks_first(page, site):
    page.goto(site.url)
    expect(page.locator("#welcome")).to_be_visible()
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') } }")
    choose_file(page, misprinted())
    correct_a_mark(page)
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect_mark(page, "108×")

"""Solve on a phone, in Chromium with touch emulation: what is certain, the written rules, and pasting."""

import json

import pytest
from playwright.sync_api import expect

from page_support import SMALL_SUDOKU, digits, expect_status, exported, open_as_read, open_file, tap, typed_page

pytestmark = pytest.mark.usefixtures("one_load")

# Its first two rows are fixed. The other two can be filled in four ways, which leave none of their cells fixed.
TOP_HALF = {"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c1": 3, "r2c3": 1}
# One solution with the rule, and several without.
KNIGHT = {
    "kind": "variant",
    "size": 4,
    "givens": {"r1c1": 1, "r1c2": 2, "r2c1": 3},
    "constraints": [{"type": "anti-knight"}],
}


@pytest.fixture(scope="module")
def tab(touch_tab):
    return touch_tab


def test_with_several_solutions_every_open_cell_is_marked_and_none_gets_an_answer(phone, site):
    open_file(phone, site, SMALL_SUDOKU | {"givens": TOP_HALF})
    expect(phone.locator("#solve-board .flag.open")).to_have_count(8)
    for _ in range(3):
        tap(phone, "Show one cell")
    expect(phone.locator("#reveal-one")).to_be_disabled()
    phone.tap("#solve-board [data-cell=r3c1]")
    assert digits(phone, "#solve-board .answer") == {"r1c4": 4, "r2c2": 4, "r2c4": 2}


@pytest.mark.parametrize(("answer", "status"), [("Confirm the rule", "solved"), ("Take it off", "many-solutions")])
def test_a_guessed_rule_is_confirmed_or_taken_off_by_a_button(phone, site, answer, status):
    doubt = {"cells": [], "message": "It solves as an anti-knight.", "cause": "guessed-rule", "rule": "anti-knight"}
    open_as_read(phone, site, typed_page(KNIGHT, status="review", doubts=[doubt]))
    expect(phone.locator("#solve-status")).not_to_contain_text("marked")
    tap(phone, answer)
    expect_status(phone, status, "#solve-status")
    expect(phone.locator("#solve-notes")).not_to_contain_text("anti-knight")


@pytest.mark.parametrize("is_photo", [True, False])
def test_a_rule_that_was_read_is_ticked_and_can_be_taken_off(phone, site, photo_page, is_photo):
    shown = typed_page(KNIGHT, corners=photo_page["puzzles"][0]["corners"])
    open_as_read(phone, site, shown | {"photo": photo_page["photo"] if is_photo else None})
    box = phone.locator("#solve-switches [value=anti-knight]")
    expect(box).to_be_checked()
    box.tap()
    phone.tap("#solve-reread")
    expect_status(phone, "many-solutions", "#solve-status")
    expect(phone.locator("#solve-stage")).to_be_in_viewport(ratio=0.99)
    assert "constraints" not in exported(phone)


def test_paste_opens_the_clipboard_or_offers_a_place_to_paste_into(phone, site):
    phone.goto(site.url)
    phone.evaluate("text => navigator.clipboard.writeText(text)", json.dumps(SMALL_SUDOKU))
    tap(phone, "Paste")
    expect(phone.locator("#puzzle-name")).to_have_text("4×4 Sudoku")
    tap(phone, "Open another")
    phone.evaluate("() => { navigator.clipboard.read = undefined }")  # As on a page that is served to a phone.
    tap(phone, "Paste")
    expect(phone.locator("#paste-here")).to_be_focused()
    phone.keyboard.press("Control+v")
    expect(phone.locator("#opened")).to_be_visible()

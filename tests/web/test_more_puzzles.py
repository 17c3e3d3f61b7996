"""Large, overlapping and Latin grids on a phone, in Chromium with touch emulation."""

import pytest
from playwright.sync_api import expect

from page_support import cell, digits, expect_status, exported, open_as_read, open_file, press, tap, typed_page

pytestmark = pytest.mark.usefixtures("one_load")


def patterned(high, wide, columns):
    """A solved grid of boxes `high` by `wide`. It repeats to the right, so a twin that shares boxes is solved too."""
    size = high * wide
    return {f"r{r + 1}c{c + 1}": (r * wide + r // high + c) % size + 1 for r in range(size) for c in range(columns)}


def less(givens, *cells):
    return {name: digit for name, digit in givens.items() if name not in cells}


@pytest.fixture(scope="module")
def tab(touch_tab):
    return touch_tab


def test_a_hexadoku_is_shown_played_and_zoomed_in_its_own_symbols(phone, site):
    givens = less(patterned(4, 4, 16), "r1c1", "r1c11", "r16c16")
    open_file(phone, site, {"kind": "sudoku", "size": 16, "symbols": "0123456789ABCDEF", "givens": givens})
    tap(phone, "Show the answer")
    expect(phone.locator("#solve-board .answer")).to_have_text(["0", "A", "E"])
    tap(phone, "Play with hints")
    expect(phone.locator("#play-keys button")).to_have_text([*"0123456789ABCDEF", ""])
    press(phone, "0")
    last = cell(phone, "play-board", "r16c16")
    last.tap()
    press(phone, "Shift+C Shift+Digit2")
    expect(phone.locator("#play-board .candidate")).to_have_text(["2", "C"])
    tap(phone, "Zoom")
    assert last.bounding_box()["width"] > 40
    expect(last).to_be_in_viewport()
    expect(phone.locator("#play-keys")).to_be_in_viewport(ratio=1)
    assert exported(phone)["entries"] == {"r1c1": 1}


def test_numbers_past_nine_are_typed_with_two_keys(phone, site):
    givens = patterned(3, 4, 12)
    open_file(phone, site, {"kind": "sudoku", "size": 12, "givens": less(givens, "r1c1", "r1c12")})
    tap(phone, "Correct it")
    expect(phone.locator("#edit-keys button")).to_have_count(13)
    press(phone, "1" + " ArrowRight" * 11 + " 1 2")
    assert digits(phone, "#redrawing .given") == givens


def test_a_photographed_twin_has_its_answers_in_place_and_is_corrected_and_played(phone, site, photo_page):
    solved = patterned(2, 3, 9)
    twin = {"kind": "overlapping", "size": 6, "grids": ["r1c1", "r1c4"], "givens": less(solved, "r1c1", "r6c9")}
    mesh = [[[100 + 50 * column, 100 + 50 * row] for column in range(10)] for row in range(7)]
    place = {"mesh": mesh, "corners": [mesh[0][0], mesh[0][-1], mesh[-1][-1], mesh[-1][0]]}
    open_as_read(phone, site, typed_page(twin, **place) | {"photo": photo_page["photo"]})
    cell(phone, "photo", "r6c9").tap()
    expect(phone.locator("#photo .answer")).to_have_attribute("transform", "matrix(0.5,0,0,0.5,525,375)")
    tap(phone, "Correct it")
    cell(phone, "redrawing", "r6c9").tap()
    press(phone, str(solved["r6c9"]))
    expect_status(phone, "solved")
    phone.tap("#tabs [href='#play']")
    expect(phone.locator("#play-board [data-cell]")).to_have_count(54)
    cell(phone, "play-board", "r1c1").tap()
    press(phone, "1")
    expect(phone.locator("#advice-title")).to_have_text("Solved")


def test_the_numbers_of_a_margin_are_retyped_in_turn(phone, site):
    def skyscraper(column, total):
        return {"type": "skyscraper", "cells": [f"r{row}c{column}" for row in (1, 2, 3)], "total": total}

    open_file(phone, site, {"kind": "latin", "size": 3, "constraints": [skyscraper(1, 2)]})
    tap(phone, "Correct it")
    for place, key in (("-1,0", "3"), ("-1,2", "1")):
        phone.tap(f'[data-place="{place}"]')
        expect(phone.locator("#clue-instruction")).to_contain_text("Type the number: " + {"3": "2", "1": "none"}[key])
        press(phone, key)
    tap(phone, "Done")
    puzzle = exported(phone)
    assert (puzzle["kind"], puzzle["constraints"]) == ("latin", [skyscraper(1, 3), skyscraper(3, 1)])

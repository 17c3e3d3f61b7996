"""Drawing, changing and deleting clues in the editor, in Chromium."""

import pytest
from playwright.sync_api import expect

from page_support import cell, centre_of, click, digits, drag, expect_status, exported, open_file, press, sample
from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES

pytestmark = pytest.mark.usefixtures("one_load")

EMPTY = {"kind": "sudoku", "size": 4}


def edit(page, site, puzzle):
    open_file(page, site, puzzle)
    click(page, "Correct it")


def start(page, tool):
    page.select_option("#clue-type", tool)
    page.click("#clue-add")


def tap(page, cells):
    for name in cells.split():
        page.mouse.click(*centre_of(cell(page, "redrawing", name)))


def stroke(page, cells):
    drag(page, *(centre_of(cell(page, "redrawing", name)) for name in cells.split()))


def tap_border(page, border):
    page.mouse.click(*centre_of(page.locator(f'[data-border="{border}"]')))


def tap_place(page, place):
    page.locator(f'[data-place="{place}"]').click()


def expect_finished(page):
    expect(page.locator("#clue-add")).to_be_visible()


def constraints(page):
    """As exported: each as its type, its cells and its total."""
    click(page, "Done")
    clues = exported(page).get("constraints", [])
    click(page, "Correct it")
    return {" ".join(map(str, [c["type"], *c.get("cells", []), c.get("total", "")])).strip() for c in clues}


def test_delete_and_draw_arrows_and_retype_a_digit(page, site):
    puzzle = sample("arrow")
    arrow = puzzle["arrows"][0]
    given, digit = next(iter(puzzle["givens"].items()))
    edit(page, site, puzzle | {"givens": puzzle["givens"] | {given: digit % 9 + 1}})
    tap(page, given)
    press(page, str(digit))
    expect_status(page, "solved")

    tap(page, arrow["circle"][0])
    click(page, f"Delete: Arrow {arrow['circle'][0]}–{arrow['line'][-1]}")
    expect(page.locator("#redrawing .stroke[data-role=arrow]")).to_have_count(2 * len(puzzle["arrows"]) - 2)
    start(page, "Arrow")
    stroke(page, " ".join(arrow["circle"] + arrow["line"]))
    expect_finished(page)
    expect_status(page, "solved")

    tap(page, "r9c1")
    page.select_option("#clue-type", "Arrow from a pill of 2")
    press(page, "a Space ArrowRight Space ArrowUp ArrowRight Space ArrowUp ArrowUp Space Enter")
    expect_finished(page)
    click(page, "Done")
    pill = {"circle": ["r9c1", "r9c2"], "line": ["r8c3", "r7c3", "r6c3"]}
    assert exported(page) == puzzle | {"arrows": [*puzzle["arrows"], pill]}


def test_every_type_of_constraint_can_be_added(page, site):
    edit(page, site, EMPTY)
    drawings = {
        "Killer cage": lambda: (stroke(page, "r1c1 r1c2 r2c2"), press(page, "7 Enter")),
        "Extra region": lambda: (tap(page, "r3c3 r2c2 r2c3 r2c2"), page.click("#clue-finish")),
        "Diagonal": lambda: tap(page, "r4c1 r1c4 r1c4"),
        "Thermometer": lambda: stroke(page, "r4c4 r4c3 r3c2"),
        "Inequality sign": lambda: tap(page, "r2c1 r1c1"),
        "White dot": lambda: tap_border(page, "r1c3|r1c4"),
        "Black dot": lambda: stroke(page, "r3c4 r2c4"),
        "X or V making 5": lambda: tap(page, "r4c1 r4c2"),
        "Even cell": lambda: tap(page, "r3c1"),
        "Odd cell": lambda: tap(page, "r2c1"),
        "Skyscraper clue": lambda: (tap_place(page, "-1,1"), press(page, "2 Enter")),
        "Sandwich sum": lambda: (tap(page, "r2c4"), press(page, "0 Enter")),
        "X-sum": lambda: (stroke(page, "r4c1 r3c1"), press(page, "5 Enter")),
        "Diagonal sum": lambda: (tap_place(page, "1,-1"), tap_place(page, "1,-1"), press(page, "3 Enter")),
    }
    for tool, draw in drawings.items():
        start(page, tool)
        draw()
        expect_finished(page)
    for rule in WRITTEN_RULES:
        page.check(f"#edit-switches [value={rule}]")
    page.select_option("#grid-kind", "4×4 Sudoku, irregular regions")
    added = constraints(page)
    assert {each.split()[0] for each in added} == set(CONSTRAINTS)
    assert {each for each in added if not each.startswith("region")} == {
        "killer r1c1 r1c2 r2c2 7",
        "extra-region r2c3 r3c3",
        "diagonal r1c4 r2c3 r3c2 r4c1",
        "thermo r4c4 r4c3 r3c2",
        "less-than r2c1 r1c1",
        "white-dot r1c3 r1c4",
        "black-dot r2c4 r3c4",
        "xv r4c1 r4c2 5",
        "even r3c1",
        "odd r2c1",
        "skyscraper r1c2 r2c2 r3c2 r4c2 2",
        "sandwich r2c4 r2c3 r2c2 r2c1 0",
        "x-sum r4c1 r3c1 r2c1 r1c1 5",
        "little-killer r3c1 r4c2 3",
        *WRITTEN_RULES,
    }


def test_clues_of_each_geometry_are_changed_and_deleted(page, site):
    clues = [
        {"type": "killer", "cells": ["r1c1", "r1c2"], "total": 4},
        {"type": "thermo", "cells": ["r4c1", "r4c2", "r4c3"]},
        {"type": "white-dot", "cells": ["r2c3", "r2c4"]},
        {"type": "even", "cells": ["r3c4"]},
        {"type": "anti-knight"},
    ]
    edit(page, site, EMPTY | {"kind": "variant", "constraints": clues})
    changes = {
        "r1c1": lambda: (press(page, "1 2"), tap(page, "r2c1"), press(page, "6")),
        "r4c1": lambda: (tap(page, "r4c2"), click(page, "Reverse")),
        "r2c3": lambda: page.select_option("#clue-type", "X or V making 5"),
        "r3c4": lambda: page.select_option("#clue-type", "Odd cell"),
    }
    for name, change in changes.items():
        tap(page, name)
        click(page, "Change:")
        change()
        press(page, "Enter")
        expect_finished(page)
    page.uncheck("#edit-switches [value=anti-knight]")
    expect(page.locator("#redrawing .mark")).to_have_text("6")
    assert constraints(page) == {"killer r1c1 r1c2 r2c1 6", "thermo r4c2 r4c1", "xv r2c3 r2c4 5", "odd r3c4"}

    for name in changes:
        tap(page, name)
        press(page, "Shift+Delete")
    assert constraints(page) == set()


def test_a_clue_of_a_shape_that_its_type_cannot_have_is_refused_with_the_reason(page, site):
    edit(page, site, EMPTY)
    start(page, "Diagonal")
    stroke(page, "r1c1 r1c2 r2c3")
    expect(page.locator("#clue-instruction")).to_contain_text("The diagonal at r1c1 does not run")
    press(page, "Escape")
    expect(page.locator("#edit-undo")).to_be_disabled()


def test_irregular_regions_are_changed_by_their_borders(page, site):
    edit(page, site, EMPTY)
    page.select_option("#grid-kind", "4×4 Sudoku, irregular regions")
    for border in ("r1c2|r1c3", "r1c3|r1c4", "r1c3|r2c3"):
        tap_border(page, border)
    expect_status(page, "unfinished")
    expect(page.locator("#edit-notes")).to_contain_text("The region at r1c1 needs 4 cells, and has 5.")
    tap(page, "r2c2")
    press(page, "Shift+ArrowUp Shift+ArrowLeft Shift+ArrowRight")
    assert {"region r1c1 r1c2 r1c3 r2c1", "region r1c4 r2c2 r2c3 r2c4"} < constraints(page)
    page.select_option("#grid-kind", "4×4 Sudoku, 2×2 boxes")
    assert constraints(page) == set()


def test_the_drawing_tools_are_in_view_on_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 640})
    edit(page, site, sample("arrow"))
    tap(page, next(arrow["circle"][0] for arrow in sample("arrow")["arrows"]))
    for selector in ("#clue-add", "#clue-list button >> nth=1", "#edit-keys"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


KILLER = EMPTY | {"kind": "variant", "constraints": [{"type": "killer", "cells": ["r1c1", "r1c2"], "total": 4}]}


def test_done_finishes_a_clue_or_says_why_it_cannot(page, site):
    edit(page, site, KILLER)
    tap(page, "r1c1")
    press(page, "c 5")
    assert constraints(page) == {"killer r1c1 r1c2 5"}
    start(page, "Thermometer")
    tap(page, "r3c1")
    page.get_by_role("link", name="Done").click()
    expect(page.locator("#clue-instruction")).to_have_text("Finish this clue first, or cancel it.")
    tap(page, "r3c2")
    assert constraints(page) == {"killer r1c1 r1c2 5", "thermo r3c1 r3c2"}


def test_undo_during_a_change_takes_back_that_change_alone(page, site):
    edit(page, site, KILLER)
    tap(page, "r1c1")
    press(page, "3 c 5 Control+z")
    expect_finished(page)
    assert digits(page, "#redrawing .given") == {"r1c1": 3}
    assert constraints(page) == {"killer r1c1 r1c2 4"}


def test_overlapping_cages_are_named_in_place_of_their_conflicts(page, site):
    edit(page, site, sample("killer"))
    start(page, "Killer cage")
    tap(page, "r1c1 r1c2")
    expect(page.locator("#clue-instruction")).to_contain_text("r1c1 is in another killer cage too.")
    press(page, "1 7 Enter")
    expect(page.locator("#edit-notes li")).to_contain_text(["overlap in r1c1.", "overlap in r1c2."])
    expect(page.locator("#edit-notes li")).to_have_count(2)

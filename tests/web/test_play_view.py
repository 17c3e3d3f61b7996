"""The Play view, in Chromium with touch emulation."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

import puzzlelens
from page_support import (
    MARKUP,
    answer_to,
    cell,
    centre_of,
    digits,
    exported,
    open_as_read,
    press,
    sample,
    tap,
    typed_page,
)
from web_support import KEEN_ID

SMALL = puzzlelens.read(KEEN_ID)[0].puzzles[0].to_json()["puzzle"]  # Its rows are 123, 231 and 312.
FILE_NUMBERS = itertools.count(1)
VARIANT = {
    "kind": "variant",
    "size": 4,
    "givens": {"r1c1": 1},
    "constraints": [
        {"type": "killer", "cells": ["r2c2", "r2c3", "r3c3"], "total": 7},
        {"type": "thermo", "cells": ["r1c1", "r1c2", "r1c3"]},
        {"type": "anti-knight"},
    ],
}


@pytest.fixture(scope="module")
def tab(touch_tab):
    return touch_tab


def tap_tab(page, name):
    page.locator("#tabs").get_by_role("link", name=name).tap()


def enter(page, name, digit):
    cell(page, "play-board", name).tap()
    page.locator("#play-keys").get_by_role("button", name=str(digit)).tap()


def play(page, site, puzzle, choice=None, **read):
    """Open a file and play its puzzle. `read` is added to the reading, as a photo's handwriting would be."""
    play_as_read(page, site, typed_page(puzzle, **read), choice)


def play_as_read(page, site, shown, choice=None):
    open_as_read(page, site, shown, f"page-{next(FILE_NUMBERS)}.jpg")
    page.locator("#to-play").tap()
    if choice:
        tap(page, choice)
    expect(page.locator("#play-stage:not(.veiled) .frame")).to_be_visible()


def hint(page):
    with page.expect_response("**/page/hint") as response:
        page.locator("#hint").tap()
    step = response.value.json()["step"]
    expect(page.locator("#advice-text")).to_have_text(step["look"])
    page.locator("#hint").tap()
    expect(page.locator("#advice-text")).to_have_text(step["text"])
    return step


def entries(page):
    return digits(page, "#play-board .entry")


def candidates(page):
    return set(page.locator("#play-board .candidate").evaluate_all("all => all.map(t => t.dataset.at + t.textContent)"))


def removals(step):
    return {f"{each['cell']}{each['digit']}" for each in step["remove"]}


def test_a_second_photo_of_the_puzzle_gives_the_new_position_and_keeps_the_old(phone, site):
    play(phone, site, SMALL | {"entries": {"r1c1": 1}})
    enter(phone, "r3c3", 2)
    play(phone, site, SMALL | {"entries": {"r1c1": 1, "r2c2": 2}})
    assert entries(phone) == {"r1c1": 1, "r2c2": 2}
    tap(phone, "Check entries")
    expect(phone.locator("#advice")).to_contain_text("The 2 in r2c2 cannot be right.")

    # A photo with nothing new in it leads back to the game that it began.
    play(phone, site, SMALL | {"entries": {"r1c1": 1}}, "Go to my game")
    assert entries(phone) == {"r1c1": 1, "r3c3": 2}
    expect(phone.locator("#recent-games li")).to_have_count(1)


def test_start_again_asks_and_the_photo_then_offers_its_own_position(phone, site):
    photo = SMALL | {"entries": {"r1c1": 1}}
    play(phone, site, photo)
    tap(phone, "Start again")
    expect(phone.get_by_role("alertdialog")).to_be_visible()
    assert entries(phone) == {"r1c1": 1}
    phone.tap("#confirm-yes")
    expect(phone.locator("#play-board .entry")).to_have_count(0)
    play(phone, site, photo, "Start from the file")
    assert entries(phone) == {"r1c1": 1}
    expect(phone.locator("#recent-games li")).to_contain_text(["0 of 9 filled"])


def test_a_hint_shows_where_to_look_and_then_only_the_candidates_that_it_uses(phone, site):
    play(phone, site, sample("killer"))
    with phone.expect_response("**/page/hint") as response:
        phone.tap("#hint")
    step = response.value.json()["step"]
    expect(phone.locator("#play-board .house")).to_have_count(len(step["houses"]))
    expect(phone.locator("#play-board .subject")).to_have_count(len(step["clues"]))
    expect(phone.locator("#play-board :is(.candidate, .placed, .highlight)")).to_have_count(0)
    expect(phone.locator("#apply")).to_be_disabled()
    tap(phone, "Why?")
    assert step["houses"] and step["clues"]
    assert digits(phone, "#play-board .placed") == {each["cell"]: each["digit"] for each in step["place"]}
    assert candidates(phone) <= removals({"remove": step["remove"] + step["because"]})

    tap(phone, "Walkthrough")
    expect(phone.locator("#walk-count")).to_be_visible()
    expect(phone.locator("#play-board")).to_be_in_viewport(ratio=0.99)
    assert len(candidates(phone)) < 40


def test_a_hint_is_carried_out_by_hand_and_stays_until_that_is_done(phone, site):
    play(phone, site, sample("arrow"))
    phone.get_by_text("Most effective").tap()
    step = hint(phone)
    shown, (first, *others) = candidates(phone), step["remove"]
    assert others and removals(step) <= shown
    tap(phone, "Candidates")
    enter(phone, first["cell"], first["digit"])
    assert shown - candidates(phone) == removals({"remove": [first]})
    expect(phone.locator("#play-board .removal")).to_have_count(len(others))
    for each in others:
        expect(phone.locator("#advice-text")).to_have_text(step["text"])
        enter(phone, each["cell"], each["digit"])
    expect(phone.locator("#advice-title")).to_have_text("Your move")
    touched = {each["cell"] for each in step["remove"]}
    assert {each[:4] for each in candidates(phone)} == touched and not candidates(phone) & removals(step)
    assert not removals(hint(phone)) & removals(step)


def test_only_apply_applies_a_hint_and_only_in_its_own_cells(phone, site):
    play(phone, site, sample("arrow"))
    phone.get_by_text("Most effective").tap()
    step = hint(phone)
    shown = candidates(phone)
    phone.touchscreen.tap(*centre_of(phone.locator("#hint")))
    press(phone, "Space")
    expect(phone.locator("#noting")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#play-undo")).to_be_disabled()
    assert candidates(phone) == shown

    tap(phone, "Apply")
    assert {each[:4] for each in candidates(phone)} == {each["cell"] for each in step["remove"]}
    assert not candidates(phone) & removals(step)
    tap(phone, "Orange")
    expect(phone.locator("#play-board [data-role=arrow]").first).to_have_css("stroke", "rgb(249, 160, 63)")


def test_hints_alone_finish_a_puzzle_and_a_full_grid_is_judged(phone, site):
    play(phone, site, SMALL | {"entries": {"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c1": 2, "r2c2": 3, "r2c3": 1}})
    for _ in range(3):
        assert hint(phone)["place"]
        tap(phone, "Apply")
        assert not candidates(phone)
    title = phone.locator("#advice-title")
    expect(title).to_have_text("Solved")
    enter(phone, "r3c3", 1)
    expect(title).to_have_text("1 mistake")
    tap(phone, "Undo")
    expect(title).to_have_text("Solved")


def test_a_new_puzzle_outlasts_a_hint_opens_in_view_and_leaves_the_old_game_in_the_list(phone, site):
    play(phone, site, SMALL, caption=MARKUP)
    enter(phone, "r1c1", 1)
    phone.select_option("#new-kind", "Sudoku")
    expect(phone.locator("#new-size")).to_have_value("9")
    phone.select_option("#new-size", "4×4")
    expect(phone.locator("#new-grade option")).to_have_text(["Easy"])
    held = []
    phone.route("**/page/generate", lambda route: held.append(route))
    tap(phone, "New puzzle")
    hint(phone)
    phone.locator("#new-puzzle").scroll_into_view_if_needed()
    held[0].continue_()
    expect(phone.locator("#game-name")).to_have_text("4×4 Sudoku")
    expect(phone.locator("#play-board")).to_be_in_viewport(ratio=1)

    # Another tab has none of this one's session, as after the browser was closed.
    other = phone.context.new_page()
    other.goto(f"{site.url}#play")
    expect(other.locator("#game-name")).to_have_text("4×4 Sudoku")
    other.locator("#recent-games .resume", has_text=MARKUP).tap()
    expect(other.locator("#game-name")).to_have_text("3×3 Calcudoku")
    enter(other, "r2c2", 3)
    other.close()
    phone.reload()
    expect(phone.locator("#game-name")).to_have_text("4×4 Sudoku")  # Its own game, though the other was played last.
    phone.locator("#recent-games .resume", has_text="2 of 9 filled").tap()
    expect(phone.locator("#game-name")).to_have_text("3×3 Calcudoku")
    assert entries(phone) == {"r1c1": 1, "r2c2": 3}


def test_the_list_drops_untouched_new_games_before_a_photographed_one(phone, site):
    play(phone, site, SMALL, entries={"r1c1": 1})
    phone.evaluate("""async (puzzle) => {
      const { savedGames } = await import("./static/js/play/saved-games.js");
      for (let id = 0; id < 20; id++) savedGames.save({ id: `${id}`, puzzle, name: `Unplayed ${id}`, marks: {} });
    }""", SMALL)  # fmt: skip
    phone.locator("#recent-games .resume").first.tap()
    games = phone.locator("#recent-games li")
    expect(games).to_have_count(11)
    expect(games.last).to_contain_text("1 of 9 filled")


def test_digits_survive_a_correction_and_mended_handwriting_reaches_the_game(phone, site, photo_page):
    puzzle = sample("calcudoku")
    answer = answer_to(puzzle)
    misread = [cage | {"target": 180} if cage["target"] == 108 else cage for cage in puzzle["cages"]]
    doubts = [{"cells": ["r2c1"], "message": "r2c1 may be 180× or 108×."}]
    wrong = answer["r6c6"] % 6 + 1
    read = {"puzzle": puzzle | {"cages": misread}, "status": "review", "doubts": doubts, "entries": {"r6c6": wrong}}
    play_as_read(phone, site, photo_page | {"puzzles": [photo_page["puzzles"][0] | read]})
    expect(phone.locator("#game-status .pill")).to_have_text("Needs a look")
    expect(phone.locator("#game-notes")).to_contain_text("may be 180× or 108×")
    enter(phone, "r1c1", answer["r1c1"])

    tap(phone, "Correct the reading")
    cell(phone, "redrawing", "r2c1").tap()
    phone.keyboard.type("108x")
    cell(phone, "redrawing", "r6c6").tap()
    press(phone, str(answer["r6c6"]))
    tap_tab(phone, "Play")
    expect(phone.locator("#play-board .mark[data-at=r2c1]")).to_have_text("108×")
    assert entries(phone) == {"r1c1": answer["r1c1"], "r6c6": answer["r6c6"]}
    expect(phone.locator("#game-status")).to_be_hidden()
    expect(phone.locator("#recent")).to_be_hidden()

    phone.reload()
    phone.locator("#photo-switch").tap()
    expect(phone.locator("#play-photo")).to_be_in_viewport()
    assert phone.locator("#play-photo").evaluate("photo => photo.decode().then(() => photo.naturalWidth)") > 300


def test_a_photographed_game_opens_with_its_candidates_and_what_was_unclear_is_no_mistake(phone, site):
    notes = {"r1c1": [1, 2], "r3c3": [1]}
    play(phone, site, SMALL, entries={"r2c2": 1}, unclear=["r2c2"], candidates=notes, corner_notes=["r3c3"])
    assert (entries(phone), candidates(phone)) == ({}, {"r1c11", "r1c12", "r3c31"})
    expect(cell(phone, "play-board", "r2c2")).to_have_accessible_name(re.compile("could not read"))
    tap(phone, "Check entries")
    expect(phone.locator("#advice-title")).to_have_text("No mistakes found")
    expect(phone.locator("#advice-text")).to_contain_text("Your notes in r3c3 were not checked")
    expect(phone.locator("#advice-text")).to_contain_text("We could not read r2c2.")
    assert exported(phone)["candidates"] == notes
    step = hint(phone)
    assert "r2c2" not in {each["cell"] for each in step["place"] + step["remove"]}

    tap(phone, "Cross out all")
    expect(phone.locator("#advice-text")).to_contain_text("none was added to your own marks in r3c3 and r2c2")
    assert {each for each in candidates(phone) if each[:4] in ("r2c2", "r3c3")} == {"r3c31"}
    tap(phone, "Complete those too")
    assert {"r2c23", "r3c32"} < candidates(phone)
    press(phone, "Control+z Control+z")

    enter(phone, "r2c2", 3)
    expect(phone.locator("#play-board .unread")).to_have_count(0)
    tap(phone, "Candidates")
    enter(phone, "r2c2", 1)
    assert entries(phone) == {"r2c2": 3}
    for name, digit in {"r1c1": 1, "r1c2": 3, "r1c3": 1}.items():
        enter(phone, name, digit)
    tap(phone, "Check entries")
    expect(phone.locator("#advice-title")).to_have_text("3 mistakes")
    expect(phone.locator("#advice-text")).to_contain_text("The candidates in r1c1, r1c2 and r1c3 leave out the right")


def test_a_variant_is_drawn_and_its_rules_govern_conflicts_and_automatic_candidates(phone, site):
    play(phone, site, VARIANT)
    expect(phone.locator("#game-name")).to_contain_text("4×4 Sudoku with killer cages")
    expect(phone.locator("#game-rules")).to_contain_text("knight")
    expect(phone.locator("#play-board .mark[data-at=r2c2]")).to_have_text("7")
    expect(phone.locator("#play-board [data-role=shade]")).to_have_count(2)
    phone.get_by_label("Automatic candidates").tap()
    assert {"r2c31", "r3c21"}.isdisjoint(candidates(phone)) and "r3c34" in candidates(phone)
    enter(phone, "r2c2", 4)
    assert "r3c34" not in candidates(phone)
    enter(phone, "r3c3", 4)  # Only the cage joins these two.
    expect(phone.locator("#play-board .conflict")).to_have_count(2)


def test_a_new_variant_has_the_clues_that_were_chosen(phone, site):
    play(phone, site, SMALL)
    phone.select_option("#new-kind", "Sudoku")
    phone.locator("#new-with summary").tap()
    phone.locator("#new-types").get_by_label("Thermometer").tap()
    expect(phone.locator("#new-with-names")).to_have_text("thermometers")
    phone.select_option("#new-size", "4×4")
    tap(phone, "New puzzle")
    expect(phone.locator("#game-name")).to_have_text("4×4 Thermo Sudoku")
    assert hint(phone)["text"]


def test_play_by_keyboard_and_walk_through_the_rest(page, site):
    play(page, site, SMALL | {"entries": {"r1c1": 3, "r2c2": 3}})
    advice = page.locator("#advice")
    press(page, "h")
    expect(advice).to_contain_text("The 3 in r1c1 cannot be right.")
    press(page, "1 ArrowRight Shift+Digit2 Shift+Digit3 c")
    expect(advice).to_contain_text("No mistakes")
    assert candidates(page) == {"r1c22", "r1c23"}
    press(page, "x")
    expect(advice).to_contain_text("Crossed out")
    assert {each for each in candidates(page) if each.startswith("r1")} == {"r1c22", "r1c32", "r1c33"}

    press(page, "w")
    expect(page.locator("#walk-count")).to_contain_text("Step 1 of")
    assert entries(page) == {"r1c1": 1, "r2c2": 3}
    press(page, "ArrowRight ArrowRight ArrowLeft")
    expect(page.locator("#walk-count")).to_contain_text("Step 2 of")
    press(page, "End")
    assert entries(page) == answer_to(SMALL)
    tap(page, "From the empty grid")
    expect(page.locator("#play-board .entry")).to_have_count(0)
    press(page, "Escape")
    assert entries(page) == {"r1c1": 1, "r2c2": 3}


def test_a_game_that_version_0_1_stored_opens_whole(phone, site):
    stored = {"puzzle": SMALL, "title": "No. 7", "entries": {"r1c1": 1}, "candidates": {"r1c1": [1, 3], "r2c2": [2, 3]}}
    phone.goto(site.url)
    phone.evaluate("game => sessionStorage.setItem('puzzlelens.game', game)", json.dumps(stored))
    phone.goto(f"{site.url}?again#play")
    expect(phone.locator("#game-title")).to_have_text("No. 7")
    assert (entries(phone), candidates(phone)) == ({"r1c1": 1}, {"r2c22", "r2c23"})
    phone.reload()
    expect(phone.locator("#recent")).to_be_hidden()
    tap(phone, "Erase")
    assert candidates(phone) == {"r1c11", "r1c13", "r2c22", "r2c23"}


def test_every_view_fits_a_narrow_phone_with_large_text_and_a_tablet_gets_a_large_board(phone, site):
    play(phone, site, sample("arrow"))
    phone.set_viewport_size({"width": 820, "height": 1180})
    assert phone.locator("#play-board").bounding_box()["width"] > 700
    expect(phone.locator("#advice")).to_be_in_viewport(ratio=1)
    phone.set_viewport_size({"width": 320, "height": 640})
    expect(phone.locator("#hint")).to_be_in_viewport(ratio=1)
    hint(phone)
    expect(phone.locator("#advice-text")).to_be_in_viewport(ratio=1)
    for size in ("15px", "30px"):
        phone.evaluate("size => document.documentElement.style.fontSize = size", size)
        for view in ("Solve", "Correct", "Play"):
            tap_tab(phone, view)
            expect(phone.locator("nav [aria-current]")).to_have_text(view)
            assert phone.evaluate("document.documentElement.scrollWidth") == 320, (size, view)
        assert phone.locator("#hint").evaluate("button => button.scrollWidth <= button.clientWidth")

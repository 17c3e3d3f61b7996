"""The Play view, in Chromium."""

from playwright.sync_api import expect

import puzzlelens
from page_support import answer_to, click, digits, open_file, press, sample
from web_support import KEEN_ID


def candidates(page):
    return set(page.locator("#play-board .candidate").evaluate_all("all => all.map(t => t.dataset.at + t.textContent)"))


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

"""The Solve view, in Chromium."""

import json
import re

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from page_support import (
    MARKUP,
    answer_to,
    cell,
    click,
    digits,
    misprinted,
    open_file,
    press,
    sample,
)
from puzzlelens.web import reading
from puzzlelens.web.access import Access
from waiting import eventually
from web_support import SAMPLES, misread, serving


def test_upload_a_sample_and_see_its_answer(page, site):
    open_file(page, site, (SAMPLES / "calcudoku.jpg").read_bytes(), "page.jpg")
    expect(page.locator("#puzzle-name")).to_have_text("6×6 Calcudoku")
    assert digits(page, "#photo .answer") == {}
    cell(page, "photo", "r2c2").click()
    assert digits(page, "#photo .answer") == {"r2c2": 6}
    click(page, "Show the answer")
    assert digits(page, "#photo .answer") == answer_to(sample("calcudoku"))

    expect(page.locator("#photo .shape")).to_have_count(0)
    page.check("#trace")
    expect(page.locator("#photo .mark[data-at=r2c1]")).to_have_text("108×")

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

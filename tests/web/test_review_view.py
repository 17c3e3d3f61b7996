"""The Review view, in Chromium."""

import json

from playwright.sync_api import expect

import puzzlelens
from page_support import (
    MARKUP,
    as_pdf,
    misprinted,
    press,
    sample,
)
from puzzlelens import cli
from puzzlelens.collection import Collection
from web_support import serving


def test_correct_a_collections_puzzle_and_find_the_correction_in_export(page, tmp_path, capsys):
    scans, folder = tmp_path / "scans", tmp_path / "collection"
    scans.mkdir()
    (scans / f"a {MARKUP}.pdf").write_bytes(as_pdf(misprinted()))
    (scans / "b.json").write_text(json.dumps({"kind": "sudoku", "size": 4, "title": MARKUP}))
    cli.run(["digitise", *map(str, sorted(scans.iterdir())), "-o", str(folder), "--jobs", "1"])

    with serving(collection=folder) as site:
        page.goto(site.url)
        expect(page.locator("#review-source")).to_contain_text(f"a {MARKUP}.pdf")
        expect(page.locator("#redrawing")).to_be_focused()
        press(page, "n")
        expect(page.locator("#review-source")).to_contain_text(f"· {MARKUP}")
        press(page, "Enter")
        expect(page.locator("#review-count")).to_have_text("1 of 2 reviewed")
        expect(page.locator("#crop image")).to_be_visible()
        press(page, "ArrowUp " * 5 + "ArrowLeft " * 5 + "ArrowDown 1 0 8 ArrowUp" + " ArrowRight" * 4)
        press(page, "Shift+ArrowLeft Enter")
        expect(page.get_by_role("alert")).to_contain_text("This cannot be saved yet.")
        press(page, "1 Enter Enter")
        expect(page.locator("#review-done")).to_be_visible()

    capsys.readouterr()
    cli.run(["export", str(folder), "--to", "json"])
    corrected = json.loads(capsys.readouterr().out.splitlines()[0])["puzzles"][0]
    assert (corrected["status"], corrected["puzzle"]["cages"]) == ("solved", sample("calcudoku")["cages"])
    with Collection.open(folder) as collection:
        mended, accepted = collection.puzzles()
    assert mended.original.puzzle == puzzlelens.read(misprinted())[0].puzzles[0].puzzle
    assert accepted.reviewed and not accepted.is_corrected

"""The Review view and the report, in Chromium, each through to `export`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import puzzlelens
from digitising_tools import Shelf, at, puzzle, solved, stock, stored_pages, stored_puzzles
from page_support import MARKUP, as_pdf, cell, centre_of, drag, misprinted, press, sample
from puzzlelens.collection import report
from puzzlelens.collection.store.files import SourceFile, page_digest
from puzzlelens.results import Result
from puzzlelens.web.access import Access
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cell, Grid, Puzzle
from puzzlelens_solver.outcome import Doubt
from web_support import serving


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    (folder / "out").mkdir()
    return folder


@pytest.fixture(scope="module")
def site(home):
    """One server, which asks for its token, for the tests of this module: each brings a new collection."""
    with serving(Access(token="secret"), collection=home / "out") as site:
        yield site


@pytest.fixture
def shelf(home, monkeypatch, capsys):
    for path in (home / "out").iterdir():
        path.unlink()
    return Shelf(home, monkeypatch, capsys)


def enter(page, site, first):
    page.goto(f"{site.url}?token=secret")
    expect_showing(page, first)


def expect_showing(page, text):
    expect(page.locator("#review-source")).to_contain_text(text)


def act(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press_enter(page):
    expect(page.locator("#review-save")).to_be_enabled()
    press(page, "Enter")


def doubtful(*numbers):
    return [solved(number, status="review", caption=f"No. {number}", corners=at(number)) for number in numbers]


def test_correct_a_puzzle_by_keyboard_and_find_the_correction_in_export(page, site, shelf):
    Path(f"a {MARKUP}.pdf").write_bytes(as_pdf(misprinted()))
    Path("b.json").write_text(json.dumps({"kind": "sudoku", "size": 4, "title": MARKUP}))
    shelf.digitise(f"a {MARKUP}.pdf", "b.json")
    enter(page, site, f"a {MARKUP}.pdf")
    expect(page.locator("#redrawing")).to_be_focused()
    press(page, "n")
    expect_showing(page, f"· {MARKUP}")
    press_enter(page)
    expect(page.locator("#confirm")).to_contain_text("It has several solutions.")
    assert not stored_puzzles()[1].review
    act(page, "Save anyway")
    expect(page.locator("#review-save")).to_contain_text("Accepted")
    act(page, "Previous")
    expect(page.locator("#crop image")).to_be_visible()
    press(page, "ArrowUp " * 5 + "ArrowLeft " * 5 + "ArrowDown 1 0 8 ArrowUp" + " ArrowRight" * 4)
    press(page, "Shift+ArrowLeft")
    press_enter(page)
    expect(page.get_by_role("alert")).to_contain_text("This cannot be saved yet.")
    press(page, "1")
    expect(page.get_by_role("alert")).to_be_hidden()
    press(page, "Enter Enter")
    expect(page.locator("#review-save")).to_contain_text("Corrected")

    assert shelf.export()[0] == 0
    corrected = shelf.pages()[0]["puzzles"][0]
    assert (corrected["status"], corrected["puzzle"]["cages"]) == ("solved", sample("calcudoku")["cages"])
    mended, accepted = stored_puzzles()
    assert mended.original.puzzle == puzzlelens.read(misprinted())[0].puzzles[0].puzzle
    assert (mended.review, accepted.review) == ("corrected", "accepted")


def test_mark_the_grid_on_a_missed_page_and_settle_pages_without_one(page, site, shelf):
    Path("book.pdf").write_bytes(puzzlelens.write(puzzle(1), "pdf"))
    corners = puzzlelens.solve("book.pdf")[0].puzzles[0].corners
    content = page_digest(SourceFile.at("book.pdf").digest, 1)
    stock(name="book.pdf", content=content, advice="No grid was found.", cause="poor-picture")
    stock(name="cover.png", advice="No grid was found.", cause="poor-picture")
    Path("cut.pdf").write_bytes(b"%PDF-1.4\n1 0")
    assert shelf.digitise("cut.pdf") == 3
    assert site.client.get("/page/collection/page/1/picture").status_code in (401, 403)

    enter(page, site, "book.pdf, page 1")
    expect(page.locator("#review-picture image")).to_be_visible()
    act(page, "Mark a grid")
    on_screen = """(image, corners) => corners.map(([x, y]) => new DOMPoint(x, y).matrixTransform(image.getScreenCTM()))
        .map(({ x, y }) => [x, y])"""
    for index, target in enumerate(page.locator("#corners image").evaluate(on_screen, list(map(list, corners)))):
        drag(page, centre_of(page.locator("#corners .handle").nth(index)), target)
    act(page, "Read the grid")
    expect_showing(page, "book.pdf, page 1, puzzle 1")
    expect(page.locator("#crop image")).to_be_visible()
    page.fill("#review-number", "41")
    page.click("#review-save")
    expect_showing(page, "cover.png")
    page.select_option("#review-list", "puzzle/1")
    act(page, "Corners")
    act(page, "Read the grid")
    expect(page.locator("#confirm")).to_contain_text("You have corrected this puzzle.")
    page.click("#confirm-no")
    page.click("#corners-cancel")
    assert (stored_puzzles()[0].review, stored_puzzles()[0].result.number) == ("corrected", "41")
    act(page, "Whole page")
    expect(page.locator("#review-picture path")).to_have_count(1)
    page.select_option("#review-list", index=0)
    expect(page.locator("#review-advice")).to_contain_text("No grid")
    page.click("#review-save")
    expect(page.locator("#review-advice")).to_contain_text("cut.pdf")
    assert shelf.export()[0] == 1
    page.click("#review-save")
    expect(page.locator("#review-done")).to_be_visible()
    assert shelf.run("export", "out", "--to", "keen") == 0
    assert (shelf.out, shelf.err) == (puzzlelens.write(puzzle(1), "keen").decode(), "")

    act(page, "Undo “No puzzle”")
    expect(page.locator("#review-done")).to_be_hidden()
    assert shelf.export()[0] == 1


def test_no_decision_is_offered_while_the_last_is_still_being_finished(page, site, shelf):
    stock(*doubtful(1, 2))
    enter(page, site, "No. 1")
    page.route(lambda url: url.partition("?")[0].endswith("/collection"), lambda _: None)  # the queue never comes
    act(page, "Discard")
    expect(page.locator("#review-undo")).to_be_visible()
    assert page.locator("#review-undo").is_disabled()
    assert page.locator("#review-save").is_disabled()


def test_a_discard_and_its_undo_reach_export_and_a_double_click_decides_once(page, site, shelf):
    stock(*doubtful(1, 2, 3))
    enter(page, site, "No. 1")
    act(page, "Discard")
    expect_showing(page, "No. 2")
    assert shelf.export() == (1, ["No. 2", "No. 3"])
    act(page, "Take it back")
    expect_showing(page, "No. 1")
    assert shelf.export() == (1, ["No. 1", "No. 2", "No. 3"])

    expect(page.locator("#review-save")).to_be_enabled()
    page.mouse.click(*centre_of(page.locator("#review-save")))
    expect_showing(page, "No. 2")
    expect(page.locator("#review-save")).to_be_enabled()
    page.mouse.down(click_count=2)  # The second half of the double click, however late the first was answered.
    page.mouse.up(click_count=2)
    act(page, "Discard")
    expect_showing(page, "No. 3")
    assert shelf.export("--status", "solved") == (0, ["No. 1"])
    assert [stored.result.caption for stored in stored_pages()[0].discarded] == ["No. 2"]

    page.reload()
    page.select_option("#review-list", index=0)
    act(page, "Undo acceptance")
    expect(page.locator("#review-count")).to_have_text("1 of 3 reviewed")
    assert shelf.export("--status", "solved") == (0, [])


def test_edits_outlast_the_list_and_a_reload_and_never_silently_replace_another_tabs(page, site, shelf):
    sudoku = puzzlelens.generate("sudoku", 4, seed=1)[0]
    solution = solutions(sudoku)[0]
    ours, theirs = [place for place in sudoku.cells if place not in sudoku.givens][:2]
    stock(Result("solved", sudoku, solution, caption="Fine"), *doubtful(2))
    enter(page, site, "No. 2")
    page.check("#review-all")
    expect(page.locator("#review-list option")).to_have_count(2)
    page.locator("#review-list").press("ArrowDown")
    expect_showing(page, "Fine")
    expect(page.locator("#review-list")).to_be_focused()
    cell(page, "redrawing", ours).click()
    press(page, str(solution[ours.row][ours.column]))
    act(page, "Previous")
    page.uncheck("#review-all")
    page.reload()
    expect_showing(page, "Fine")
    act(page, "Next")

    stock(*doubtful(3), name="z.jpg")  # As a run does.
    expect(page.locator("#review-list option")).to_have_count(3)
    other = replace(sudoku, givens={**sudoku.givens, theirs: solution[theirs.row][theirs.column]})
    saved = {"revision": 0, "correction": {"puzzle": other.to_json()}}
    assert page.request.post(f"{site.url}page/collection/puzzle/1/save", data=saved).ok
    page.select_option("#review-list", "puzzle/1")
    page.get_by_role("button", name="Save correction").click()
    expect(page.locator("#confirm")).to_contain_text("changed in another tab")
    assert stored_puzzles()[0].result.puzzle == other
    act(page, "Replace it")
    expect_showing(page, "No. 2")
    assert ours in stored_puzzles()[0].result.puzzle.givens
    act(page, "Take it back")
    expect_showing(page, "Fine")
    assert stored_puzzles()[0].result.puzzle == other


def test_a_group_is_settled_by_one_action_and_taken_back_by_one_undo(page, site, shelf):
    def exported():
        shelf.run("export", "out", "--to", "keen")
        return len(shelf.out.split())

    glare = (Doubt((), "There is glare.", "glare"),)
    stock(*(replace(result, doubts=glare, confidence=1 / n) for n, result in enumerate(doubtful(1, 2, 3), 1)))
    stock(Result("unsupported", caption="Hints", doubts=(Doubt((), "No puzzle.", "not-a-puzzle"),)), page=2)
    stock(advice="No grid.", cause="no-grid", page=3)
    enter(page, site, "No. 3")
    expect(page.locator("#review-groups-brief")).to_have_text("3 groups, 2 to decide")
    act(page, "All 3 like this…")
    expect(page.locator("#review-cards img")).to_have_count(6)
    page.locator("#review-cards input").first.uncheck()
    act(page, "Accept 2")
    expect(page.locator("#review-count")).to_have_text("2 of 4 reviewed")
    assert exported() == 2
    act(page, "Take it back")
    expect(page.locator("#review-count")).to_have_text("0 of 4 reviewed")
    assert exported() == 0

    page.click("#review-groups-brief")
    for look, decision in (("Look at all 3", "Accept 3"), ("Look at it", "Discard 1")):
        page.get_by_role("button", name=look).first.click()
        act(page, decision)
        expect(page.locator("#review-last")).to_contain_text(decision[:6])
    expect(page.locator("#review-done")).to_be_visible()
    assert (exported(), shelf.export()[0]) == (3, 0)
    page.reload()
    page.click("#review-groups-brief")
    page.get_by_role("button", name="Undo for all").first.click()
    expect(page.locator("#review-count")).to_have_text("1 of 4 reviewed")
    assert exported() == 0


def test_typing_on_a_key_mends_it_and_accept_finishes_a_clue(page, site, shelf):
    first, *others = solved(1).solution
    key = Result("answer-key", solution=((first[1], *first[1:]), *others), caption="Key")
    sudoku = puzzlelens.generate("sudoku", 4, seed=1)[0]
    solution = solutions(sudoku)[0]
    stock(solved(1), key, Result("solved", sudoku, solution, caption="Plain", number="12", printed_grade="Mild"))
    enter(page, site, "Key")
    press(page, str(first[0]))
    press_enter(page)
    expect(page.locator("#review-save")).to_contain_text("Corrected")
    assert (stored_puzzles()[1].result.status, stored_puzzles()[1].result.solution) == (key.status, (first, *others))

    page.fill("#review-find", "mild")
    expect(page.locator("#review-number")).to_have_value("12")
    page.select_option("#clue-type", label="Killer cage")
    page.click("#clue-add")
    cell(page, "redrawing", "r1c1").click()
    press(page, str(solution[0][0]))
    page.click("#review-save")
    expect(page.locator("#review-save")).to_contain_text("Corrected")
    assert [clue.cells for clue in stored_puzzles()[2].result.puzzle.clues] == [("r1c1",)]


def test_on_a_phone_the_doubted_cell_its_sentence_the_photo_and_accept_are_in_view_together(page, site, shelf):
    page.set_viewport_size({"width": 390, "height": 700})
    stock(solved(1, status="review", caption="Low", doubts=(Doubt((Cell("r4c2"),), "It may be a 3."),)))
    enter(page, site, "Low")
    expect(page.locator("#edit-here")).to_contain_text("It may be a 3.")
    parts = ["#review-save", "#crop-window", "#redrawing [data-cell=r4c2]", "#edit-here", "#edit-keys"]
    boxes = [page.locator(part).bounding_box() for part in parts]
    edges = [0, *(edge for box in boxes for edge in (box["y"], box["y"] + box["height"])), 700]
    assert edges == sorted(edges)


def test_the_reports_filters_span_its_parts(tab, shelf, monkeypatch):
    monkeypatch.setattr(report, "_PUZZLES_PER_FILE", 2)
    stock(*doubtful(1, 2), solved(3, caption="No. 3", number="3", printed_grade="Mild"), name=f"{MARKUP}.pdf")
    stock(Result("solved", Puzzle(Grid.sudoku(4)), caption="Plain"), name="sudokus/b.jpg")
    tab.goto(Path("out/report.html").absolute().as_uri())
    titles = tab.locator("article:visible h3")
    expect(tab.locator("output")).to_have_text("4 grids, 2 of them in this part")
    tab.get_by_label("Kind").select_option("sudoku")
    expect(titles).to_have_text(["solved Plain"])
    tab.get_by_label("Kind").select_option("")
    tab.get_by_label("Source").select_option(f"{MARKUP}.pdf")
    expect(titles).to_have_text(["solved No. 3"])
    tab.get_by_label("Status").select_option("needs a look")
    expect(titles).to_have_text(["review No. 1", "review No. 2"])
    expect(tab.locator("output")).to_have_text("2 grids")
    tab.get_by_label("Status").select_option("")
    tab.get_by_label("Printed grade").select_option("Mild")
    expect(titles).to_have_text(["solved No. 3"])
    tab.get_by_label("Number").fill("4")
    tab.get_by_label("Number").press("Enter")
    expect(tab.locator("output")).to_have_text("0 grids")
    tab.goto("about:blank")

"""Driving the page in Chromium, for the tests of every view."""

import json

from playwright.sync_api import expect

import puzzlelens
from web_support import SAMPLES

MARKUP = "<img src=x onerror=alert(1)> & <b>co"
SMALL_SUDOKU = {
    "kind": "sudoku",
    "size": 4,
    "box": [2, 2],
    "givens": {"r1c1": 1, "r2c3": 1, "r2c4": 2, "r3c1": 2, "r3c3": 4, "r4c2": 3, "r4c4": 1},
}


def sample(kind):
    return json.loads((SAMPLES / f"{kind}.json").read_text())


def answer_to(puzzle):
    rows = puzzlelens.solve(puzzle)[0].puzzles[0].solution
    return {f"r{r}c{c}": digit for r, row in enumerate(rows, 1) for c, digit in enumerate(row, 1)}


def misprinted():
    """The Calcudoku sample with 180× for its 108×, and no heavy border between r1c4 and the 1 in r1c5."""
    puzzle = sample("calcudoku")
    cages = {cage["cells"][0]: cage for cage in puzzle["cages"]}
    cages["r2c1"]["target"] = 180
    cages["r1c3"]["cells"] += cages.pop("r1c5")["cells"]
    return puzzle | {"cages": list(cages.values())}


def as_pdf(puzzle):
    return puzzlelens.write(puzzlelens.read(puzzle)[0].puzzles[0].puzzle, "pdf")


def open_file(page, site, content, name="puzzle"):
    if not (page.url.startswith(site.url) and page.locator("#welcome").is_visible()):
        page.goto(site.url)
    expect(page.locator("#welcome:visible, #opened:visible")).to_be_visible()
    choose_file(page, content, name)


def choose_file(page, content, name="puzzle"):
    data = json.dumps(content).encode() if isinstance(content, dict) else content
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def open_as_read(page, site, shown, name="page.jpg"):
    """Open a file, with `shown` in place of the server's reading of it."""
    page.route("**/page/read", lambda route: route.fulfill(json=shown), times=1)
    open_file(page, site, (SAMPLES / "calcudoku.jpg").read_bytes(), name)
    expect(page.locator("#file-name")).to_have_text(name)


def typed_page(puzzle, /, **changes):
    """What the server shows of a typed puzzle, with changes to its result."""
    result = puzzlelens.solve(puzzle)[0].puzzles[0].to_json() | changes
    return {"page": 1, "pages": 1, "error": None, "photo": None, "puzzles": [result]}


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def click(page, name):
    control = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    address = control.get_attribute("href") or ""
    control.click()
    if address.startswith("#"):  # the view changes a moment later, and until then keys and clicks go to the old one
        expect(page.locator(f'#tabs [href="{address}"]')).to_have_attribute("aria-current", "page")


def tap(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.tap()


def cell(page, grid, name):
    return page.locator(f"#{grid} [data-cell={name}]")


def digits(page, selector):
    found = page.locator(selector).evaluate_all("texts => texts.map(text => [text.dataset.at, +text.textContent])")
    return dict(found)


def centre_of(locator):
    box = locator.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def exported(page):
    click(page, "Export…")
    with page.expect_download() as download:
        click(page, "puzzlelens JSON")
    return json.loads(download.value.path().read_text())


def expect_status(page, status, where="#edit-status"):
    expect(page.locator(where)).to_have_attribute("data-status", status)


def on_screen(page, selector, point):
    """Where a point in an SVG element's own coordinates is on the screen."""
    script = "(element, [x, y]) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM()).toJSON()"
    found = page.locator(selector).evaluate(script, list(point))
    return found["x"], found["y"]

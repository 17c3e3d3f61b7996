"""The report, and users' text in it and in the exports."""

import csv
import html.parser
import io
import re
from pathlib import Path

import pytest

from digitising_tools import decide, puzzle, solved, stock, stored_puzzles
from puzzlelens.collection import CollectionError, report
from puzzlelens.collection.review import decisions
from puzzlelens.results import Result
from puzzlelens_solver.outcome import Doubt

HOSTILE = "=1+1 <img src=x onerror=alert(1)>\"'; DROP TABLE pages; --\x1b[31m"


class Html(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text

    def values(self, tag, attribute):
        return [attributes[attribute] for name, attributes in self.tags if name == tag and attribute in attributes]


def test_the_report_puts_doubtful_puzzles_first_and_links_across_its_parts(shelf, monkeypatch):
    monkeypatch.setattr(report, "_PUZZLES_PER_FILE", 2)
    stock(Result("solved", puzzle(1)), Result("solved", puzzle(2)), Result("review", puzzle(2), caption="Blurred"))
    first, second = Html("out/report.html"), Html("out/report-2.html")
    assert first.values("article", "class") == ["doubtful", "settled"]
    assert [tag for tag, _ in first.tags if tag in ("img", "svg")] == ["img", "svg"] * 2
    assert "report-2.html#p3" in first.values("a", "href")
    assert second.values("article", "id") == ["p3"]
    decide(decisions.discard, stored_puzzles()[0])
    stock(name="blank.jpg", advice="Blank.")
    assert not Path("out/report-2.html").exists()


def test_a_users_own_file_is_neither_deleted_nor_replaced_by_a_part_of_the_report(shelf, monkeypatch):
    stock(solved(1))
    own = {Path("out/report-2.html"): b"mine", Path("out/report-3.html"): Path("out/report.html").read_bytes()}
    for path, content in own.items():
        path.write_bytes(content)
    stock(solved(2), page=2)
    monkeypatch.setattr(report, "_PUZZLES_PER_FILE", 2)
    stock(solved(3), page=3)
    assert {path: path.read_bytes() for path in own} == own
    assert "report-4.html" in Html("out/report.html").values("a", "href")
    assert Html("out/report-4.html").values("article", "id") == ["p3"]


@pytest.mark.parametrize("why", ["is read-only", "is not the collection's report"])
def test_a_report_that_is_read_only_or_the_users_own_stays(shelf, why):
    stock(solved(1))
    path = Path("out/report.html")
    path.chmod(0o444) if why == "is read-only" else path.write_text("mine")
    before = path.read_bytes()
    with pytest.raises(CollectionError, match=why):
        stock(solved(2), page=2)
    assert (path.read_bytes(), len(stored_puzzles())) == (before, 2)


def test_captions_and_file_names_stay_text(shelf):
    result = Result("review", puzzle(1), caption=HOSTILE, rule_text=HOSTILE, doubts=(Doubt((), HOSTILE),))
    stock(result, name=HOSTILE, error=HOSTILE)
    shown = HOSTILE.replace("\x1b", " ")
    page = Html("out/report.html")
    assert page.text.count(shown) == 7
    assert [tag for tag, _ in page.tags].count("script") == 1
    assert page.values("img", "src") == ["data:image/jpeg;base64,anBlZw=="]

    assert shelf.run("export", "out", "--to", "csv") == 1
    puzzle_row, failure_row = csv.DictReader(io.StringIO(shelf.out))
    texts = {puzzle_row[column] for column in ("source", "caption", "doubts", "rule_text")}
    assert texts | {failure_row["error"]} == {f"'{shown}"}
    assert "\x1b" not in shelf.err
    assert shelf.pages()[0]["puzzles"][0]["caption"] == HOSTILE


def test_a_book_is_a_file_of_several_pages_or_a_folder_of_single_ones(shelf):
    stock(solved(1), solved(2, status="review"), name="book.pdf")
    stock(name="book.pdf", page=2, advice="Blank.")
    stock(solved(1), name="photos/1.jpg")
    stock(name="photos/2.jpg", error="Cut off.")
    table = re.search('<section class="books">.*?</section>', Path("out/report.html").read_text(), re.DOTALL)[0]
    rows = [re.findall(r"<t[hd]>(?:<a.*?>)?(.*?)<", row) for row in table.split("<tr>")[1:]]
    assert rows == [
        ["Book", "Pages", "Puzzles", "Solved", "Need a look", "Answer keys", "Duplicates", "No grid", "Failed"],
        ["book.pdf", "2", "2", "1", "1", "", "", "1", ""],
        ["photos/", "2", "1", "1", "", "", "1", "", "1"],
    ]

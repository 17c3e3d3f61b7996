"""`POST /api/solve`, and the page's own routes where a browser cannot reach their edge cases."""

import base64
import io
import json
import re

import pytest
from PIL import Image

import puzzlelens
from web_support import KEEN_ANSWER, KEEN_ID, SAMPLES

SMALL = json.loads(puzzlelens.write(puzzlelens.read(KEEN_ID)[0].puzzles[0].puzzle))


def ask(site, route, data, **options):
    return site.client.post(f"/page/{route}", files={"file": ("page", data)}, data={"options": json.dumps(options)})


def test_an_upload_gives_the_same_pages_as_the_library(site):
    data = (SAMPLES / "calcudoku.jpg").read_bytes()
    expected = [page.to_json() | {"source": "Rätsel 1.png"} for page in puzzlelens.solve(data)]
    assert expected[0]["puzzles"]
    assert site.upload(data, "Rätsel 1.png").json() == {"pages": expected}


def test_pages_can_be_chosen_and_explained(site):
    response = site.client.post(
        "/api/solve", files={"file": b"\n".join([KEEN_ID] * 3)}, data={"pages": "2-", "explain": "1"}
    )
    assert [page["page"] for page in response.json()["pages"]] == [2, 3]
    assert response.json()["pages"][0]["puzzles"][0]["by_logic"]


def test_written_rules_are_added_to_the_sudoku_in_a_picture(site):
    def solve(rules):
        return site.client.post("/api/solve", files={"file": picture}, data={"rules": rules})

    picture = (SAMPLES / "sudoku.jpg").read_bytes()
    (result,) = solve(["Anti-King, anti-knight", "all-xv-given"]).json()["pages"][0]["puzzles"]
    assert {each["type"] for each in result["puzzle"]["constraints"]} == {"anti-king", "anti-knight", "all-xv-given"}
    refused = solve("anti-queen")
    assert refused.status_code == 422 and "anti-queen" in refused.json()["error"]


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"\xff\xd8\xff\xe0 cut off"])
def test_an_unreadable_file_is_a_page_with_its_name_and_the_cause(site, data):
    (page,) = site.upload(data, "scan.jpg").json()["pages"]
    assert page["error"].startswith("scan.jpg") and page["puzzles"] == []


def test_no_request_can_name_a_file_on_the_server(site, tmp_path):
    path = tmp_path / "private.txt"
    path.write_bytes(KEEN_ID)
    as_content, as_name = site.upload(str(path).encode()), site.upload(b"", str(path))
    assert [response.json()["pages"][0]["puzzles"] for response in (as_content, as_name)] == [[], []]
    for as_field in (
        {"data": {"file": str(path)}},
        {"json": {"file": str(path)}},
        {"files": {"file": (None, str(path))}},
    ):
        response = site.client.post("/api/solve", **as_field)
        assert response.status_code == 422 and "multipart field 'file'" in response.json()["error"]
    assert site.client.post("/page/judge", json={"puzzle": str(path)}).status_code == 422


def test_a_file_name_is_never_written_to(site, tmp_path):
    assert site.upload(name=str(tmp_path / "made")).json()["pages"][0]["puzzles"][0]["solution"] == KEEN_ANSWER
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "route", ["/static/%2e%2e/app.py", "/static/..%2fapp.py", "/page/samples/..%2fREADME.md", "/page/samples/other.jpg"]
)
def test_only_the_pages_own_files_are_served(site, route):
    response = site.client.get(route)
    assert response.status_code in (404, 422) and response.json()["error"].endswith(".")


def test_every_sample_is_offered_and_served(site):
    offered = re.findall(r'src="page/samples/(\w+\.jpg)"', site.client.get("/").text)
    assert sorted(offered) == sorted(path.name for path in SAMPLES.glob("*.jpg"))
    for name in offered:
        assert site.client.get(f"/page/samples/{name}").content == (SAMPLES / name).read_bytes()


def test_a_pdf_is_shown_a_page_at_a_time_with_pictures_that_a_browser_can_show(site):
    booklet = io.BytesIO()
    Image.new("RGB", (300, 200), "white").save(
        booklet, "PDF", save_all=True, append_images=[Image.new("RGB", (200, 300))]
    )
    shown = ask(site, "read", booklet.getvalue(), page=2).json()
    assert (shown["page"], shown["pages"], shown["puzzles"]) == (2, 2, [])
    assert shown["error"].endswith(".")
    preview = Image.open(io.BytesIO(base64.b64decode(shown["photo"]["url"].partition(",")[2])))
    assert preview.format == "JPEG" and preview.height > preview.width
    assert ask(site, "read", booklet.getvalue(), page=3).json() == {"error": "page has no page 3."}


def test_an_export_that_would_lose_a_rule_is_refused_with_the_reason(site):
    response = site.client.post("/page/export", json={"puzzle": SMALL, "to": "sdm"})
    assert response.status_code == 422 and "Sudoku line cannot hold" in response.json()["error"]


@pytest.mark.parametrize("route", ["hint", "check", "walkthrough"])
@pytest.mark.parametrize("progress", [{"entries": {"r1c1": 3}}, {"candidates": {"r1c1": [2, 3]}}])
def test_a_mistake_is_pointed_out_and_never_reasoned_from(site, route, progress):
    answer = site.client.post(f"/page/{route}", json={"puzzle": SMALL, **progress}).json()
    assert answer["mistakes"] == ["r1c1"] and not answer.get("step")


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("judge", {"puzzle": {"kind": "calcudoku", "size": 99}}, "size"),
        ("judge", [], "not valid"),
        ("hint", {"puzzle": SMALL, "entries": {"r9c9": 1}}, "outside"),
        ("hint", {"puzzle": SMALL, "candidates": {"r1c1": [-1]}}, "do not fit"),
        ("hint", {"puzzle": SMALL | {"givens": {"r1c1": 3}}}, "no solution"),
        ("walkthrough", {"puzzle": SMALL | {"givens": {"r1c1": 3}}}, "no solution"),
        ("generate", {"kind": "sudoku", "size": 5, "grade": "easy"}, "5"),
        ("export", {"puzzle": SMALL, "to": "docx"}, "not a format"),
    ],
)
def test_a_request_that_makes_no_sense_gets_a_sentence(site, route, body, words):
    response = site.client.post(f"/page/{route}", json=body)
    assert response.status_code == 422 and words in response.json()["error"]

"""Size, time and number at once; and readings that hang or crash."""

import http.client
import json

import psutil
import pytest

from puzzlelens.web import reading
from waiting import eventually
from web_support import KEEN_ID, misread, serving


@pytest.fixture(autouse=True)
def unruly_reader(monkeypatch):
    monkeypatch.setattr(reading, "solve_all", misread)
    monkeypatch.setattr(reading, "PRELOAD", ())


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read()).get("error")


def hang(site, tmp_path):
    """An upload whose reading never ends, and the process that is stuck in it."""
    note = tmp_path / "pid"
    connection = site.begin_upload(f"hang {note}".encode())
    return connection, int(eventually(lambda: note.exists() and note.read_text()))


def test_an_upload_that_declares_too_much_is_refused_before_it_is_sent():
    with serving(upload_bytes=10**6) as site, site.begin_upload(bytes(10**6), withheld=10**6) as connection:
        assert answer_on(connection) == (413, "The upload is larger than the limit of 1 MB.")


def test_an_upload_of_no_declared_length_is_counted_as_it_comes():
    with serving(upload_bytes=1000) as site:
        request = site.client.build_request("POST", "/api/solve", files={"file": ("big", bytes(2000))})
        headers = {"Content-Type": request.headers["Content-Type"]}
        response = site.client.post("/api/solve", content=iter([request.read()]), headers=headers)
        assert "content-length" not in response.request.headers
        assert response.status_code == 413


def test_other_requests_have_a_smaller_limit(site):
    assert site.client.post("/page/judge", json={"title": "x" * 10**6}).status_code == 413


def test_an_upload_that_stalls_is_ended_at_its_time_limit():
    with serving(upload_seconds=0.2) as site, site.begin_upload(withheld=5) as connection:
        assert answer_on(connection) == (408, "The upload took longer than the limit of 0.2 seconds to arrive.")
        assert connection.recv(1) == b""


def test_stalled_uploads_are_limited_in_number_and_do_not_block_the_page():
    with serving(uploads_at_once=2) as site:
        with site.begin_upload(withheld=5):
            assert site.upload().status_code == 200
            with site.begin_upload(withheld=5):
                assert site.client.get("/").status_code == 200
                refused = eventually(lambda: (response := site.upload()).status_code == 429 and response)
                assert "2 uploads at once" in refused.json()["error"] and refused.headers["Retry-After"]
        eventually(lambda: site.upload().status_code == 200)


def test_a_hung_reading_blocks_nothing_and_is_killed_when_its_client_leaves(tmp_path):
    with serving() as site:
        connection, pid = hang(site, tmp_path)
        with connection:
            assert site.client.get("/").status_code == site.upload().status_code == 200
            assert psutil.pid_exists(pid)
        eventually(lambda: not psutil.pid_exists(pid))


def test_a_hung_reading_is_killed_at_its_time_limit(tmp_path):
    before = set(psutil.Process().children())
    with serving(reading_seconds=1.5) as site:
        response = site.upload(f"hang {tmp_path / 'pid'}".encode())
        assert response.status_code == 422
        assert response.json() == {"error": "Reading was stopped at the limit of 1.5 seconds."}
        assert set(psutil.Process().children()) <= before


def test_stopping_the_server_kills_a_hung_reading(tmp_path):
    with serving() as site:
        connection, pid = hang(site, tmp_path)
    with connection:
        eventually(lambda: not psutil.pid_exists(pid))


def test_a_crash_or_a_fault_is_a_sentence_and_the_next_upload_works():
    with serving() as site:
        assert site.upload(b"crash").json() == {"error": "Reading ended in a crash, perhaps for want of memory."}
        assert "a fault in puzzlelens (ZeroDivisionError" in site.upload(b"fail").json()["error"]
        assert site.upload(KEEN_ID).status_code == 200


@pytest.mark.parametrize("stage", ["arriving", "being read"])
def test_stopping_the_server_during_an_upload_tells_its_client_so(stage, tmp_path):
    with serving() as site:
        connection = site.begin_upload(withheld=5) if stage == "arriving" else hang(site, tmp_path)[0]
        assert site.client.get("/").status_code == 200  # By now the upload has been taken up.
    with connection:
        assert answer_on(connection) == (503, "The server was stopped before it could answer. Start it and try again.")

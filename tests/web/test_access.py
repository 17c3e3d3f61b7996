"""Host, Origin and token."""

import socket

import pytest

from puzzlelens.web.access import Access
from web_support import KEEN_ANSWER, serving

SHARED = Access.on("0.0.0.0")


@pytest.fixture(scope="module")
def shared_site():
    with serving(SHARED) as site:
        yield site


@pytest.fixture
def shared(shared_site):
    shared_site.client.cookies.clear()
    return shared_site


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000"])
def test_loopback_answers_to_its_own_names(site, host):
    assert site.client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example:8000", "127.0.0.1.other.example", "a@localhost", "192.0.2.7", ""]
)
@pytest.mark.parametrize("route", ["/", "/static/js/main.js", "/page/setup"])
def test_another_host_is_refused(site, host, route):
    response = site.client.get(route, headers={"Host": host})
    assert response.status_code == 403
    assert "does not go by that name" in response.json()["error"]


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"])
def test_another_origin_is_refused(site, origin):
    response = site.upload(headers={"Origin": origin})
    assert (response.status_code, response.json()) == (403, {"error": "Requests from other sites are refused."})
    assert "access-control-allow-origin" not in response.headers


def test_the_pages_own_origin_is_accepted(site):
    assert site.upload(headers={"Origin": site.url.rstrip("/")}).status_code == 200


@pytest.mark.parametrize(
    ("address", "needed"), [("127.0.0.1", False), ("::1", False), ("::", True), ("192.0.2.7", True)]
)
def test_a_token_is_needed_on_any_address_but_loopback(address, needed):
    assert (Access.on(address).token is not None) == needed


def test_each_start_has_a_long_token_of_its_own():
    assert Access.on("0.0.0.0").token != SHARED.token
    assert len(SHARED.token) >= 22


@pytest.mark.parametrize("route", ["/", "/static/js/main.js", "/page/setup", "/page/samples/arrow.jpg", "/nowhere"])
@pytest.mark.parametrize("token", [None, "", "wrong", "ü", SHARED.token[:-1]], ids=range(5))
def test_nothing_is_served_without_the_token(shared, route, token):
    response = shared.client.get(route, params={} if token is None else {"token": token})
    assert response.status_code == 401
    assert "set-cookie" not in response.headers
    assert SHARED.token not in response.text


def test_an_upload_needs_the_token_in_the_link_or_a_header(shared):
    assert shared.upload().status_code == 401
    for proof in ({"headers": {"Authorization": f"Bearer {SHARED.token}"}}, {"params": {"token": SHARED.token}}):
        assert shared.upload(**proof).json()["pages"][0]["puzzles"][0]["solution"] == KEEN_ANSWER


def test_the_printed_link_leaves_a_cookie_that_scripts_and_other_sites_cannot_use(shared):
    cookie = shared.client.get("/", params={"token": SHARED.token}).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert shared.client.get("/static/js/main.js").status_code == 200


def test_a_token_does_not_excuse_another_host_or_origin(shared):
    def status(**headers):
        return shared.client.get("/", params={"token": SHARED.token}, headers=headers).status_code

    assert status(Host="192.0.2.7:8000") == status(Host=socket.gethostname()) == 200
    assert status(Host="other.example") == status(Origin="http://other.example") == 403


def test_a_browser_is_turned_away_with_a_page(shared):
    response = shared.client.get("/", headers={"Accept": "text/html"})
    assert response.headers["content-type"].startswith("text/html")
    assert "Open the whole link" in response.text


def test_the_page_may_load_nothing_from_outside(site):
    policy = site.client.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert [site.client.get(route).status_code for route in ("/docs", "/redoc")] == [404, 404]

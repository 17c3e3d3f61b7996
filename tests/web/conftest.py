import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from waiting import PATIENCE
from web_support import SAMPLES, serving

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def site():
    with serving() as site:
        yield site


@pytest.fixture(scope="session")
def photo_page(site):
    """What the server shows of the Calcudoku sample. Tests that only need some photo answer with this."""
    photo = (SAMPLES / "calcudoku.jpg").read_bytes()
    return site.client.post("/page/read", files={"file": photo}, data={"options": "{}"}).json()


# For a module, not the session: Playwright keeps an event loop running in this thread, which other tests would meet.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("The browser tests need chromium on the PATH.")  # In CI, a skip is a failure.
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE, timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for a module's tests, since a new one costs more than most of them."""
    tab = browser.new_page()
    tab.set_default_timeout(PATIENCE * 1000)
    return tab


@pytest.fixture
def page(tab):
    """A blank tab at desktop width. A script's error, or a request to anywhere else, fails the test."""
    faults, origins = [], set()
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        "framenavigated": lambda frame: origins.update(re.findall(r"^http://[^/]+", frame.url)),
        "request": lambda request: request.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(request.url),
    }
    tab.set_viewport_size({"width": 1280, "height": 800})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.evaluate("try { sessionStorage.clear(); localStorage.clear() } catch {}")
    tab.goto("about:blank")
    tab.unroute_all(behavior="ignoreErrors")
    devtools = tab.context.new_cdp_session(tab)
    for origin in origins:
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    devtools.detach()
    assert faults == []

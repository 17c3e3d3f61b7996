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
# Chromium's own toolbar, and a new process for each page, would cost more than some of the tests.
FRUGAL = [
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton,"
    "LensOverlay,MediaRouter,OptimizationHints,PaintHolding,RenderDocument,SpareRendererForSitePerProcess,Translate",
    "--disable-site-isolation-trials",
    "--process-per-site",
]
BACK_TO_START = """() => {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  location.hash = "#solve";
  for (const id of ["problem-close", "close-file", "confirm-yes"]) document.getElementById(id).click();
}"""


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
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE + FRUGAL, timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for a module's tests, since a new one costs more than most of them."""
    tab = browser.new_page()
    tab.set_default_timeout(PATIENCE * 1000)
    return tab


@pytest.fixture(scope="module")
def touch_tab(browser):
    """A module makes this its `tab` to have touch emulation."""
    context = browser.new_context(has_touch=True, is_mobile=True, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE * 1000)
    return context.new_page()


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 780})
    return page


@pytest.fixture
def one_load():
    """Tests that use this share one load of the page, which each leaves with no file open."""


@pytest.fixture
def page(tab, request):
    """A tab at desktop width. A script's error, or a request to anywhere else, fails the test."""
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
    if "one_load" in request.fixturenames:
        tab.evaluate(BACK_TO_START)
        expect(tab.locator("#welcome")).to_be_visible()
    else:
        forget_all(tab, origins)
    tab.unroute_all(behavior="ignoreErrors")
    assert faults == []


def forget_all(tab, origins):
    tab.evaluate("try { sessionStorage.clear(); localStorage.clear() } catch {}")
    tab.goto("about:blank")
    devtools = tab.context.new_cdp_session(tab)
    for origin in origins:
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    devtools.detach()

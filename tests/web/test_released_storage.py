"""Games and corrections that release 2118519 kept in the browser open whole. Never remake the fixture.

It holds the three kinds of storage as that release left them. IndexedDB keeps shared objects shared, which JSON cannot,
so a repeat is written as `{"sameAs": path}`.
"""

from pathlib import Path

from playwright.sync_api import expect

from page_support import SMALL_SUDOKU, click, digits, expect_status, exported, press, sample

STORED = Path(__file__).with_name("fixtures") / "browser-2118519.json"
RESTORE = """async (json) => {
  const { indexedDB: { name, version, stores }, ...simple } = JSON.parse(json);
  for (const [store, items] of Object.entries(simple)) Object.assign(window[store], items);
  const linked = (node, root = node) => {
    if (node?.base64) return new File([Uint8Array.from(atob(node.base64), (c) => c.charCodeAt(0))], node.name);
    if (node?.sameAs) return node.sameAs.reduce((parent, key) => parent[key], root);
    if (node && typeof node === "object") for (const key in node) node[key] = linked(node[key], root);
    return node;
  };
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [name, items] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of items) store.put(linked(value), key);
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}"""


def test_games_and_corrections_open_whole(page, site):
    page.goto(f"{site.url}static/icon.svg")
    page.evaluate(RESTORE, STORED.read_text(encoding="utf-8"))
    page.goto(f"{site.url}#play")
    expect(page.locator("#game-name")).to_have_text("4×4 Calcudoku")
    assert digits(page, "#play-board .entry") == {"r1c1": 2}
    expect(page.locator("#play-board .candidate")).to_have_count(52)
    expect(page.locator("#play-board .candidate[data-at=r1c2]")).to_have_text(["1", "3"])
    click(page, "11 of 53 filled")
    expect(page.locator("#play-board .entry")).to_have_count(11)
    expect(page.locator("#play-board .candidate")).to_have_count(76)
    expect(page.locator("#photo-switch")).to_be_visible()

    page.click("#tabs [href='#solve']")
    expect(page.locator("#solve-notes .doubt")).to_contain_text(["r9c9 is faint."])  # The other was found right.
    expect(page.locator("#solve-handwriting")).to_contain_text("11 digits and candidates in 34 cells")
    click(page, "Open another")
    page.click("#confirm-yes")

    click(page, "Resume typed.jsonl")
    expect(page.locator("#solve-notes")).to_contain_text("between r2c2 and r2c3 closes no region yet.")
    click(page, "Previous page")
    assert exported(page) == SMALL_SUDOKU | {
        "format": 1,
        "kind": "variant",
        "arrows": [{"circle": ["r2c2"], "line": ["r2c3", "r1c3"]}],
        "constraints": [{"type": "killer", "cells": ["r1c1", "r1c2"], "total": 3}],
        "entries": {"r4c1": 4},
        "candidates": {"r3c2": [1, 4]},
    }
    click(page, "Previous page")
    expect_status(page, "solved", "#solve-status")
    assert exported(page)["cages"] == sample("calcudoku")["cages"]
    click(page, "Correct it")
    press(page, "Control+z")
    expect(page.locator("#redrawing .mark[data-at=r2c1]")).to_have_text("180×")

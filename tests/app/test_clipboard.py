"""`--clipboard`, on a real X clipboard of the test's own."""

import os
import shutil
import subprocess

import pytest

from app_puzzles import KEEN
from waiting import eventually

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb and xclip")


@pytest.fixture(scope="module")
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "16x16x8", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with open(reader) as pipe:
            yield f":{pipe.readline().strip()}"
        server.terminate()


@pytest.fixture
def copy(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

    def copy(data, target="UTF8_STRING"):
        xclip = ["xclip", "-selection", "clipboard", "-t", target]
        subprocess.run(xclip, input=data, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        eventually(lambda: subprocess.run([*xclip, "-o"], capture_output=True, check=False).stdout == data)

    return copy


def test_a_copied_screenshot_gets_the_hint_of_its_file(run, copy, samples):
    copy((samples / "in-play.png").read_bytes(), "image/png")
    ran = run("hint", "--clipboard", "--json", "--overlay", "hint.png")
    assert ran.lines == run("hint", samples / "in-play.png", "--json").lines
    assert ran.lines[0]["step"] and "Wrote hint.png" in ran.err


def test_copied_text_is_a_typed_puzzle(run, copy):
    copy(KEEN.encode())
    (page,) = run("solve", "--clipboard", "--json").lines
    assert (page["source"], page["puzzles"][0]["status"]) == ("clipboard", "solved")
    assert run("read", "--clipboard", "--to", "keen").out.strip() == KEEN


def test_an_empty_clipboard_is_said_to_be_so(run, copy):
    copy(b" ")
    ran = run("solve", "--clipboard")
    assert ran.code == 3 and "holds no picture and no text" in ran.err


@pytest.mark.parametrize("command", ["solve", "read", "hint"])
def test_the_clipboard_takes_the_place_of_an_input(run, command):
    assert run(command).code == run(command, KEEN, "--clipboard").code == 2

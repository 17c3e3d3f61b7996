"""The command, and the link that it prints."""

import importlib.util
import io
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno

from puzzlelens import cli
from puzzlelens.cli.serve import announce
from puzzlelens.web.address import links, listen
from waiting import PATIENCE, eventually, has_ended
from web_support import KEEN_ANSWER, KEEN_ID


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_serve_listens_on_loopback_and_leaves_no_process_behind(ending):
    words = [sys.executable, "-m", "puzzlelens", "serve", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().strip()
            assert link.startswith("http://127.0.0.1:") and "token" not in link
            response = httpx.post(f"{link}api/solve", files={"file": KEEN_ID}, timeout=PATIENCE, trust_env=False)
            assert response.json()["pages"][0]["puzzles"][0]["solution"] == KEEN_ANSWER
            workers = psutil.Process(server.pid).children()
            server.send_signal(ending)
            assert "Traceback" not in server.communicate(timeout=PATIENCE)[1]
        finally:
            server.kill()
    assert server.returncode == (0 if ending == signal.SIGINT else -ending)
    assert workers and eventually(lambda: all(map(has_ended, workers)))


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "fastapi" else find(name))
    assert cli.run(["serve"]) == 2
    assert "pip install 'puzzlelens[web]'" in capsys.readouterr().err


def test_a_port_in_use_is_a_sentence(capsys):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert cli.run(["serve", "--port", str(port)]) == 2
    assert capsys.readouterr().err == f"Port {port} is in use; choose another with --port.\n"


def test_a_folder_that_is_no_collection_is_refused_and_left_alone(tmp_path, capsys):
    assert cli.run(["serve", str(tmp_path), "--port", "0"]) == 3
    assert str(tmp_path) in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_link_for_all_addresses_leads_with_the_one_that_a_phone_can_reach(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.20"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in addresses}
    )
    hosts = ["192.168.1.20", "172.17.0.1", "127.0.0.1"]
    assert links("0.0.0.0", 80, "secret") == [f"http://{host}:80/?token=secret" for host in hosts]
    assert links("::1", 80, None) == ["http://[::1]:80/"]


def test_the_qr_code_holds_the_link_with_its_token(capsys):
    link, code = "http://192.168.1.20:8000/?token=secret", io.StringIO()
    segno.make_qr(link).terminal(code, compact=True, border=2)
    announce([link], for_phones=True)
    assert capsys.readouterr().out == f"{link}\n{code.getvalue()}"

import pytest

from digitising_tools import Shelf


@pytest.fixture
def shelf(tmp_path, monkeypatch, capsys):
    shelf = Shelf(tmp_path, monkeypatch, capsys)
    yield shelf
    shelf.stop_all()

"""From a user's file to its pages."""

import io
import tarfile
import zipfile

import pytest

from puzzlelens import inputs
from puzzlelens_solver import formats
from puzzlelens_solver.errors import InputError
from random_records import SMALL


def test_an_archive_of_books_is_refused_whole(tmp_path):
    book = formats.write([formats.Record(SMALL)], "pdf").data
    with tarfile.open(tmp_path / "books.tar", "w") as tar, zipfile.ZipFile(tmp_path / "books.zip", "w") as stored:
        for name in ("one.pdf", "two.pdf"):
            stored.writestr(name, book)
            entry = tarfile.TarInfo(name)
            entry.size = len(book)
            tar.addfile(entry, io.BytesIO(book))
    for path in tmp_path.iterdir():
        for source in (path, path.read_bytes()):
            with pytest.raises(InputError, match="is an archive; unpack it"):
                inputs.split(source)

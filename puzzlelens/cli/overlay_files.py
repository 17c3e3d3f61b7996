"""Where `--overlay` puts each page's picture."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.outputs import PageNames, write_output
from puzzlelens.cli.reading import Run
from puzzlelens.faults import describe_fault
from puzzlelens.inputs import Sheet
from puzzlelens_solver.errors import UsageError

if TYPE_CHECKING:
    from puzzlelens_vision.arrays import Picture
    from puzzlelens_vision.loading import Loaded

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp")
# Ends each file. Viewers ignore it in every format, and an editor drops it, so a picture that a user has worked on
# counts as theirs.
SIGNATURE = b"\nAn overlay by puzzlelens\n"


class OverlayFiles:
    """A file name is used as it is for a single page; for several, each page's own name is added to it.

    Only an earlier overlay is replaced, unless `force` is given.
    """

    def __init__(self, target: str, run: Run, purpose: str, force: bool = False) -> None:
        path, self._run = Path(target), run
        self._file: Path | None = None

        def is_kept(path: Path) -> bool:
            return not force and _is_users_own(path)

        if path.is_dir() or target.endswith(("/", os.sep)) or not (path.suffix or path.exists()):
            self._names, self._prefix, self._suffix = PageNames(path, run.inputs, is_kept), "", f"-{purpose}.png"
            return
        run.inputs.protect(path)
        if path.suffix.lower() not in SUFFIXES:
            raise UsageError(f"--overlay takes a folder, or a name that ends in {', '.join(SUFFIXES)}; not {path}.")
        if is_kept(path):  # Even if it is only a name prefix: `--overlay *.jpg` meant it as an input.
            raise UsageError(
                f"{path} is not an overlay that puzzlelens wrote, so it will not be replaced. "
                "Give --overlay another name or a folder, or add --force."
            )
        self._names = PageNames(path.parent, run.inputs, is_kept)
        self._prefix, self._suffix = f"{path.stem}-", path.suffix
        self._file = None if len(run.sheets) > 1 else path

    def write(self, sheet: Sheet, picture: Loaded | None, draw: Callable[[Loaded | None], Picture]) -> None:
        """One that cannot be written is reported, and the other pages are still done."""
        from puzzlelens.overlays import at_full_size, encode

        path = self._file or self._names.for_sheet(sheet, self._suffix, self._prefix)
        try:
            data = encode(draw(picture and at_full_size(sheet, picture)), path.suffix)
        except MemoryError:
            data = encode(draw(picture), path.suffix)
        try:
            write_output([data, SIGNATURE], path)
            complain(f"Wrote {path}")
        except OSError as error:
            self._run.note(Exit.UNREADABLE, f"{describe_fault(error)}.")


def _is_users_own(path: Path) -> bool:
    if not path.is_file() or not (size := path.stat().st_size):
        return False
    try:
        with path.open("rb") as file:
            file.seek(max(0, size - len(SIGNATURE)))
            return file.read() != SIGNATURE
    except OSError:
        return True

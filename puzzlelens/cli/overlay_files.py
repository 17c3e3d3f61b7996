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


class OverlayFiles:
    """A file name is used as it is for a single page; for several, each page's own name is added to it."""

    def __init__(self, target: str, run: Run, purpose: str) -> None:
        path, self._run = Path(target), run
        self._file: Path | None = None
        if path.is_dir() or target.endswith(("/", os.sep)) or not (path.suffix or path.exists()):
            self._names, self._prefix, self._suffix = PageNames(path, run.inputs), "", f"-{purpose}.png"
            return
        run.inputs.protect(path)
        if path.suffix.lower() not in SUFFIXES:
            raise UsageError(f"--overlay takes a folder, or a name that ends in {', '.join(SUFFIXES)}; not {path}.")
        self._names, self._prefix, self._suffix = PageNames(path.parent, run.inputs), f"{path.stem}-", path.suffix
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
            write_output(data, path)
            complain(f"Wrote {path}")
        except OSError as error:
            self._run.note(Exit.UNREADABLE, f"{describe_fault(error)}.")

"""What `solve`, `read`, `hint` and `verify` share: a loop over the inputs that carries on after one fails."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlelens.api import chosen_sheets
from puzzlelens.cli import warm_up
from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.outputs import Inputs, PageNames, write_output
from puzzlelens.cli.progress import tracked
from puzzlelens.inputs import Sheet, Source, source_of
from puzzlelens.options import Options
from puzzlelens.pages import solve_sheet_with_picture
from puzzlelens.results import Page
from puzzlelens_solver.errors import InputError, UsageError

if TYPE_CHECKING:
    from puzzlelens_vision.loading import Loaded


class Run:
    """The pages of a command's inputs, and the exit code so far."""

    def __init__(self, words: Sequence[str], pages: Container[int] | None, from_clipboard: bool = False) -> None:
        if bool(words) == from_clipboard:
            raise UsageError(f"Give an INPUT or --clipboard{', not both' if words else ''}.")
        copied: Sequence[tuple[str, Source]] = ()
        if from_clipboard:
            from puzzlelens.cli import clipboard

            copied = clipboard.contents()
        self.inputs = Inputs([*words, *(source for _, source in copied if isinstance(source, str))])
        self.code = Exit.OK
        self._by_input = [_opened(word, pages) for word in words]
        self._by_input += [_opened(name, pages, source) for name, source in copied]
        self.sheets = [item for items in self._by_input for item in items if isinstance(item, Sheet)]

    def note(self, code: Exit, message: str | None = None) -> None:
        self.code = max(self.code, code)
        if message:
            complain(message)

    def pages(self, options: Options, debug: Path | None = None) -> Iterator[tuple[Sheet, Page, Loaded | None]]:
        """Each page as it is solved. Errors that concern a whole page are printed here."""
        if self.sheets and self.sheets[0].is_jpeg:  # Decoding any other format may need all the memory.
            warm_up.start()
        stage_names = PageNames(debug, self.inputs) if debug else None
        every_item = [item for items in self._by_input for item in items]
        solved = tracked((_solved(item, options, stage_names) for item in every_item), len(every_item), "pages")
        said: set[str] = set()
        for items in self._by_input:
            found = False
            for sheet, page, picture in islice(solved, len(items)):
                if page.error:
                    self.note(Exit.UNREADABLE, page.error)
                elif not page.puzzles:
                    complain(f"{sheet.label}: {page.advice}")
                for error in sorted({result.text_error for result in page.puzzles} - said - {""}):
                    said.add(error)
                    complain(error)
                found |= bool(page.puzzles)
                yield sheet, page, picture
            if not found:  # A page may be blank, but a whole input should hold a puzzle.
                self.note(Exit.LOOK)


def _solved(item: Sheet | Page, options: Options, stage_names: PageNames | None) -> tuple[Sheet, Page, Loaded | None]:
    if isinstance(item, Page):
        return Sheet(item.source), item, None
    if stage_names:
        return item, *_solve_with_stages(item, options, stage_names)
    return item, *solve_sheet_with_picture(item, options)


def _opened(word: str, pages: Container[int] | None, source: Source | None = None) -> Sequence[Sheet | Page]:
    """An input's sheets, or the page that says why it has none."""
    try:
        return chosen_sheets(source_of(word) if source is None else source, name=word, pages=pages)
    except InputError as error:
        return [Page(word, error=str(error))]


def _solve_with_stages(sheet: Sheet, options: Options, names: PageNames) -> tuple[Page, Loaded | None]:
    """The reader gives its stages the same names on every page, so the files are renamed."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="puzzlelens-") as folder:
        solved = solve_sheet_with_picture(sheet, replace(options, debug=Path(folder)))
        for stage in sorted(Path(folder).iterdir()):
            write_output(stage.read_bytes(), names.for_sheet(sheet, f"-{stage.name}"))
    return solved

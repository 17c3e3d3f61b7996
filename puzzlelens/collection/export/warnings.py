"""An export's warnings, one line for each cause."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from puzzlelens.collection.store.relations import MISSING_KEY
from puzzlelens.collection.store.stored import StoredPage
from puzzlelens_solver.wording import count

_MAX_NAMED = 3
_WHERE = re.compile(r"^[,: ]*((page|puzzle|lines?) [\d-]+[,: ]*)*")


@dataclass
class _Cause:
    alone: str  # The sentence if it applies only once.
    together: str  # What follows the number if it applies more often.
    places: list[str] = field(default_factory=list)
    times: int = 0

    def __str__(self) -> str:
        if self.times == 1:
            return self.alone
        more = f"; and {self.times - len(self.places):,} more" if self.times > len(self.places) else ""
        return f"{self.times:,} {self.together}: {'; '.join(self.places)}{more}."


class Warnings:
    def __init__(self) -> None:
        self.puzzles = self.pages_without_grid = self.refusals = 0
        self._causes: dict[str, _Cause] = {}

    def noting(self, page: StoredPage) -> StoredPage:
        row = page.row
        self.puzzles += len(page.puzzles)
        if row.needs_a_look and row.error:
            cause = _WHERE.sub("", row.error.removeprefix(row.source)).removesuffix(".")
            sort = re.sub(r"\d+", "", cause)  # Causes that differ only in a cell or a number count as one.
            self._add(row.place, row.error, f"pages failed ({'' if sort == cause else 'such as: '}{cause})", key=sort)
        elif row.needs_a_look:
            self.pages_without_grid += 1
        # A missing key does not affect the export.
        for stored in (stored for stored in page.puzzles if stored.trouble not in (None, MISSING_KEY)):
            place, trouble = str(stored.place), stored.trouble
            self._add(place, f"{place} needs a look: {trouble}.", f"puzzles need a look ({trouble})")
        return page

    def left_out(self, place: str, sentence: str, cause: str) -> None:
        self.refusals += 1
        self._add(place, f"Left out: {sentence}", f"puzzles were left out ({cause.removesuffix('.')})")

    def lines(self) -> list[str]:
        return [str(cause) for cause in self._causes.values()]

    def remarks(self) -> list[str]:
        """These leave the exit code alone, as books have blank pages."""
        pages = count(self.pages_without_grid, "page")
        return [f"No grid was found on {pages}; `serve` shows which."] if self.pages_without_grid else []

    def _add(self, place: str, alone: str, together: str, key: str = "") -> None:
        cause = self._causes.setdefault(key or together, _Cause(alone, together))
        cause.times += 1
        if len(cause.places) < _MAX_NAMED:
            cause.places.append(place)

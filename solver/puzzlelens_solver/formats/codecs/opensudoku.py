"""The XML of the OpenSudoku app: a list of puzzles, or an export of games in progress."""

from __future__ import annotations

import re
from xml.parsers import expat

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.cursor import LineError

DOCUMENT = re.compile(r"\s*((?:<\?xml[^>]*>\s*)?<opensudoku\b.*?(?:</opensudoku>|\Z))", re.DOTALL)


def games_in(document: str, first_line: int) -> list[tuple[int, str]]:
    """The line and the data of each game."""
    games = []
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "game":
            games.append((first_line + parser.CurrentLineNumber - 1, attributes.get("data", "")))

    parser.StartElementHandler = start
    try:
        parser.Parse(document.encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise LineError(first_line + error.lineno - 1, f"The XML is not valid: {cause}.") from None
    return games


def read(data: str) -> Record:
    """81 digits; or for each cell its digit, its notes, and whether the player may change it, with bars between."""
    if not data.startswith("version"):
        return sdm.read(data.strip())
    fields = re.sub(r"^version: \d+\s*", "", data).strip().removesuffix("|").split("|")
    step, spare = divmod(len(fields), 81)
    if spare:
        raise InvalidPuzzleError("The game does not have 81 cells.")
    cells = zip(fields[::step], fields[step - 1 :: step], strict=True)
    return sdm.read("".join(f"+{digit}" if is_open == "1" and digit != "0" else digit for digit, is_open in cells))

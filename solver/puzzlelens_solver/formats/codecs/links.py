"""Links that hold a whole puzzle. We write SudokuPad's, and read those of several sites. Nothing is downloaded."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.codecs import fpuzzles, keen, scl, solo, sudokuwiki, towers, unequal
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import json_values, lzstring
from puzzlelens_solver.formats.support.limits import MAX_LINK_CHARACTERS
from puzzlelens_solver.formats.support.values import as_object
from puzzlelens_solver.model import Json

_SITES = r"(?:[a-z]{1,9}\.)?(?:sudokupad\.app|f-puzzles\.com|crackingthecryptic\.com|sudokuwiki\.org)/"
# N4 is how lz-string starts any JSON object.
LOOKS_LIKE = re.compile(rf"https?://|{_SITES}|(?:fpuz(?:zles)?|scl|ctc)N4[\w+/%]{{16}}", re.IGNORECASE)

_FPUZZLES = re.compile(r"(?:[?&]load=(?:fpuz(?:zles)?)?|(?:^|[/=])fpuz(?:zles)?)([^?&#]*)")
_SUDOKUPAD = re.compile(r"(?:^|[/=])(?:scl|ctc)([^?&#]{20,})")
_BOARD = re.compile(r"[?&]bd=([^&#]*)|[/=#]([0-9.]{81})(?![^&#/])")
_NOT_READ = {
    r"[/=]scf[^?&#]{15}": "SudokuPad's short form 'scf'",
    r"penpa.*[#?&]p=": "the format of Penpa+",
    r"sudoku-solver.*[?&]q=": "the format of the Interactive Sudoku Solver",
    r"(?:puzz\.link|pzv\.jp|pzprxs[.\w]*)/p": "the format of puzz.link",
}
GAMES = {"keen": keen, "solo": solo, "unequal": unequal, "towers": towers}  # of Simon Tatham's collection
_LONG_CODE = re.compile(r"[\w%+=.]{60}")


def may_hold_puzzle(link: str) -> bool:
    """Whether the link stands for a puzzle, and does not only say where one came from."""
    patterns = (_SITES, *_NOT_READ, _LONG_CODE.pattern, rf"(?:{'|'.join(GAMES)})\.html#")
    return any(re.search(pattern, link[:1000], re.IGNORECASE) for pattern in patterns)


def read(link: str) -> Record:
    if len(link) > MAX_LINK_CHARACTERS:
        raise InputError(f"The link is too long; the limit is {MAX_LINK_CHARACTERS:,} characters.")
    own, packed = _SUDOKUPAD.search(link), _FPUZZLES.search(link)
    if own and not (packed and packed.start() < own.start()):
        text = unquote(own[1])
        return scl.read(_decoded(scl.expand(text if text.startswith("{") else _unpacked(own[1]))))
    if packed:
        return fpuzzles.read(_decoded(_unpacked(packed[1])))
    if board := _BOARD.search(link):
        return _board(board[1] or board[2] or "", link[: board.start()])
    page, _, fragment = unquote(link).partition("#")
    for name, game in GAMES.items():
        if name in page.lower() and game.LOOKS_LIKE.fullmatch(fragment):
            record: Record = game.read(fragment)
            return record
    raise InputError(_why_not(link[:1000]))


def write(record: Record) -> str:
    return "https://sudokupad.app/fpuzzles" + quote(lzstring.compress(fpuzzles.write(record)), safe="")


def _board(board: str, address: str) -> Record:
    """The page that a board is sent to names its rules: `sudoku.htm`, `sudokux.aspx` or `windoku.aspx`."""
    page = re.sub(r"\.\w+$", "", address.partition("?")[0].rstrip("/").rpartition("/")[2][-100:])
    if "sudokuwiki" in address.lower() and page.lower() not in (
        "sudoku",
        "sudokux",
        "windoku",
        "sudokuwiki",
        "www.sudokuwiki",
    ):
        raise InputError(f"The link holds a puzzle for SudokuWiki's page {page!r:.40}, whose boards are not read.")
    return setter.with_title(sudokuwiki.read(board), page, adds_rules=True)


def _why_not(link: str) -> str:
    for pattern, format in _NOT_READ.items():
        if re.search(pattern, link, re.IGNORECASE):
            return f"The link holds a puzzle in {format}, which puzzlelens does not read; give a screenshot of it."
    if _LONG_CODE.search(link):
        return "The link may hold a puzzle, but not in a form that puzzlelens reads; give a screenshot of it."
    if re.search(_SITES, link, re.IGNORECASE):
        return "The link is only a key to a puzzle on that site's server, so it cannot be opened offline."
    return "The link holds no puzzle, and puzzlelens does not download; save the file and give that."


def _unpacked(payload: str) -> str:
    # Mail programs and forms turn a plus sign into a space.
    return lzstring.decompress(unquote(payload).replace(" ", "+"), MAX_LINK_CHARACTERS)


def _decoded(text: str) -> Json:
    try:
        value, _ = json_values.decode_at(text.strip(), 0)
    except InputError as error:
        raise InputError(f"The link is damaged. {error}") from None
    return as_object(value, "The link's content")

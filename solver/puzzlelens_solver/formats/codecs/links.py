"""Links that hold a whole puzzle: SudokuPad's and f-puzzles', and for reading also SudokuWiki's and Keen's."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats.codecs import fpuzzles, keen, sdm
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import json_values, lzstring
from puzzlelens_solver.formats.support.limits import MAX_LINK_CHARACTERS
from puzzlelens_solver.formats.support.values import as_object

_SITES = r"(?:[a-z]+\.)?(?:sudokupad\.app|f-puzzles\.com|crackingthecryptic\.com|sudokuwiki\.org)/"
# N4 is how lz-string starts any JSON object.
LOOKS_LIKE = re.compile(rf"https?://|{_SITES}|fpuz(?:zles)?N4[\w+/%]{{16}}", re.IGNORECASE)

_PACKED = re.compile(r"(?:[?&]load=(?:fpuz(?:zles)?)?|(?:^|[/=])fpuz(?:zles)?)([^?&#]*)")
_SUDOKUPAD_OWN = re.compile(r"[/=](scl|ctc|scf)[^?&#]{20}")


def read(link: str) -> Record:
    if len(link) > MAX_LINK_CHARACTERS:
        raise InputError(f"The link is too long; the limit is {MAX_LINK_CHARACTERS:,} characters.")
    if packed := _PACKED.search(link):
        return _unpack(packed[1])
    if digits := re.search(r"[?&]bd=([0-9.]{81})(?![^&#])", link):
        return sdm.read(digits[1])
    if keen.LOOKS_LIKE.fullmatch(fragment := unquote(link.partition("#")[2])) and "keen" in link.lower():
        return keen.read(fragment)
    if own := _SUDOKUPAD_OWN.search(link):
        raise InputError(f"The link is in SudokuPad's own format '{own[1]}'; only its f-puzzles links can be read.")
    if re.search(_SITES, link, re.IGNORECASE):
        raise InputError("The link is only a key to a puzzle on that site's server, so it cannot be opened offline.")
    raise InputError("The link holds no puzzle, and puzzlelens does not download; save the file and give that.")


def write(record: Record) -> str:
    return "https://sudokupad.app/fpuzzles" + quote(lzstring.compress(fpuzzles.write(record)), safe="")


def _unpack(payload: str) -> Record:
    # Mail programs and forms turn a plus sign into a space.
    text = lzstring.decompress(unquote(payload).replace(" ", "+"), MAX_LINK_CHARACTERS)
    try:
        value, _ = json_values.decode_at(text.strip(), 0)
    except InputError as error:
        raise InputError(f"The link is damaged. {error}") from None
    return fpuzzles.read(as_object(value, "The link's content"))

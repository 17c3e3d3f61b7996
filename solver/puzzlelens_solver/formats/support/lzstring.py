"""The Base64 form of lz-string, which puzzle links are packed with.

The ports on PyPI cannot stop at a size limit, and corrupt characters beyond 16 bits, so we have our own.
"""

from __future__ import annotations

import string
import struct

from puzzlelens_solver.errors import InputError

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_BYTE, _WORD, _END = 0, 1, 2  # the codes that are not phrases: a new character of 8 bits, one of 16, and the end
_FIRST_PHRASE = 3
_DAMAGED = "The link is damaged or cut short."


def compress(text: str) -> str:
    codes: dict[str, int] = {}
    unsent: set[str] = set()
    bits: list[str] = []
    highest = _END  # the highest code that the reader could meet next

    def put(value: int, width: int) -> None:
        bits.append(f"{value:0{width}b}"[::-1])

    def send(phrase: str) -> None:
        nonlocal highest
        if phrase in unsent:
            unsent.remove(phrase)
            is_wide = ord(phrase) > 0xFF
            put(_WORD if is_wide else _BYTE, highest.bit_length())
            put(ord(phrase), 16 if is_wide else 8)
            highest += 1
        else:
            put(codes[phrase], highest.bit_length())
        highest += 1

    phrase = ""
    for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le", "surrogatepass")):
        character = chr(unit)
        if character not in codes:
            codes[character] = _FIRST_PHRASE + len(codes)
            unsent.add(character)
        if phrase + character not in codes:
            send(phrase)
            codes[phrase + character] = _FIRST_PHRASE + len(codes)
            phrase = ""
        phrase += character
    if phrase:
        send(phrase)
    put(_END, highest.bit_length())

    stream = "".join(bits)
    stream += "0" * (6 - len(stream) % 6)
    letters = "".join(_ALPHABET[int(stream[start : start + 6], 2)] for start in range(0, len(stream), 6))
    return letters + "=" * (-len(letters) % 4)


def decompress(payload: str, limit: int) -> str:
    """The text, which may have `limit` characters at most."""
    try:
        stream = "".join(_BITS[letter] for letter in payload.rstrip("="))
    except KeyError:
        raise InputError(_DAMAGED) from None
    position = 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(stream):
            raise InputError(_DAMAGED)
        return int(stream[position - width : position][::-1], 2)

    phrases = [""] * _FIRST_PHRASE
    pieces: list[str] = []
    length = 0
    while (code := take(len(phrases).bit_length())) != _END:
        if code in (_BYTE, _WORD):
            phrases.append(chr(take(8 if code == _BYTE else 16)))
            phrase = phrases[-1]
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and pieces:
            phrase = pieces[-1] + pieces[-1][0]
        else:
            raise InputError(_DAMAGED)
        if pieces:
            phrases.append(pieces[-1] + phrase[0])
        pieces.append(phrase)
        length += len(phrase)
        if length > limit:
            raise InputError(f"The link unpacks to too much text; the limit is {limit:,} characters.")
    return "".join(pieces).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

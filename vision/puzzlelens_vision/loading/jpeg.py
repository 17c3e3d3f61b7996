"""The short way for an ordinary JPEG: OpenCV decodes it straight into the array, and Pillow is never imported.

That saves a third of the decoding time and a tenth of the command's start-up. Anything unusual is left to Pillow.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.loading.files import Encoded
from puzzlelens_vision.loading.limits import is_stretched, reduction_for
from puzzlelens_vision.loading.orientation import upright

_MAX_BYTES = 100_000_000  # This way holds the whole file in memory; Pillow streams it.
_LARGE_BLOCK_BYTES = 30 * 2**20  # glibc takes no notice of one over 32 MiB.
_FRAMES = (0xC0, 0xC1, 0xC2)  # baseline, extended, progressive
_APP0, _APP1, _SCAN = 0xE0, 0xE1, 0xDA
_ORIENTATION_TAG = 0x0112
_EXIF = b"Exif\0\0"
# The "greyscale" flags hold the scale alone; the colour flag is added to them.
_SCALES = {
    1: 0,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
}


def decode(file: Encoded, budget: int) -> tuple[Picture, int] | None:
    """The upright pixels and their reduction, or None for a file that is unusual or damaged."""
    if file.size > _MAX_BYTES:
        return None
    _keep_freed_memory()
    data = file.read()
    try:
        width, height, channels, orientation = _header(data)
    except struct.error:
        return None
    if channels not in (1, 3) or (reduction := reduction_for(width, height, budget)) not in _SCALES:
        return None
    flags = cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION | _SCALES[reduction]
    try:
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
        return None if pixels is None else (upright(pixels, orientation), reduction)
    except cv2.error:
        return None


@cache
def _keep_freed_memory() -> None:
    """Spares each photo the page faults of taking back the memory that the last one gave to the system.

    glibc keeps up to twice the largest block that it has freed; see mallopt(3). An untouched block costs nothing.
    """
    bytes(_LARGE_BLOCK_BYTES)


def _header(data: bytes) -> tuple[int, int, int, int | None]:
    """Width, height, channels and orientation; no channels where there is no ordinary frame of square pixels."""
    width = height = channels = 0
    orientation = None
    for marker, body in _segments(data):
        if marker in _FRAMES and not channels:
            height, width, channels = struct.unpack_from(">xHHB", body)
        elif marker == _APP0 and body.startswith(b"JFIF\0") and is_stretched(*struct.unpack_from(">HH", body, 8)):
            return 0, 0, 0, None
        elif marker == _APP1 and body.startswith(_EXIF):
            orientation = orientation or _orientation(body.removeprefix(_EXIF))
    return width, height, channels, orientation


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 2
    while True:
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF or marker == 0xFF:
            raise struct.error("There is padding between the segments.")
        if marker == _SCAN:
            return
        yield marker, data[at + 4 : at + 2 + length]
        at += 2 + length


def _orientation(tiff: bytes) -> int | None:
    order = "<" if tiff.startswith(b"II") else ">"
    (directory,) = struct.unpack_from(f"{order}I", tiff, 4)
    (count,) = struct.unpack_from(f"{order}H", tiff, directory)
    for at in range(directory + 2, directory + 2 + 12 * count, 12):
        tag, kind = struct.unpack_from(f"{order}HH", tiff, at)
        if tag == _ORIENTATION_TAG:
            # The standard asks for a short (kind 3), but some programs write a long.
            return int(struct.unpack_from(order + ("H" if kind == 3 else "I"), tiff, at + 8)[0])
    return None

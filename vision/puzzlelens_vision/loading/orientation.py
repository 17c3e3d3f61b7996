"""The eight ways in which a camera's EXIF tag says to turn a picture."""

import cv2

from puzzlelens_vision.arrays import Picture

_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # OpenCV's codes: 1 left to right, 0 top to bottom, -1 both
_TRANSPOSED = (5, 6, 7, 8)


def upright(pixels: Picture, orientation: object) -> Picture:
    """The picture as a viewer shows it. A value that EXIF does not define leaves it as it is."""
    if not isinstance(orientation, int):
        return pixels
    if orientation in _TRANSPOSED:
        pixels = cv2.transpose(pixels)
        return cv2.flip(pixels, _FLIPS[orientation], dst=pixels) if orientation in _FLIPS else pixels
    return cv2.flip(pixels, _FLIPS[orientation]) if orientation in _FLIPS else pixels

"""Every kind of raster picture, through Pillow: any mode, any depth, with or without alpha."""

from __future__ import annotations

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ExifTags, Image

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.loading.files import Encoded, UnreadableError
from puzzlelens_vision.loading.limits import (
    MAX_PAGES,
    MAX_PIXELS,
    TOO_MANY_PIXELS,
    check_pixels,
    is_stretched,
    reduction_for,
)

_STRIP_PIXELS = 2_000_000  # Converting a strip at a time spares a second and a third copy of a large picture.
_DENSITY_KEYS = ("dpi", "resolution", "aspect", "jfif_density")  # Pillow's names, with a unit and without
_LIGHT_INK = 170  # The mean grey of what is drawn on a transparent ground, from which it is meant for a dark one.
_PILLOW_SETTINGS = threading.RLock()


def count_pages(file: Encoded) -> int:
    """The number of pages of a TIFF, or one more than the limit."""
    with _opened(file) as image:
        for count in range(1, MAX_PAGES + 1):
            try:
                image.seek(count)
            except EOFError:
                return count
        return MAX_PAGES + 1


def decode(file: Encoded, index: int, budget: int) -> tuple[Picture, int]:
    """The upright pixels of a page, and their reduction."""
    with _opened(file) as image:
        if index:
            image.seek(index)
        width, height = image.size
        reduction = reduction_for(width, height, budget)
        drafted = 1
        if reduction > 1 and image.format in ("JPEG", "MPO"):
            image.draft(None, (max(1, width // reduction), max(1, height // reduction)))
            drafted = round(width / image.width)
        pixels, orientation = _flattened(image, max(1, reduction // drafted)), _orientation(image)
        density = _density(image)
        image.close()  # Frees the full picture before turning takes more memory.
    return _upright(_squared(pixels, density), orientation), reduction


def excerpt(file: Encoded, index: int) -> bytes:
    with _opened(file) as image, io.BytesIO() as copy:
        image.seek(index)
        check_pixels(*image.size)
        page = image.convert("RGB") if image.mode == "YCbCr" else image.copy()
        page.save(copy, "TIFF", compression="tiff_adobe_deflate", dpi=_density(image))
        return copy.getvalue()


def adopt(source: Image.Image | Picture, budget: int) -> tuple[Picture, int]:
    """A caller's own image or array. It is never changed."""
    if isinstance(source, np.ndarray):
        source = _as_bytes(source)
        if source.shape[2:] == (3,) and reduction_for(source.shape[1], source.shape[0], budget) == 1:
            return source, 1
        source = Image.fromarray(source)
    with _guarded():
        reduction = reduction_for(*source.size, budget)
        pixels, orientation = _flattened(source, reduction), _orientation(source)
    return _upright(_squared(pixels, _density(source)), orientation), reduction


@contextmanager
def _opened(file: Encoded) -> Iterator[Image.Image]:
    if file.format == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    with file.open() as stream, _guarded(), Image.open(stream, formats=[file.format]) as image:
        yield image


@contextmanager
def _guarded() -> Iterator[None]:
    """Our pixel limit in place of Pillow's lower one, which is a global, and one error for all of its decoders'."""
    with _PILLOW_SETTINGS, warnings.catch_warnings(action="ignore"):
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS // 2  # It refuses at twice this.
        try:
            yield
        except (UnreadableError, MemoryError):
            raise
        except Image.DecompressionBombError:
            raise UnreadableError(TOO_MANY_PIXELS) from None
        except Exception as error:
            if "memory" in str(error).lower():
                raise MemoryError from error
            state = "cut off" if "truncated" in str(error).lower() else "damaged or cut off"
            raise UnreadableError(f"is {state}") from error
        finally:
            Image.MAX_IMAGE_PIXELS = theirs


def _orientation(image: Image.Image) -> object:
    """Asked after loading, since the TIFF and HEIF decoders turn the picture themselves and clear the tag."""
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # Viewers show a picture whose EXIF block is damaged, and so do we.
        return None


def _density(image: Image.Image) -> tuple[float, float]:
    """Pixels a unit of length, across and down."""
    stated = next((image.info[key] for key in _DENSITY_KEYS if key in image.info), (1, 1))
    try:
        across, down = map(float, stated)
    except (TypeError, ValueError):
        return 1, 1
    return (across, down) if is_stretched(across, down) else (1, 1)


def _squared(pixels: Picture, density: tuple[float, float]) -> Picture:
    """With square pixels. Those of a fax are twice as high as they are wide."""
    if density[0] == density[1]:
        return pixels
    width, height = (round(side * max(density) / own) for side, own in zip(pixels.shape[1::-1], density, strict=True))
    return np.array(Image.fromarray(pixels).resize((width, height), Image.Resampling.BILINEAR))


def _upright(pixels: Picture, orientation: object) -> Picture:
    # OpenCV takes a quarter of a gigabyte of address space, so it waits until the full picture has been freed.
    from puzzlelens_vision.loading.orientation import upright

    return upright(pixels, orientation)


def _flattened(image: Image.Image, reduction: int) -> Picture:
    image.load()
    width, height = image.size
    rows = reduction * max(1, _STRIP_PIXELS // (width * reduction))
    boxes = [(0, top, width, min(top + rows, height)) for top in range(0, height, rows)]
    is_deep = image.mode[0] in "IF"
    white = _white_level(max(np.asarray(image.crop(box)).max() for box in boxes)) if is_deep else 255
    pixels = np.empty((math.ceil(height / reduction), math.ceil(width / reduction), 3), np.uint8)
    ground = _ground(image) if image.has_transparency_data and not is_deep else None
    for box in boxes:
        strip = image.crop(box)
        strip = Image.fromarray(_scaled(np.asarray(strip), white)) if is_deep else _opaque(strip, ground)
        strip = strip.reduce(reduction) if reduction > 1 else strip
        pixels[box[1] // reduction :][: strip.height] = np.atleast_3d(np.asarray(strip))
    return pixels


def _ground(image: Image.Image) -> str:
    """White, unless the picture is light strokes on nothing. Light paper with a transparent margin has dark print."""
    sample = image.resize([min(side, 500) for side in image.size], Image.Resampling.NEAREST).convert("RGBA")
    grey, alpha = np.asarray(sample.convert("L"), np.float32), np.asarray(sample.getchannel("A"), np.float32) / 255
    return "black" if alpha.mean() < 0.5 and (grey * alpha).sum() > _LIGHT_INK * alpha.sum() else "white"


def _opaque(image: Image.Image, ground: str | None) -> Image.Image:
    if ground:
        return Image.alpha_composite(Image.new("RGBA", image.size, ground), image.convert("RGBA")).convert("RGB")
    return image if image.mode in ("RGB", "L") else image.convert("L" if image.mode == "1" else "RGB")


def _as_bytes(array: Picture) -> Picture:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.dtype.kind not in "buif" or array.ndim < 2 or array.shape[2:] not in ((), (2,), (3,), (4,)):
        raise UnreadableError(
            f"holds {array.dtype} in the shape {array.shape}; "
            "a picture is numbers in the shape (height, width), (height, width, 3) or (height, width, 4)"
        )
    check_pixels(array.shape[1], array.shape[0])
    if array.dtype == np.uint8:
        return np.ascontiguousarray(array)
    array = np.nan_to_num(array.astype(np.float32, order="C"), copy=False, posinf=0, neginf=0)
    return _scaled(array, _white_level(array.max()))


def _white_level(brightest: float) -> float:
    """What stands for white in deep samples: 1 for fractions, else all ones in as many bits as are in use."""
    return 1 if brightest < 2 else 2 ** max(8, int(min(brightest, 2**64)).bit_length()) - 1


def _scaled(samples: Picture, white: float) -> Picture:
    return np.asarray(np.clip(samples * np.float32(255 / white) + 0.5, 0, 255), np.uint8)

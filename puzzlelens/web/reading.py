"""What a worker does with an upload. An upload is bytes and a name to call it by; the name is never opened."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from puzzlelens.api import chosen_sheets
from puzzlelens.inputs import Sheet
from puzzlelens.options import Options
from puzzlelens.pages import solve_sheet, solve_sheet_with_picture
from puzzlelens.pictures import mesh_in, solve_corners
from puzzlelens.results import Json, Page, Point, Result
from puzzlelens.web.drafts import named
from puzzlelens_solver.errors import InputError

if TYPE_CHECKING:
    from puzzlelens_vision.arrays import Picture
    from puzzlelens_vision.loading import Loaded

PRELOAD = ("puzzlelens_vision.pipeline", "puzzlelens.overlays", __name__)

_PREVIEW_PIXELS = 2000  # Along the longer side: sharp on any screen, and quick over Wi-Fi.
_CROP_PIXELS = 900  # Along a side: the small marks of a 9×9 stay legible.
_MIN_CELL_PIXELS = 64  # A larger grid is zoomed, and so needs a larger crop.


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


def solve_all(upload: Upload, pages: str | None, options: Options) -> Json:
    """The pages that `solve --json` prints for this file."""
    try:
        solved = [solve_sheet(sheet, options) for sheet in chosen_sheets(upload.data, name=upload.name, pages=pages)]
    except InputError as error:
        solved = [Page(upload.name, error=str(error))]
    return {"pages": [page.to_json() for page in solved]}


def show_page(upload: Upload, number: int, rules: frozenset[str] = frozenset()) -> Json:
    """One page, with the pictures that a browser could not make of a PDF or a HEIC for itself."""
    sheet, count = _sheet(upload, number)
    page, picture = solve_sheet_with_picture(sheet, Options(captions=True, rules=rules))
    if page.error and count == 1:
        raise InputError(page.error)
    return {
        "page": number,
        "pages": count,
        "error": page.error or page.advice,
        "photo": picture and preview(picture),
        "puzzles": [shown(result, picture) for result in page.puzzles],
    }


def show_grid(
    upload: Upload, number: int, corners: list[Point], size: int | None, rules: frozenset[str] = frozenset()
) -> Json:
    """The one grid within four corners."""
    picture = _sheet(upload, number)[0].load()
    return shown(read_at(picture, corners, Options(size=size, rules=rules)), picture)


def read_at(picture: Loaded, corners: list[Point], options: Options) -> Result:
    if (result := solve_corners(picture, corners, options)) is None:
        advice = "check its size" if options.size else "choose its size"
        raise InputError(f"No grid was found within those corners. Put them on its outer border, and {advice}.")
    return result


def draw_overlay(upload: Upload, number: int, results: list[Json], arrow_colour: str | None, turn: int) -> bytes:
    """The page at full size, as a JPEG, with the answers to its puzzles as they stand after correction.

    It is given the `turn`, in quarters clockwise, with which it is shown.
    """
    import numpy as np

    from puzzlelens import overlays

    sheet, _ = _sheet(upload, number)
    placed = [replace(Result.from_json(each), mesh=each["mesh"], gap=tuple(each["gap"])) for each in results]
    picture = overlays.at_full_size(sheet, sheet.load())
    drawn = overlays.draw_answers(picture, placed, arrow_colour)
    return overlays.encode(np.ascontiguousarray(np.rot90(drawn, -turn)), ".jpg")


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def _sheet(upload: Upload, number: int) -> tuple[Sheet, int]:
    """The page of that number, and how many there are."""
    sheets = chosen_sheets(upload.data, name=upload.name)
    if number > len(sheets):
        raise InputError(f"{upload.name} has no page {number}.")
    return sheets[number - 1], len(sheets)


def shown(result: Result, picture: Loaded | None) -> Json:
    """A result as the page takes it: named, and with its mesh and crop if it comes from a picture."""
    if picture is None:
        return named(result)
    mesh = replace(mesh_in(picture, result), gap=(0, 0))  # Sampling would close the gaps, in which the signs stand.
    # What makes a grid unsupported often stands outside it.
    margin = max(result.puzzle.margins) if result.puzzle else int(result.status == "unsupported")
    cell = max(_CROP_PIXELS // max(mesh.shape), _MIN_CELL_PIXELS)
    crop = mesh.sample(picture.pixels, cell, margin)
    return named(result) | {"mesh": result.mesh, "gap": result.gap, "crop": _url_of(crop), "crop_margin": [margin] * 4}


def preview(picture: Loaded) -> Json:
    """A smaller picture to show, and the size at which to show it so that meshes fit."""
    import cv2

    height, width = picture.pixels.shape[:2]
    scale = min(1, _PREVIEW_PIXELS / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = cv2.resize(picture.pixels, size, interpolation=cv2.INTER_AREA)
    return {"url": _url_of(small), "width": width * picture.reduction, "height": height * picture.reduction}


def _url_of(pixels: Picture) -> str:
    from puzzlelens.overlays import encode

    return data_url(encode(pixels, ".jpg"))

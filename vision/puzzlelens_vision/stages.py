"""`--debug`: a picture of each stage of reading a page."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.recognition.channels import EMPTY, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.kinds import regions_of

CELL = 96  # pixels
LONGEST_SIDE = 1600  # pixels
WORTH_SHOWING = -3.0  # log odds
MARKS_IN_A_ROW = 6
BLUE, GREEN, RED, ORANGE = (0, 90, 255), (0, 160, 60), (230, 0, 40), (255, 150, 0)
NAMED_FLAGS = ("disc", "square", "falling", "rising", "corner", "symbol", "notes", "hidden")


def write_stages(folder: Path, picture: Picture, grids: Sequence[Evidence]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    zoom = min(1, LONGEST_SIDE / max(picture.shape))
    loaded = cv2.resize(
        picture, [max(1, round(side * zoom)) for side in picture.shape[1::-1]], interpolation=cv2.INTER_AREA
    )
    stages = {"1-loaded": loaded, "2-meshes": _meshes(loaded.copy(), grids, zoom)}
    for number, evidence in enumerate(grids, 1):
        stages[f"3-rectified-{number}"] = evidence.tile
        stages[f"4-evidence-{number}"] = evidence_picture(evidence)
        if marked := [cell for cell, odds in evidence.odds("mark").items() if odds > WORTH_SHOWING]:
            stages[f"5-marks-{number}"] = marks_picture(evidence, marked)
    for name, stage in stages.items():
        _, data = cv2.imencode(".png", cv2.cvtColor(np.ascontiguousarray(stage), cv2.COLOR_RGB2BGR))
        (folder / f"{name}.png").write_bytes(data.tobytes())


def _meshes(canvas: Picture, grids: Sequence[Evidence], zoom: float) -> Picture:
    """Each grid's mesh, with its number at its own top left."""
    for number, evidence in enumerate(grids, 1):
        points = np.rint(evidence.mesh.scaled(zoom).points).astype(np.int32)
        cv2.polylines(canvas, [*points, *points.transpose(1, 0, 2).copy()], False, RED, 1, cv2.LINE_AA)
        _write(canvas, str(number), points[0, 0] + (4, -6), RED, 0.9)
    return canvas


def evidence_picture(evidence: Evidence) -> Picture:
    """Borders, arrows' pieces and digits over the grid. What is uncertain is orange."""
    canvas = cv2.convertScaleAbs(evidence.mesh.sample(evidence.picture, CELL), alpha=0.6, beta=100)

    def at(cell: Cell, toward: Cell | None = None, share: float = 0) -> tuple[int, int]:
        other = toward or cell
        x, y = (
            (own + 0.5 + share * (far - own)) * CELL
            for own, far in ((cell.column, other.column), (cell.row, other.row))
        )
        return round(x), round(y)

    def colour(odds: float, sure: tuple[int, int, int]) -> tuple[int, int, int]:
        return sure if odds > -WORTH_SHOWING else ORANGE

    for (one, other), odds in regions_of(evidence).borders.items():
        if odds > WORTH_SHOWING:
            ends = (other.column * CELL, other.row * CELL), ((one.column + 1) * CELL, (one.row + 1) * CELL)
            cv2.line(canvas, *ends, colour(odds, BLUE), 3)
    for name, width in ("pill", 9), ("link", 2):
        for (one, other), odds in evidence.odds_between(name).items():
            if odds > WORTH_SHOWING:
                cv2.line(canvas, at(one), at(other), colour(odds, GREEN), width, cv2.LINE_AA)
    for (end, before), odds in evidence.odds_toward("head").items():
        if odds > WORTH_SHOWING:
            cv2.circle(canvas, at(end, before, 0.2), 6, colour(odds, RED), cv2.FILLED, cv2.LINE_AA)
    flags = {name: evidence.odds(name) for name in ("circle", *NAMED_FLAGS)}
    for cell in evidence.cells:
        if flags["circle"][cell] > WORTH_SHOWING:
            cv2.circle(canvas, at(cell), CELL // 3, colour(flags["circle"][cell], GREEN), 2, cv2.LINE_AA)
        fills, digits = evidence.fills[cell.row, cell.column], evidence.digits[cell.row, cell.column]
        notes = [name for name in NAMED_FLAGS if flags[name][cell] > 0]
        if fills[EMPTY] < -np.exp(WORTH_SHOWING):
            fill = PRINTED + int(fills[PRINTED:].argmax())
            notes.insert(
                0, f"{digits.argmax() + 1}{'' if fill == PRINTED else ' hand'} {np.exp(fills[fill] + digits.max()):.0%}"
            )
        _write(canvas, " ".join(notes), (cell.column * CELL + 5, (cell.row + 1) * CELL - 7), RED)
    return canvas


def marks_picture(evidence: Evidence, cells: Sequence[Cell]) -> Picture:
    """Each mark's crop over its three best readings."""
    cards = []
    for crop, (cell, readings) in zip(evidence.mark_crops(cells), evidence.read_marks(cells).items(), strict=True):
        card = cv2.cvtColor(np.pad(crop, ((0, 68), (0, 20)), constant_values=255), cv2.COLOR_GRAY2RGB)
        for line, text in enumerate(
            [cell, *(f"{mark} {chance:.2%}" for mark, chance in list(readings.items())[:3])], 1
        ):
            _write(card, text, (2, len(crop) + 15 * line), BLUE)
        cards.append(card)
    cards += [np.full_like(cards[0], 255)] * (-len(cards) % MARKS_IN_A_ROW)
    return np.vstack(
        [np.hstack(cards[start : start + MARKS_IN_A_ROW]) for start in range(0, len(cards), MARKS_IN_A_ROW)]
    )


def _write(
    canvas: Picture, text: str, origin: Sequence[int], colour: tuple[int, int, int], scale: float = 0.45
) -> None:
    cv2.putText(canvas, text, (int(origin[0]), int(origin[1])), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, 1, cv2.LINE_AA)

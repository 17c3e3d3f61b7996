"""How a cell of a game looks, and the ways in which a given may differ from an entry."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from puzzlelens_vision.arrays import Colour
from training.apps import LEGIBLE, legible_under
from training.fonts import Face, Foundry, PixelFace, SquareFace
from training.lettering import DigitStyle
from training.palette import BLACK, WHITE, Palette
from training.sheet import hue, luma, mix, spread


@dataclass(frozen=True)
class Look:
    """How one cell is shown."""

    type: DigitStyle
    ground: Colour
    plate: Colour | None = None  # a disc or a tile behind the digit
    bevel: float = 0  # how far a tile is raised, or sunk


def random_type(rng: random.Random, palette: Palette, foundry: Foundry, is_caged: bool) -> DigitStyle:
    style = DigitStyle.random(rng, palette, foundry)
    if not is_legible(Look(style, palette.paper)):
        style = replace(style, colour=WHITE if luma(palette.paper) < 128 else BLACK)
    height = rng.uniform(0.25, 0.4) if rng.random() < 0.06 else rng.uniform(0.38, 0.72)
    offset = rng.gauss(0, 0.015), rng.gauss(0.06 * is_caged, 0.03)
    boldness = rng.choice([0] * 7 + [2, 4, -1, -2])
    return replace(style, face=_face(rng, foundry), height=height, offset=offset, boldness=boldness, halo=False)


def _face(rng: random.Random, foundry: Foundry) -> Face:
    face = foundry.pick(rng)
    odd = rng.choice(foundry.hands or [face]), PixelFace(face.path), SquareFace(face.path, rng.randrange(20))
    return rng.choices([face, *odd], [90, 6, 2, 2])[0]


def two_looks(plain: Look, palette: Palette, foundry: Foundry, rng: random.Random) -> tuple[Look, Look]:
    """Those of the givens and of the entries, which differ in one way or more."""
    given, entered, style = plain, plain, plain.type
    ways = {"ink": 50, "weight": 17, "height": 3, "face": 3, "slant": 2, "ground": 20, "plate": 5, "bevel": 2}
    chosen = rng.choices(list(ways), list(ways.values()), k=rng.choice([1, 1, 1, 1, 2, 2, 3]))
    if "ink" in chosen:
        paler = mix(style.colour, palette.paper, rng.uniform(0.15, 0.6))
        tinged = mix(style.colour, palette.accent(rng), rng.uniform(0.25, 0.7))
        blue = (
            hue(rng, 1, rng.uniform(0.3, 0.6), 0.58)
            if palette.is_dark
            else hue(rng, rng.uniform(0.55, 1), rng.uniform(0.6, 1), rng.gauss(0.61, 0.04))
        )
        inks = [style.colour, rng.choice([paler, tinged, blue, blue, palette.accent(rng), palette.accent(rng)])]
        if rng.random() < 0.1:  # both are in colour, or the givens are grey
            inks[0] = rng.choice([palette.accent(rng), palette.tone(rng.uniform(0.45, 0.75))])
        if rng.random() < 0.14:
            inks.reverse()
        given, style = replace(given, type=replace(style, colour=inks[0])), replace(style, colour=inks[1])
    if "weight" in chosen:
        base, more = min(style.boldness, 0), rng.randint(2, 7)
        bolder: dict[str, Any] = {"boldness": base + more, "height": style.height * (1 - more / 72)}
        if rng.random() < 0.92:
            given, style = replace(given, type=replace(given.type, **bolder)), replace(style, boldness=base)
        else:
            given, style = replace(given, type=replace(given.type, boldness=base)), replace(style, **bolder)
    if "height" in chosen:
        style = replace(style, height=style.height * rng.choice([rng.uniform(0.7, 0.9)] * 4 + [rng.uniform(1.1, 1.2)]))
    if "face" in chosen:
        style = replace(style, face=rng.choice([_face(rng, foundry), rng.choice(foundry.hands or foundry.faces)]))
    if "slant" in chosen:
        style = replace(style, slant=rng.uniform(0.15, 0.35))
    tint = mix(palette.paper, palette.tint(rng), rng.uniform(0.35, 1))
    tint = palette.tone(spread(rng, 0.03, 0.3)) if rng.random() < 0.5 else tint
    if "ground" in chosen and rng.random() < 0.08:
        entered = replace(entered, ground=tint)
    elif "ground" in chosen:
        given = replace(given, ground=tint if rng.random() < 0.8 else _tile_colour(plain, rng))
    if "plate" in chosen:
        given = replace(given, plate=tint if rng.random() < 0.8 else palette.accent(rng))
    elif rng.random() < 0.04:
        given, entered = replace(given, plate=tint), replace(entered, plate=tint)
    if "bevel" in chosen:
        given, entered = replace(given, bevel=rng.uniform(0.1, 0.5)), replace(entered, bevel=rng.choice([0, -0.3]))
    return given, replace(entered, type=style)


def _tile_colour(plain: Look, rng: random.Random) -> Colour:
    return legible_under(plain.type.colour, hue(rng, rng.uniform(0.3, 1), rng.uniform(0.2, 0.9)))


def difference(one: Look, other: Look) -> float:
    """From 1, a person sees it at once."""
    inks = [look.type.colour for look in (one, other)]
    grounds = [look.plate or look.ground for look in (one, other)]
    return float(
        max(
            np.ptp(inks, axis=0).max() / 55,
            np.ptp(grounds, axis=0).max() / 12,
            abs(one.type.boldness - other.type.boldness) / 4,
            abs(one.type.height / other.type.height - 1) / 0.15,
            abs(one.type.slant - other.type.slant) / 0.2,
            abs(one.bevel - other.bevel) / 0.3,
            (one.type.face != other.type.face) / 2,
        )
    )


def is_legible(look: Look) -> bool:
    return abs(luma(look.type.colour) - luma(look.plate or look.ground)) >= LEGIBLE


def made_legible(look: Look, usual: Sequence[Look]) -> Look:
    """A highlight is made paler until both usual inks show on it. A digit that has another ink is recoloured."""
    if look.type.colour not in [each.type.colour for each in usual]:
        ink = BLACK if luma(look.plate or look.ground) > 128 else WHITE
        return look if is_legible(look) else replace(look, type=replace(look.type, colour=ink))
    for _ in range(8):
        if all(is_legible(replace(look, type=each.type)) for each in usual):
            break
        plain = usual[1].ground
        look = replace(look, ground=mix(look.ground, plain, 0.25), plate=look.plate and mix(look.plate, plain, 0.25))
    return look

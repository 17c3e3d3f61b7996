"""A simulated camera: perspective, a bent page, uneven light, blur, noise and JPEG."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from puzzlelens_vision.arrays import Colour, Floats, Picture
from puzzlelens_vision.mesh import Mesh
from training.sheet import spread

COARSE = 8  # pixels between the points at which smooth fields are computed
NOISE_SIDE = 512


@dataclass(frozen=True)
class Shot:
    """A picture, and where its grids truly lie."""

    picture: Picture
    meshes: tuple[Mesh, ...]


def frame(
    page: Shot, rng: random.Random, zoom: float, tilt: float, border: float = 0, table: Colour | None = None
) -> Shot:
    """The page seen askew and bent. `tilt` runs from 0, for a scan, to 1; `border` is a share of the page's side."""
    picture, meshes = page.picture, page.meshes
    while zoom < 0.55:
        picture, meshes, zoom = cv2.pyrDown(picture), tuple(Mesh(mesh.points / 2) for mesh in meshes), zoom * 2
    if zoom < 0.85:
        picture = cv2.GaussianBlur(picture, (3, 3), 0.36 / zoom)
    extent = np.array(picture.shape[1::-1], float)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * extent
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-9, 9) * tilt, zoom)[:, :2]
    seen = (corners + [[rng.uniform(-0.06, 0.06) * tilt * side for side in extent] for _ in range(4)]) @ turn.T
    seen += border * zoom * extent - seen.min(axis=0) + (rng.random(), rng.random())
    blocks = np.ceil((seen.max(axis=0) + border * zoom * extent) / COARSE).astype(int)
    homography = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    axis, waves, phase = rng.choice([0, 0, 0, 1]), rng.uniform(2, 6), rng.uniform(0, math.tau)
    depth = np.array([rng.gauss(0, 0.012), rng.gauss(0, 0.012)]) * tilt * extent

    def bend(points: Floats) -> Floats:
        return np.asarray(np.sin(points[..., axis, None] / extent[axis] * waves + phase) * depth)

    def forward(points: Floats) -> Floats:
        flat = points
        for _ in range(6):
            flat = points - bend(flat)
        return cv2.perspectiveTransform(flat, homography)

    lattice = np.stack(
        np.meshgrid(*(np.arange(-1, count + 1) * COARSE + (COARSE - 1) / 2 for count in blocks)), axis=-1
    )
    flat = cv2.perspectiveTransform(lattice, np.linalg.inv(homography))
    source = cv2.resize((flat + bend(flat)).astype(np.float32), None, fx=COARSE, fy=COARSE)[
        COARSE:-COARSE, COARSE:-COARSE
    ]
    mode = cv2.BORDER_REPLICATE if table is None else cv2.BORDER_CONSTANT
    picture = cv2.remap(picture, source, None, cv2.INTER_LINEAR, borderMode=mode, borderValue=table or (0, 0, 0))
    return Shot(picture, tuple(Mesh(forward(mesh.points.astype(float))) for mesh in meshes))


def expose(picture: Picture, rng: random.Random, harshness: float, blur: float) -> Picture:
    """The picture as a phone records it. `harshness` runs from 0 to 1; `blur` is a Gaussian's sigma in pixels."""
    if rng.random() < 0.3:
        picture = cv2.filter2D(picture, -1, _smear(rng, 4 * blur))
        blur /= 2
    if blur > 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), blur)
    level = 1 - harshness * rng.uniform(0, 0.7)
    picture = cv2.multiply(picture, _light(picture, rng, harshness, level), scale=1 / 255)
    haze = harshness * rng.uniform(0, 0.35)
    picture = cv2.addWeighted(picture, 1 - haze, picture, 0, haze * 200 * level)
    picture = _add_noise(picture, rng, (0.5 + harshness * spread(rng, 1.5, 12)) * level**0.5)
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.6)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (rng.choice([3, 5, 7]),) * 2), -amount, 0)
    return compress(picture, round(rng.uniform(85 - 55 * harshness, 95)))


def pass_on(picture: Picture, rng: random.Random) -> Picture:
    """A screenshot as it may reach us: untouched, or greyed, washed out and compressed on its way."""
    if rng.random() < 0.08:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if rng.random() < 0.14:
        contrast = rng.uniform(0.25, 0.7)
        picture = cv2.addWeighted(picture, contrast, picture, 0, (1 - contrast) * rng.uniform(100, 240))
        return compress(_add_noise(picture, rng, rng.uniform(0.5, 3)), rng.randint(65, 92))
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        picture = compress(picture, rng.randint(25, 92))
    return picture


def compress(picture: Picture, quality: int) -> Picture:
    _, data = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB))


def _smear(rng: random.Random, length: float) -> Floats:
    """The trail of a shaking hand, which may dwell at its ends and so double the print."""
    reach = math.ceil(length / 2) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    heading, dwell = rng.uniform(0, math.pi), rng.choice([0, 0, 4])
    for along in np.linspace(-0.5, 0.5, 15):
        x, y = (round(reach + along * length * trig(heading)) for trig in (math.cos, math.sin))
        kernel[y, x] += 1 + dwell * (abs(along) > 0.45)
    return np.asarray(kernel / kernel.sum())


def _light(picture: Picture, rng: random.Random, harshness: float, level: float) -> Picture:
    """How much of white reaches the camera from each point: a tint, a gradient and perhaps a shadow."""
    shape = picture.shape[1] // 4 + 1, picture.shape[0] // 4 + 1
    knots = np.array([[1 - harshness * rng.uniform(0, 0.4) for _ in range(3)] for _ in range(3)], np.float32)
    light = cv2.resize(knots, shape, interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.6 * harshness:
        blobs = cv2.resize(
            np.array([[rng.gauss(0, 1) for _ in range(4)] for _ in range(4)], np.float32),
            shape,
            interpolation=cv2.INTER_CUBIC,
        )
        light *= 1 - rng.uniform(0.2, 0.55) * np.clip(blobs * spread(rng, 3, 40) - 1, 0, 1)
    tint = np.array([[1 - harshness * rng.uniform(0, reach)] for reach in (0.12, 0.12, 0.35)])
    return cv2.resize(cv2.convertScaleAbs(cv2.transform(light, tint * 255 * level)), picture.shape[1::-1])


def _add_noise(picture: Picture, rng: random.Random, sigma: float) -> Picture:
    height, width = picture.shape[:2]
    noise = rng.choice(_noise_fields())
    top, left = rng.randrange(NOISE_SIDE), rng.randrange(NOISE_SIDE)
    noise = cv2.copyMakeBorder(
        noise, 0, max(0, top + height - NOISE_SIDE), 0, max(0, left + width - NOISE_SIDE), cv2.BORDER_WRAP
    )
    return cv2.addWeighted(picture, 1, noise[top : top + height, left : left + width], sigma / 32, -4 * sigma)


@cache
def _noise_fields() -> Sequence[Picture]:
    """Fine and coarse grain, grey and coloured, about 128 with a sigma of 32. Fresh noise is slow."""
    generator, fields = np.random.default_rng(0), []
    for grain in (0.01, 0.01, 0.7, 1.3):
        for colourfulness in (0.2, 1):
            noise: Floats = generator.normal(size=(NOISE_SIDE, NOISE_SIDE, 1)) + colourfulness * generator.normal(
                size=(NOISE_SIDE, NOISE_SIDE, 3)
            )
            noise = cv2.GaussianBlur(noise, (0, 0), grain)
            fields.append(np.clip(128 + 32 * noise / noise.std() / (1 + grain / 2), 0, 255).astype(np.uint8))
    return fields

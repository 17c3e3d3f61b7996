"""Grids in many styles and a crude camera, each giving the true crossings, for the tests of finding."""

import cv2
import numpy as np


def paper(width=700, height=700, shade=255):
    return np.full((height, width, 3), shade, np.uint8)


def crossings(rows, columns, cell, origin):
    return np.stack(np.meshgrid(np.arange(columns + 1), np.arange(rows + 1)), axis=-1) * float(cell) + origin


def stroke(picture, start, end, width, shade, dash=0):
    """A level or plumb line of an odd width, with square ends."""
    low = np.maximum(np.round(np.minimum(start, end)).astype(int) - width // 2, 0)
    high = np.maximum(np.round(np.maximum(start, end)).astype(int) + width // 2 + 1, 0)
    band = picture[low[1] : high[1], low[0] : high[0]]
    band[np.indices(band.shape[:2]).sum(axis=0) // dash % 2 == 0 if dash else ...] = shade


def write(picture, text, at, height, shade=0):
    scale = height / 22
    cv2.putText(
        picture, text, (int(at[0]), int(at[1])), 0, scale, (shade,) * 3, max(1, round(height / 12)), cv2.LINE_AA
    )


def cages(size, rng):
    """A number for each cell, shared by the cells of a cage."""
    regions = np.full((size, size), -1)
    for number, index in enumerate(rng.permutation(size * size)):
        row, column = divmod(index, size)
        free = [(row, column)] if regions[row, column] < 0 else []
        for _ in range(rng.integers(2, 5)):
            if free:
                row, column = free[rng.integers(len(free))]
                regions[row, column] = number
                free = [cell for cell in np.argwhere(regions < 0) if np.abs(cell - (row, column)).sum() == 1]
    return regions


def boxes(size):
    height, width = {4: (2, 2), 6: (2, 3), 9: (3, 3), 10: (2, 5), 12: (3, 4), 16: (4, 4)}[size]
    rows, columns = np.indices((size, size))
    return rows // height * size + columns // width


def draw_regions(picture, regions, cell, origin, *, light=1, heavy=5, frame=5, ink=0, light_ink=90, dash=0):
    """Draws light lines within regions and heavy ones between; a width of 0 draws none. Returns the crossings."""
    points = crossings(*regions.shape, cell, origin)
    edges = []
    for corners, numbers in ((points, regions), (points.swapaxes(0, 1), regions.T)):
        for row, line in np.ndindex(len(numbers), numbers.shape[1] + 1):
            if line in (0, numbers.shape[1]):
                style = (1, frame, ink, 0)
            elif numbers[row, line - 1] != numbers[row, line]:
                style = (1, heavy, ink, 0)
            else:
                style = (0, light, light_ink, dash)
            edges.append((*style, corners[row, line], corners[row + 1, line]))
    for _, width, shade, dashes, start, end in sorted(edges, key=lambda edge: edge[0]):
        if width:
            stroke(picture, start, end, width, shade, dashes)
    return points


def draw_sudoku(picture, size=9, cell=60, origin=(80, 80), *, seed=0, filled=0.4, **style):
    rng = np.random.default_rng(seed)
    points = draw_regions(picture, boxes(size), cell, origin, **style)
    for corner in points[:-1, :-1][rng.random((size, size)) < filled]:
        at = corner + cell * np.array([0.3, 0.76])
        write(picture, str(rng.integers(1, 10)), at, cell * 0.5, style.get("ink", 0))
    return points


def draw_calcudoku(picture, size=6, cell=90, origin=(80, 80), *, seed=0, **style):
    rng = np.random.default_rng(seed)
    regions = cages(size, rng)
    points = draw_regions(picture, regions, cell, origin, **style)
    for first in np.unique(regions, return_index=True)[1]:
        at = points[divmod(first, size)] + cell * np.array([0.1, 0.3])
        write(picture, f"{rng.integers(1, 40)}{rng.choice(list('+-x'))}", at, cell * 0.18, style.get("ink", 0))
    return points


def turn(picture, points, degrees, slant=0.0, zoom=1.0):
    """The picture turned about its centre and seen at a slant, on a ground of the same size."""
    height, width = picture.shape[:2]
    centre = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]])
    view = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, zoom), [0, 0, 1]])
    view = centre @ np.array([[1, 0, 0], [0, 1, 0], [0, slant / height, 1]]) @ view @ np.linalg.inv(centre)
    turned = cv2.warpPerspective(picture, view, (width, height), borderValue=(110, 110, 110))
    return turned, cv2.perspectiveTransform(points, view)


def bend(picture, points, lift=0.04, squeeze=0.04):
    """The picture as a page that curls into a gutter on its left; both amounts are shares of its width."""
    height, width = picture.shape[:2]
    x = np.arange(width, dtype=np.float32)
    curl = np.exp(-x / (0.25 * width))
    source_x, rise = x - 2 * squeeze * width * curl, lift * width * 2 * curl
    map_y = np.arange(height)[:, None] - rise
    maps = np.broadcast_to(source_x, map_y.shape).astype(np.float32), map_y.astype(np.float32)
    new_x = np.interp(points[..., 0], source_x, x)
    moved = np.stack([new_x, points[..., 1] + np.interp(new_x, x, rise)], axis=-1)
    return cv2.remap(picture, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), moved


def spoil(picture, blur=1.5, noise=4.0, light=0.5, seed=0):
    """The picture dim, blurred and noisy, with a hard shadow across it."""
    rows, columns = np.indices(picture.shape[:2])
    shadow = np.where(rows + 0.6 * columns > 0.8 * len(picture), 0.55, 1).astype(np.float32)
    lit = cv2.GaussianBlur(picture * (light * shadow[..., None]), (0, 0), blur)
    grain = np.random.default_rng(seed).standard_normal((*shadow.shape, 1), np.float32) * noise
    return np.clip(lit + grain, 0, 255).astype(np.uint8)


def error(mesh, points):
    """How far the worst crossing is from the truth, in cells, whichever corner comes first."""
    if mesh.points.shape != points.shape:
        return np.inf
    return min(np.linalg.norm(mesh.turned(k).points - points, axis=-1).max() for k in range(4)) / mesh.cell_pixels

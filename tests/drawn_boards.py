"""Boards as apps and magazines draw them, in themes chosen at random, for the tests of finding."""

import cv2
import numpy as np

from drawn_grids import boxes, cages, crossings, stroke, write

CELL, ORIGIN, SHAPE = 56, (30, 130), (900, 564)


def colour(rng, low=0, high=256):
    return tuple(rng.integers(low, high, 3).tolist())


def near(base, rng, distance):
    """A colour that differs from `base` by about `distance` in its strongest channel."""
    step = rng.uniform(0.3, 1, 3)
    step *= distance / step.max() * (1 if np.mean(base) < 128 else -1)
    return tuple(np.clip(np.add(base, step), 0, 255).astype(int).tolist())


def rounded(picture, low, high, radius, fill):
    (left, top), (right, bottom) = np.add(low, radius).astype(int), np.subtract(high, radius).astype(int)
    cv2.rectangle(picture, (left, top), (right, bottom), fill, cv2.FILLED)
    cv2.rectangle(picture, (left, top), (right, bottom), fill, max(1, 2 * radius))


def ruled(picture, points, regions, rng, paper):
    """Light and heavy lines of one colour over boxes of two, which may lie on both sides of the lines' own."""
    line = near(paper, rng, rng.uniform(30, 90))
    tint = near(paper, rng, rng.uniform(10, 130))
    for row, column in np.ndindex(regions.shape):
        fill = tint if np.unique(regions).tolist().index(regions[row, column]) % 2 else paper
        rounded(picture, points[row, column], points[row + 1, column + 1], 0, fill)
    for corners, numbers in ((points, regions), (points.swapaxes(0, 1), regions.T)):
        for row, at in np.ndindex(len(numbers), len(numbers) + 1):
            is_heavy = at in (0, len(numbers)) or numbers[row, at - 1] != numbers[row, at]
            stroke(picture, corners[row, at], corners[row + 1, at], 5 if is_heavy else 1, line)


def tiles(picture, points, regions, rng, paper):
    """Rounded tiles of several colours, with wider gaps between boxes."""
    gap, wider, radius = rng.integers(1, 4), rng.integers(0, 4), int(rng.integers(0, 10))
    fills = [near(paper, rng, rng.uniform(15, 120)) for _ in range(2)] + [colour(rng)]
    padded = np.pad(regions, 1, constant_values=-1)
    for row, column in np.ndindex(regions.shape):
        own = regions[row, column]
        before = gap + wider * (np.array([padded[row + 1, column], padded[row, column + 1]]) != own)
        after = gap + wider * (np.array([padded[row + 1, column + 2], padded[row + 2, column + 1]]) != own)
        fill = fills[rng.choice(3, p=(0.55, 0.35, 0.1))]
        rounded(picture, points[row, column] + before, points[row + 1, column + 1] - after, radius, fill)


def textured(picture, points, regions, rng, paper):
    """Ruled on something like wood."""
    ruled(picture, points, regions, rng, paper)
    grain = cv2.resize(rng.normal(0, rng.uniform(3, 9), (60, 200)), SHAPE[::-1], interpolation=cv2.INTER_CUBIC)
    picture[:] = np.clip(picture + grain[..., None], 0, 255)


def inset(picture, points, regions, rng, paper):
    """Each region outlined a little inside its cells, with hairlines between the cells of one."""
    line, gap = near(paper, rng, rng.uniform(70, 160)), int(rng.integers(2, 5))
    for corners, numbers in ((points, regions), (points.swapaxes(0, 1), regions.T)):
        for row, at in np.argwhere(numbers[:, 1:] == numbers[:, :-1]):
            start, end = corners[row, at + 1], corners[row + 1, at + 1]
            stroke(picture, 0.9 * start + 0.1 * end, 0.1 * start + 0.9 * end, 1, np.add(line, paper) // 2)
    for number in np.unique(regions):
        inside = np.pad(np.kron(regions == number, np.ones((CELL, CELL), np.uint8)), 1)
        inside = cv2.erode(inside, np.ones((2 * gap + 1,) * 2, np.uint8))
        inside = cv2.morphologyEx(inside, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15)))
        outlines = cv2.findContours(inside, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=np.subtract(ORIGIN, 1))[0]
        cv2.drawContours(picture, outlines, -1, line, 1, cv2.LINE_AA)


def notched(picture, points, regions, rng, paper):
    """Every border within a region is bent into an inequality sign."""
    line, depth, half = near(paper, rng, 200), rng.uniform(0.1, 0.2), rng.uniform(0.15, 0.5)
    for corners, numbers in ((points, regions), (points.swapaxes(0, 1), regions.T)):
        for row, at in np.ndindex(len(numbers), len(numbers) + 1):
            start, end = corners[row, at], corners[row + 1, at]
            if at in (0, len(numbers)) or numbers[row, at - 1] != numbers[row, at]:
                stroke(picture, start, end, 5, line)
                continue
            middle, along = (start + end) / 2, end - start
            tip = middle + rng.choice([-depth, depth]) * along[::-1]
            path = np.array([start, middle - half * along, tip, middle + half * along, end], np.int32)
            cv2.polylines(picture, [path], False, line, 1, cv2.LINE_AA)


STYLES = {style.__name__: style for style in (ruled, tiles, textured, inset, notched)}


def draw_board(style, seed):
    """A screenshot with a heading, a board and a row of keys; and the board's crossings."""
    rng = np.random.default_rng(seed)
    paper = colour(rng, 0, 70) if rng.random() < 0.5 else colour(rng, 200)
    picture = np.full((*SHAPE, 3), paper, np.uint8)
    size = int(rng.choice([6, 9, 9]))
    points = crossings(size, size, CELL, ORIGIN)
    STYLES[style](picture, points, cages(size, rng) if style == "inset" else boxes(size), rng, paper)
    ink = 255 if np.mean(paper) < 128 else 0
    for corner in points[:-1, :-1][rng.random((size, size)) < rng.uniform(0, 0.2 if style == "notched" else 0.9)]:
        write(picture, str(rng.integers(1, 10)), corner + CELL * np.array([0.3, 0.76]), CELL / 2, ink)
    write(picture, "Hard    03:14", (40, 100), 24, ink)
    top = points[-1, 0, 1] + rng.integers(20, 90)
    for digit, left in enumerate(points[0, :-1, 0], 1):
        rounded(picture, (left + 3, top), (left + CELL - 3, top + CELL), 6, near(paper, rng, 60))
        write(picture, str(digit), (left + 17, top + 42), CELL / 2, ink)
    return picture, points

"""What must hold of a drawn graph, measured without the code that laid it out."""

from itertools import combinations

import numpy as np

TOUCHING = 7  # pixels between an arrow's end and its box


def along(curve):
    """Points of the cubic Bézier pieces, less than a pixel apart."""
    for start in range(0, len(curve) - 1, 3):
        a, b, c, d = piece = np.array(curve[start : start + 4])
        t = np.linspace(0, 1, 2 + 3 * int(np.abs(np.diff(piece, axis=0)).sum()))[:, None]
        yield (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def inside(points, box, margin=0):
    corner, size = np.array(box[:2]), np.array(box[2:])
    return ((corner - margin < points) & (points < corner + size + margin)).all(axis=-1)


def check_layout(boxes, arrows, width, height):
    """`boxes` maps names to (x, y, width, height). An arrow is its edge, its curve and its head."""
    for (x, y, w, h), (u, v, s, t) in combinations(boxes.values(), 2):
        assert x + w < u or u + s < x or y + h < v or v + t < y
    page = (0, 0, width, height)
    for x, y, w, h in boxes.values():
        assert inside(np.array([(x, y), (x + w, y + h)]), page).all()
    for (source, target), curve, head in arrows:
        points = np.vstack([*along(curve), head])
        assert [name for name, box in boxes.items() if inside(points, box).any()] == []
        assert inside(points, page, 1).all()
        assert inside(np.array(curve[0]), boxes[source], TOUCHING)
        assert inside(np.array(head[0]), boxes[target], TOUCHING)

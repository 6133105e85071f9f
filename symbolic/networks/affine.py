"""Affine functions with exact coefficients, and networks made of them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ..exact import Number, exact

Point = tuple[Number, ...]
Unit = tuple[Number, ...]  # its weights, and then its bias
Layer = list[Unit]


def value(unit: Unit, inputs: Sequence[Number]) -> Number:
    """
    >>> value((2, 0, 1), (3, 5))
    7
    """
    return sum((w * x for w, x in zip(unit, inputs, strict=False) if w and x), unit[-1])


def unit_of(width: int, weights: dict[int, Number], bias: Number = 0) -> Unit:
    """
    >>> unit_of(3, {1: 5}, -1)
    (0, 5, 0, -1)
    """
    return (*(weights.get(place, 0) for place in range(width)), bias)


def combined(parts: Iterable[tuple[Number, Unit]], bias: Number = 0) -> Unit:
    """The sum of each number times its unit, and a further bias.

    >>> combined([(2, (1, 1)), (1, (0, 3))], bias=1)
    (2, 6)
    """
    rows = [[scale * w if w else 0 for w in unit] for scale, unit in parts]
    *weights, own = (exact(sum(column)) for column in zip_longest(*rows, fillvalue=0))
    return (*weights, exact(own + bias))


def output(layers: Sequence[Layer], units: str, point: Point) -> Number:
    """
    >>> output([[(1, -1)], [(2, -1)]], "relu", (3,))
    3
    """
    values: Sequence[Number] = point
    for layer in layers[:-1]:
        sums = [value(unit, values) for unit in layer]
        values = [max(x, 0) for x in sums] if units == "relu" else [int(x >= 0) for x in sums]
    return value(layers[-1][0], values)

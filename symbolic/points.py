"""Finite lists of points with named coordinates."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass

from .errors import InputError
from .exact import Number, exact, number_text
from .neuron import Neuron
from .notation import name_text

Point = tuple[Number, ...]
Labels = Iterable[object]

_DIGITS: dict[object, str] = {"0": "0", "1": "1", 0: "0", 1: "1"}


@dataclass(frozen=True, init=False)
class PointSet:
    """Points in a fixed order, which a labelling such as "0110" follows.

    >>> PointSet(["x", "y"], [(0, 1), (1, 1)]).at(0)
    {'x': 0, 'y': 1}
    """

    variables: tuple[str, ...]
    points: tuple[Point, ...]

    def __init__(self, variables: Iterable[object], points: Iterable[Iterable[object]]) -> None:
        names = tuple(map(str, variables))
        if len(set(names)) < len(names) or "" in names:
            raise InputError("each input needs a name of its own")
        rows = tuple(_point(row, index, len(names)) for index, row in enumerate(points, 1))
        if not rows:
            raise InputError("there are no points")
        object.__setattr__(self, "variables", names)
        object.__setattr__(self, "points", rows)

    def __len__(self) -> int:
        return len(self.points)

    def at(self, index: int) -> dict[str, Number]:
        return dict(zip(self.variables, self.points[index], strict=True))

    def text(self, index: int) -> str:
        pairs = self.at(index).items()
        return "(" + ", ".join(f"{name_text(x)}={number_text(value)}" for x, value in pairs) + ")"

    def labelling(self, neuron: Neuron) -> str:
        """The label that the neuron gives each point."""
        return "".join("01"[neuron.value(self.at(index)) >= 0] for index in range(len(self)))

    def checked_labels(self, labels: Labels) -> str:
        """The labelling as a string, from one or from numbers or truth values."""
        if not isinstance(labels, Iterable) or isinstance(labels, Mapping | Set):
            raise InputError(f"labels must be 0s and 1s in order, not {type(labels).__name__}")
        listed = list(labels)
        if len(listed) != len(self) or not all(
            isinstance(label, Hashable) and label in _DIGITS for label in listed
        ):
            raise InputError(f"labels must be 0s and 1s, one per point: {len(self)} in all")
        return "".join(_DIGITS[label] for label in listed)


def checked_points(points: object) -> PointSet:
    if not isinstance(points, PointSet):
        raise InputError(
            f'points must be a PointSet, such as PointSet(["x", "y"], [(0, 0), (0, 1)]), '
            f"not {type(points).__name__}"
        )
    return points


def _point(row: Iterable[object], index: int, width: int) -> Point:
    if not isinstance(row, Iterable):
        raise InputError(f"point {index} must be a sequence of numbers, such as ({row},)")
    values = tuple(row)
    if len(values) != width:
        raise InputError(f"point {index} has {len(values)} values for {width} inputs")
    # Large constructions have millions of coordinates, nearly always plain integers.
    return values if set(map(type, values)) <= {int} else tuple(map(exact, values))  # type: ignore[return-value]

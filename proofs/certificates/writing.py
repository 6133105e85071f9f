"""Writing certificates. None is handed out before the kernel has accepted its very bytes."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...symbolic.constructions.template import Template
from ...symbolic.errors import InputError
from ...symbolic.exact import json_number
from ...symbolic.neuron import NeuronClass
from ...symbolic.points import PointSet
from .. import kernel
from ..runtime.files import PathLike, write_atomically

Json = dict[str, Any]

# Our own certificates are not hostile, and `timeout` bounds the time that they may take.
PRODUCER_BUDGET = 100 * kernel.DEFAULT_BUDGET


@dataclass(frozen=True)
class Certificate:
    """The bytes of a certificate, with what the kernel said that they prove."""

    data: bytes = field(repr=False)
    kind: str
    statement: str
    work: int

    def save(self, path: PathLike) -> None:
        write_atomically(path, self.data)

    def acceptance(self) -> tuple[str, str]:
        """A line for a result's facts."""
        text = f"accepted the certificate ({len(self.data):,} bytes, {self.work:,} units of work)"
        if self.work > kernel.DEFAULT_BUDGET:
            text += f"; verify it with --budget {self.work}"
        return "kernel", text


Source = Certificate | bytes | PathLike


def bytes_of(source: Source) -> bytes:
    if isinstance(source, Certificate):
        return source.data
    if not isinstance(source, bytes | str | os.PathLike):
        raise InputError(
            f"expected a path, bytes or a result's `certificate`, not {type(source).__name__}"
        )
    return source if isinstance(source, bytes) else kernel.read_file(os.fspath(source))


def seal(claim: Json, evidence: Json, about: Mapping[str, str] | None = None) -> Certificate:
    """Serialise and check. Raises `kernel.Rejected` or `kernel.Exhausted` if it is not proved."""
    document = {"format": kernel.FORMAT, "claim": claim, "evidence": evidence}
    document |= {"about": about} if about else {}
    data = json.dumps(document, separators=(",", ":")).encode() + b"\n"
    try:
        theorem = kernel.check(data, PRODUCER_BUDGET)
    except kernel.Unreadable as error:
        raise InputError(f"no certificate can hold this: {error}") from None
    return Certificate(data, theorem.kind, theorem.statement, theorem.work)


def check_size(point_count: int, variable_count: int) -> None:
    """Refuse, before any work, a point set that no certificate could hold."""
    for amount, limit, what in (
        (point_count, kernel.MAX_POINTS, "points"),
        (variable_count, kernel.MAX_VARIABLES, "variables"),
        (point_count * variable_count, kernel.MAX_BYTES // 3, "coordinates"),
    ):
        if amount > limit:
            raise InputError(f"this needs more than {limit:,} {what}, a certificate's limit")


def class_json(neurons: NeuronClass) -> Json:
    limits: Json = {"reads": None, "degree": neurons.degree}
    for name in ("reads", "order", "terms"):
        if (limit := getattr(neurons, name)) is not None:
            limits[name] = json_number(limit)
    if neurons.monomials is not None:
        limits["monomials"] = list(map(dict, neurons.monomials))
    return limits


def points_json(points: PointSet) -> list[Any]:
    plain = {-1, 0, 1}
    return [list(p) if plain.issuperset(p) else list(map(json_number, p)) for p in points.points]


def claim_json(kind: str, points: PointSet, neurons: NeuronClass, **others: Any) -> Json:
    return {
        "kind": kind,
        "variables": list(points.variables),
        **class_json(neurons),
        **others,
        "points": points_json(points),
    }


def blocks_json(template: Template) -> list[Json]:
    return [
        {
            "weight": [{"value": json_number(value), "if": guard} for guard, value in block.weight],
            "factors": [{"variable": x, "exponent": e, "if": g} for x, e, g in block.factors],
            "polynomial": block.polynomial.to_json(),
        }
        for block in template
    ]

"""A certificate's claim and evidence as the library's own types. Reading checks no truth."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ...symbolic.constructions.template import Block, Factor, Template
from ...symbolic.errors import InputError
from ...symbolic.neuron import Monomial, Neuron, NeuronClass, times
from ...symbolic.points import PointSet
from .. import kernel
from .writing import PRODUCER_BUDGET, Source, bytes_of

_CLAIM_KEYS = {
    "shatters": "points",
    "realises": "points labels",
    "unrealisable": "points labels",
    "fewest-reads": "points labels",
    "vcdim": "values points upper",
    "construction-fails": "points labels blocks",
}


@dataclass(frozen=True)
class Contents:
    """The evidence for a yes is either `template` or `table`."""

    kind: str
    points: PointSet
    neurons: NeuronClass
    labels: str | None
    template: Template | None
    table: tuple[Neuron, ...] | None


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except kernel.Failure as failure:
        raise InputError(str(failure)) from None


def read_contents(source: Source) -> Contents:
    """Read with the kernel's own readers, so that a file means the same here as there."""
    work = kernel.Work(PRODUCER_BUDGET)
    with _as_input_error():
        claim, evidence = kernel.read_envelope(bytes_of(source))
        limits = kernel.read_class(claim, _CLAIM_KEYS[claim["kind"]], work)
        names = list(limits.variables)
        points = PointSet(names, kernel.read_points(claim["points"], limits, work))
        labels = kernel.read_labels(claim["labels"], len(points)) if "labels" in claim else None
        if claim["kind"] == "vcdim":
            evidence = kernel.read_rule(evidence, "cover", "shattering refutations")["shattering"]
        kernel.require(isinstance(evidence, dict), "the evidence must be an object")
        template = table = None
        if evidence.get("rule") == "table":
            listed = kernel.read_list(evidence.get("neurons"), '"neurons"')
            table = tuple(_neuron(kernel.read_polynomial(n, limits, work), names) for n in listed)
        elif labels is None:
            listed = kernel.read_rule(evidence, "template", "blocks")["blocks"]
            blocks = kernel.read_blocks(listed, limits, len(points), work)
            template = tuple(_block(block, names) for block in blocks)
    only = limits.monomials
    allowed = None if only is None else tuple(sorted(_monomial(m, names) for m in only))
    neurons = NeuronClass(limits.reads, limits.degree, limits.order, limits.terms, allowed)
    return Contents(claim["kind"], points, neurons, labels, template, table)


def _monomial(monomial: kernel.Monomial, names: list[str]) -> Monomial:
    return times((names[variable], exponent) for variable, exponent in monomial)


def _neuron(polynomial: kernel.Polynomial, names: list[str]) -> Neuron:
    return Neuron.collect((_monomial(m, names), w) for m, w in polynomial)


def _block(block: kernel.Block, names: list[str]) -> Block:
    return Block(
        tuple((tuple(sorted(guard)), value) for guard, value in block.weight),
        tuple(
            Factor(names[variable], exponent, tuple(sorted(guard)))
            for variable, powers in block.factors.items()
            for guard, exponent in powers
        ),
        _neuron(block.polynomial, names),
    )

"""A guard for constructions, for use in a test suite."""

from collections.abc import Mapping
from typing import Any

from ..symbolic.constructions.template import Construction
from ..symbolic.neuron import Neuron
from .questions.certify import certify


def assert_construction(
    construction: Construction,
    neurons: Mapping[str, Any] | None = None,
    *,
    reads: int | None = None,
) -> None:
    """Raise `AssertionError` unless the construction is proved and has the expected neurons.

    `neurons` maps labellings to sympy expressions, expanded or not. `reads` is the number of
    reads that the certificate must claim.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    for labels, expression in (neurons or {}).items():
        expected, actual = Neuron.from_sympy(expression), construction.neuron(labels)
        if actual != expected:
            difference = Neuron.collect([*actual.terms, *((m, -w) for m, w in expected.terms)])
            raise AssertionError(
                f"the neuron for the labels {labels} has changed\n"
                f"  expected           {expected}\n"
                f"  actual             {actual}\n"
                f"  actual - expected  {difference}"
            )
    result = certify(construction)
    if result.status != "proved":
        raise AssertionError(str(result))
    if reads is not None and result.reads != reads:
        raise AssertionError(f"expected a claim of {reads} reads, and it is {result.reads}")

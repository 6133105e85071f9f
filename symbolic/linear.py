"""Exact linear algebra on the values of monomials."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mat

from .constructions.template import Block, Template
from .exact import Number, exact
from .neuron import Monomial, Neuron
from .points import PointSet


def matrix(rows: Sequence[Sequence[Number]]) -> Any:
    return fmpq_mat(
        [[x if type(x) is int else fmpq(*x.as_integer_ratio()) for x in r] for r in rows]
    )


def rational(entry: Any) -> Number:
    return exact(Fraction(int(entry.p), int(entry.q)))


def activations(points: PointSet, monomials: Sequence[Monomial]) -> list[list[Number]]:
    """One row for each point, with each monomial's value there."""
    neurons = [Neuron(((monomial, 1),)) for monomial in monomials]
    return [[neuron.value(at) for neuron in neurons] for at in map(points.at, range(len(points)))]


def pivots(rows: Sequence[Sequence[Number]]) -> list[int]:
    """The columns that are independent of those before them.

    >>> pivots([[1, 2, 0], [2, 4, 1]])
    [0, 2]
    """
    echelon, rank = matrix(rows).rref()
    return [next(j for j, x in enumerate(row) if x != 0) for row in echelon.tolist()[:rank]]


def interpolating_template(points: PointSet, monomials: Sequence[Monomial]) -> Template:
    """The template that is 1 at points labelled 1 and -1 at the others.

    The monomials must be as many as the points, and independent on them.
    """
    inverse = matrix(activations(points, monomials)).inv().transpose().tolist()
    blocks = []
    for point, weights in enumerate(inverse, 1):
        basis = Neuron.collect(
            (m, rational(w)) for m, w in zip(monomials, weights, strict=True) if w
        )
        blocks.append(Block((((point,), 2), ((), -1)), (), basis))
    return tuple(blocks)


def relation(rows: Sequence[Sequence[Number]]) -> dict[int, Number] | None:
    """Coefficients, one of them negative, with which some rows sum to zero.

    >>> relation([[1, 0], [1, 1], [2, 1]])
    {0: 1, 1: 1, 2: -1}
    """
    # One row more than there are columns is already dependent.
    echelon, rank = matrix(rows[: len(rows[0]) + 1]).transpose().rref()
    free = next((j for j in range(rank) if echelon[j, j] == 0), rank)
    if free == echelon.ncols():
        return None
    return {j: rational(echelon[j, free]) for j in range(free) if echelon[j, free]} | {free: -1}

"""Heuristics for neurons with few reads, few terms and small weights. They prove no optimum."""

from collections.abc import Iterator
from math import inf

import numpy as np

from ...symbolic.neuron import Neuron, order_of
from .. import effort
from ..separation.programs import Problem, rounded, sparse_weights
from ..separation.space import Weights, places_of

REWEIGHTINGS = 4
MAX_PRUNED_TERMS = 64
MAX_PRUNING = 300_000  # entries of all the programs that try to drop a term
MAX_QUICK_ENTRIES = 100_000


def guesses(problem: Problem) -> Iterator[Weights | None]:
    """Neurons from reweighted L1 programs, with low orders of interaction first.

    `None` is a program that found nothing, so that the caller can do other work in between.
    """
    space = problem.space
    orders = np.array([order_of(monomial) for monomial in space.monomials])
    sizes = np.array([len(variables) for variables in space.variables])
    useful, limit = np.array(places_of(problem.useful)), 1
    while True:
        columns = useful[orders[useful] <= limit]
        costs = sizes[columns] + 0.01
        for _ in range(REWEIGHTINGS):
            effort.spend(effort.of_program(len(problem.rows), len(columns)))
            yield None  # paid for in advance, so that cheaper work comes before a large program
            rough = sparse_weights(problem, columns.tolist(), costs)
            yield None if rough is None else rounded(problem, columns.tolist(), rough)
            if rough is None:
                break
            # Small weights and busy variables get dearer, which drives terms and reads down.
            reads = np.zeros(len(space.reading))
            for j in columns[np.abs(rough) > 1e-9]:
                reads[list(space.variables[j])] += 1
            load = (reads / max(1, reads.max(initial=0))) ** 2 + 0.1
            prices = np.array([load[list(space.variables[j])].sum() + 0.001 for j in columns])
            costs = prices / (np.abs(rough) / np.abs(rough).max() + 0.1)
        if limit >= orders[useful].max():
            return
        limit += 1 + limit // 4


def first_guess(problem: Problem, order: float = inf) -> Weights | None:
    """A neuron from one L1 program over the monomials up to an order, if that is quick."""
    space = problem.space
    columns = [j for j in places_of(problem.useful) if order_of(space.monomials[j]) <= order]
    if len(columns) * len(problem.rows) > MAX_QUICK_ENTRIES:
        return None
    costs = np.array([len(space.variables[j]) + 0.01 for j in columns])
    rough = sparse_weights(problem, columns, costs)
    return None if rough is None else rounded(problem, columns, rough)


def neuron_on(problem: Problem) -> Neuron | None:
    """An exact neuron on the problem's few monomials, if floats can find one."""
    columns = list(range(len(problem.space.monomials)))
    costs = np.array([len(variables) + 0.01 for variables in problem.space.variables])
    rough = sparse_weights(problem, columns, costs)
    weights = None if rough is None else rounded(problem, columns, rough)
    return None if weights is None else problem.space.neuron(tidy(problem, weights))


def tidy(problem: Problem, weights: Weights) -> Weights:
    """Drop the terms that the neuron can do without, and make the weights small."""
    space = problem.space

    def bulk(candidate: Weights) -> tuple[int, int, int]:
        neuron = space.neuron(candidate)
        return neuron.reads, len(neuron.terms), sum(abs(w.numerator) for _, w in neuron.terms)

    # A tree stops at the first neuron that it meets, which need not be a sparse one.
    order = max((order_of(space.monomials[j]) for j in weights), default=0)
    weights = min(weights, first_guess(problem, order) or weights, key=bulk)
    columns = sorted({0, *weights})
    if len(columns) <= MAX_PRUNED_TERMS and len(columns) ** 2 * len(problem.rows) <= MAX_PRUNING:
        for j in columns[:0:-1]:
            fewer = [other for other in columns if other != j]
            if sparse_weights(problem, fewer, np.ones(len(fewer))) is not None:
                columns = fewer
    candidates = [weights]
    for zero_fires in (False, True):
        rough = sparse_weights(problem, columns, np.ones(len(columns)), zero_fires)
        if rough is not None and (neat := rounded(problem, columns, rough)):
            candidates.append(neat)
    return min(candidates, key=bulk)

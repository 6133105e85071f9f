"""Linear programs that propose neurons and multipliers, and the steps that make them exact.

HiGHS works in floats, so nothing that it says is believed until integers confirm it.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import gcd, lcm
from typing import Any

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from ...symbolic.errors import Undecided
from ...symbolic.exact import Number
from .. import effort
from ..highs import minimise
from ..smtlib import apply, real
from ..solver import fraction, load, satisfiable
from .space import Space, Weights, exact_product, mask_of, places_of

Floats = NDArray[np.float64]
Multipliers = dict[int, int]  # point's place -> positive multiplier

# Programs with this many points and allowed monomials start from groups of points.
GROUPS_FROM, GROUPS_ALLOWED = 200, 30
POINTS_PER_GROUP = 5  # so a table has at most a fifth as many groups as points
ADDED_POINTS = 64
MAX_CUTS = 100_000

_TOLERANCE = 1e-9
_SCALES = [*range(1, 25), *(2**power for power in range(5, 50, 2))]


@dataclass(frozen=True, eq=False)
class Problem:
    """Labels for some of a space's points. `signs` is 1 or -1 for each of `rows`."""

    space: Space
    rows: NDArray[np.intp]
    signs: NDArray[np.int64]

    @staticmethod
    def of(space: Space, labels: dict[int, bool]) -> "Problem":
        return Problem(
            space, np.array(list(labels)), np.array([2 * b - 1 for b in labels.values()])
        )

    def part(self, places: list[int]) -> "Problem":
        return Problem(self.space, self.rows[places], self.signs[places])

    @cached_property
    def ones(self) -> int:
        """The rows labelled 1, as a mask."""
        return mask_of(np.flatnonzero(self.signs > 0).tolist())

    @cached_property
    def columns(self) -> list[tuple[Number, ...]]:
        return list(zip(*(self.space.points.points[row] for row in self.rows), strict=True))

    @cached_property
    def useful(self) -> int:
        """The monomials with no variable that is constant on the rows. Neurons need no others."""
        mask = (1 << len(self.space.monomials)) - 1
        for column, reading in zip(self.columns, self.space.reading, strict=True):
            if len(set(column)) == 1:
                mask &= ~reading
        return mask

    def signed(self, columns: list[int]) -> Floats:
        return self.space.rough[self.rows[:, None], columns] * self.signs[:, None]

    def realised_by(self, weights: Weights) -> bool:
        return bool(((self.space.values(weights)[self.rows] >= 0) == (self.signs > 0)).all())

    def sums(self, multipliers: Multipliers) -> NDArray[np.int64]:
        """Σ λ·σ·M(point) for every monomial M. Multipliers are keyed by place in `rows`."""
        places = list(multipliers)
        masses = [value * int(self.signs[place]) for place, value in multipliers.items()]
        return exact_product(self.space.exact[self.rows[places]].T, masses)


@dataclass(frozen=True)
class Core:
    """Multipliers, with the monomials that they do not cancel, most promising first."""

    multipliers: Multipliers
    monomials: tuple[int, ...]

    @staticmethod
    def of(problem: Problem, multipliers: Multipliers) -> "Core":
        sums, norms = problem.sums(multipliers).tolist(), problem.space.norms
        left = [j for j, total in enumerate(sums) if total and problem.useful >> j & 1]
        return Core(multipliers, tuple(sorted(left, key=lambda j: -abs(sums[j] << 20) // norms[j])))


def _distinct_rows(matrix: Floats) -> list[int]:
    return list({row.tobytes(): place for place, row in enumerate(matrix + 0.0)}.values())


def sparse_weights(
    problem: Problem, columns: list[int], costs: Floats, zero_fires: bool = False
) -> Floats | None:
    """Weights of least cost that give every point a margin, in the units of `rough`."""
    matrix = problem.signed(columns)
    least = np.where(zero_fires & (problem.signs > 0), 0.0, 1.0)
    kept = _distinct_rows(np.column_stack([matrix, least]))
    width, both = 2 * len(columns), np.hstack([matrix[kept], -matrix[kept]])
    effort.spend(effort.of_program(*both.shape))
    solution = minimise(
        np.tile(costs, 2), np.zeros(width), np.full(width, np.inf), both, least[kept]
    )
    if solution is None:
        return None
    positive, negative = np.array(solution.col_value).reshape(2, -1)
    return np.asarray(positive - negative)


def rounded(problem: Problem, columns: list[int], rough: Floats) -> Weights | None:
    """The first multiple of the weights that realises the labels once it is rounded."""
    norms = problem.space.norms
    exact = {
        j: Fraction(w) / norms[j]
        for j, w in zip(columns, rough.tolist(), strict=True)
        if abs(w) > _TOLERANCE
    }
    unit = min(map(abs, exact.values()), default=Fraction(1))
    for scale in _SCALES:
        weights = {j: near for j, w in exact.items() if (near := round(w * scale / unit))}
        if problem.realised_by(weights):
            return weights
    return None


def alternative(problem: Problem, used: list[int], allowed: list[int]) -> Weights | Core:
    """A neuron on the used monomials, or multipliers whose core avoids them. Exactly one exists.

    They minimise a weighted sum of |Σ λ·σ·M| over the allowed M, which keeps the core small.
    """
    matrix = problem.signed(used + allowed)
    effort.spend(500 + matrix.size / 20 + 3 * len(matrix) + len(problem.space.monomials))
    if clash := _clash(problem, matrix, used):
        return Core.of(problem, clash)
    singles = [[place] for place in _distinct_rows(matrix)]
    large = len(singles) >= GROUPS_FROM and len(allowed) >= GROUPS_ALLOWED
    # A dense program of that size takes seconds. Multipliers that are even on groups of points
    # often do as well, so start from those, and add the points that they get wrong.
    groups = (large and list(_pure_groups(problem))) or singles
    answer: Weights | Core | None = None
    for _ in range(len(singles)):
        found = _from_margin(problem, matrix, used, allowed, groups)
        if not isinstance(found, np.ndarray):
            answer = found
            break
        margins = matrix[:, : len(used)] @ found
        wrong = [group for group in singles if margins[group[0]] < 1e-6]
        if not wrong or groups is singles:
            answer = rounded(problem, used, found)
            break
        groups += wrong[:: 1 + len(wrong) // ADDED_POINTS]
    return _exact_alternative(problem, used) if answer is None else answer


def _from_margin(
    problem: Problem, matrix: Floats, used: list[int], allowed: list[int], groups: list[list[int]]
) -> Floats | Core | None:
    """The dual program: the widest margin, with the allowed weights bounded. Its duals are the λ.

    If the margin has no limit, return the weights of the used monomials.
    """
    means = np.array([matrix[g].mean(axis=0) if len(g) > 1 else matrix[g[0]] for g in groups])
    # A monomial that reads many variables soon closes its branch, so it is cheap in a core.
    prices = [0.5 ** min(6, len(problem.space.variables[j])) for j in allowed]
    cap = 2.0 * len(allowed) + 2  # reached only if the used monomials alone give a margin
    upper = np.array([np.inf] * len(used) + prices + [cap])
    costs = np.append(np.zeros(matrix.shape[1]), -1.0)
    program = np.column_stack([means, -np.ones(len(groups))])
    effort.spend(effort.of_program(*program.shape))
    solution = minimise(costs, -upper, upper, program, np.zeros(len(groups)))
    if solution is None:
        return None
    if solution.col_value[-1] > cap - 1:
        return np.array(solution.col_value[: len(used)])
    duals = np.array(solution.row_dual)
    zeros = np.array(used + allowed)[np.abs(duals @ means) < _TOLERANCE].tolist()
    support = [group for group, dual in zip(groups, duals, strict=True) if dual > _TOLERANCE]
    shares = duals[duals > _TOLERANCE] / [len(group) for group in support]
    for values in (_small_multiple(shares), None):
        values = values or _null_vector(problem, support, zeros)
        if values and min(values) > 0:
            multipliers = Counter[int]()
            for group, value in zip(support, values, strict=True):
                multipliers.update(dict.fromkeys(group, value))
            core = Core.of(problem, dict(multipliers))
            if set(core.monomials).isdisjoint(zeros + used):
                return core
    return None


def cuts_of(column: tuple[Number, ...]) -> list[int]:
    """For each of a column's values, the mask of the rows that have it."""
    return [mask_of(p for p, x in enumerate(column) if x == v) for v in sorted(set(column))]


@lru_cache(maxsize=1)
def _pure_groups(problem: Problem) -> list[list[int]]:
    """Large sets of points with one label, each cut out by fixing a few variables.

    On inputs such as -1 and 1, most monomials sum to zero over such a set.
    """
    cuts = [
        cuts_of(column)
        for column in problem.columns
        if min(column) == -max(column) and len(set(column)) <= 3
    ]
    pending, pure = [((1 << len(problem.rows)) - 1, 0)], list[list[int]]()
    for members, start in pending:
        if len(pure) * POINTS_PER_GROUP >= len(problem.rows) or len(pending) > MAX_CUTS:
            break
        if members & problem.ones in (0, members):
            pure.append(places_of(members))
        for x in range(start, len(cuts)):
            pending += [(part, x + 1) for cut in cuts[x] if (part := members & cut).bit_count() > 1]
    return pure


def _clash(problem: Problem, matrix: Floats, used: list[int]) -> Multipliers | None:
    """Two points with different labels that no monomial left tells apart."""
    seen: dict[bytes, int] = {}
    for place, row in enumerate(matrix * problem.signs[:, None] + 0.0):
        other = seen.setdefault(row.tobytes(), place)
        if problem.signs[other] != problem.signs[place]:
            pair = {other: 1, place: 1}
            return None if problem.sums(pair)[used].any() else pair
    return None


def _small_multiple(duals: Floats) -> list[int] | None:
    scaled = duals / duals.min(initial=1)
    for _ in range(4):
        error = np.abs(scaled - np.rint(scaled))
        if error.max(initial=0) < 1e-6:
            return [int(value) for value in np.rint(scaled)]
        scaled = scaled * Fraction(scaled[error.argmax()]).limit_denominator(1000).denominator
    return None


def _null_vector(problem: Problem, support: list[list[int]], zeros: list[int]) -> list[int] | None:
    if not zeros or not support:
        return None
    values = problem.space.exact[problem.rows[:, None], zeros] * problem.signs[:, None]
    block = [values[group].sum(axis=0, dtype=object).tolist() for group in support]
    basis, nullity = fmpz_mat(block).transpose().nullspace()
    vector = [int(basis[row, 0]) for row in range(len(support))]
    divisor = gcd(*vector) * (1 if vector[0] > 0 else -1)
    return [value // divisor for value in vector] if nullity == 1 else None


def _exact_alternative(problem: Problem, used: list[int]) -> Weights | Core:
    """The same question in z3's rational arithmetic, for when floats were not enough."""
    rows = (problem.space.exact[problem.rows[:, None], used] * problem.signs[:, None]).tolist()
    effort.spend(20 * effort.of_program(len(rows), len(used)))
    weights = _solve(len(used), [f"(>= {_form(row)} 1.0)" for row in rows])
    if weights is not None:
        return {j: weight for j, weight in zip(used, weights, strict=True) if weight}
    conditions = [f"(= {_form(column)} 0.0)" for column in zip(*rows, strict=True)]
    conditions += [f"(>= u{place} 0.0)" for place in range(len(rows))]
    values = _solve(len(rows), [*conditions, f"(= {_form([1] * len(rows))} 1.0)"])
    if values is None:
        raise Undecided("z3 found neither a neuron nor multipliers")
    return Core.of(problem, {place: value for place, value in enumerate(values) if value})


def _form(coefficients: Any) -> str:
    return apply("+", (f"(* {real(c)} u{place})" for place, c in enumerate(coefficients) if c))


def _solve(count: int, conditions: list[str]) -> list[int] | None:
    """An integer multiple of a solution in the unknowns u0, u1, …"""
    declared = "".join(f"(declare-const u{place} Real)" for place in range(count))
    solver = load(declared + "".join(f"(assert {condition})" for condition in conditions))
    if not satisfiable(solver):
        return None
    model, values = solver.model(), [Fraction(0)] * count
    for name in model:
        values[int(name.name()[1:])] = fraction(model[name])
    scale = lcm(*(value.denominator for value in values))
    return [int(value * scale) for value in values]

"""The search for a simple rational point. Floats propose, and the kernel decides."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ...symbolic.analysis.operations import is_variable
from ...symbolic.analysis.terms import Implication, Relation, Term, substituted, subterms
from ...symbolic.exact import Number, exact
from .protocol import Checker

Point = dict[str, Number]
Floats = NDArray[np.float64]

SAMPLES = 20_000
GENERATIONS, POPULATION = 60, 1_500
MAX_TRIED = 12  # points put to the kernel, from each batch

_SIMPLE: list[Number] = [1, 2, 0, 3, Fraction(1, 2), -1, 4, 8, 5, -2, 10, 16, Fraction(1, 4), 6, 7]
_SIMPLE += [Fraction(3, 2), Fraction(1, 10), Fraction(-1, 2), 9, 32, 100, Fraction(1, 100), -3, 64]
_ROUGH: dict[str, Callable[..., Floats]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "neg": np.negative, "^": np.power},
    **{"sqrt": np.sqrt, "exp": np.exp, "min": np.minimum, "max": np.maximum},
    "/": lambda a, b: a / np.where(b == 0, np.nan, b),
    "ln": lambda a: np.log(np.where(a > 0, a, np.nan)),
    "log2": lambda a: np.log2(np.where(a > 0, a, np.nan)),
    "floor": lambda a: np.floor(a + 1e-12),
    "ceil": lambda a: np.ceil(a - 1e-12),
}


def _rough(term: Term, values: dict[str, Floats]) -> Floats:
    if isinstance(term, tuple):
        return _ROUGH[term[0]](*(_rough(part, values) for part in term[1:]))
    if isinstance(term, str):
        return np.asarray(np.e) if term == "e" else values[term]
    return np.asarray(float(min(max(term, -(10**300)), 10**300)))


def _margin(relation: Relation, values: dict[str, Floats]) -> Floats:
    """From -1 to 1, and above 0 about where the relation holds."""
    a, b = (np.clip(_rough(side, values), -1e300, 1e300) for side in relation[::2])
    gap = (a - b) / (np.abs(a) + np.abs(b) + 1e-9)
    gap = {"<": -gap, "<=": -gap, "=": -np.abs(gap), "!=": np.abs(gap)}.get(relation.sign, gap)
    slack = 1e-12 if relation.sign in ("<=", "=", ">=") else -1e-13
    return np.asarray(np.nan_to_num(gap + slack, nan=-2))


class _Points:
    """Points at which some relations all hold, and others are at least defined."""

    def __init__(self, claim: Implication, wanted: Sequence[Relation], checker: Checker) -> None:
        self.names, self.wanted, self.checker = claim.variables, wanted, checker
        self.defined = [side for goal in claim.goal for side in goal[::2]]
        self.goal, self.integers = claim.goal, set(claim.integers)
        self.whole = np.array([name in self.integers for name in self.names], dtype=bool)
        terms = [t for relation in wanted for side in relation[::2] for t in subterms(side)]
        own = [t for t in terms if isinstance(t, int | Fraction) and -(10**100) < t < 10**100]
        self.simple = list(dict.fromkeys([*_SIMPLE, *own, *(t + 1 for t in own)]))
        self.equations = _solved(wanted)[1]

    def scores(self, rows: Floats) -> Floats:
        values = dict(zip(self.names, rows.T, strict=True))
        with np.errstate(all="ignore"):
            for name, term in self.equations.items():
                rows[:, self.names.index(name)] = _rough(term, values)
            margins = [_margin(relation, values) + np.zeros(len(rows)) for relation in self.wanted]
            margins += [
                np.where(np.isnan(_rough(t, values) + np.zeros(len(rows))), -2, 1)
                for t in self.defined
            ]
        least = np.min(margins, axis=0)
        return np.asarray(np.where(least >= 0, least, np.minimum(margins, 0).sum(axis=0)))

    def confirms(self, point: Point) -> bool:
        holds = self.checker.holds
        return (
            all(point[name].denominator == 1 for name in self.integers)
            and all(holds(relation, point) for relation in self.wanted)
            and all(holds(goal, point) is not None for goal in self.goal)
        )

    def batches(self) -> Iterator[Floats]:
        width, chance = len(self.names), np.random.default_rng(0)
        simple = np.array(self.simple, dtype=float)
        side = max(2, min(len(simple), int(SAMPLES ** (1 / width))))
        numbers = np.arange(min(side**width, SAMPLES))[:, None]
        grid = numbers // side ** np.arange(width)[::-1] % side
        yield simple[grid[np.argsort(grid.sum(axis=1), kind="stable")]]
        yield chance.choice(simple, (SAMPLES, width))
        pool = []
        for spread in (1, 3, 10, 40):
            rows = np.exp(chance.normal(0, spread, (SAMPLES, width)))
            rows *= chance.choice([1, 1, 1, -1], rows.shape)
            rows = np.where(
                chance.random(rows.shape) < 0.3, chance.choice(simple, rows.shape), rows
            )
            pool.append(np.where(self.whole, np.rint(rows), rows))
            yield pool[-1]
        rows = np.concatenate(pool)
        for generation in range(GENERATIONS):
            best = rows[np.argsort(-self.scores(rows))[: POPULATION // 10]]
            rows = np.repeat(best, 10, axis=0)
            noise = chance.normal(0, 1, rows.shape) * 10 ** chance.uniform(-5, 0.5, (len(rows), 1))
            rows = rows * np.exp(noise * (chance.random(rows.shape) < 0.7))
            rows = np.concatenate([best, np.where(self.whole, np.rint(rows), rows)])
            if generation % 20 == 19:
                yield rows

    def find(self, deep: bool = True) -> Point | None:
        if not self.names:
            return {} if self.confirms({}) else None
        for number, rows in enumerate(islice(self.batches(), None if deep else 2)):
            scores = self.scores(rows)
            places = np.flatnonzero(scores >= 0)
            if number:  # the grid comes simplest first, and the rest safest first
                places = places[np.argsort(-scores[places], kind="stable")]
            for row in rows[places[:MAX_TRIED]].tolist():
                if np.isfinite(row).all():
                    point = dict(zip(self.names, map(self.rational, row), strict=True))
                    if self.confirms(point):
                        return self.simplified(point) if number else point
        return None

    def rational(self, value: float) -> Number:
        near = Fraction(value).limit_denominator(10**6)
        return exact(near if abs(near - value) <= 1e-13 * abs(value) else Fraction(str(value)))

    def simplified(self, point: Point) -> Point:
        for name in self.names * 2:
            shorter = (exact(Fraction(f"{float(point[name]):.{places}e}")) for places in range(8))
            for value in dict.fromkeys([*self.simple[:12], *shorter]):
                trial = point | {name: value}
                if self.scores(np.array([list(trial.values())], dtype=float))[
                    0
                ] >= 0 and self.confirms(trial):
                    point = trial
                    break
        return point


def _solved(
    relations: Sequence[Relation], fixed: Sequence[str] = ()
) -> tuple[list[Relation], dict[str, Term]]:
    """Equations that define a variable, and the other relations with it put in."""
    rest, values = list(relations), dict[str, Term]()
    for place in range(len(rest)):
        a, sign, b = rest[place]
        for name, term in ((a, b), (b, a)):
            if sign == "=" and is_variable(name) and name not in (*fixed, *subterms(term)):
                new = {name: term}
                values = {x: substituted(t, new) for x, t in values.items()} | new
                rest = [Relation(substituted(x, new), s, substituted(y, new)) for x, s, y in rest]
                rest[place] = Relation(term, ">", ("-", term, 1))  # it must still be defined
                break
    return rest, values


def counterexample(claim: Implication, checker: Checker, deep: bool) -> Point | None:
    for goal in claim.goal:
        if (
            point := _Points(claim, [*claim.given, goal.negated()], checker).find(deep)
        ) is not None:
            return point
    return None


def givens_can_hold(claim: Implication, checker: Checker) -> bool:
    """Whether a point was found at which the givens hold and every term is defined."""
    given, values = _solved(claim.given, claim.integers)
    goal = [Relation(substituted(a, values), s, substituted(b, values)) for a, s, b in claim.goal]
    reduced = Implication(tuple(given), tuple(goal), claim.integers)
    return _Points(reduced, given, checker).find() is not None

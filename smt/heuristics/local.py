"""Local search over structures, in floats. It proposes neurons, and proves nothing.

A move adds one monomial, and drops the cheapest ones that then break the limit on reads. Moves are
priced by the loss's quadratic model, and the best few are tried with Newton steps for the weights.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .. import effort
from ..separation.space import Floats, places_of
from .correlations import by_scan, by_transform, top

# From margins to the total loss, minus its slope at each, and its curvature there.
Loss = Callable[[Floats], tuple[float, Floats, Floats]]

TRANSFORMED = 13  # inputs, all of whose monomials one transform scores
SCANNED = 64  # inputs, all of whose products of up to four one scan scores
SCREENED = 60  # candidates from each source, for the quadratic model
TRIED = 2
TRIED_NEAR_BEST = 10  # with few points short of their margin, the quadratic model is a poor guide
NEAR = 1.5
FEW_WRONG = 3
TABU_MOVES = 7
PATIENCE = 60  # moves without a new best, before part of the structure is thrown away


def squared_hinge(margins: Floats) -> tuple[float, Floats, Floats]:
    short = np.maximum(0, 1 - margins)
    return float(short @ short) / 2, short, (short > 0).astype(float)


@dataclass(frozen=True)
class Candidate:
    """A structure with its best weights. Monomials are bit masks, and the first is the constant."""

    monomials: list[int]
    columns: Floats  # each monomial's values, times the signs of the labels
    weights: Floats
    cost: float

    @property
    def margins(self) -> Floats:
        return self.columns @ self.weights


class LocalSearch:
    """Tabu search for a read-k structure of low loss, plus `penalty` for each factor."""

    def __init__(
        self,
        values: Floats,
        signs: Floats,
        k: int,
        order: int | None = None,
        loss: Loss = squared_hinge,
        penalty: float = 1e-3,
        ridge: float = 1e-3,
    ) -> None:
        self.values, self.signs, self.k, self.loss = np.asfortranarray(values), signs, k, loss
        self.order, self.penalty, self.ridge = order or values.shape[1], penalty, ridge
        self.chance = np.random.default_rng(k)
        self.two_valued = [x for x, column in enumerate(values.T) if len(np.unique(column)) == 2]
        self.signed = [x for x in self.two_valued if values[:, x].min() == -values[:, x].max()]
        self.scanned: list[int] = []
        self.known: dict[int, Floats] = {0: signs}
        self.moves = self.last_gain = self.next_scan = 0
        self.tabu: dict[int, int] = {}  # until which move a monomial may not come or go
        self.best = self.current = self.fitted([0], np.zeros(1))

    def column(self, monomial: int) -> Floats:
        if monomial not in self.known:
            if len(self.known) * len(self.signs) > 10**7:
                self.known = {0: self.signs}
            last = monomial.bit_length() - 1
            self.known[monomial] = self.column(monomial ^ 1 << last) * self.values[:, last]
        return self.known[monomial]

    def columns(self, monomials: Iterable[int]) -> Floats:
        return np.array([self.column(monomial) for monomial in monomials]).T

    def hessian(self, columns: Floats, curvature: Floats, ridge: float = 0) -> Floats:
        diagonal = (ridge or self.ridge) * np.eye(columns.shape[1])
        return np.asarray((columns.T * curvature) @ columns + diagonal)

    def fitted(self, monomials: list[int], weights: Floats, ridge: float = 0) -> Candidate:
        columns, ridge = self.columns(monomials), ridge or self.ridge

        def at(w: Floats) -> tuple[float, Floats, Floats]:
            total, slope, curvature = self.loss(columns @ w)
            return total + ridge * float(w @ w) / 2, slope, curvature

        total, slope, curvature = at(weights)
        for _ in range(8):
            effort.spend(150 + columns.size * (len(monomials) + 40) / 4000)
            gradient = slope @ columns - ridge * weights
            step = np.linalg.solve(self.hessian(columns, curvature, ridge), gradient)
            if step @ gradient < 1e-3 * total:
                break
            for size in (1, 0.4, 0.1, 0.01):
                if (trial := at(weights + size * step))[0] < total:
                    weights, (total, slope, curvature) = weights + size * step, trial
                    break
        factors = sum(monomial.bit_count() for monomial in monomials)
        return Candidate(monomials, columns, weights, total + self.penalty * factors)

    def _by_transform(self, slope: Floats, curvature: Floats) -> list[int]:
        """The best monomials on some two-valued inputs, preferring those that are in use."""
        used, weights = self.current.monomials, np.abs(self.current.weights)
        load = [
            sum(w for m, w in zip(used, weights, strict=True) if m >> x & 1)
            for x in self.two_valued
        ]
        noise = self.chance.random(len(load))
        ranked = np.argsort(-(np.array(load) + 0.1 * weights.max()) * noise)
        inputs = [self.two_valued[place] for place in ranked[:TRANSFORMED]]
        residual = slope * self.signs
        return by_transform(self.values, inputs, residual, curvature, self.order, SCREENED)

    def _by_scan(self, slope: Floats) -> list[int]:
        """A scan is dear, so its monomials serve for some moves."""
        if self.moves >= self.next_scan and len(self.signed) > TRANSFORMED and self.order > 2:
            inputs = self.chance.permutation(self.signed)[:SCANNED].tolist()
            start = effort.spent()
            self.scanned = by_scan(self.values, inputs, slope * self.signs, SCREENED // 2)
            self.next_scan = self.moves + max(5, (effort.spent() - start) // 2_000)
        return self.scanned

    def _by_neighbours(self, slope: Floats, curvature: Floats) -> list[int]:
        """The current monomials and the best pairs, with one input more, fewer or exchanged."""
        width = self.values.shape[1]
        fewer = [m ^ 1 << x for m in self.current.monomials for x in places_of(m)]
        singles = [1 << int(x) for x in self.chance.permutation(width)[:64]]
        found, bases = list(fewer), list(dict.fromkeys([*self.current.monomials, *fewer, *singles]))
        for _ in range(1 + (width > TRANSFORMED)):
            columns = self.columns(bases)
            effort.spend(300 + columns.size * (width + 20) / 3000)
            norms = (columns.T**2 * curvature) @ self.values**2
            scores = ((columns.T * slope) @ self.values) ** 2 / (norms + self.ridge + 0.1)
            bases = [bases[i // width] | 1 << i % width for i in top(scores.ravel(), SCREENED)]
            found += bases
        return found

    def _proposals(self) -> list[tuple[list[int], Floats]]:
        """The most promising structures one move away, each with weights to start from."""
        now = self.current
        _, slope, curvature = self.loss(now.margins)
        found = self._by_neighbours(slope, curvature) + self._by_scan(slope)
        found += self._by_transform(slope, curvature) if self.two_valued else []
        barred = {*now.monomials, *(m for m, until in self.tabu.items() if until > self.moves)}
        new = [m for m in dict.fromkeys(found) if m not in barred and m.bit_count() <= self.order]
        if not new:
            return []
        added = self.columns(new)
        effort.spend(500 + 15 * len(new) + added.size * (len(now.monomials) + 30) / 3000)
        inverse = np.linalg.inv(self.hessian(now.columns, curvature))
        cross = (added.T * curvature) @ now.columns
        shifts = cross @ inverse
        rest = np.maximum(curvature @ added**2 - (shifts * cross).sum(axis=1), 0) + self.ridge
        own = slope @ added / rest
        weights = now.weights - own[:, None] * shifts
        prices = weights**2 / (np.diag(inverse) + shifts**2 / rest[:, None]) / 2
        prices -= self.penalty * np.array([m.bit_count() for m in now.monomials])
        prices += [1e9 * (self.tabu.get(m, 0) > self.moves) for m in now.monomials]
        dropped = self._dropped(new, prices)
        change = (prices * dropped).sum(axis=1) - own**2 * rest / 2
        change += self.penalty * np.array([m.bit_count() for m in new])
        return [
            (
                [
                    *(m for m, gone in zip(now.monomials, dropped[i], strict=True) if not gone),
                    new[i],
                ],
                np.append(now.weights[~dropped[i]], 0),
            )
            for i in change.argsort(kind="stable")[:TRIED_NEAR_BEST]
        ]

    def _dropped(self, new: list[int], prices: Floats) -> NDArray[np.bool_]:
        """For each new monomial, the cheapest current ones whose going makes room for it."""
        dropped, readers = np.zeros(prices.shape, dtype=bool), dict[int, list[int]]()
        for place, monomial in enumerate(self.current.monomials):
            for x in places_of(monomial):
                readers.setdefault(x, []).append(place)
        for x, places in readers.items():
            if len(places) >= self.k:
                reads = np.array([monomial >> x & 1 for monomial in new], dtype=bool)
                rows = np.flatnonzero(reads & ~dropped[:, places].any(axis=1))
                dropped[rows, np.array(places)[prices[rows][:, places].argmin(axis=1)]] = True
        return dropped

    def _without(self, now: Candidate, gone: NDArray[np.bool_]) -> Candidate:
        gone[0] = False
        kept = [m for m, out in zip(now.monomials, gone, strict=True) if not out]
        return self.fitted(kept, now.weights[~gone])

    def _pruned(self, now: Candidate) -> Candidate:
        """Drop a monomial that is not worth its penalty."""
        inverse = np.linalg.inv(self.hessian(now.columns, self.loss(now.margins)[2]))
        prices = now.weights**2 / np.diag(inverse) / 2
        prices -= self.penalty * np.array([m.bit_count() for m in now.monomials])
        prices[[0, -1]] = np.inf  # the constant, and the monomial that has just come
        if prices.min() >= 0:
            return now
        return min(now, self._without(now, prices == prices.min()), key=lambda found: found.cost)

    def _trials(self) -> list[Candidate]:
        """Near the best structure so far, it is worth trying more moves before going uphill."""
        trials, now = list[Candidate](), self.current.cost
        for proposal in self._proposals():
            if len(trials) >= TRIED and (
                now > NEAR * self.best.cost or any(trial.cost < now for trial in trials)
            ):
                break
            trials.append(self.fitted(*proposal))
        return trials

    def separating(self) -> Candidate | None:
        """The current structure with weights that get every point right, if some are found.

        The ridge can leave a point or two wrong although the structure is right."""
        now = self.current
        if 0 < (now.margins <= 0).sum() <= FEW_WRONG:
            for ridge in (self.ridge / 30, self.ridge / 1000):
                now = self.fitted(now.monomials, now.weights, ridge)
        return now if now.margins.min() > 0 else None

    def move(self) -> None:
        self.moves += 1
        before = set(self.current.monomials)
        trials = self._trials()
        if trials and self.moves - self.last_gain <= PATIENCE:
            self.current = self._pruned(min(trials, key=lambda found: found.cost))
            self.tabu[self.current.monomials[-1]] = self.moves + 2
        else:
            self.last_gain = self.moves
            self.current = self._without(
                self.best, self.chance.random(len(self.best.monomials)) < 0.5
            )
        for monomial in before - set(self.current.monomials):
            self.tabu[monomial] = self.moves + int(self.chance.integers(3, 2 * TABU_MOVES))
        if self.current.cost < self.best.cost * (1 - 1e-4):
            self.best, self.last_gain = self.current, self.moves

"""Does a read-k neuron realise a labelling? Branch on cores until one appears or none can.

A neuron that realises the labels uses a monomial of every core. So take a core that avoids the
monomials in use, and try each of its monomials that the reads still allow.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import effort
from .programs import Core, Problem, alternative
from .space import Weights, mask_of, places_of
from .workers import Workers

GOOD_ENOUGH = 8  # a known core with so few branches is not worth a linear program
SLICE = 1_000_000  # units of effort


@dataclass(frozen=True)
class OpenBranch:
    """A branch that is still to be searched."""

    used: int = 1  # the constant reads nothing, so it is always there
    excluded: int = 0


# A tree in preorder: a monomial is followed by the branch that uses it, then the one that does not.
Node = int | Core | OpenBranch


@dataclass(frozen=True)
class Refutation:
    """A finished tree."""

    steps: tuple[int | Core, ...]

    def support(self) -> list[int]:
        """The places, among the problem's rows, of the points that the tree needs."""
        cores = [step for step in self.steps if isinstance(step, Core)]
        return sorted({place for core in cores for place in core.multipliers})

    def largest_multiplier(self) -> int:
        return max(max(step.multipliers.values()) for step in self.steps if isinstance(step, Core))

    def moved(self, places: list[int]) -> "Refutation":
        """The same tree for a problem that has this one's rows at these places."""
        cores = {id(step): step for step in self.steps if isinstance(step, Core)}
        new = {
            key: Core({places[row]: x for row, x in core.multipliers.items()}, core.monomials)
            for key, core in cores.items()
        }
        return Refutation(tuple(s if isinstance(s, int) else new[id(s)] for s in self.steps))


class Cores:
    """Known cores by their masks, which are also rows of machine words, to be scanned at once."""

    def __init__(self, width: int) -> None:
        self.by_mask: dict[int, Core] = {}
        self.masks: list[int] = []
        self.words = np.zeros((16, width // 64 + 1), dtype=np.uint64)

    def _row(self, mask: int) -> Any:
        return np.frombuffer(mask.to_bytes(8 * self.words.shape[1], "little"), dtype="<u8")

    def add(self, mask: int, core: Core) -> None:
        if mask not in self.by_mask:
            if len(self.masks) == len(self.words):
                self.words = np.concatenate([self.words, self.words])
            self.by_mask[mask], self.words[len(self.masks)] = core, self._row(mask)
            self.masks.append(mask)

    def best(self, used: int, allowed: int) -> tuple[int, int] | None:
        """The fewest branches of a core that avoids the monomials in use, and its mask."""
        words = self.words[: len(self.masks)]
        effort.spend(40 + words.size / 100)
        places = np.flatnonzero(~(words & self._row(used)).any(axis=1))
        if not len(places):
            return None
        counts = np.bitwise_count(words[places] & self._row(allowed)).sum(axis=1)
        return int(counts.min()), self.masks[places[counts.argmin()]]


class _Found(Exception):
    def __init__(self, weights: Weights) -> None:
        self.weights = weights


@dataclass
class _Explorer:
    problem: Problem
    k: int
    cores: Cores
    stop: float

    def explore(self, start: OpenBranch) -> list[Node]:
        reading = self.problem.space.reading
        spent = [x for x, mask in enumerate(reading) if (mask & start.used).bit_count() >= self.k]
        steps: list[Node] = []
        self.branch(start.used, start.excluded, spent, steps)
        return steps

    def branch(self, used: int, excluded: int, spent: list[int], steps: list[Node]) -> int:
        """Append the branch's tree. Return the variables whose being spent it relies on."""
        space = self.problem.space
        allowed = self.problem.useful & ~used & ~excluded
        for x in spent:
            allowed &= ~space.reading[x]
        mask = self.best_core(used, allowed)
        relied = 0
        for j in self.cores.by_mask[mask].monomials:
            if not allowed >> j & 1:
                continue
            first, now_used = len(steps), used | 1 << j
            steps.append(j)
            if effort.spent() > self.stop:
                steps.append(OpenBranch(now_used, excluded))
                below = -1
            else:
                own = space.variables[j]
                newly = [x for x in own if (space.reading[x] & now_used).bit_count() >= self.k]
                below = self.branch(now_used, excluded, spent + newly, steps)
            relied |= below
            if not below & mask_of(space.variables[j]):
                del steps[first]  # that tree never needed j's reads, so it settles this branch too
                return relied
            excluded |= 1 << j
        steps.append(self.cores.by_mask[mask])
        blocked = mask & ~excluded
        for x in spent:
            if blocked & space.reading[x]:
                blocked &= ~space.reading[x]
                relied |= 1 << x
        return relied

    def best_core(self, used: int, allowed: int) -> int:
        known = self.cores.best(used, allowed)
        if known is not None and known[0] <= GOOD_ENOUGH:
            return known[1]
        answer = alternative(self.problem, places_of(used), places_of(allowed))
        if not isinstance(answer, Core):
            raise _Found(answer)
        self.cores.add(mask := mask_of(answer.monomials), answer)
        return mask if known is None or (mask & allowed).bit_count() < known[0] else known[1]


def _explore(
    problem: Problem, k: int, branches: list[OpenBranch], cores: Cores, units: int
) -> tuple[Weights | list[tuple[OpenBranch, list[Node]]], dict[int, Core]]:
    """One slice of work: a neuron, or trees for some of the branches; and the new cores."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), len(problem.space.monomials) + 1000))
    explorer, before = _Explorer(problem, k, cores, effort.spent() + units), len(cores.masks)
    trees: list[tuple[OpenBranch, list[Node]]] = []
    neuron = None
    try:
        for start in branches:
            if not trees or effort.spent() < explorer.stop:
                trees.append((start, explorer.explore(start)))
    except _Found as found:
        neuron = found.weights
    new = {mask: cores.by_mask[mask] for mask in cores.masks[before:]}
    return trees if neuron is None else neuron, new


def decide(problem: Problem, k: int) -> Weights | Refutation:
    """The whole search, here and now. For small problems."""
    try:
        steps = _Explorer(problem, k, Cores(len(problem.space.monomials)), float("inf")).explore(
            OpenBranch()
        )
    except _Found as found:
        return found.weights
    return Refutation(tuple(step for step in steps if not isinstance(step, OpenBranch)))


@dataclass
class Decision:
    """A search that runs in slices, on any number of workers. Cores hold for every k."""

    problem: Problem
    k: int
    cores: Cores
    branches: list[OpenBranch] = field(default_factory=lambda: [OpenBranch()])
    trees: dict[OpenBranch, list[Node]] = field(default_factory=dict)

    def advance(self, workers: Workers, units: int = SLICE) -> Weights | Refutation | None:
        """Search a little further. `None` means that there is no answer yet."""
        count = min(workers.width(), len(self.branches))
        units = max(units, int(10**6 * workers.worthwhile_seconds))  # to pay for a cluster's delay
        tasks = [
            (self.problem, self.k, self.branches[i::count], self.cores, units) for i in range(count)
        ]
        opened: list[OpenBranch] = []
        before, answers = effort.spent(), workers.map(_explore, tasks)
        effort.spend(units if effort.spent() == before else 0)  # the work was done elsewhere
        for answer, cores in answers:
            for mask, core in cores.items():
                self.cores.add(mask, core)
            if not isinstance(answer, list):
                return answer
            for start, steps in answer:
                self.trees[start] = steps
                opened += [step for step in steps if isinstance(step, OpenBranch)]
        self.branches = opened + [start for start in self.branches if start not in self.trees]
        return None if self.branches else Refutation(tuple(self._steps()))

    def _steps(self) -> Iterator[int | Core]:
        pending: list[Node] = [OpenBranch()]
        while pending:
            if isinstance(step := pending.pop(), OpenBranch):
                pending += reversed(self.trees[step])
            else:
                yield step

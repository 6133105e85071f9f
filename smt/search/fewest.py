"""The search for the fewest reads: heuristics from above, and trees of cores from below."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...symbolic.neuron import Neuron, times
from .. import effort
from ..heuristics.local import LocalSearch
from ..heuristics.sparsity import guesses, neuron_on, tidy
from ..separation.cores import Core
from ..separation.margins import Margins, first_cost
from ..separation.programs import Problem
from ..separation.space import Weights, places_of, space_on
from ..workers.slices import Workers
from .branching import SLICE, Decision, Lessons, Refutation
from .faces import Faces

LOCAL_SLICE = 100_000
PATIENCE = 700_000  # idle work, after which the local search has no more than an even share
MAX_LOCAL_WORK = 50_000_000  # when nothing else can help
MAX_LOCAL_READS = 16

_Answer = tuple[int, Neuron | Weights | Refutation | None]  # to a question about so many reads


@dataclass(frozen=True)
class ReadRange:
    """No neuron has fewer than `lower` reads, by `refutation`, and `neuron` fits."""

    lower: int = 0
    refutation: Refutation | None = None
    neuron: Neuron | None = None


def narrow(
    problem: Problem, k: int | None, order: int | None, workers: Workers, tick: Callable[[], None]
) -> Iterator[ReadRange]:
    """Yield each improvement, until k is decided or, without k, the fewest reads are known.

    If no number of reads is enough, `lower` ends above `most_reads`. The local search goes up to
    `order`, which may be more than the problem lists; a refutation is about those listed alone.
    """
    search = _Search(problem, k, order, workers)
    while methods := search.methods():
        tick()
        method = min(methods, key=search.spent.__getitem__)
        start = effort.spent()
        improved = search.improved_by(*getattr(search, method)())
        search.charge(method, 1_000 + effort.spent() - start, improved)
        if improved:
            yield search.known


class _Search:
    """Shares the work between the local search, faces, linear guesses and trees."""

    def __init__(
        self, problem: Problem, k: int | None, order: int | None, workers: Workers
    ) -> None:
        self.problem, self.workers, self.most = problem, workers, problem.space.most_reads
        self.k, self.order, self.complete = k, order, problem.space.order == order
        self.known = ReadRange()
        self.lessons = Lessons.about(problem)
        self.decisions: dict[int, Decision] = {}
        self.hints: Iterator[Weights | None] | None = guesses(problem)
        self.faces = Faces(problem)
        self.locals: dict[int, LocalSearch] = {}
        self.turns = Counter[object]()
        # The whole table's first program is paid for in advance, so on a large one faces go first.
        self.spent = {"local": 0, "face": 0, "guess": 0, "branch": first_cost(problem)}
        self.discrete = all(len(set(column)) <= 3 for column in problem.columns)
        self.local_work = self.local_idle = 0

    @property
    def upper(self) -> int | None:
        return None if self.known.neuron is None else self.known.neuron.reads

    @property
    def target(self) -> int:
        return self.known.lower if self.k is None else min(self.k, self.most)

    def methods(self) -> list[str]:
        """Those that may still tell something new."""
        lower, upper = self.known.lower, self.upper
        if upper is not None and upper <= (lower if self.k is None else self.k):
            return []
        open_here = lower <= self.target <= self.most
        if self.target == 0 or (self.complete and not open_here):
            return ["branch"] * open_here
        local = self.discrete and bool(self.local_reads())
        if not open_here:  # only monomials that are not listed can help
            return ["local"] * (local and self.local_work < MAX_LOCAL_WORK)
        if self.target == self.most and self.hints:
            return ["guess", *["local"] * local]
        faces = self.target < self.most and bool(self.faces.pending)
        return ["local"] * local + ["face"] * faces + ["guess"] * bool(self.hints) + ["branch"]

    def charge(self, method: str, units: int, improved: bool) -> None:
        """The local search gains early or seldom, so its work gets dearer while it is idle."""
        if method == "local":
            self.local_work += units
            self.local_idle = 0 if improved else self.local_idle + units
            gap = 6 if self.upper is None else min(3, max(1, self.upper - self.known.lower))
            patience = PATIENCE * (gap if self.k is None else 6)
            units = int(units * min(6, 0.25 + (self.local_idle / patience) ** 2))
        self.spent[method] += units

    def local_reads(self) -> list[int]:
        least = max(1, self.known.lower if self.complete else 1)
        if self.k is not None:
            return [min(self.k, MAX_LOCAL_READS)]
        below = MAX_LOCAL_READS if self.upper is None else min(MAX_LOCAL_READS, self.upper - 1)
        if self.upper is not None:
            return [below] * (below >= least) + [k for k in range(least, least + 3) if k < below]
        return [k for k in range(least, least + 4) if k <= below]

    def local(self) -> _Answer:
        k = min(self.local_reads()[::-1], key=lambda k: self.turns[k])
        self.turns[k] += 1
        problem, points = self.problem, self.problem.space.points
        if k not in self.locals:
            largest = [max(max(column), -min(column)) or 1 for column in problem.columns]
            scaled = [
                [x / size for x in column]
                for column, size in zip(problem.columns, largest, strict=True)
            ]
            self.locals[k] = LocalSearch(
                np.array(scaled, dtype=float).T, problem.signs.astype(float), k, self.order
            )
        stop = effort.spent() + LOCAL_SLICE
        while effort.spent() < stop:
            self.locals[k].move()
            if found := self.locals[k].separating():
                listed = [
                    times((points.variables[x], 1) for x in places_of(m)) for m in found.monomials
                ]
                return k, neuron_on(Problem(space_on(points, listed), problem.rows, problem.signs))
        return k, None

    def face(self) -> _Answer:
        return self.target, self.faces.advance(self.target, self.workers)

    def guess(self) -> _Answer:
        if (answer := next(self.hints or iter(()), _DONE)) is not _DONE:
            return self.target, answer
        self.hints = None
        return self.most, _with_every_monomial(self.problem) if self.upper is None else None

    def branch(self) -> _Answer:
        target = self.target
        self.turns["branch"] += 1
        if self.k is None and self.upper is not None and target and self.turns["branch"] % 3 == 0:
            target = min(
                self.most, self.upper - 1
            )  # a better neuron, or the whole proof at one stroke
        if target not in self.decisions:
            self.decisions[target] = Decision(self.lessons, target)
        return target, self.decisions[target].advance(
            self.workers, min(SLICE, 50_000 + self.spent["branch"] // 4)
        )

    def improved_by(self, target: int, answer: Neuron | Weights | Refutation | None) -> bool:
        space = self.problem.space
        if isinstance(answer, Refutation):
            self.known = replace(self.known, lower=target + 1, refutation=answer)
            return True
        if isinstance(answer, dict) and (self.upper is None or space.reads(answer) < self.upper):
            answer = space.neuron(tidy(self.problem, answer))
        if not isinstance(answer, Neuron) or (
            self.upper is not None and answer.reads >= self.upper
        ):
            return False
        self.known = replace(self.known, neuron=answer)
        return True


_DONE: Weights = {}


def _with_every_monomial(problem: Problem) -> Weights | Refutation:
    width = len(problem.space.monomials)
    used, prices = list(range(width)), np.zeros(width)
    answer = Margins(problem, used, prices).alternative(used, prices)
    return Refutation((answer,)) if isinstance(answer, Core) else answer

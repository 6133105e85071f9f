"""The search for the fewest reads: heuristics from above, and trees of cores from below."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .branching import SLICE_SECONDS, Decision, Refutation
from .faces import Faces
from .programs import Core, Problem, alternative
from .space import Weights
from .sparsity import guesses, tidy
from .workers import Workers

_Answer = tuple[int, Weights | Refutation | None]  # the reads that were asked about, and the answer


@dataclass(frozen=True)
class ReadRange:
    """No neuron has fewer than `lower` reads, by `refutation`, and `weights` has `upper`."""

    lower: int = 0
    refutation: Refutation | None = None
    upper: int | None = None
    weights: Weights | None = None


def narrow(
    problem: Problem, k: int | None, workers: Workers, tick: Callable[[], None]
) -> Iterator[ReadRange]:
    """Yield each improvement, until k is decided or, without k, the fewest reads are known.

    If no number of reads is enough, `lower` ends above `most_reads`.
    """
    search = _Search(problem, k, workers)
    while not search.finished():
        tick()
        if search.improved_by(*search.step()):
            yield search.known


class _Search:
    """Shares the time between faces, guesses and trees."""

    def __init__(self, problem: Problem, k: int | None, workers: Workers) -> None:
        self.problem, self.workers, self.most = problem, workers, problem.space.most_reads
        self.k = None if k is None else min(k, self.most)
        self.known = ReadRange()
        self.cores: dict[int, Core] = {}
        self.decisions: dict[int, Decision] = {}
        self.hints: Iterator[Weights | None] | None = guesses(problem)
        self.faces = Faces(problem)
        self.spent = {self.face: 0.0, self.guess: 0.0, self.branch: 0.0}
        self.turn = 0

    @property
    def upper(self) -> int:
        return self.most + 1 if self.known.upper is None else self.known.upper

    def finished(self) -> bool:
        target = self.known.lower if self.k is None else self.k
        return not self.known.lower <= target < self.upper

    def step(self) -> _Answer:
        target = self.known.lower if self.k is None else self.k
        facing, guessing, branching = self.spent.values()
        least = min(branching, branching if self.hints is None else guessing)
        if 0 < target < self.most and facing < least and self.faces.pending:
            method = self.face
        elif self.hints and (guessing <= branching or target == self.most) and target > 0:
            method = self.guess
        else:
            method = self.branch
        start = time.monotonic()
        answer = method(target)
        self.spent[method] += time.monotonic() - start
        return answer

    def face(self, target: int) -> _Answer:
        return target, self.faces.advance(target, self.workers)

    def guess(self, target: int) -> _Answer:
        if (answer := next(self.hints or iter(()), _DONE)) is not _DONE:
            return target, answer
        self.hints = None
        return self.most, _with_every_monomial(self.problem) if self.known.weights is None else None

    def branch(self, target: int) -> _Answer:
        self.turn += 1
        if self.k is None and self.known.upper is not None and self.turn % 3 == 0:
            target = self.upper - 1  # a better neuron, or the whole proof at one stroke
        decision = self.decisions.setdefault(target, Decision(self.problem, target, self.cores))
        seconds = min(SLICE_SECONDS, 0.05 + self.spent[self.branch] / 2)
        return target, decision.advance(self.workers, seconds)

    def improved_by(self, target: int, answer: Weights | Refutation | None) -> bool:
        space = self.problem.space
        if isinstance(answer, Refutation):
            self.known = replace(self.known, lower=target + 1, refutation=answer)
        elif answer is not None and space.reads(answer) < self.upper:
            neat = tidy(self.problem, answer)
            self.known = replace(self.known, upper=space.reads(neat), weights=neat)
        else:
            return False
        return True


_DONE: Weights = {}


def _with_every_monomial(problem: Problem) -> Weights | Refutation:
    answer = alternative(problem, list(range(len(problem.space.monomials))), [])
    return Refutation((answer,)) if isinstance(answer, Core) else answer

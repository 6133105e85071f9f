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
    most, known = problem.space.most_reads, ReadRange()
    cores: dict[int, Core] = {}
    decisions: dict[int, Decision] = {}
    hints: Iterator[Weights | None] | None = guesses(problem)
    faces = Faces(problem)
    guessing = branching = facing = 0.0
    turn = 0
    while True:
        upper = most + 1 if known.upper is None else known.upper
        if known.lower >= upper or (k is not None and not known.lower <= min(k, most) < upper):
            return
        tick()
        start = time.monotonic()
        answer: Weights | Refutation | None
        target = known.lower if k is None else min(k, most)
        least = min(branching, branching if hints is None else guessing)
        if 0 < target < most and facing < least and faces.pending:
            answer = faces.advance(target, workers)
            facing += time.monotonic() - start
        elif hints is not None and (guessing <= branching or target == most) and target > 0:
            answer = next(hints, _DONE)
            if answer is _DONE:
                hints, answer = None, None
                if known.weights is None:
                    target, answer = most, _with_every_monomial(problem)
            guessing += time.monotonic() - start
        else:
            turn += 1
            if k is None and known.upper is not None and turn % 3 == 0:
                target = upper - 1  # a better neuron, or the whole proof at one stroke
            decision = decisions.setdefault(target, Decision(problem, target, cores))
            answer = decision.advance(workers, min(SLICE_SECONDS, 0.05 + branching / 2))
            branching += time.monotonic() - start
        if isinstance(answer, Refutation):
            known = replace(known, lower=target + 1, refutation=answer)
            yield known
        elif answer is not None and problem.space.reads(answer) < upper:
            neat = tidy(problem, answer)
            known = replace(known, upper=problem.space.reads(neat), weights=neat)
            yield known


_DONE: Weights = {}


def _with_every_monomial(problem: Problem) -> Weights | Refutation:
    answer = alternative(problem, list(range(len(problem.space.monomials))), [])
    return Refutation((answer,)) if isinstance(answer, Core) else answer

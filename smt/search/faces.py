"""Lower bounds from faces of a table: the rows in which some inputs have fixed values.

Fixing an input never adds a read, so what no read-k neuron fits on a face, none fits at all.
A face has far fewer monomials than its table, and its tree is that much smaller.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from .branching import Decision, Lessons, Refutation
from .programs import Problem, cuts_of
from .space import places_of
from .sparsity import first_guess
from .workers import Workers

MAX_INPUTS = 16  # wider tables are too sparse to have large faces
FACES_PER_LEVEL = 32
FACE_SLICE = 250_000


@dataclass
class _Face:
    places: list[int]  # among the table's rows
    problem: Problem
    lessons: Lessons | None = None
    enough: int | None = None  # reads that are known to fit it
    decision: Decision | None = None


def _masks(problem: Problem) -> Iterator[int]:
    """Faces as masks over the rows, with one of each kind: those that look alike are symmetric."""
    if len(problem.space.reading) > MAX_INPUTS:
        return
    cuts = [cuts_of(column) for column in problem.columns if len(set(column)) <= 3]
    ones = problem.ones

    def looks(face: int) -> tuple[object, ...]:
        tallies = [
            sorted((part.bit_count(), (part & ones).bit_count()) for c in cut if (part := face & c))
            for cut in cuts
        ]
        return tuple(sorted(tuple(tally) for tally in tallies if len(tally) > 1))

    def minority(face: int) -> int:
        return min((face & ones).bit_count(), (face & ~ones).bit_count())

    level = [(1 << len(problem.rows)) - 1]
    while level:
        parts = {face & c for face in level for cut in cuts for c in cut if face & ~c}
        kinds: dict[object, int] = {}
        for count, part in sorted(((minority(part), part) for part in parts), reverse=True):
            if count > 1 and len(kinds) < FACES_PER_LEVEL:
                kinds.setdefault(looks(part), part)
        level = list(kinds.values())
        yield from level


@dataclass
class Faces:
    """Takes turns among the faces, smallest first, and drops those that a neuron fits."""

    problem: Problem

    @cached_property
    def pending(self) -> deque[_Face]:
        masks = sorted(dict.fromkeys(_masks(self.problem)), key=int.bit_count)
        return deque(_Face(places, self.problem.part(places)) for places in map(places_of, masks))

    def advance(self, k: int, workers: Workers) -> Refutation | None:
        """Search one face a little further. k must not fall from call to call."""
        if not self.pending:
            return None
        face = self.pending.popleft()
        if face.decision is None and (guess := first_guess(face.problem)) is not None:
            face.enough = self.problem.space.reads(guess)
        if face.enough is not None and face.enough <= k:
            return None
        if face.decision is None or face.decision.k != k:
            face.lessons = face.lessons or Lessons.about(face.problem)
            face.decision = Decision(face.lessons, k)
        answer = face.decision.advance(workers, FACE_SLICE)
        if answer is None:
            self.pending.append(face)
        elif isinstance(answer, Refutation):
            self.pending.appendleft(face)  # it may need more reads still
            return answer.moved(face.places)
        return None

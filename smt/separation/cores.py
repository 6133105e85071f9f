"""Cores: a neuron that realises the labels uses a monomial of each. They are exact."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import effort
from .programs import Problem
from .space import Floats, exact_product, flags_of, mask_where

Multipliers = dict[int, int]  # point's place -> positive multiplier

PRICED = 16  # of the cores with the fewest branches


@dataclass(frozen=True, eq=False)
class Core:
    """Multipliers, with the monomials that they do not cancel, most promising first."""

    multipliers: Multipliers
    mask: int
    monomials: NDArray[np.int32]

    @staticmethod
    def of(problem: Problem, multipliers: Multipliers) -> "Core":
        space, places = problem.space, list(multipliers)
        masses = [value * int(problem.signs[place]) for place, value in multipliers.items()]
        effort.spend(100 + len(places) * len(space.monomials) / 300)
        sums = exact_product(space.exact[problem.rows[places]].T, masses)
        inside = (sums != 0) & flags_of(problem.useful, len(sums))
        left, most = np.flatnonzero(inside), max(multipliers.values())
        sizes = np.abs([mass / most for mass in masses] @ space.rough[problem.rows[places]])[left]
        order = np.argsort(-sizes.round(9), kind="stable")
        return Core(multipliers, mask_where(inside), left[order].astype(np.int32))


class Cores:
    """Known cores. Their masks are also rows of machine words, to be scanned at once."""

    def __init__(self, width: int) -> None:
        self.listed: list[Core] = []
        self.by_mask: dict[int, Core] = {}
        self.words = np.zeros((16, width // 64 + 1), dtype="<u8")

    def _row(self, mask: int) -> Any:
        return np.frombuffer(mask.to_bytes(8 * self.words.shape[1], "little"), dtype="<u8")

    def add(self, core: Core) -> Core:
        """Return the first core that had these monomials, so that a proof needs but one."""
        if core.mask not in self.by_mask:
            if len(self.listed) == len(self.words):
                self.words = np.concatenate([self.words, self.words])
            self.by_mask[core.mask], self.words[len(self.listed)] = core, self._row(core.mask)
            self.listed.append(core)
        return self.by_mask[core.mask]

    def narrowest(self, used: int, allowed: int) -> list[Core]:
        """Those with the fewest branches that avoid the monomials in use. One, if it is plain."""
        words = self.words[: len(self.listed)]
        effort.spend(40 + words.size / 300)
        own = self._row(used)
        busy = own.nonzero()[0]
        places = (~(words[:, busy] & own[busy]).any(axis=1)).nonzero()[0]
        if not len(places):
            return []
        counts = np.bitwise_count(words[places] & self._row(allowed)).sum(axis=1)
        if counts[best := counts.argmin()] <= 1:
            return [self.listed[places[best]]]
        return [self.listed[place] for place in places[counts.argsort(kind="stable")[:PRICED]]]


def price_of(core: Core, prices: Floats) -> float:
    return float(prices.take(core.monomials).sum())

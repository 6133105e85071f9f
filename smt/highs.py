"""Putting linear programs to HiGHS. It works in floats, so nothing that it says is believed."""

import os
import threading
from collections.abc import Sequence
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

_local = threading.local()
# HiGHS forbids resetting its scheduler while another instance runs, so ours take turns.
_running = threading.Lock()


def _forget_other_threads() -> None:
    """A forked child lacks the thread that may have held the lock."""
    global _running
    _running = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_other_threads)


class Program:
    """Minimise costs·x within bounds on x and on matrix·x. The matrix is given by columns.

    Solved again with other bounds on x, it starts from its last basis.
    """

    def __init__(self, costs: Any, limits: Any, starts: Any, rows: Any, values: Any) -> None:
        # A new solver costs as much as a small program, so each thread keeps its spare ones.
        self.spare: list[Any] = vars(_local).setdefault("spare", [])
        self.highs = self.spare.pop() if self.spare else _solver()
        self.columns, zeros = np.arange(len(costs), dtype=np.int32), np.zeros(len(costs))
        self.highs.passModel(
            *(len(costs), len(limits[0]), len(rows), 1, 1, 0.0),  # by columns; minimise; no offset
            *(costs, zeros, zeros, *limits),
            *(np.asarray(starts, np.int32), np.asarray(rows, np.int32), np.asarray(values, float)),
            zeros.astype(np.int32),  # no column is an integer
        )

    @staticmethod
    def at_least(costs: Any, matrix: NDArray[np.float64], least: Any) -> "Program":
        columns, rows = np.nonzero(matrix.T)
        starts = np.searchsorted(columns, np.arange(len(costs)))
        limits = least, np.full(len(least), np.inf)
        return Program(costs, limits, starts, rows, matrix[rows, columns])

    def solve(self, lower: Any, upper: Any) -> Any:
        """The solution, or `None` if that fails."""
        highs = self.highs
        highs.changeColsBounds(len(self.columns), self.columns, lower, upper)
        # HiGHS keeps one scheduler, and refuses a run that asks for another number of threads.
        highs.setOptionValue("threads", 1)
        with _running:
            highs.run()
            if highs.getModelStatus() == highspy.HighsModelStatus.kNotset:
                highs.setOptionValue("threads", 0)  # take the user's scheduler as it is
                highs.run()
            else:
                highspy.Highs.resetGlobalScheduler(False)  # leave none in the user's way
        solved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return highs.getSolution() if solved else None

    def pivots(self) -> int:
        """Of the last run."""
        status, count = self.highs.getInfoValue("simplex_iteration_count")
        return max(0, int(count)) if status == highspy.HighsStatus.kOk else 0  # or it is garbage

    def __del__(self) -> None:
        if hasattr(self, "highs") and len(self.spare) < 4:
            self.spare.append(self.highs)


def _solver() -> Any:
    highs = highspy.Highs()
    for option, value in {"output_flag": False, "presolve": "off"}.items():
        highs.setOptionValue(option, value)
    return highs


def minimise(costs: Any, lower: Any, upper: Any, matrix: NDArray[np.float64], least: Any) -> Any:
    """Minimise costs·x with lower ≤ x ≤ upper and matrix·x ≥ least. `None` if that fails."""
    return Program.at_least(costs, matrix, least).solve(lower, upper)


def minimise_sparse(
    costs: Sequence[float],
    starts: Sequence[int],
    rows: Sequence[int],
    values: Sequence[float],
    target: Any,
) -> list[float] | None:
    """Minimise costs·x with x ≥ 0 and matrix·x = target. The matrix is given by columns."""
    if not costs:
        return None
    program = Program(np.array(costs), (target, target), starts, rows, values)
    solution = program.solve(np.zeros(len(costs)), np.full(len(costs), np.inf))
    return None if solution is None else list(solution.col_value)

"""Putting linear programs to HiGHS. It works in floats, so nothing that it says is believed."""

import threading
from collections.abc import Sequence
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

_local = threading.local()


def _solve(highs: Any) -> None:
    """HiGHS keeps one scheduler, and refuses a run that asks for another number of threads."""
    highs.setOptionValue("threads", 1)
    highs.run()
    if highs.getModelStatus() == highspy.HighsModelStatus.kNotset:
        highs.setOptionValue("threads", 0)  # the user's scheduler is there: take it as it is
        highs.run()
    else:
        highspy.Highs.resetGlobalScheduler(False)  # leave none in the user's way


def _run(costs: Any, bounds: Any, limits: Any, starts: Any, rows: Any, values: Any) -> Any:
    if not hasattr(_local, "highs"):
        _local.highs = highspy.Highs()
        for option, value in {"output_flag": False, "presolve": "off"}.items():
            _local.highs.setOptionValue(option, value)
    _local.highs.passModel(
        *(len(costs), len(limits[0]), len(rows), 1, 1, 0.0),  # by columns; minimise; no offset
        *(costs, *bounds, *limits),
        *(np.asarray(starts, np.int32), np.asarray(rows, np.int32), np.asarray(values, float)),
        np.zeros(len(costs), dtype=np.int32),  # no column is an integer
    )
    _solve(_local.highs)
    solved = _local.highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return _local.highs.getSolution() if solved else None


def minimise(costs: Any, lower: Any, upper: Any, matrix: NDArray[np.float64], least: Any) -> Any:
    """Minimise costs·x with lower ≤ x ≤ upper and matrix·x ≥ least. `None` if that fails."""
    columns, rows = np.nonzero(matrix.T)
    starts = np.searchsorted(columns, np.arange(len(costs)))
    limits = least, np.full(len(least), np.inf)
    return _run(costs, (lower, upper), limits, starts, rows, matrix[rows, columns])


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
    bounds = np.zeros(len(costs)), np.full(len(costs), np.inf)
    solution = _run(np.array(costs), bounds, (target, target), starts, rows, values)
    return None if solution is None else list(solution.col_value)

"""Training keeps BLAS to one thread, and leaves the caller's setting as it was."""

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from shatterproof.learning import training


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


def test_only_the_search_is_limited(monkeypatch):
    search, inside = training._search, []

    def watched(*arguments):
        inside.extend(blas_threads())
        return search(*arguments)

    monkeypatch.setattr(training, "_search", watched)
    with threadpool_limits(2, "blas"):
        before = blas_threads()
        for _ in training.candidates(np.array([[0.0], [1.0]] * 5), np.array([-1.0, 1.0] * 5), 1):
            assert blas_threads() == before
    assert set(inside) == ({1} if before else set())

"""Where slices of a search run: here, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from ...symbolic.errors import InputError
from ...symbolic.exact import whole

T = TypeVar("T")

MAX_JOBS = 1_024
ALONE_SECONDS = 1.0  # most searches end before other processes would pay off


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None
    jobs: int = 1
    alone_until: float = 0.0

    def width(self) -> int:
        """How many tasks are worth handing to `map` now."""
        return 1 if time.monotonic() < self.alone_until else self.jobs

    def map(self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]]) -> list[T]:
        if self.executor is None or (self.alone_until and len(tasks) == 1):
            return [function(*task) for task in tasks]
        futures = [self.executor.submit(function, *task) for task in tasks]
        return [future.result() for future in futures]


@contextmanager
def hire(jobs: int | None, scheduler: str | None) -> Iterator[Workers]:
    """Workers for one search. `jobs` defaults to all the cores, or all the cluster's threads."""
    jobs = None if jobs is None else whole("jobs", jobs, most=MAX_JOBS)
    if scheduler is not None:
        with _client(scheduler) as client:
            threads = sum(client.nthreads().values())
            yield Workers(client.get_executor(pure=False), jobs or max(1, threads))
        return
    jobs = jobs or os.cpu_count() or 1
    # The pool starts its processes on first use.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        yield Workers(pool, jobs, time.monotonic() + ALONE_SECONDS)


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '`scheduler` needs Dask: in the checkout, run pip install ".[cluster]"'
        ) from None
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler {address}: {error}") from None

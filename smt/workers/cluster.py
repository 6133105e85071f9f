"""A Dask cluster as a place to search, with a message for each way in which it can fail."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib import metadata
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from ...symbolic.errors import InputError, Undecided
from .agenda import Lost

if TYPE_CHECKING:  # Dask is optional
    from distributed import Client, Future

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PATIENCE_SECONDS = 10.0  # for the scheduler to answer, and for a worker to join
WATCH_SECONDS = 2.0  # between two looks at a cluster that has not answered
POLL_SECONDS = 0.005  # between two looks at whether any of several tasks is done


@dataclass(frozen=True)
class Cluster:
    client: "Client"
    address: str

    def threads(self) -> int:
        return sum(self.client.nthreads().values())

    def fault(self) -> str | None:
        """Why the cluster cannot search, if it cannot."""
        if self.client.status != "running":
            raise ConnectionError
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            return f"the cluster at {self.address} has no workers"

        def version() -> str | None:  # a local function travels whole, to where we are not
            try:
                return metadata.version("shatterproof")
            except metadata.PackageNotFoundError:
                return None

        # The scheduler unpickles the tasks too. A worker that is leaving gives no answer.
        found = {f"the scheduler {self.address}": self.client.run_on_scheduler(version)}
        answers = self.client.run(version, on_error="ignore")
        found |= {f"the worker {name}": theirs for name, theirs in answers.items()}
        ours = version()
        for who, theirs in found.items():
            if theirs != ours:
                has = f"has shatterproof {theirs}" if theirs else "lacks shatterproof"
                return f"{who} {has}; install version {ours} there"
        return None

    def run(
        self, function: Callable[[*Arguments], T], tasks: Sequence[tuple[*Arguments]]
    ) -> list[T]:
        from distributed import KilledWorker

        try:
            with self._while_open():
                futures = [self.client.submit(function, *task, pure=False) for task in tasks]
                return [self._result(future.result) for future in futures]
        except KilledWorker:
            raise Undecided(f"the workers at {self.address} keep dying") from None

    def send(self, function: Callable[[bytes], T], parcel: bytes) -> "Future[T]":
        with self._while_open():
            return self.client.submit(function, parcel, pure=False)

    def receive(self, tickets: "list[Future[T]]") -> "tuple[Future[T], T | Lost]":
        from distributed import KilledWorker

        def first(seconds: float) -> "tuple[Future[T], T | Lost]":
            end = time.monotonic() + seconds  # Dask's own `wait` needs a default client
            while (ticket := next((own for own in tickets if own.done()), None)) is None:
                if time.monotonic() > end:
                    raise TimeoutError
                time.sleep(POLL_SECONDS)
            try:
                return ticket, ticket.result()
            except KilledWorker:
                return ticket, Lost(f"The workers at {self.address} keep dying.")

        with self._while_open():
            return self._result(first)

    def abandon(self, tickets: "list[Future[T]]") -> None:
        """Dask cannot stop a task that has begun."""
        with self._while_open():
            self.client.cancel(tickets)

    @contextmanager
    def _while_open(self) -> Iterator[None]:
        from distributed.client import ClosedClientError

        try:
            yield
        except (CancelledError, ClosedClientError, OSError):
            raise Undecided(f"the cluster at {self.address} closed") from None

    def _result(self, fetch: Callable[[float], T]) -> T:
        """Wait for a task. `fetch` gives its result, or times out after so many seconds."""
        while True:
            try:
                return fetch(WATCH_SECONDS)
            except (TimeoutError, ImportError, AttributeError) as error:
                if fault := self.fault():  # workers come and go
                    raise Undecided(fault) from None
                if not isinstance(error, TimeoutError):
                    raise


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '`scheduler` needs Dask: in the checkout, run pip install ".[cluster]"'
        ) from None
    with ExitStack() as stack:
        try:
            client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
            stack.callback(client.close)
            cluster = Cluster(client, address)
            fault = cluster.fault()
        except (OSError, ValueError) as error:
            fault = f"cannot reach the scheduler {address}: {error}"
        if fault:
            raise InputError(fault)
        yield cluster

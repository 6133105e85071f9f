"""Each way in which a Dask cluster fails has a message that names it."""

from importlib import metadata

import pytest
from distributed import LocalCluster

from shatterproof.proofs import vcdim
from shatterproof.smt.workers import cluster
from shatterproof.smt.workers import slices as workers
from shatterproof.symbolic.errors import InputError

LOCAL = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "protocol": "tcp"}


@pytest.fixture
def local(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(cluster, "WATCH_SECONDS", 0.1)
    monkeypatch.setattr(workers, "CLUSTER_SECONDS", 0)
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **LOCAL) as running:
        yield running


def search(local, **options):
    return vcdim(3, 2, (0, 1), scheduler=local.scheduler_address, **options)


def empty(local):
    local.scale(0)
    local.sync(local._correct_state)


def test_no_workers(local):
    empty(local)
    with pytest.raises(InputError, match="has no workers"):
        search(local)


@pytest.mark.parametrize(
    ("versions", "message"),
    [
        ([None, "1"], "the scheduler .* lacks shatterproof"),
        (["1", None], "the worker .* lacks shatterproof"),
        (["1", "2"], "the worker .* has shatterproof 2; install version 1"),
    ],
)
def test_other_installations(local, monkeypatch, versions, message):
    answers, real = iter([*versions, "1"]), metadata.version  # scheduler, worker, client

    def version(name):
        if name != "shatterproof":
            return real(name)
        if (answer := next(answers)) is None:
            raise metadata.PackageNotFoundError(name)
        return answer

    monkeypatch.setattr(metadata, "version", version)
    with pytest.raises(InputError, match=message):
        search(local)


@pytest.mark.parametrize(
    ("lose", "message"), [(LocalCluster.close, "closed"), (empty, "has no workers")]
)
def test_cluster_lost_during_the_search(local, lose, message):
    pending = [lose]

    def listen(progress):
        if progress.partial is not None and pending:
            pending.pop()(local)

    result = search(local, progress=listen)
    assert result.status == "undecided" and message in result.message
    assert result.lower > 0 and result.certificate

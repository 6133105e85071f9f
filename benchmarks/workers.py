"""Time searches in one process, in a pool of two, and on a local Dask cluster of two workers.

python benchmarks/workers.py
"""

import random
import time
from functools import partial
from itertools import product

from distributed import LocalCluster

from shatterproof.proofs import fit, shatters, vcdim


def cube(n: int) -> list[tuple[int, ...]]:
    return list(product((-1, 1), repeat=n))


def random_labels(seed: int, count: int) -> str:
    return "".join(random.Random(seed).choices("01", k=count))


SEARCHES = {
    "vcdim n=4 k=2": partial(vcdim, 4, 2, (-1, 1)),
    "count on 15 points": partial(shatters, random.Random(5).sample(cube(5), 15), 2, count=True),
    "random table": partial(fit, cube(6), random_labels(4, 64)),
}

if __name__ == "__main__":
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        places = {
            "alone": {"jobs": 1},
            "pool": {"jobs": 2},
            "Dask": {"scheduler": cluster.scheduler_address},
        }
        for (name, search), (place, options) in product(SEARCHES.items(), places.items()):
            start = time.perf_counter()
            status = search(**options, timeout=120).status
            print(f"{name:20}{place:7}{status:11}{time.perf_counter() - start:6.1f} s", flush=True)

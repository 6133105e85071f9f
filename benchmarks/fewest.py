"""Find the fewest reads for each CSV table in a folder, with `fit`, z3 and a MILP.

    python benchmarks/fewest.py DIR [METHOD...]

Each run is a single-threaded process with 15 s after its imports, two at a time. The label is the
last column. A name such as `p12k3` says that a read-3 neuron is planted, and `-d2` asks for d = 2.
The baselines ask about k = 0, 1, 2, … in turn, and take only up to 14 two-valued inputs.
"""

import csv
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from fit import by_milp, by_z3

LIMIT = 15
PLANTED_LIMIT = 5
BASELINES = {"z3": by_z3, "MILP": by_milp}


def say(**known: object) -> None:
    print(json.dumps(known), flush=True)


def run(path: Path, method: str) -> None:
    from shatterproof.proofs import fit
    from shatterproof.symbolic import PointSet

    _, *rows = csv.reader(path.read_text().splitlines())
    points = [tuple(map(int, row[:-1])) for row in rows]
    labels = "".join(row[-1] for row in rows)
    d = 2 if path.stem.endswith("-d2") else 1
    start = time.perf_counter()
    if method == "planted":
        k = int(re.findall(r"k(\d+)", path.stem)[0])
        found = fit(PointSet(range(len(points[0])), points), labels, k, jobs=1, timeout=LIMIT)
        seconds = time.perf_counter() - start
        say(decided=found.status == "proved" and seconds <= PLANTED_LIMIT, seconds=seconds, k=k)
    elif method == "fit":
        found = fit(PointSet(range(len(points[0])), points), labels, d=d, jobs=1, timeout=LIMIT)
        seconds = time.perf_counter() - start
        say(decided=found.status != "undecided", seconds=seconds, k=found.reads)
    elif d == 1 and len(points[0]) <= 14 and {x for point in points for x in point} <= {-1, 0, 1}:
        k = next(k for k in count() if BASELINES[method](points, labels, k))
        seconds = time.perf_counter() - start
        say(decided=seconds <= LIMIT, seconds=seconds, k=k)


def timed(job: tuple[Path, str]) -> dict:
    path, method = job
    command = [sys.executable, __file__, "--run", str(path), method]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    # `fit` keeps its own time, and is given longer for its imports and the kernel's check.
    limit = LIMIT + (2 if method in BASELINES else 10)
    try:
        return json.loads(subprocess.check_output(command, timeout=limit, env=environment) or "{}")
    except subprocess.TimeoutExpired:
        return {}


def main(folder: str, *methods: str) -> None:
    for method in methods or ("planted", "fit", *BASELINES):
        paths = sorted(Path(folder).glob("p*k*.csv" if method == "planted" else "*.csv"))
        decided = 0
        with ThreadPoolExecutor(2) as pool:
            outcomes = pool.map(timed, [(path, method) for path in paths])
            for path, known in zip(paths, outcomes, strict=True):
                decided += known.get("decided", False)
                print(f"{method:8}{path.stem:16}{known}", flush=True)
        print(f"{method}: {decided} of {len(paths)}")


if __name__ == "__main__":
    if sys.argv[1] == "--run":
        run(Path(sys.argv[2]), sys.argv[3])
    else:
        main(*sys.argv[1:])

"""Time whole processes of the commands whose speed has a goal, by the clock and in CPU seconds.

    python benchmarks/speeds.py [--runs N] [families] [learn] [neurons]

It measures whichever shatterproof Python finds, so PYTHONPATH can point it at an older tree. CPU
seconds include child processes and threads, and depend less than the clock on other work.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import shatterproof.proofs

COMMAND = ("-m", "shatterproof.cli")
BASELINE = str(Path(__file__).with_name("certify.py"))
STATUSES = {0: "", 3: ", undecided"}


class Timing(NamedTuple):
    wall: float
    cpu: float
    exit_code: int

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, CPU {self.cpu:.2f} s{STATUSES[self.exit_code]}"


def timed(*arguments: str, runs: int = 1) -> Timing:
    """The median times of a Python process."""
    walls, cpus = [], []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        exit_code = os.waitstatus_to_exitcode(status)
        if exit_code not in STATUSES:
            sys.exit(f"{arguments} failed")
        walls.append(time.perf_counter() - start)
        cpus.append(usage.ru_utime + usage.ru_stime)
    return Timing(statistics.median(walls), statistics.median(cpus), exit_code)


def families(folder: Path, runs: int) -> None:
    for case in ("intervals k=500", "baum n=30 k=30"):
        file = str(folder / "family.json")
        certifying = timed(*COMMAND, "certify", *case.split(), "-o", file, runs=runs)
        print(f"certify {case}: {certifying}", flush=True)
        print(f"  verify: {timed(*COMMAND, 'verify', file, runs=runs)}", flush=True)


def learn(folder: Path, runs: int) -> None:
    """The table is a parity of 4 of 30 bits, with a tenth of its 3,000 labels flipped."""
    chance, table = random.Random(0), folder / "parity.csv"
    lines = [",".join([*(f"x{index}" for index in range(30)), "y"])]
    for _ in range(3_000):
        bits = [chance.randrange(2) for _ in range(30)]
        label = (sum(bits[:4]) + (chance.random() < 0.1)) % 2
        lines.append(",".join(map(str, [*bits, label])))
    table.write_text("\n".join(lines))
    print(f"learn: {timed(*COMMAND, 'learn', str(table), runs=runs)}", flush=True)


def neurons(folder: Path, runs: int) -> None:
    for name, m, l in (("theorem6", "64", "64"), ("theorem4", "64", "6")):
        file = str(folder / "neuron.json")
        ours = timed(*COMMAND, "certify", name, f"m={m}", f"l={l}", "-o", file, runs=max(3, runs))
        print(f"certify {name} m={m} l={l}: {ours}", flush=True)
        query = timed(BASELINE, "b", name, m, l, runs=runs)
        ratios = f"{query.wall / ours.wall:.1f} times ours, CPU {query.cpu / ours.cpu:.1f} times"
        print(f"  one z3 query: {query}; {ratios}", flush=True)


PARTS = {"families": families, "learn": learn, "neurons": neurons}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--runs", type=int, default=1, help="report the median of this many")
    options = parser.parse_args()
    if options.runs < 1 or not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}, and --runs is at least 1")
    print(f"measuring {Path(shatterproof.proofs.__file__).parents[1]}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for part in options.parts or PARTS:
            PARTS[part](Path(folder), options.runs)


if __name__ == "__main__":
    main()

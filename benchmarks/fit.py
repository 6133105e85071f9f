"""Decide "does a read-k neuron fit?" with `fit`, a direct z3 encoding and a HiGHS MILP.

    python benchmarks/fit.py

Each run is a single-threaded process with 60 s, two at a time. Times include start-up and building
the model, and for `fit` the kernel's check. The MILP bounds its weights and works in floats, so its
answers are not proofs; they count all the same.
"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import prod

from truth_tables import tables

LIMIT = 60
READS = (1, 2)
BIG_WEIGHT = 1_000

Points = list[tuple[int, ...]]


def signed_rows(points: Points, labels: str) -> tuple[list[tuple[int, ...]], list[list[int]]]:
    monomials = list(product((0, 1), repeat=len(points[0])))
    rows = [
        [(2 * int(label) - 1) * prod(map(pow, point, monomial)) for monomial in monomials]
        for point, label in zip(points, labels, strict=True)
    ]
    return monomials, rows


def by_fit(points: Points, labels: str, k: int) -> bool:
    from shatterproof.proofs import fit
    from shatterproof.symbolic import PointSet

    status = fit(PointSet(range(len(points[0])), points), labels, k, jobs=1).status
    return {"proved": True, "refuted": False}[status]


def by_z3(points: Points, labels: str, k: int) -> bool:
    import z3

    monomials, rows = signed_rows(points, labels)
    text = [
        f"(declare-const w{j} Real)(declare-const u{j} Bool)(assert (or u{j} (= w{j} 0)))"
        for j in range(len(monomials))
    ]
    for row in rows:
        terms = " ".join(f"w{j}" if x > 0 else f"(- w{j})" for j, x in enumerate(row) if x)
        text.append(f"(assert (>= (+ 0 {terms}) 1))")
    for column in zip(*monomials, strict=True):
        flags = " ".join(f"u{j}" for j, exponent in enumerate(column) if exponent)
        text.append(f"(assert ((_ at-most {k}) {flags}))")
    solver = z3.Solver()
    solver.from_string("".join(text))
    return {"sat": True, "unsat": False}[str(solver.check())]


def by_milp(points: Points, labels: str, k: int) -> bool:
    import highspy

    monomials, rows = signed_rows(points, labels)
    count, highs = len(monomials), highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.addVars(count, [-BIG_WEIGHT] * count, [BIG_WEIGHT] * count)
    highs.addBinaries(count)

    def at_least(least: int, terms: dict[int, int]) -> None:
        highs.addRow(least, highspy.kHighsInf, len(terms), list(terms), list(terms.values()))

    for row in rows:
        at_least(1, {j: x for j, x in enumerate(row) if x})
    for j, sign in product(range(count), (1, -1)):
        at_least(0, {j: sign, count + j: BIG_WEIGHT})
    for column in zip(*monomials, strict=True):
        at_least(-k, {count + j: -1 for j, exponent in enumerate(column) if exponent})
    highs.run()
    return {"kOptimal": True, "kInfeasible": False}[highs.getModelStatus().name]


METHODS = {"fit": by_fit, "z3": by_z3, "MILP": by_milp}


def timed(job: tuple[int, int, str]) -> tuple[str | None, float]:
    start = time.perf_counter()
    try:
        command = [sys.executable, __file__, *map(str, job)]
        answer = subprocess.check_output(command, timeout=LIMIT, text=True).strip()
    except subprocess.TimeoutExpired:
        return None, LIMIT
    return answer, time.perf_counter() - start


def main() -> None:
    names = [name for name, _, _ in tables()]
    cases = list(product(range(len(names)), READS))
    totals, decided = dict.fromkeys(METHODS, 0.0), dict.fromkeys(METHODS, 0)
    with ThreadPoolExecutor(2) as pool:
        outcomes = pool.map(timed, [(*case, method) for case in cases for method in METHODS])
        for table, k in cases:
            line = f"{names[table]:36} k={k}"
            for method in METHODS:
                answer, seconds = next(outcomes)
                totals[method] += seconds
                decided[method] += answer is not None
                line += f"  {method} {answer or '?':3}{seconds:5.1f} s"
            print(line, flush=True)
    for method in METHODS:
        print(f"{method}: {decided[method]} of {len(cases)} decided, {totals[method]:.0f} s")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        table, k, method = sys.argv[1:]
        _, points, labels = list(tables())[int(table)]
        print("yes" if METHODS[method](points, labels, int(k)) else "no")
    else:
        main()

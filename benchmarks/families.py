"""Certify the built-in families, and give z3 the same claims as exported queries.

python benchmarks/families.py
"""

import subprocess
import sys
import tempfile
import time

LIMIT = 12  # seconds, for z3
CASES = [
    *("baum n=10 k=10", "koiran-sontag n=8", "koiran-sontag n=16", "koiran-sontag n=32"),
    "bit-extraction m=16 n=16",
]
COMMAND = [sys.executable, "-m", "shatterproof.cli"]
Z3 = "import sys, z3; s = z3.Solver(); s.from_file(sys.argv[1]); sys.exit(s.check() != z3.unsat)"


def timed(command: list[str], limit: float | None = None) -> str:
    start = time.perf_counter()
    try:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=limit)
    except subprocess.TimeoutExpired:
        return "no answer"
    return f"{time.perf_counter() - start:.1f} s"


with tempfile.TemporaryDirectory() as folder:
    for case in CASES:
        file, query = f"{folder}/c.json", f"{folder}/c.smt2"
        certifying = timed([*COMMAND, "certify", *case.split(), "-o", file])
        verifying = timed([*COMMAND, "verify", file])
        timed([*COMMAND, "export", file, "--to", "smt2", "-o", query])
        solving = timed([sys.executable, "-c", Z3, query], LIMIT)
        print(f"{case:26} certify {certifying}, verify {verifying}, z3 {solving}", flush=True)

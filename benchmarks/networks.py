"""Bound some layered networks, each in a process of its own.

python benchmarks/networks.py
"""

import json
import subprocess
import sys
import time

CASES = {
    "relu": [
        *("2-3-1", "10-10-1", "10-20-20-1", "10-20-20-20-1", "50-64-64-1"),
        *("784-128-1", "784-128-10-1", "3072-256-64-1"),
    ],
    "threshold": ["10-10-1", "10-20-20-1", "784-128-1", "784-128-10-1"],
}
COMMAND = [sys.executable, "-m", "shatterproof.cli", "bounds", "--json"]

for units, networks in CASES.items():
    for network in networks:
        start = time.perf_counter()
        printed = subprocess.check_output([*COMMAND, "--network", network, "--units", units])
        seconds = time.perf_counter() - start
        answer = json.loads(printed)
        numbers = [answer[key] for key in ("weight_count", "lower", "upper")]
        numbers.append(answer["textbook_bound"]["value"])
        cells = " | ".join(f"{number:,}" for number in numbers)
        print(f"| {units} | {network} | {cells} | {seconds:.1f} s |", flush=True)

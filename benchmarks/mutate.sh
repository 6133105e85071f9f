#!/usr/bin/env bash
# Mutation-tests a kernel with mutmut (`pip install mutmut`), against its quick tests.
#
#     benchmarks/mutate.sh DIR [KERNEL.py] [mutmut run's arguments]
#
# KERNEL.py is kernel.py (the default), kernel_families.py, kernel_family_bounds.py,
# kernel_inequalities.py,
# kernel_arguments.py or kernel_networks.py. Each stands for all the files that the kernel
# adds. SLOW, a pytest -k expression, names the tests to leave out; set it to "none" to give
# survivors a second chance against the property tests.
#
# mutmut needs a plain package layout, so this copies the code into DIR. There, `mutmut results`
# lists the survivors and `mutmut show NAME` prints one.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1/shatterproof" "$1/tests/proofs"
cd "$1"
shift
kernel=kernel.py
if [[ ${1-} == *.py ]]; then
    kernel=$1
    shift
fi

cp -r "$root"/{symbolic,smt,proofs} shatterproof/
touch shatterproof/__init__.py
cp -r "$root"/tests/{certificates,forging.py,brute_force.py,{inequality,argument}_{forging,oracle}.py} tests/

case $kernel in
kernel.py)
    sources=(shatterproof/proofs/kernel.py)
    tests=(test_kernel{,_limits,_refutations}.py)
    slow="mutants or huge_work"
    ;;
kernel_families.py)
    sources=(shatterproof/proofs/kernel_{gates,multilinear,families}.py)
    tests=(test_kernel_families.py)
    slow="changed_certificates or (random_gates and not 2000)"
    ;;
kernel_family_bounds.py)
    sources=(shatterproof/proofs/kernel_family_bounds.py)
    tests=(test_kernel_family_bounds.py)
    slow="changed_certificates or hostile"
    ;;
kernel_inequalities.py)
    sources=(shatterproof/proofs/kernel_{terms,algebra,enclosures,laws}.py)
    sources+=(shatterproof/proofs/kernel_{calculus,derivations,inequalities}.py)
    tests=(test_kernel_{inequalities,enclosures,calculus}.py)
    slow="mutants or huge_work or random_terms"
    ;;
kernel_arguments.py)
    sources=(shatterproof/proofs/kernel_{theories,links,arguments}.py)
    tests=(test_kernel_arguments.py)
    slow="random or huge_work"
    ;;
kernel_networks.py)
    sources=(shatterproof/proofs/kernel_{counts,networks}.py)
    tests=(test_kernel_networks.py)
    slow="is_realised or hostile or brute_force"
    ;;
*)
    echo "error: $kernel is not a kernel" >&2
    exit 2
    ;;
esac
for file in "${tests[@]}"; do
    cp "$root/tests/proofs/$file" tests/proofs/
done

cat > tests/conftest.py <<'PYTHON'
import json
import os
import resource
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SPARE_SECONDS = 3
MAX_MEMORY = 2 * 2**30

sys.setrecursionlimit(3 * sys.getrecursionlimit())  # mutmut adds frames to each call

seconds = {}  # of each test without a mutant, as mutmut measured them


def under_a_mutant():
    return "__mutmut_" in os.environ.get("MUTANT_UNDER_TEST", "")


def limit(kind, amount):
    resource.setrlimit(kind, (amount, resource.getrlimit(kind)[1]))


@pytest.fixture
def root():
    return ROOT


def pytest_collection_modifyitems(items):
    """Quick tests go first, as mutmut stops at the first failure."""
    if under_a_mutant():
        seconds.update(json.loads((ROOT / "mutmut-stats.json").read_text())["duration_by_test"])
        items.sort(key=lambda item: seconds.get(item.nodeid, 0))


def pytest_runtest_setup(item):
    """The time-out counts processor time, so that a busy machine does not stop a mutant."""
    if under_a_mutant():
        allowed = SPARE_SECONDS + 2 * seconds.get(item.nodeid, 0)
        limit(resource.RLIMIT_CPU, round(time.process_time() + allowed))
        limit(resource.RLIMIT_AS, MAX_MEMORY)
PYTHON
cat > pyproject.toml <<TOML
[tool.mutmut]
source_paths = [$(printf '"%s", ' "${sources[@]}")]
also_copy = ["shatterproof"]
timeout_constant = 60.0  # puts mutmut's limit by the clock out of the way of conftest.py's

[tool.pytest.ini_options]
pythonpath = ["tests"]
addopts = """-p no:xdist -p no:hypothesispytest -p no:cacheprovider --assert=plain --tb=no \\
    -k 'not runs_alone and not (${SLOW-$slow})'"""
TOML
mutmut run "$@"

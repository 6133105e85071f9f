#!/usr/bin/env bash
# Mutation-tests a kernel with mutmut (`pip install mutmut`), against its quick tests.
#
#     benchmarks/mutate.sh DIR [KERNEL.py] [mutmut run's arguments]
#
# KERNEL.py is a file in proofs/, and kernel.py by default.
# mutmut needs a plain package layout, so this makes one in DIR. There, `mutmut results` lists the
# survivors and `mutmut show NAME` prints one.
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
cp -r "$root"/tests/{certificates,forging.py,brute_force.py} tests/
if [[ $kernel == kernel.py ]]; then
    cp "$root"/tests/proofs/test_kernel{,_limits,_refutations}.py tests/proofs/
else
    cp "$root/tests/proofs/test_$kernel" tests/proofs/
fi
cat > tests/conftest.py <<'PYTHON'
from pathlib import Path
import pytest

@pytest.fixture
def root():
    return Path(__file__).parent.parent
PYTHON
cat > pyproject.toml <<TOML
[tool.mutmut]
source_paths = ["shatterproof/proofs/$kernel"]
also_copy = ["shatterproof"]

[tool.pytest.ini_options]
pythonpath = ["tests"]
addopts = "-p no:xdist -p no:hypothesispytest -k 'not runs_alone and not mutants and not huge_work'"
TOML
mutmut run "$@"

"""Decides whether a certificate proves an inequality, or a counterexample to one.

    python kernel_inequalities.py [--budget UNITS] FILE

The exit codes are those of kernel.py. `check` is the interface. It needs these files beside it,
which are best read in this order:

    kernel.py              the envelope, numbers, and the count of work
    kernel_terms.py        terms and claims
    kernel_algebra.py      normal forms
    kernel_enclosures.py   the truth of a relation at a point
    kernel_laws.py         the laws that a proof may cite
    kernel_calculus.py     derivatives
    kernel_derivations.py  proofs

docs/inequality-certificates.md has the rules, and why they hold.
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

if __name__ == "__main__":
    # The files import each other as a package, so their folder is made one, wherever it is.
    sys.modules["kernels"] = ModuleType("kernels")
    sys.modules["kernels"].__path__ = [str(Path(__file__).parent)]
    try:
        this_file = import_module("kernels.kernel_inequalities")
    except ImportError as missing:  # left alone, Python would exit 1, which means "rejected"
        print(f"error: keep all the kernel*.py files in one folder: {missing}", file=sys.stderr)
        sys.exit(2)
    sys.exit(this_file.kernel.main(this_file.check))

from . import kernel
from .kernel import Json, Work, require
from .kernel_derivations import Derivation
from .kernel_enclosures import holds
from .kernel_terms import in_words, read_claim


def check(data: bytes, budget: int = kernel.DEFAULT_BUDGET) -> kernel.Theorem:
    """Return what the certificate proves, or raise a `kernel.Failure`."""
    format, claim, evidence = kernel.read_document(data, "kernel_inequalities.py")
    work = Work(budget)
    try:
        statement = KINDS[claim["kind"]](claim, evidence, format, work)
    except RecursionError:
        raise kernel.Exhausted("the terms are nested too deeply") from None
    return kernel.Theorem(claim["kind"], statement, work.spent)


def check_inequality(stated: Json, evidence: Any, format: int, work: Work) -> str:
    claim = read_claim(stated, work, format)
    Derivation(claim, work).prove_goals(evidence)
    sentence = in_words(claim, work)
    return f"{sentence[0].upper()}{sentence[1:]}."


def check_counterexample(stated: Json, evidence: Any, format: int, work: Work) -> str:
    claim = read_claim(stated, work, format)
    kernel.read_rule(evidence, "evaluation", "")
    variables, integers = claim.vocabulary.variables, claim.vocabulary.integers
    listed = kernel.read_object(stated["point"], "the point", " ".join(variables))
    point = {name: kernel.read_number(listed[name], work) for name in variables}
    require(all(type(point[name]) is int for name in integers), "an integer has a fraction's value")
    require(all(holds(fact, point, work) for fact in claim.given), "the point breaks a given")
    verdicts = [holds(fact, point, work) for fact in claim.goal]  # all, as all must be defined
    require(not all(verdicts), "the goal holds at the point")
    sentence = f"It is false that, {in_words(claim, work)}."
    at = ", ".join(f"{name} = {value}" for name, value in point.items())
    return f"{sentence} It fails at {at}." if point else sentence


KINDS = {"inequality": check_inequality, "counterexample": check_counterexample}

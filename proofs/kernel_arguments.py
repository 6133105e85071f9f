"""Decides whether a certificate proves that some declarations and premises imply a statement.

    python kernel_arguments.py [--budget UNITS] FILE

The exit codes are those of kernel.py. `check` is the interface. Beside the files that
kernel_inequalities.py lists, it needs these:

    kernel_theories.py  quantities, and their definitions
    kernel_links.py     the proof of one statement from others

docs/argument-certificates.md has the rules, and why they hold.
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
        this_file = import_module("kernels.kernel_arguments")
    except ImportError as missing:  # left alone, Python would exit 1, which means "rejected"
        print(f"error: keep all the kernel*.py files in one folder: {missing}", file=sys.stderr)
        sys.exit(2)
    sys.exit(this_file.kernel.main(this_file.check))

from . import kernel
from .kernel import Json, Work, read_list, read_object, require
from .kernel_links import check_lemma
from .kernel_theories import read_statement, read_theory, sentence


def check(data: bytes, budget: int = kernel.DEFAULT_BUDGET) -> kernel.Theorem:
    """Return what the certificate proves, or raise a `kernel.Failure`."""
    claim, evidence = kernel.read_envelope(data, "kernel_arguments.py")
    work = Work(budget)
    try:
        statement = check_argument(claim, evidence, work)
    except RecursionError:
        raise kernel.Exhausted("the terms are nested too deeply") from None
    return kernel.Theorem(claim["kind"], statement, work.spent)


def check_argument(claim: Json, evidence: Any, work: Work) -> str:
    """Each lemma follows from the premises and the lemmas before it. The last is the conclusion."""
    read_object(claim, "the claim", "kind quantities premises conclusion")
    theory = read_theory(claim["quantities"], work)
    known = dict(theory.statements)
    lines = [f"Suppose that {declaration}." for declaration in theory.declarations]

    for number, premise in enumerate(read_list(claim["premises"], '"premises"'), 1):
        read_object(premise, "a premise", "name statement")
        statement = read_statement(premise["statement"], theory.vocabulary, work)
        known[name_of(premise)] = statement
        lines.append(f"Premise {number}: {sentence(statement, work)}.")

    conclusion = read_statement(claim["conclusion"], theory.vocabulary, work)
    proved = None
    for lemma in read_list(kernel.read_rule(evidence, "links", "lemmas")["lemmas"], '"lemmas"'):
        read_object(lemma, "a lemma", "name statement steps", "induction")
        proved = read_statement(lemma["statement"], theory.vocabulary, work)
        check_lemma(proved, lemma, known, work)
        known[name_of(lemma)] = proved
    require(proved == conclusion, "the last lemma is not the conclusion")
    said = sentence(conclusion, work)
    return " ".join([*lines, f"Then, {said}."]) if lines else f"{said[0].upper()}{said[1:]}."


def name_of(item: Json) -> str:
    """Names are for citing alone. One that is used again hides a true statement by another."""
    require(isinstance(item["name"], str), "a name must be text")
    return str(item["name"])

"""Proofs for all real values of the parameters, by z3's nonlinear arithmetic."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sympy import And, Eq, Equivalent, Ge, Gt, Implies, Le, Lt, Ne, Not, Or, false, true
from sympy.core import Add, Mul

from ..symbolic.analysis.laws import Law
from ..symbolic.errors import Undecided
from ..symbolic.exact import exact
from .smtlib import real
from .solver import load, satisfiable

EFFORT = 20_000_000  # z3's deterministic resource units for one query

_OPERATORS = {
    **{Add: "+", Mul: "*", Eq: "=", Ne: "distinct", Le: "<=", Lt: "<", Ge: ">=", Gt: ">"},
    **{And: "and", Or: "or", Not: "not", Implies: "=>", Equivalent: "="},
}


@dataclass(frozen=True)
class Attempt:
    """A query that is `unsat` if the lemma holds, and why it was no proof, if it was not."""

    query: str
    failure: str | None


def prove(goal: Any, hypotheses: Sequence[Any], facts: Sequence[Law] = ()) -> Attempt:
    """Derive the goal. Each logarithm, function value or symbolic power is a variable of its own.

    So a model is no counterexample: it may only show that a fact is missing.
    """
    atoms: dict[Any, str] = {}
    assumed = [f"(assert {_term(hypothesis, atoms)})" for hypothesis in hypotheses]
    assumed += [f"(assert {_term(statement, atoms)}) ; {name}" for name, statement in facts]
    denial = f"(assert (not {_term(goal, atoms)})) ; the goal\n"
    declared = [f"(declare-const {name} Real)" for name in atoms.values()]
    assumptions = "\n".join(["(set-logic QF_NRA)", *declared, *assumed, ""])
    failure = None
    try:
        if not _has_model(assumptions):
            failure = "its assumptions contradict each other"
        elif _has_model(assumptions + denial):
            failure = "it does not follow from the facts given"
    except Undecided as reason:
        failure = str(reason)
    return Attempt(f"{assumptions}{denial}(check-sat)\n", failure)


def _has_model(query: str) -> bool:
    solver = load(query, "QF_NRA")
    solver.set(rlimit=EFFORT)
    return satisfiable(solver)


def _term(formula: Any, atoms: dict[Any, str]) -> str:
    if formula is true or formula is false:
        return str(formula).lower()
    if getattr(formula, "is_Rational", False):
        return real(exact(formula))
    if formula.func in _OPERATORS:
        return f"({_OPERATORS[formula.func]} {' '.join(_term(a, atoms) for a in formula.args)})"
    if formula.is_Pow and formula.exp.is_Integer and formula.exp > 1:
        return f"(* {' '.join([_term(formula.base, atoms)] * int(formula.exp))})"
    name = f"|{re.sub(r'[^ -{]', '?', str(formula))} #{len(atoms) + 1}|"
    return atoms.setdefault(formula, name)

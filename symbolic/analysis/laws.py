"""Named facts about logarithms and powers, for proofs in which these are mere variables.

Each function returns an instance of a true law together with its side conditions, so a proof can
choose unhelpful instances but not false ones.
"""

from typing import Any, NamedTuple

from sympy import And, Eq, Equivalent, Implies, Rational, S

from .balls import e, enclose, log


class Law(NamedTuple):
    name: str
    statement: Any


def product_rule(a: Any, b: Any) -> Law:
    a, b = S.One * a, S.One * b
    return Law("product rule", Implies(And(a > 0, b > 0), Eq(log(a * b), log(a) + log(b))))


def monotone(a: Any, b: Any) -> Law:
    a, b = S.One * a, S.One * b
    return Law("monotonicity", Implies(And(a > 0, b > 0), Equivalent(a <= b, log(a) <= log(b))))


def tangent(x: Any, at: Any) -> Law:
    """The logarithm lies below each of its tangents."""
    x, at = S.One * x, S.One * at
    below = at * (log(x) - log(at)) <= log(e) * (x - at)
    return Law("tangent bound", Implies(And(x > 0, at > 0), below))


def power_rule(base: Any, exponent: Any) -> Law:
    base = S.One * base
    law = And(base**exponent > 0, Eq(log(base**exponent), exponent * log(base)))
    return Law("power rule", Implies(base > 0, law))


def constants() -> Law:
    """log 1 and log 2, and three decimals of e, log e and log 3."""
    known = [Eq(log(1), 0), Eq(log(2), 1)]
    for constant in (e, log(e), log(3)):
        low, high = enclose(constant, {})
        known += [constant >= Rational(low * 1000 // 1, 1000)]
        known += [constant <= Rational(high * 1000 // 1 + 1, 1000)]
    return Law("values of constants", And(*known))

"""Expanding a sympy polynomial that has no labels in it."""

from typing import Any

from sympy import QQ, Basic, Indexed, Product, Rational, Sum, Symbol, ring

from .errors import InputError
from .exact import Number, exact


def as_expression(value: Any) -> Any:
    # Not `sympify`, which would run a string as code.
    return value if isinstance(value, Basic) else Rational(exact(value))


def expanded_terms(expression: Any) -> list[tuple[dict[str, int], Number]]:
    """Each term's exponents and coefficient. Every symbol is an input."""
    expression = as_expression(expression)
    expression = expression.doit() if expression.has(Sum, Product) else expression
    symbols = sorted(_variables(expression), key=str)
    polynomials, *generators = ring([f"v{place}" for place in range(len(symbols))], QQ)
    known = dict(zip(symbols, generators, strict=True))
    return [
        (
            {x.name: e for x, e in zip(symbols, exponents, strict=True) if e},
            exact(QQ.to_sympy(coefficient)),
        )
        for exponents, coefficient in _element(expression, polynomials, known).items()
    ]


def _variables(expression: Any) -> set[Any]:
    if isinstance(expression, Symbol | Indexed):
        return {expression}
    return set().union(*map(_variables, expression.args))


def _element(expression: Any, polynomials: Any, known: dict[Any, Any]) -> Any:
    if expression in known:
        return known[expression]
    if expression.is_Number:
        return polynomials(QQ(*exact(expression).as_integer_ratio()))
    if not (expression.is_Add or expression.is_Mul or expression.is_Pow):
        raise InputError(f"{expression} is not a polynomial with rational coefficients")
    parts = [_element(part, polynomials, known) for part in expression.args]
    if not expression.is_Pow:
        return (polynomials.add if expression.is_Add else polynomials.mul)(*parts)
    base, exponent = parts
    if not exponent.is_ground or exponent.LC.denominator != 1 or exponent.LC < 0:
        raise InputError(f"the exponent {expression.exp} must be 0 or a positive integer")
    return base ** int(exponent.LC) if exponent else polynomials.one

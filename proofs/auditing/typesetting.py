"""Statements as HTML with MathML. Whatever a user wrote is escaped."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup, escape

from ...symbolic.analysis.terms import GREEK, Relation, Term, binding
from ..statements.basic import Code, Wording

_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "-": "−", "*": "·"}
_FENCES = {"floor": "⌊⌋", "ceil": "⌈⌉"}


def _tag(name: str, *parts: Any) -> Markup:
    return Markup(f"<{name}>") + Markup().join(map(escape, parts)) + Markup(f"</{name}>")


def _fenced(inner: Markup, fences: str = "()") -> Markup:
    return _tag("mrow", _tag("mo", fences[0]), inner, _tag("mo", fences[1]))


def _term(term: Term, least: int = 0) -> Markup:
    stacked = isinstance(term, Fraction) or (isinstance(term, tuple) and term[0] == "/")
    if binding(term) < least and not (stacked and least <= 3 and binding(term) == 2):
        return _fenced(_term(term))
    if isinstance(term, str):
        return _tag("mi", (GREEK | {"eps": "ε"}).get(term, term))
    if not isinstance(term, tuple):
        if term < 0:
            return _term(("neg", -term))
        return _term(("/", *term.as_integer_ratio())) if stacked else _tag("mn", term)
    operation, *parts = term
    return _operation(operation, parts, binding(term))


def _operation(operation: str, parts: list[Term], own: int) -> Markup:
    if operation in ("/", "^", "sqrt"):
        name = {"/": "mfrac", "^": "msup", "sqrt": "msqrt"}[operation]
        return _tag(name, _term(parts[0], 4 * (operation == "^")), *map(_term, parts[1:]))
    if operation == "neg":
        return _tag("mrow", _tag("mo", "−"), _term(parts[0], 2))
    if operation in ("+", "-", "*"):
        sign = _tag("mo", _SIGNS.get(operation, operation))
        return _tag("mrow", _term(parts[0], own), sign, _term(parts[1], own + 1))
    inner = _tag("mo", ",").join(map(_term, parts))
    if operation in _FENCES:
        return _fenced(inner, _FENCES[operation])
    name = (
        _tag("msub", _tag("mi", "log"), _tag("mn", 2))
        if operation == "log2"
        else _tag("mi", operation)
    )
    return _tag("mrow", name, _fenced(inner))


def _part(part: Any) -> Markup:
    if isinstance(part, str):
        return escape(part)
    if isinstance(part, Relation):
        sign = _tag("mo", _SIGNS.get(part.sign, part.sign))
        return _tag("math", _term(part.left), sign, _term(part.right))
    if isinstance(part, Code):
        return _tag("code", part.text)
    from sympy import Basic, Product, Sum, mathml

    # sympy's printer is trusted only with its own functions, and with names that are plain.
    names = [str(getattr(node, "name", "x")) for node in part.atoms(Basic)]
    # Of two sums that lie one inside the other, it drops the outer.
    nested = any(len(total.limits) > 1 for total in part.atoms(Sum, Product))
    if not nested and all(name.isascii() and name.isalnum() for name in names):
        return Markup(f"<math>{mathml(part, printer='presentation')}</math>")
    return _tag("code", part)


def typeset(wording: Wording) -> Markup:
    return Markup().join(map(_part, wording))

"""Statements as HTML with MathML. Whatever a user wrote is escaped."""

from typing import Any

from markupsafe import Markup, escape

from ...symbolic.analysis.printing import printed_relation
from ...symbolic.analysis.terms import Relation
from ..statements.basic import Code, Wording


def _tag(name: str, *parts: Any) -> Markup:
    return Markup(f"<{name}>") + Markup().join(map(escape, parts)) + Markup(f"</{name}>")


def _part(part: Any) -> Markup:
    if isinstance(part, str):
        return escape(part)
    if isinstance(part, Relation):
        return _tag("math", Markup(printed_relation(*part, "mathml")))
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

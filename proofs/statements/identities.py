"""An identity between sympy expressions. sympy computes at numbers, and only a kernel proves."""

import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product
from typing import Any

from ...symbolic.analysis.terms import check_depth
from ...symbolic.errors import InputError
from ...symbolic.exact import Number, exact
from ...symbolic.formulas.from_sympy import DisplayReader
from ...symbolic.notation import assignments, plural
from .basic import Code, Evidence, Formula, Statement, Wording

_SMALL_VALUES = (0, 1, 2, 3, -1, 4, 5, -2, Fraction(1, 2), 6, 7, Fraction(-5, 3), 11)
_LARGEST_OWN_VALUE = 30
_MOST_TERMS = 20_000  # of the sums at one point


class Identity(Statement):
    """Two sympy expressions are equal, wherever both are defined and the assumptions hold.

    >>> from sympy import Sum, symbols
    >>> i, n = symbols("i n", integer=True, nonnegative=True)
    >>> Identity(Sum(i, (i, 1, n)), n * (n + 1) / 2).examine().status
    'proved'
    """

    TRIED = 60  # points at which both sides are evaluated first

    def __init__(self, left: object, right: object) -> None:
        from sympy import Float

        from ...symbolic.polynomials import as_expression

        self.left, self.right = as_expression(left), as_expression(right)
        if self.left.has(Float) or self.right.has(Float):
            raise InputError("an identity holds exactly, so write Rational(1, 3), not a float")
        self.symbols = sorted(self.left.free_symbols | self.right.free_symbols, key=str)
        names = list(map(str, self.symbols))
        for name, symbol in zip(names, self.symbols, strict=True):
            if names.count(name) > 1:
                raise InputError(f"two different symbols have the name {name}")
            if not symbol.is_commutative:
                raise InputError(f"an identity is between numbers, and {name} does not commute")

    def wording(self) -> Wording:
        named = ", ".join(f"{x} ({_domain(x)})" for x in self.symbols)
        scope = f"For all {named}, where both sides are defined: " if named else ""
        reader = DisplayReader()
        return scope, _shown(self.left, reader), " = ", _shown(self.right, reader), "."

    def points(self) -> Iterator[dict[Any, Number]]:
        """Small values, and those beside the formula's own integers, where exceptions lie."""
        from sympy import Integer, Rational, check_assumptions

        own = sorted(abs(int(n)) for n in self.left.atoms(Integer) | self.right.atoms(Integer))
        beside = [v for n in own if n <= _LARGEST_OWN_VALUE for v in (n, n + 1, -n, -n - 1)]
        values = list(dict.fromkeys([*_SMALL_VALUES, *beside]))
        allowed = [[v for v in values if check_assumptions(Rational(v), x)] for x in self.symbols]
        if not all(allowed):
            return
        chance = random.Random(0)
        first = islice(product(*allowed), self.TRIED // 2)
        others = (tuple(map(chance.choice, allowed)) for _ in range(self.TRIED // 2))
        for point in dict.fromkeys([*first, *others]):
            yield dict(zip(self.symbols, map(exact, point), strict=True))

    def examine(self) -> Evidence:
        from .telescoping import proof_of

        agreed = []
        for point in self.points():
            try:
                a, b = _Evaluator().value(self.left, point), _Evaluator().value(self.right, point)
            except _Backwards as reason:
                return Evidence("undecided", f"At {_named(point)}, {reason}.")
            except _NoValue:
                continue
            if a.is_Rational and b.is_Rational and a != b:
                at = {str(symbol): value for symbol, value in point.items()}
                return Evidence(
                    "refuted", f"At {_named(point)} the sides are {a} and {b}.", None, at
                )
            if a == b or (a - b).expand() == 0:
                agreed.append(point)
            elif a.is_number and b.is_number and (a - b).is_zero is False:
                return Evidence("undecided", f"The sides seem to differ at {_named(point)}.")
        if not agreed:
            return Evidence("undecided", "The sides could not be compared at any point.")
        return proof_of(self.left, self.right) or Evidence("checked", self._agreement(agreed))

    def _agreement(self, points: list[dict[Any, Number]]) -> str:
        opening = "No proof for a kernel was found. As sympy computes them, the sides agree"
        if not self.symbols:
            return f"{opening}."
        rows = [", ".join(map(str, point.values())) for point in points]
        names = ", ".join(map(str, self.symbols))
        if len(self.symbols) > 1:
            names, rows = f"({names})", [f"({row})" for row in rows]
        return f"{opening} at {plural(len(points), 'point')}: {names} = {', '.join(rows)}."


def _shown(side: Any, reader: DisplayReader) -> Formula | Code:
    """What no term can say, such as a Piecewise or a symbol called e, is shown as sympy's text."""
    try:
        term = reader.term(side)
        check_depth(term)
    except InputError:
        return Code(str(side))
    return Formula(term, str(side))


def _named(point: Mapping[Any, Number]) -> str:
    return assignments({str(symbol): value for symbol, value in point.items()}) or "once"


def _domain(symbol: Any) -> str:
    """The assumptions as they were written, without the dozens that follow from them."""
    written = getattr(symbol, "_assumptions_orig", symbol.assumptions0)
    words = [kind if holds else f"not {kind}" for kind, holds in sorted(written.items())]
    return ", ".join(word for word in words if word != "commutative") or "complex"


class _NoValue(Exception):
    """Some part of an expression is undefined at the point, or is too long to write out."""


class _Backwards(Exception):
    """A sum's upper limit is more than one below its lower limit."""


class _Evaluator:
    """Computes from the inside out. sympy's own `subs` would turn 1/(1/0) into 0."""

    def __init__(self) -> None:
        self.terms = 0

    def value(self, expression: Any, point: Mapping[Any, Number]) -> Any:
        from sympy import Expr, Piecewise, Product, Rational, Sum

        if expression in point:
            return Rational(point[expression])
        if isinstance(expression, Sum | Product):
            return self._written_out(expression, point)
        if isinstance(expression, Piecewise):  # a branch that is not taken need have no value
            for branch, condition in expression.args:
                if self.value(condition, point) == True:  # noqa: E712
                    return self.value(branch, point)
            raise _NoValue
        parts = [self.value(part, point) for part in expression.args]
        try:
            result = expression.func(*parts) if parts else expression
        except (ArithmeticError, TypeError, ValueError):
            raise _NoValue from None
        if isinstance(result, Expr) and result.is_number and not result.is_finite:
            raise _NoValue
        return result

    def _written_out(self, expression: Any, point: Mapping[Any, Number]) -> Any:
        from sympy import Add, Mul, Sum

        *inner, (index, *limits) = expression.limits
        low, high = (self.value(limit, point) for limit in limits)
        if not (low.is_Integer and high.is_Integer):
            raise _NoValue
        if high < low - 1:
            raise _Backwards(
                f"{index} runs backwards, from {low} to {high}. Such a sum is empty on paper and "
                "not in sympy"
            )
        self.terms += int(high - low) + 1
        if self.terms > _MOST_TERMS:
            raise _NoValue
        body = expression.func(expression.function, *inner) if inner else expression.function
        parts = [self.value(body, {**point, index: i}) for i in range(low, high + 1)]
        return Add(*parts) if isinstance(expression, Sum) else Mul(*parts)

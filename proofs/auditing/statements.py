"""Statements about all values of their parameters. Each words itself, and finds its evidence."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product
from pathlib import Path
from typing import Any, Literal

from ...symbolic.analysis.implications import read_implication
from ...symbolic.analysis.terms import Implication, Relation
from ...symbolic.errors import InputError
from ...symbolic.notation import assignments
from ..certificates.kernels import Certificate
from ..lean import checks
from ..lean.source import PROJECT
from ..result import ignore

Verdict = Literal["refuted", "undecided", "checked", "proved", "assumed"]


@dataclass(frozen=True)
class Code:
    """Text that is shown as it is, in a fixed font."""

    text: str


# A statement as it is shown: prose, relations, code and sympy's expressions.
Wording = tuple[Any, ...]


@dataclass(frozen=True)
class Evidence:
    status: Verdict
    text: str
    voucher: str | None = None  # for `proved`: who says so
    counterexample: Mapping[str, Any] | None = None
    certificates: Sequence[Certificate] = ()


class Statement(ABC):
    @abstractmethod
    def wording(self) -> Wording:
        """Made from the very fields that `examine` checks."""

    @abstractmethod
    def examine(self) -> Evidence: ...


Statements = Statement | Sequence[Statement]


def as_list(statements: Statements) -> list[Statement]:
    listed: list[Any] = list(statements) if isinstance(statements, list | tuple) else [statements]
    for item in listed:
        if not isinstance(item, Statement):
            raise InputError(f"expected a statement, such as Inequality(...), not {item!r:.60}")
    return listed


def plain_text(wording: Wording) -> str:
    return "".join(
        part.written() if isinstance(part, Relation) else str(getattr(part, "text", part))
        for part in wording
    )


def joined(items: Sequence[Any], word: str = " and ") -> list[Any]:
    return [part for item in items for part in (word, item)][1:]


def _scope(opening: str, claim: Implication) -> Wording:
    reals = [name for name in claim.variables if name not in claim.integers]
    kinds = [
        f"{kind} {', '.join(x)}" for kind, x in (("real", reals), ("integer", claim.integers)) if x
    ]
    given = [" with ", *joined(claim.given)] if claim.given else []
    start = f"{opening} {' and '.join(kinds)}" if kinds else "As numbers"
    return start, *given, ", where defined: ", *joined(claim.goal), "."


def decided(claim: Implication, hints: Sequence[Any] = ()) -> Evidence:
    from ..questions.prove import decide

    result = decide(claim, hints, False, ignore)
    if result.certificate is None:
        return Evidence("undecided", result.message.replace("`hints`", "The argument hints"))
    if result.point is not None:
        text = f"It fails at {assignments(result.point) or 'once'}."
        return Evidence("refuted", text, None, result.point, [result.certificate])
    text = "The kernel accepts a derivation. " + " ".join(map(str.strip, result.proof or ()))
    return Evidence("proved", text, "the kernel for inequalities", None, [result.certificate])


class Inequality(Statement):
    """The goal holds wherever the givens do and every term is defined, as for `prove`."""

    def __init__(self, goal: Any, given: Any = (), integers: Any = (), hints: Any = ()) -> None:
        self.claim, self.hints = read_implication(goal, given, integers, hints)

    def wording(self) -> Wording:
        return _scope("For all", self.claim)

    def examine(self) -> Evidence:
        return decided(self.claim, self.hints)


class Possible(Inequality):
    """The goal holds at some point where the givens do. Refuting this refutes a claim of Ω or O."""

    def wording(self) -> Wording:
        return _scope("For some", self.claim)

    def examine(self) -> Evidence:
        *others, last = self.claim.goal
        contrary = replace(self.claim, given=(*self.claim.given, *others), goal=(last.negated(),))
        found = decided(contrary, self.hints)
        if found.status == "refuted":
            text = f"It holds at {assignments(found.counterexample or {})}."
            return Evidence("proved", text, "the kernel for inequalities", None, found.certificates)
        if found.status == "proved":
            text = f"At every such point, {last.negated().written()}. {found.text}"
            return Evidence("refuted", text, None, None, found.certificates)
        return found


class Identity(Statement):
    """Two sympy expressions are equal, wherever their symbols' assumptions hold."""

    TRIED = 60  # points at which both sides are evaluated first

    def __init__(self, left: Any, right: Any) -> None:
        from sympy import Float

        from ...symbolic.polynomials import as_expression

        self.left, self.right = as_expression(left), as_expression(right)
        if self.left.has(Float) or self.right.has(Float):
            raise InputError("an identity holds exactly, so write Rational(1, 3), not a float")
        self.symbols = sorted(self.left.free_symbols | self.right.free_symbols, key=str)

    def wording(self) -> Wording:
        named = ", ".join(f"{x} ({_domain(x)})" for x in self.symbols)
        scope = f"For all {named}, where both sides are defined: " if named else ""
        return scope, self.left, " = ", self.right, "."

    def points(self) -> Iterator[dict[Any, Any]]:
        from sympy import Rational, check_assumptions

        values = [0, 1, 2, 3, -1, 4, 5, -2, Fraction(1, 2), 7, Fraction(-5, 3), 11]
        own = [[v for v in values if check_assumptions(Rational(v), x)] for x in self.symbols]
        chance, first = random.Random(0), islice(product(*own), self.TRIED // 2)
        others = ([chance.choice(v) for v in own] for _ in range(self.TRIED // 2 * all(own)))
        for point in dict.fromkeys(map(tuple, [*first, *others])):
            yield dict(zip(self.symbols, point, strict=True))

    def examine(self) -> Evidence:
        """sympy's closed forms can be wrong at the ends of a sum, so numbers are tried too."""
        from sympy import Rational, S, simplify

        from ...symbolic.unrolling import Unroller, bind

        agreed = 0
        for point in self.points():
            values = {x: Rational(value) for x, value in point.items()}
            try:
                a, b = (Unroller()(bind(side, values)) for side in (self.left, self.right))
            except InputError:  # a sum with no meaning here
                continue
            if a.is_Rational and b.is_Rational and a != b:
                at = {str(x): value for x, value in point.items()}
                return Evidence(
                    "refuted", f"At {assignments(at)} the sides are {a} and {b}.", None, at
                )
            if (a - b).is_zero is False and a.is_finite and b.is_finite:
                return Evidence("undecided", f"The sides seem to differ at {point}.")
            agreed += a == b and a.is_finite is True
        if index := _may_run_backwards(self.left) or _may_run_backwards(self.right):
            text = (
                f"The symbols' assumptions do not show that {index} runs forwards over integers. "
                "A sum that runs backwards is empty on paper and not in sympy."
            )
            return Evidence("undecided", text)
        if not agreed:
            return Evidence("undecided", "The sides could not be compared at any point.")
        if simplify((self.left - self.right).doit()) is S.Zero:
            text = f"sympy simplifies the difference to 0, and the sides agree at {agreed} points."
            return Evidence("proved", text, "sympy")
        return Evidence(
            "undecided", f"The sides agree at {agreed} points, but sympy finds no proof."
        )


def _domain(symbol: Any) -> str:
    """The assumptions as they were written, without the dozens that follow from them."""
    written = getattr(symbol, "_assumptions_orig", symbol.assumptions0)
    words = ["not " * (not holds) + kind for kind, holds in sorted(written.items())]
    return ", ".join(word for word in words if word != "commutative") or "complex"


def _may_run_backwards(expression: Any) -> str | None:
    """The index of a sum or product whose limits may be reversed, or not whole."""
    from sympy import Dummy, Product, Sum

    if not isinstance(expression, Sum | Product):
        return next(filter(None, map(_may_run_backwards, expression.args)), None)
    *inner, (index, low, high) = expression.limits
    if not (low.is_integer and high.is_integer and (high - low + 1).expand().is_nonnegative):
        return str(index)
    body = expression.func(expression.function, *inner) if inner else expression.function
    within = body.subs(index, low + Dummy(integer=True, nonnegative=True))
    return next(filter(None, map(_may_run_backwards, (low, high, within))), None)


@dataclass(frozen=True)
class Assumed(Statement):
    """A result that is taken on trust. Every step that rests on it says so."""

    claim: str
    source: str | None = None

    def wording(self) -> Wording:
        return (f"{self.claim} [{self.source}]" if self.source else str(self.claim),)

    def examine(self) -> Evidence:
        return Evidence("assumed", "Taken on trust.")


@dataclass(frozen=True)
class Lean(Statement):
    """A theorem of a Lake project has this type. By default the project is shatterproof's own.

    Where Lean is run, the statements in `then` join it. Elsewhere, `otherwise` takes its place.
    """

    theorem: str
    type: str
    then: Statements = ()
    otherwise: Statements = ()
    project: Path | str = PROJECT
    module: str = "Shatterproof"
    assertion: checks.Assertion = field(init=False, repr=False)

    def __post_init__(self) -> None:
        for name in (self.theorem, self.module):
            if not all(part.rstrip("'").isidentifier() for part in name.split(".")):
                raise InputError(f'"{name[:40]}" is not a name in Lean')
        as_list(self.then), as_list(self.otherwise)
        own = checks.Assertion(checks.one_term(self.type), f"@{self.theorem}")
        object.__setattr__(self, "assertion", own)

    def wording(self) -> Wording:
        return "In Lean, ", Code(f"{self.theorem} : {self.assertion.type}")

    def examine(self) -> Evidence:
        """Without Lean. The runner asks Lean about all of a paper's theorems at once."""
        return Evidence("undecided", "Lean was not run; `lean` runs it.")

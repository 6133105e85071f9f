"""Real terms and relations as plain trees, which nothing simplifies behind the user's back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import InputError
from ..exact import json_number, number_text
from ..notation import name_latex

Term = Any  # a number, a variable's name, "e", or (operation, term, …)

MAX_DEPTH = 60
_GROUP = 16  # terms in one bracket, where a long sum must be grouped

FUNCTIONS = ("sqrt", "exp", "ln", "log2", "floor", "ceil", "min", "max")
OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}

_BINDING = {"+": 1, "-": 1, "neg": 1, "*": 2, "/": 2, "^": 3}
_LATEX = {
    **{"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "<": "<", ">": ">", "=": "="},
    **{"sqrt": r"\sqrt{%s}", "floor": r"\lfloor %s \rfloor", "ceil": r"\lceil %s \rceil"},
    **{name: rf"\{name}\left(%s\right)" for name in ("exp", "ln", "min", "max")},
    "log2": r"\log_2\left(%s\right)",
}
GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "eta": "η"}
GREEK |= {"theta": "θ", "lambda": "λ", "mu": "μ", "rho": "ρ", "sigma": "σ", "tau": "τ"}


class Relation(NamedTuple):
    left: Term
    sign: str
    right: Term

    def negated(self) -> "Relation":
        return Relation(self.left, OPPOSITE[self.sign], self.right)

    def substituted(self, values: Mapping[str, Term]) -> "Relation":
        return Relation(substituted(self.left, values), self.sign, substituted(self.right, values))

    def to_json(self) -> list[Any]:
        return [term_json(self.left), self.sign, term_json(self.right)]

    def written(self, latex: bool = False) -> str:
        sign = _LATEX[self.sign] if latex else self.sign
        return f"{written(self.left, latex)} {sign} {written(self.right, latex)}"


@dataclass(frozen=True)
class Implication:
    """Each goal holds wherever the givens do and every term is defined."""

    given: tuple[Relation, ...]
    goal: tuple[Relation, ...]
    integers: tuple[str, ...] = ()

    @property
    def variables(self) -> list[str]:
        return variables_of(self.goal + self.given)

    @property
    def added_conditions(self) -> list[Relation]:
        """What "every term is defined" asks of the variables, beyond the givens."""
        needed = (c for term in terms_of(self.given + self.goal) for c in conditions(term))
        return [
            condition
            for condition in dict.fromkeys(needed)
            if condition not in self.given and isinstance(condition.left, str | tuple)
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "variables": self.variables,
            "integers": list(self.integers),
            "given": [relation.to_json() for relation in self.given],
            "goal": [relation.to_json() for relation in self.goal],
        }


def subterms(term: Term) -> Iterator[Term]:
    """Inner ones first."""
    if isinstance(term, tuple):
        for part in term[1:]:
            yield from subterms(part)
    yield term


def terms_of(relations: Iterable[tuple[Term, str, Term]]) -> list[Term]:
    sides = (side for left, _, right in relations for side in (left, right))
    return list(dict.fromkeys(term for side in sides for term in subterms(side)))


def variables_of(relations: Iterable[Relation]) -> list[str]:
    return [term for term in terms_of(relations) if isinstance(term, str) and term != "e"]


def substituted(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, tuple):
        return term[0], *(substituted(part, values) for part in term[1:])
    return values.get(term, term) if isinstance(term, str) else term


def replaced(term: Term, new: Mapping[Term, Term]) -> Term:
    """Like `substituted`, for whole terms. The outermost match is taken."""
    if term in new:
        return new[term]
    if not isinstance(term, tuple):
        return term
    return term[0], *(replaced(part, new) for part in term[1:])


def conditions(term: Term) -> list[Relation]:
    """What the term's outermost operation needs. A power with a variable exponent needs more."""
    match term:
        case ("ln" | "log2", inner):
            return [Relation(inner, ">", 0)]
        case ("sqrt", inner):
            return [Relation(inner, ">=", 0)]
        case ("/", _, divisor):
            return [Relation(divisor, "!=", 0)]
        case ("^", base, Fraction() as exponent):
            return [Relation(base, ">=" if exponent > 0 else ">", 0)]
        case ("^", base, int(exponent)) if exponent < 0:
            return [Relation(base, "!=", 0)]
    return []


def depth_of(term: Term) -> int:
    """The most operations that lie one inside the other."""
    depth, level = 0, [term]
    while level := [part for own in level if isinstance(own, tuple) for part in own[1:]]:
        depth += 1
    return depth


def check_depth(term: Term) -> None:
    if depth_of(term) > MAX_DEPTH:
        raise InputError(f"the formula is past the limit of {MAX_DEPTH} nested operations")


def chain(links: Sequence[tuple[str, Term]]) -> Term:
    """A sum or a product, from left to right. One that would nest too deeply gets brackets.

    >>> chain([("+", "a"), ("-", "b"), ("+", 1)])
    ('+', ('-', 'a', 'b'), 1)
    """
    sign, term = links[0]
    if sign == "-":
        term = "neg", term
    elif sign == "/":
        term = "/", 1, term
    for operation, operand in links[1:]:
        term = operation, term, operand
    if len(links) <= _GROUP or depth_of(term) <= MAX_DEPTH:
        return term
    joining = "+" if sign in ("+", "-") else "*"
    groups = (links[start : start + _GROUP] for start in range(0, len(links), _GROUP))
    return chain([(joining, chain(group)) for group in groups])


def term_json(term: Term) -> Any:
    if isinstance(term, tuple):
        return [term[0], *map(term_json, term[1:])]
    return term if isinstance(term, str) else json_number(term)


def binding(term: Term) -> int:
    """How tightly the term holds together: 1 for a sum, up to 4 for a name."""
    if isinstance(term, tuple):
        return _BINDING.get(term[0], 4)
    return 4 if isinstance(term, str) else 1 if term < 0 else 2 if term.denominator > 1 else 4


def written(term: Term, latex: bool = False, least: int = 0) -> str:
    r"""The term as `prove` reads it, or as LaTeX.

    >>> term = ("/", ("ln", "x"), ("-", 1, ("^", "eps", 2)))
    >>> print(written(term), written(term, latex=True), sep="; ")
    ln(x)/(1 - eps^2); \frac{\ln\left(x\right)}{1 - \epsilon^{2}}
    """
    if binding(term) < least:
        return (r"\left(%s\right)" if latex else "(%s)") % written(term, latex)
    if isinstance(term, str):
        return _name_latex(term) if latex else term
    if not isinstance(term, tuple):
        if latex and isinstance(term, Fraction):
            return "-" * (term < 0) + written(("/", abs(term.numerator), term.denominator), True)
        return number_text(term)
    operation, *parts = term
    if operation not in _BINDING:
        listed = ", ".join(written(part, latex) for part in parts)
        return _LATEX[operation] % listed if latex else f"{operation}({listed})"
    return _infix(operation, parts[0], parts[-1], latex)


def _infix(operation: str, a: Term, b: Term, latex: bool) -> str:
    own = _BINDING[operation]
    if operation == "neg":
        return "-" + written(a, latex, 2)
    if latex and operation == "/":
        return rf"\frac{{{written(a, True)}}}{{{written(b, True)}}}"
    left, right = written(a, latex, own + (operation == "^")), written(b, latex, own + 1)
    if latex and operation == "^":
        return f"{left}^{{{written(b, True)}}}"
    if latex and operation == "*":
        return left + (r" \cdot " if right[0].isdigit() else r" \, ") + right
    return f"{left} {operation} {right}" if own == 1 else left + operation + right


def _name_latex(name: str) -> str:
    spelt = {letter: word for word, letter in GREEK.items()} | {"eps": "epsilon"}
    name = spelt.get(name, name)
    return f"\\{name}" if name in GREEK else name_latex(name)

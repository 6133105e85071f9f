"""sympy's expressions as our terms, and its symbols' assumptions as givens."""

from functools import reduce
from typing import Any

from ..analysis.terms import MAX_DEPTH, Relation, Term, chain, check_depth
from ..errors import InputError
from ..exact import exact
from .names import checked_name

_SIGN_OF_ASSUMPTION = {
    "zero": "=",
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
_FUNCTIONS = {"exp": "exp", "log": "ln", "floor": "floor", "ceiling": "ceil"}


class SympyReader:
    """Converts expressions, and remembers their symbols so that no two share a name."""

    def __init__(self) -> None:
        self.symbols: dict[str, Any] = {}

    def relations(self, item: Any) -> list[Relation]:
        if type(item).__name__ == "And":
            return [link for part in item.args for link in self.relations(part)]
        if not getattr(item, "is_Relational", False):
            decided = isinstance(item, bool) or getattr(item, "is_Boolean", False)
            cause = ", which sympy or Python decided before we saw it" if decided else ""
            raise InputError(f"expected an inequality, not {item}{cause}; write it as text")
        sign = "=" if item.rel_op == "==" else item.rel_op
        relation = Relation(self.term(item.lhs), sign, self.term(item.rhs))
        check_depth(relation.left)
        check_depth(relation.right)
        return [relation]

    def name(self, symbol: Any) -> str:
        name = checked_name(symbol.name)
        if self.symbols.setdefault(name, symbol) != symbol:
            raise InputError(f"two different symbols have the name {name}")
        return name

    def term(self, value: Any, depth: int = 0) -> Term:
        if depth > MAX_DEPTH:
            raise InputError(f"the formula is past the limit of {MAX_DEPTH} nested operations")
        kind = type(value).__name__
        if kind == "Exp1":
            return "e"
        if kind in ("Symbol", "Dummy"):
            return self.name(value)
        if not getattr(value, "args", ()):
            return exact(value)
        if not _is_known(value):
            raise InputError(f"{kind} is not among the functions that an inequality may have")
        return _operation(kind, [self.term(part, depth + 1) for part in value.args])


def _is_known(value: Any) -> bool:
    """A user's own Function("exp") is not sympy's."""
    named = type(value).__name__ in ("Add", "Mul", "Min", "Max", "Pow", "Abs", *_FUNCTIONS)
    return named and str(type(value).__module__).startswith("sympy.")


def has_known_functions(value: Any) -> bool:
    """Whether every operation in the expression, apart from its sums, is one that terms have."""
    is_structure = type(value).__name__ in ("Sum", "Tuple") or not value.args
    return (is_structure or _is_known(value)) and all(map(has_known_functions, value.args))


def _operation(kind: str, parts: list[Term]) -> Term:
    match kind, parts:
        case "Add", _:
            return chain([("+", part) for part in parts])
        case "Mul", [first, *others]:
            return chain([("*", first), *map(_factor, others)])
        case "Min" | "Max", _:
            return reduce(lambda a, b: (kind.lower(), a, b), parts)
        case "Pow", [base, exponent]:
            return "^", base, exponent
        case "Abs", [inner]:
            return "max", inner, ("neg", inner)
        case _, [inner] if kind in _FUNCTIONS:
            return _FUNCTIONS[kind], inner
    raise InputError(f"{kind} is not among the functions that an inequality may have")


def _factor(part: Term) -> tuple[str, Term]:
    """sympy stores a/b as a·b^-1."""
    match part:
        case ("^", base, -1):
            return "/", base
    return "*", part


def _sign_assumption(symbol: Any) -> list[str]:
    return [key for key in _SIGN_OF_ASSUMPTION if getattr(symbol, f"is_{key}")][:1]


def sign_given(name: str, symbol: Any) -> list[Relation]:
    """What the symbol's assumptions say of its sign, if anything."""
    return [Relation(name, _SIGN_OF_ASSUMPTION[key], 0) for key in _sign_assumption(symbol)]


def lost_assumptions(symbol: Any) -> list[str]:
    """The assumptions that say more than the symbol's sign and whether it is an integer."""
    kept = ["real", *_sign_assumption(symbol), *(["integer"] if symbol.is_integer else [])]
    implied = type(symbol)(symbol.name, **dict.fromkeys(kept, True)).assumptions0
    return sorted(key for key, holds in symbol.assumptions0.items() if implied.get(key) != holds)

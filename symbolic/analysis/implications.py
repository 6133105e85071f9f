"""An implication from what a user gives: text, or sympy's relations with their assumptions."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from ..errors import InputError
from ..exact import exact
from ..points import in_order
from ..readers.relations import check_depth, checked_name, parse_relations, parse_term_or_relations
from .terms import Implication, Relation, Term, variables_of

MAX_RELATIONS = 50
MAX_VARIABLES = 30

Hint = Term | list[Relation]  # a value of z in ln z ≤ z − 1, or inequalities to prove first

_ASSUMED = {"zero": "=", "positive": ">", "negative": "<", "nonnegative": ">="}
_ASSUMED |= {"nonpositive": "<=", "nonzero": "!="}
_FUNCTIONS = {"exp": "exp", "log": "ln", "floor": "floor", "ceiling": "ceil"}
_FOLDED = {"Add": "+", "Mul": "*", "Min": "min", "Max": "max"}


def listed(items: Any, what: str) -> list[Any]:
    lone = isinstance(items, str) or not isinstance(items, Iterable)
    return [items] if lone else in_order(items, what, MAX_RELATIONS, ordered=False)


def read_implication(
    goal: Any, given: Any = (), integers: Any = (), hints: Any = ()
) -> tuple[Implication, list[Hint]]:
    reader = _Reader()
    goals = [link for item in listed(goal, "goal") for link in reader.relations(item)]
    # sympy turns a given that its symbols' assumptions imply into True.
    kept = [item for item in listed(given, "given") if isinstance(item, str) or item != True]  # noqa: E712
    givens = [link for item in kept for link in reader.relations(item)]
    assumed, whole = reader.assumptions()
    names = variables_of(goals + givens)
    whole += [
        name
        for item in listed(integers, "integers")
        for name in str(item).replace(",", " ").split()
    ]
    tips = [reader.hint(item) for item in listed(hints, "hints")]
    used = variables_of(
        [r for t in tips for r in (t if isinstance(t, list) else [Relation(t, ">", 0)])]
    )
    for name in (*whole, *used):
        if name not in names:
            raise InputError(f"{name[:40]} is in neither the goal nor the givens")
    if not goals:
        raise InputError("there is no goal")
    if len(names) > MAX_VARIABLES or len(goals + givens) > MAX_RELATIONS:
        raise InputError(
            f"the claim is past the limit of {MAX_VARIABLES} variables or {MAX_RELATIONS} relations"
        )
    all_given = tuple(dict.fromkeys(assumed + givens))
    return Implication(all_given, tuple(goals), tuple(dict.fromkeys(whole))), tips


class _Reader:
    def __init__(self) -> None:
        self.symbols: dict[str, Any] = {}

    def hint(self, item: Any) -> Hint:
        if isinstance(item, str):
            return parse_term_or_relations(item)
        return self.relations(item) if getattr(item, "is_Relational", False) else self.term(item)

    def relations(self, item: Any) -> list[Relation]:
        if isinstance(item, str):
            return parse_relations(item)
        if type(item).__name__ == "And":
            return [link for part in item.args for link in self.relations(part)]
        if not getattr(item, "is_Relational", False):
            decided = isinstance(item, bool) or getattr(item, "is_Boolean", False)
            cause = ", which sympy or Python decided before we saw it" if decided else ""
            raise InputError(f"expected an inequality, not {item}{cause}; write it as text")
        sign = "=" if item.rel_op == "==" else item.rel_op
        relation = Relation(self.term(item.lhs), sign, self.term(item.rhs))
        for term in (relation.left, relation.right):
            check_depth(term)
        return [relation]

    def term(self, value: Any, depth: int = 0) -> Term:
        check_depth(0, depth)
        kind = type(value).__name__
        if kind == "Exp1":
            return "e"
        if kind in ("Symbol", "Dummy"):
            if self.symbols.setdefault(checked_name(value.name), value) != value:
                raise InputError(f"two different symbols have the name {value.name}")
            return value.name
        if not getattr(value, "args", ()):
            return exact(value)
        parts = [self.term(part, depth + 1) for part in value.args]
        own = str(type(value).__module__).startswith(
            "sympy."
        )  # not a Function("exp") of the user's
        if own and kind in _FOLDED:
            return reduce(lambda a, b: _joined(_FOLDED[kind], a, b), parts)
        if own and kind in _FUNCTIONS and len(parts) == 1:
            return _FUNCTIONS[kind], parts[0]
        if own and kind in ("Pow", "Abs"):
            return ("^", *parts) if kind == "Pow" else ("max", parts[0], ("neg", parts[0]))
        raise InputError(f"{kind} is not among the functions that an inequality may have")

    def assumptions(self) -> tuple[list[Relation], list[str]]:
        """The symbols' assumptions as givens, and the integers among them."""
        given, integers = [], []
        for name, symbol in self.symbols.items():
            kept = [key for key in _ASSUMED if getattr(symbol, f"is_{key}")][:1]
            given += [Relation(name, _ASSUMED[key], 0) for key in kept]
            integers += [name] * bool(symbol.is_integer)
            same = dict.fromkeys(["real", *kept, *["integer"] * bool(symbol.is_integer)], True)
            implied = type(symbol)(name, **same).assumptions0
            if lost := sorted(k for k, v in symbol.assumptions0.items() if implied.get(k) != v):
                raise InputError(f"the assumption {lost[0]} on {name} cannot be a given; drop it")
        return given, integers


def _joined(operation: str, a: Term, b: Term) -> Term:
    """sympy stores a/b as a·b^-1."""
    if operation == "*" and isinstance(b, tuple) and b[0] == "^" and b[2] == -1:
        return "/", a, b[1]
    return operation, a, b

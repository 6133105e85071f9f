"""A derivation in lines that a person can follow, made from the steps that were checked."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ...symbolic.analysis.terms import Relation, Term, written
from ...symbolic.exact import exact
from .cases import Case
from .protocol import Checker, Json, KernelCase

_REASONS = {
    "tangent": "by the tangent to the logarithm at 1",
    "series below": "by the series of the logarithm",
    "series above": "by the series of the logarithm",
    "exp series": "by the series of the exponential",
    "ln rises": "taking logarithms in",
    "ln rises strictly": "taking logarithms in",
    "square": "as a square",
    "integers": "as these are integers, from",
}


def _term(value: Any) -> Term:
    if isinstance(value, list):
        return value[0], _term(value[1]), *map(_term, value[2:])
    return value if isinstance(value, str) and value.isidentifier() else exact(Fraction(value))


def explanation(checker: Checker, proofs: list[Json], latex: bool) -> Iterator[str]:
    """The lines of a proof for each goal."""
    for goal, proof in zip(checker.start().goal, proofs, strict=True):
        start = checker.start()
        yield from _Writer(latex).case(start, "contrary", Relation(*goal), proof, "")


class _Writer:
    """Short facts are quoted where they are used. The others get a line and a number."""

    def __init__(self, latex: bool) -> None:
        self.latex, self.numbers = latex, dict[str, str]()
        self.count = 0

    def math(self, item: Relation | Term, least: int = 0) -> str:
        text = (
            item.written(self.latex)
            if isinstance(item, Relation)
            else written(item, self.latex, least)
        )
        return f"${text}$" if self.latex else text

    def numbered(self, name: str) -> str:
        self.count += 1
        self.numbers[name] = f"({self.count})"
        return self.numbers[name]

    def cite(self, state: KernelCase, name: str) -> str:
        return self.numbers.get(name) or f"[{self.math(Relation(*state.facts[name]))}]"

    def case(
        self, outer: KernelCase, name: str, goal: Relation, proof: Json, indent: str
    ) -> Iterator[str]:
        state = outer.supposing_not(name, goal)
        yield f"{indent}{self.numbered(name)} Suppose that {self.math(goal.negated())}."
        for step in proof["steps"]:
            yield from self.step(state, step, indent)
        yield f"{indent}{self.sum(state, proof)} So {self.math(goal)}."

    def sum(self, state: KernelCase, proof: Json) -> str:
        """The sum, with the multipliers of each fact together, and the routine parts set aside."""
        numbers = {step["name"] for step in proof["steps"] if "number" in step}
        multipliers: dict[tuple[str, ...], Term] = {}
        bounds = []
        for multiplier, *names in proof["sum"]:
            if numbers.intersection(names[:1]) and len(proof["sum"]) > 2:
                bounds.append(self.math(Relation(*state.facts[names[0]])))
            elif names:
                before, term = multipliers.get(tuple(names)), _term(multiplier)
                multipliers[tuple(names)] = term if before is None else ("+", before, term)
        parts = [
            (r" $\times$ " if self.latex else " × ").join(
                [self.math(term, 2)] * (term != 1) + [self.cite(state, name) for name in names]
            )
            for names, term in multipliers.items()
        ]
        using = f", as {' and '.join(dict.fromkeys(bounds))}" if bounds else ""
        return f"Now {' + '.join(parts) or 'this'} is a contradiction{using}."

    def rising(self, state: KernelCase, step: Json, indent: str) -> Iterator[str]:
        variable, function = step["in"], _term(step["rises"])
        low, high = map(_term, step["between"])
        closed, deeper = state.between(variable, low, high), indent + "    "
        yield (
            f"{deeper}Let {self.math(variable)} lie between {self.math(low)} and "
            f"{self.math(high)}, and take the derivative of {self.math(function)} in it."
        )
        for inner in step["steps"]:
            yield from self.step(closed, inner, deeper)
        slope = Case(closed).polynomial_term(closed.normal(closed.derivative(function, variable)))
        rises = Relation(slope, ">" if step["strictly"] else ">=", 0)
        interior = closed.strictly_between(variable, low, high)
        yield from self.case(interior, step["name"], rises, step["proof"], deeper)
        state.apply(step)
        fact = self.math(Relation(*state.facts[step["name"]]))
        yield f"{indent}{self.numbered(step['name'])} {fact}, by the mean value theorem."

    def step(self, state: KernelCase, step: Json, indent: str) -> Iterator[str]:
        name, proof = step.get("name", ""), step.get("proof")
        if "rises" in step:
            yield from self.rising(state, step, indent)
            return
        if "rewrite" in step:
            state.apply(step)
            reason = f"by {self.cite(state, step['by'])} in {self.cite(state, step['rewrite'])}"
            fact = self.math(Relation(*state.facts[name]))
            yield f"{indent}{self.numbered(name)} {fact}, {reason}."
            return
        if proof and any("number" not in inner for inner in proof["steps"]):
            left, sign, right = step["show"]
            goal = Relation(_term(left), sign, _term(right))
            yield from self.case(state, name, goal, proof, indent + "    ")
            del self.numbers[name]
            proof = None
        state.apply(step)
        if "law" in step:
            reason = _REASONS.get(step["law"], "from" if step["from"] else "by definition")
            premises = [self.cite(state, premise) for premise in step["from"] if premise]
            joined = " and ".join(premises)
            reason += (", as " if "series" in step["law"] else " ") + joined if joined else ""
        elif proof:
            used = [
                n for _, *names in proof["sum"] for n in names if n in state.facts and n != name
            ]
            if all(n not in self.numbers for n in used):  # an easy consequence of the givens
                return
            reason = "from " + " and ".join(self.cite(state, n) for n in dict.fromkeys(used))
        else:
            return
        yield f"{indent}{self.numbered(name)} {self.math(Relation(*state.facts[name]))}, {reason}."

"""One case of a proof in the making. A kernel, which the caller hands in, checks each step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import count
from typing import Any

from ...symbolic.analysis.terms import Relation, Term, term_json
from ...symbolic.exact import Number, exact

Json = dict[str, Any]
Powers = tuple[tuple[int, Number], ...]  # (atom, exponent) pairs
Polynomial = dict[Powers, Number]


@dataclass(frozen=True)
class Checker:
    """The kernel's services. `start` gives a derivation, whose steps may raise `refusal`."""

    start: Callable[[], Any]
    refusal: type[Exception]
    holds: Callable[[Relation, dict[str, Number]], bool | None]


@dataclass
class Case:
    state: Any  # the kernel's facts and atoms
    numbers: Iterator[int] = field(default_factory=lambda: count(1))
    steps: list[Json] = field(default_factory=list)
    signs: dict[int, tuple[int, str]] = field(default_factory=dict)  # atom: sign, and its fact
    done: set[object] = field(default_factory=set)  # steps that need not be tried again

    def name(self) -> str:
        return str(next(self.numbers))

    def supposing_not(self, name: str, relation: Relation) -> "Case":
        state = self.state.supposing_not(name, relation)
        return Case(state, self.numbers, [], dict(self.signs), set(self.done))

    def add(self, step: Json) -> str:
        self.state.apply(step)
        self.steps.append(step)
        return str(step.get("name"))

    def law(self, law: str, terms: list[Term], *premises: str | None) -> Json:
        listed = list(map(term_json, terms))
        return {"name": self.name(), "law": law, "terms": listed, "from": list(premises)}

    def first_time(self, *key: object) -> bool:
        new = key not in self.done
        self.done.add(key)
        return new

    def difference(self, relation: Relation) -> tuple[Polynomial, set[int]]:
        """A polynomial, and the signs that the relation allows it."""
        term, signs = self.state.oriented(relation)
        return self.state.normal(term), signs

    def facts(self) -> list[tuple[str, Relation]]:
        return [(name, Relation(*fact)) for name, fact in self.state.facts.items()]

    def stated_facts(self) -> list[Relation]:
        """Those that are not mere instances of a law."""
        return [fact for name, fact in self.facts() if ("derived", name) not in self.done]

    def current_facts(self) -> list[tuple[str, Relation]]:
        """The facts, less those about powers whose logarithms say all that is needed."""

        def powers(fact: Relation) -> set[int]:
            polynomial = self.difference(fact)[0]
            atoms = {x for m in polynomial for x, _ in m if len(polynomial) > 1}
            return {x for x in atoms if self.state.atoms[x][0] == "exp" and not self.is_constant(x)}

        facts = [(name, fact, ("logged", name) in self.done) for name, fact in self.facts()]
        needed = {x for _, fact, logged in facts if not logged for x in powers(fact)}
        return [
            (name, fact) for name, fact, _ in facts if not powers(fact) or powers(fact) & needed
        ]

    def is_constant(self, atom: int) -> bool:
        operation, *parts = self.state.atoms[atom]
        if operation in ("variable", "ln"):
            return operation == "ln" and self.is_constant(parts[0])
        return all(self.is_constant(x) for part in parts for powers in part for x, _ in powers)

    def atom_term(self, atom: int) -> Term:
        operation, *parts = self.state.atoms[atom]
        if operation in ("variable", "ln"):
            return parts[0] if operation == "variable" else ("ln", self.atom_term(parts[0]))
        terms = [self.polynomial_term(part) for part in parts]
        if operation == "named":
            return terms[0]
        return (
            "e"
            if (operation, terms) == ("exp", [1])
            else (operation.removeprefix("whole "), *terms)
        )

    def monomial_term(self, number: Number, powers: Powers) -> Term:
        """As a person writes it: 3*x/(2*y)."""
        sides: list[list[Term]] = [[n] * (n != 1) for n in Fraction(number).as_integer_ratio()]
        for atom, k in powers:
            base, size = self.atom_term(atom), exact(max(k, -k))
            sides[k < 0].append(base if size == 1 else ("^", base, size))
        top, bottom = (reduce(lambda a, b: ("*", a, b), side or [1]) for side in sides)
        return exact(number) if not powers else ("/", top, bottom) if sides[1] else top

    def polynomial_term(self, polynomial: Polynomial) -> Term:
        total: Term = None
        for powers, c in sorted(polynomial.items(), key=lambda item: item[1] < 0):
            part = self.monomial_term(max(c, -c), powers)
            if total is None:
                total = part if c > 0 else ("neg", part)
            else:
                total = "+" if c > 0 else "-", total, part
        return 0 if total is None else total

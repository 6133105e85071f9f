"""Inequalities that a paper takes on trust, or only checks on examples. Each is put to the test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...symbolic.analysis.operations import Function
from ...symbolic.analysis.terms import Implication, Relation, variables_of, written
from ...symbolic.analysis.theories import Theory, applications
from ...symbolic.errors import InputError
from ...symbolic.notation import assignments
from .basic import Evidence, Inequality, Statement, Wording, decided, scope
from .examples import Example, on_examples
from .links import arithmetic_for


@dataclass(frozen=True)
class Checked(Statement):
    """An inequality about quantities that is evaluated on the paper's examples, and not assumed.

    >>> from shatterproof.proofs import Paper, Quantity, Step, audit
    >>> step = Step("line", Checked(Inequality("growth(m) <= 2^m", integers="m")))
    >>> examples = [{"growth": lambda m: m + 1}]
    >>> audit(paper=Paper("Rays", [step], quantities=[Quantity("growth(m)")], examples=examples)).status
    'checked'
    """

    claim: Inequality

    def __post_init__(self) -> None:
        if type(self.claim) is not Inequality:
            raise InputError("Checked takes an Inequality")

    def wording(self) -> Wording:
        return self.claim.wording()

    def examine(self) -> Evidence:
        return Evidence("undecided", "It needs the examples of a paper.")


@dataclass(frozen=True)
class OnExamples(Statement):
    """`Checked`, within its paper."""

    claim: Implication
    theory: Theory
    examples: Sequence[Example]

    def wording(self) -> Wording:
        return scope("For all", self.claim, self.theory)

    def examine(self) -> Evidence:
        return on_examples(self.claim, self.theory, self.examples)


@dataclass(frozen=True)
class Premise(Statement):
    """An assumed inequality, within its paper. `others` are the paper's earlier ones, with ids."""

    claim: Implication
    source: str | None
    theory: Theory
    examples: Sequence[Example] = ()
    others: Sequence[tuple[str, Implication]] = ()
    warnings: Sequence[str] = ()

    def wording(self) -> Wording:
        return *scope(
            "For all", self.claim, self.theory
        ), f" [{self.source}]" if self.source else ""

    def examine(self) -> Evidence:
        return self._evidence().warning_of(self.warnings)

    def _evidence(self) -> Evidence:
        if not self.theory.mentioned(self.claim.given + self.claim.goal):
            found = decided(self.claim)
            more = (
                " The kernel can prove it, so it need not be." if found.status == "proved" else ""
            )
            return (
                found
                if found.status == "refuted"
                else Evidence("assumed", f"Taken on trust.{more}")
            )
        tested = on_examples(self.claim, self.theory, self.examples)
        if tested.status == "refuted":
            return tested
        if fault := self._below_the_least() or self._contradiction():
            return fault
        return Evidence(
            "assumed", "Taken on trust." + (f" {tested.text}" if tested.status == "checked" else "")
        )

    def _about_numbers(self) -> Iterator[Relation]:
        """What is declared and assumed of the fixed numbers alone."""
        for name, own in self.theory.quantities.items():
            if not own.parameters and own.least is not None:
                yield Relation(name, ">=", own.least)
        for _, other in self.others:
            if (
                not other.given
                and not self.theory.variables(other)
                and not applications(other.goal)
            ):
                yield from other.goal

    def _below_the_least(self) -> Evidence | None:
        """A formula that bounds a function from above may not go below the function's least value."""
        if applications(self.claim.given):
            return None
        arithmetic = arithmetic_for(self.claim, self.theory)
        for left, sign, right in self.claim.goal:
            for small, large, signs in ((left, right, "<= < ="), (right, left, ">= > =")):
                if not (isinstance(small, tuple) and isinstance(small[0], Function)):
                    continue
                least = self.theory.quantities[small[0]].least
                if (
                    least is None
                    or sign not in signs.split()
                    or applications([Relation(large, "=", 0)])
                ):
                    continue
                room = Relation(large, ">" if sign in "<>" else ">=", least)
                own = Implication(self.claim.given, self.claim.goal).added_conditions
                facts = [*self.claim.given, *(c for c in own if not applications([c]))]
                known = set(variables_of([room, *facts]))
                facts += [
                    fact for fact in self._about_numbers() if known & set(variables_of([fact]))
                ]
                if (point := arithmetic.failing_point(facts, [room], deep=False)) is not None:
                    text = (
                        f"At {assignments(point) or 'once'}, its bound {written(large)} leaves no "
                        f"room for {written(small)}, which is at least {least}."
                    )
                    return Evidence("refuted", text, None, point)
        return None

    def _contradiction(self) -> Evidence | None:
        """Whether it cannot hold beside the earlier assumptions on the same quantities."""
        from ...smt.arguments.search import Linker

        own = set(self.theory.mentioned(self.claim.goal))
        related = [(name, x) for name, x in self.others if own & set(self.theory.mentioned(x.goal))]
        # With givens on the variables alone, some values meet them whatever the quantities are.
        chosen = [
            (name, claim)
            for name, claim in [*related[-MAX_COMPARED:], ("", self.claim)]
            if not self.theory.mentioned([*claim.given, *claim.added_conditions])
        ]
        if not chosen or chosen[-1][0]:
            return None
        given = tuple(
            fact for _, claim in chosen for fact in (*claim.given, *claim.added_conditions)
        )
        goal = tuple(fact for _, claim in chosen for fact in claim.goal)
        integers = tuple(dict.fromkeys(x for _, claim in chosen for x in claim.integers))
        arithmetic = arithmetic_for(Implication(given + goal, goal, integers), self.theory)
        if not arithmetic.samples(given).count or not Linker(arithmetic).is_contradictory():
            return None
        others = " and ".join(name for name, _ in chosen[:-1])
        text = f"It contradicts the declarations{' with ' + others if others else ''}"
        return Evidence("undecided", f"{text}, so nothing is proved from it.")


MAX_COMPARED = 8  # earlier assumptions that one is compared with

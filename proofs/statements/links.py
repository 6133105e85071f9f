"""A statement that follows from others by links, which the kernel for arguments checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...symbolic.analysis.terms import Implication, Relation, Term, written
from ...symbolic.analysis.theories import POWER, Theory
from ...symbolic.formulas.implications import Hint
from ...symbolic.notation import assignments
from ..certificates.kernels import Json, inequality_checker
from ..certificates.writing import claim_json, seal
from ..claims import ArgumentClaim, InequalityClaim
from .basic import Evidence, Statement, Wording, decided, refuted_at, scope
from .examples import Example, on_examples

if TYPE_CHECKING:
    from ...smt.arguments.arithmetic import Arithmetic
    from ...smt.arguments.instances import Link
    from ...smt.arguments.moves import Outline
    from ...smt.arguments.search import Gap, Stuck

VOUCHER = "the kernel for arguments"
LEAST_TRIED = -1_000  # an induction's variable must be shown to be above this, or a larger number


@dataclass(frozen=True)
class Citation:
    """One statement that is used, with a term for each of its variables.

    `name` is that of a premise, of a defined quantity, "power", or `None` in an induction's use
    of itself. `label` is how the paper's author calls it.
    """

    step: str
    label: str
    name: str | None
    values: Mapping[str, Term]
    premise: Implication | None = None


@dataclass(frozen=True)
class Linked(Statement):
    """An inequality about quantities, or one that uses other steps."""

    name: str
    claim: Implication
    theory: Theory
    citations: Sequence[Citation] = ()
    induction: str | None = None
    hints: Sequence[Hint] = ()
    examples: Sequence[Example] = ()
    warnings: Sequence[str] = ()

    def wording(self) -> Wording:
        return scope("For all", self.claim, self.theory)

    def examine(self) -> Evidence:
        return self._evidence().warning_of(self.warnings)

    def _evidence(self) -> Evidence:
        from ...smt.arguments.search import Gap, Linker, Stuck

        tested = on_examples(self.claim, self.theory, self.examples)
        if tested.status == "refuted":
            return tested
        arithmetic = arithmetic_for(self.claim, self.theory, self.hints)
        least = self._least(arithmetic)
        if least is None:
            text = f"An induction needs givens that bound {self.induction} below by a number."
            return Evidence("undecided", text)
        try:
            outline = Linker(arithmetic).prove(self._links(least))
        except Gap as gap:
            return self._gap(gap)
        except Stuck as stuck:
            return self._stuck(stuck)
        if outline.is_impossible():
            text = "What it uses contradicts itself or the givens, and so proves nothing."
            return Evidence("undecided", text)
        return self._proved(outline, least)

    def _least(self, arithmetic: "Arithmetic") -> int | None:
        """A number below which the induction's variable seems not to go. The kernel needs proof."""
        if self.induction is None:
            return 0
        quantities = [
            self.theory.quantities[x] for x in self.claim.variables if x in self.theory.quantities
        ]
        bounds = [
            Relation(own.name, ">=", own.least) for own in quantities if own.least is not None
        ]
        facts = [*self.claim.given, *bounds]
        samples = arithmetic.samples(facts, [self.induction])
        least = int(samples.of(self.induction).min()) if samples.count else 0
        for number in (min(least, 0), LEAST_TRIED):
            if not arithmetic.can_fail(facts, Relation(self.induction, ">=", number)):
                return number
        return None

    def _links(self, least: int) -> list["Link"]:
        from ...smt.arguments import instances
        from ...smt.arguments.instances import Link

        links = []
        for place, own in enumerate(self.citations):
            if own.name is None:
                found = (instances.hypothesis(self.claim, own.values, str(self.induction), least),)
                links.append(Link(found, place))
            elif own.premise is not None or own.name == "power":
                statement = own.premise or POWER
                links.append(Link((instances.instance(own.name, statement, own.values),), place))
            else:
                declaration = self.theory.quantities[own.name]
                arguments = [own.values[x] for x in declaration.parameters]
                links.append(instances.unfolding(declaration, arguments, place))
        return links

    def _proved(self, found: "Outline", least: int) -> Evidence:
        from ...smt.arguments.moves import Move

        outline, _ = found.pruned()
        needed = {step.link for step in outline.every_step() if isinstance(step, Move)}
        used = [own for place, own in enumerate(self.citations) if place in needed]
        premises = {own.name: own.premise for own in used if own.name and own.premise}
        lemma: Json = {
            "name": self.name,
            "statement": self.theory.statement_json(self.claim),
            "steps": outline.to_json(),
        }
        if any(own.name is None for own in used):
            lemma["induction"] = {"on": self.induction, "least": least}
        certificate = seal(
            ArgumentClaim.about(self.theory, premises, self.claim, [lemma]),
            {"rule": "links", "lemmas": [lemma]},
        )
        labels = list(dict.fromkeys(own.label for own in used if own.name is not None))
        text = "The kernel accepts a proof"
        text += f" by induction on {self.induction}" if "induction" in lemma else ""
        text += f" from {', '.join(labels)}." if labels else "."
        idle = [own.label for own in self.citations if own.label not in {x.label for x in used}]
        notes = [*self._omitted_cases(outline)]
        notes += [f"The use of {label} was not needed." for label in dict.fromkeys(idle)]
        return Evidence(
            "proved", " ".join([text, *notes]), VOUCHER, None, [certificate], tuple(notes)
        )

    def _omitted_cases(self, outline: "Outline") -> list[str]:
        from ...smt.arguments.moves import Split

        notes = []
        for step in outline.every_step():
            if isinstance(step, Split) and step.link is not None and not step.proof.is_impossible():
                own = self.citations[step.link]
                if own.premise is not None:
                    notes.append(
                        f"The case {step.condition.negated().written()} is left out by {own.label}; "
                        "the goal holds there anyway."
                    )
        return list(dict.fromkeys(notes))

    def _gap(self, gap: "Gap") -> Evidence:
        relations = self.claim.given + self.claim.goal
        if not self.theory.mentioned(relations):  # then the values refute the statement itself
            point = {name: gap.values.get(name, 0) for name in self.claim.variables}
            return refuted_at(self.claim, point)
        at = assignments(gap.values)
        if self.theory.is_closed(relations):
            return Evidence("refuted", f"It fails at {at}.", None, gap.values)
        needs = [
            f"{self.citations[own.place].label} needs {_in_words(own.condition)}"
            for own in gap.missed
            if self.citations[own.place].name is not None
        ]
        text = "It does not follow from what it uses"
        text += f": {' and '.join(dict.fromkeys(needs))}." if needs else "."
        if any(self.citations[own.place].name is None for own in gap.missed):
            text += " This is the base of the induction."
        return Evidence(
            "gap", f"{text} The uses hold, and the goal fails, at {at}.", None, gap.values
        )

    def _stuck(self, stuck: "Stuck") -> Evidence:
        if not self.theory.mentioned(self.claim.given + self.claim.goal):
            alone = decided(self.claim, self.hints)
            if alone.status != "undecided":
                return alone
        case = " and ".join(own.written() for own in stuck.suppositions)
        text = f"No proof and no gap was found{' where ' + case if case else ''}. "
        if stuck.needs_more:
            return Evidence("undecided", text + "It may need an induction, or a step about a sum.")
        return Evidence("undecided", text + "A hint, or a step of its own on the way, may help.")


def arithmetic_for(claim: Implication, theory: Theory, hints: Sequence[Hint] = ()) -> "Arithmetic":
    from ...smt.arguments.arithmetic import Arithmetic

    return Arithmetic(
        theory, claim, lambda own: inequality_checker(claim_json(InequalityClaim(own))), hints
    )


def _in_words(condition: Relation) -> str:
    is_whole = condition == Relation(("floor", condition.right), "=", condition.right)
    return f"{written(condition.right)} to be an integer" if is_whole else condition.written()

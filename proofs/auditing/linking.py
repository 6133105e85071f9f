"""A step's statements within their paper: names become quantities, and uses become citations."""

import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...symbolic.analysis.terms import Implication, Relation, Term, variables_of
from ...symbolic.analysis.theories import POWER, Theory, applications, in_arguments
from ...symbolic.errors import InputError
from ..statements.basic import Assumed, Inequality, Lean, Statement, Statements, as_list
from ..statements.examples import Example, check_example
from ..statements.links import Citation, Linked
from ..statements.premises import Checked, OnExamples, Premise
from ..statements.quantities import Quantity, Use, check_functions, read_theory
from .steps import Step


def in_force(statements: Statements, lean: bool) -> Iterator[Statement]:
    for statement in as_list(statements):
        if isinstance(statement, Lean) and not lean and statement.otherwise:
            yield from in_force(statement.otherwise, lean)
            continue
        yield statement
        if isinstance(statement, Lean) and lean:
            yield from in_force(statement.then, lean)


def inequality_of(statement: Statement) -> Inequality | None:
    """What another step can use of a statement."""
    inner = statement.claim if isinstance(statement, Assumed | Checked) else statement
    return inner if type(inner) is Inequality else None


def _every_statement(step: Step) -> list[Statement]:
    forms = (step.statement, step.repair)
    return [own for form in forms for lean in (False, True) for own in in_force(form, lean)]


def _claims(step: Step) -> list[Implication]:
    found = map(inequality_of, _every_statement(step))
    return list(dict.fromkeys(own.claim for own in found if own is not None))


def premise_names(step_id: str, statements: Sequence[Statement]) -> dict[int, str]:
    """By place, what a certificate calls each statement that can be used."""
    places = [place for place, own in enumerate(statements) if inequality_of(own)]
    return {place: f"step {step_id} ({number})" for number, place in enumerate(places, 1)}


@dataclass(frozen=True)
class Context:
    """The steps, quantities and examples of a paper, whose names have been checked."""

    steps: Mapping[str, Step]
    theory: Theory
    examples: Sequence[Example]

    @staticmethod
    def of(
        steps: Mapping[str, Step], quantities: Sequence[Quantity], examples: Sequence[Example]
    ) -> "Context":
        relations = [own for step in steps.values() for own in _relations(step)]
        named = [use.step for step in steps.values() for use in step.uses if use.step not in steps]
        theory = read_theory(quantities, [*(call[0] for call in applications(relations)), *named])
        for example in examples:
            check_example(example, theory)
        context = Context(steps, theory, examples)
        for step in steps.values():
            context._check(step)
        return context

    # What can be told before any search

    def _check(self, step: Step) -> None:
        check_functions(_relations(step), self.theory, f"the step {step.id}")
        for statement in _every_statement(step):
            self._check_statement(step, statement)
        linked = self._linked_claims(step)
        if (step.uses or step.induction) and not linked:
            raise InputError(
                f"{step.id} has no Inequality to prove by `using`; `depends` records a link"
            )
        if step.induction is not None:
            counts = (
                step.induction in own.integers and step.induction in self.theory.variables(own)
                for own in linked
            )
            if not all(counts):
                raise InputError(f"the induction of {step.id} must be on one of its `integers`")
        for use in step.uses:
            self._check_use(step, use)

    def _check_statement(self, step: Step, statement: Statement) -> None:
        inner = statement.claim if isinstance(statement, Assumed | Checked) else statement
        if not isinstance(inner, Inequality):
            return
        claim = inner.claim
        for name in claim.integers:
            if name in self.theory.quantities and not self.theory.quantities[name].integer:
                raise InputError(f"{step.id} takes {name} for an integer; declare the quantity so")
        if type(inner) is not Inequality and self.theory.mentioned(claim.given + claim.goal):
            raise InputError(f"{step.id}: only an Inequality can speak of a quantity")
        if isinstance(statement, Assumed):
            if wrong := [x for x in statement.for_all if x not in self.theory.variables(claim)]:
                raise InputError(
                    f"`for_all` of {step.id} has {wrong[0]}, which is no variable of it"
                )
            free = {*in_arguments(claim), *statement.for_all}
            if loose := [name for name in self.theory.variables(claim) if name not in free]:
                raise InputError(
                    f"{step.id} would be assumed for every {loose[0]}. Is that a quantity? Then "
                    f'declare Quantity("{loose[0]}"); if not, add for_all=["{loose[0]}"]'
                )

    def _check_use(self, step: Step, use: Use) -> None:
        if use.step == step.id and step.induction is None:
            raise InputError(f"{step.id} uses itself, which needs `induction`")
        if use.step in self.steps:
            claims = _claims(self.steps[use.step])
            if not claims:
                raise InputError(
                    f"{step.id} uses {use.step}, which has no Inequality; `depends` records a link"
                )
            known = {_keyword(x) for claim in claims for x in self.theory.variables(claim)}
        else:
            known = set(self._parameters(step, use))
        if unknown := [name for name in use.values if _keyword(name) not in known]:
            what = (
                "a fixed quantity" if unknown[0] in self.theory.quantities else "no variable of it"
            )
            raise InputError(
                f"{step.id} gives {use.step} a value for {unknown[0]}, which is {what}"
            )

    def _parameters(self, step: Step, use: Use) -> dict[str, str]:
        """Of a definition that is used: each as it was declared, and as the theory has it."""
        if use.step == "power":
            return {name: name for name in POWER.variables}
        own = self.theory.quantities.get(use.step)
        if own is None or own.definition is None:
            raise InputError(f"{step.id} names {use.step}, which is not the id of a step")
        return dict(zip(own.declared or own.parameters, own.parameters, strict=True))

    def _linked_claims(self, step: Step) -> list[Implication]:
        """Those that the uses are for: the ones about quantities or, if there is none, all."""
        claims = [own.claim for own in _every_statement(step) if type(own) is Inequality]
        return [own for own in claims if self.theory.mentioned(own.given + own.goal)] or claims

    # Statements in their place

    def bound(
        self, step: Step, statements: Statements, lean: bool, repaired: Container[str]
    ) -> list[Statement]:
        """The statements in force. `repaired` has the ids of the steps that were refuted."""
        listed = list(in_force(statements, lean))
        names = premise_names(step.id, listed)
        return [
            self._bound(step, own, names[place], lean, repaired) if place in names else own
            for place, own in enumerate(listed)
        ]

    def _bound(
        self, step: Step, statement: Statement, name: str, lean: bool, repaired: Container[str]
    ) -> Statement:
        own = inequality_of(statement)
        if own is None:
            return statement
        if isinstance(statement, Assumed):
            others = self._assumptions[: self._assumptions_before[step.id]]
            return Premise(
                own.claim, statement.source, self.theory, self.examples, others, own.warnings
            )
        if isinstance(statement, Checked):
            return OnExamples(own.claim, self.theory, self.examples)
        has_quantity = self.theory.mentioned(own.claim.given + own.claim.goal)
        if not has_quantity and not (step.uses and own.claim in self._linked_claims(step)):
            return statement
        citations = [
            x for use in step.uses for x in self._citations(step, own.claim, use, lean, repaired)
        ]
        return Linked(
            name,
            own.claim,
            self.theory,
            citations,
            step.induction,
            own.hints,
            self.examples,
            own.warnings,
        )

    @cached_property
    def _assumptions(self) -> list[tuple[str, Implication]]:
        """Those of the steps that have no repair, which stand whatever an audit finds."""
        return [(step.id, claim) for step in self.steps.values() for claim in _assumed(step)]

    @cached_property
    def _assumptions_before(self) -> dict[str, int]:
        counts, total = {}, 0
        for step in self.steps.values():
            counts[step.id] = total
            total += len(_assumed(step))
        return counts

    def _citations(
        self, step: Step, claim: Implication, use: Use, lean: bool, repaired: Container[str]
    ) -> Iterator[Citation]:
        if use.step == step.id:
            yield Citation(
                use.step,
                str(use),
                None,
                self._values(step, claim, use, self.theory.variables(claim)),
            )
        elif use.step not in self.steps:
            parameters = self._parameters(step, use)
            values = self._values(step, claim, use, list(parameters))
            yield Citation(
                use.step, str(use), use.step, {parameters[x]: term for x, term in values.items()}
            )
        else:
            used = self.steps[use.step]
            listed = list(in_force(used.repair if used.id in repaired else used.statement, lean))
            for place, name in premise_names(used.id, listed).items():
                if (own := inequality_of(listed[place])) is not None:
                    values = self._values(step, claim, use, self.theory.variables(own.claim))
                    yield Citation(use.step, str(use), name, values, own.claim)

    def _values(
        self, step: Step, claim: Implication, use: Use, variables: Sequence[str]
    ) -> dict[str, Term]:
        given = {_keyword(name): term for name, term in use.values.items()}
        values = {x: use.values.get(x, given.get(_keyword(x), x)) for x in variables}
        known = {*claim.variables, *self.theory.quantities}
        for name, term in values.items():
            if unknown := [x for x in variables_of([Relation(term, "=", 0)]) if x not in known]:
                raise InputError(
                    f"its use of {use.step} needs a term for {name}, and the step has no "
                    f'{unknown[0]}; write Use("{use.step}", {name}=…) with its own names'
                )
        return values


def _keyword(name: str) -> str:
    """Python turns the keyword ℓ into l."""
    return unicodedata.normalize("NFKC", name)


def _assumed(step: Step) -> list[Implication]:
    statements = [] if step.repair else as_list(step.statement)
    found = (inequality_of(own) for own in statements if isinstance(own, Assumed))
    return [own.claim for own in found if own is not None]


def _relations(step: Step) -> list[Relation]:
    """All the formulas of the step in which a quantity may stand."""
    found = [Relation(term, "=", 0) for use in step.uses for term in use.values.values()]
    for statement in _every_statement(step):
        inner = statement.claim if isinstance(statement, Assumed | Checked) else statement
        if isinstance(inner, Inequality):
            found += [*inner.claim.given, *inner.claim.goal]
            for hint in inner.hints:
                found += hint if isinstance(hint, list) else [Relation(hint, "=", 0)]
    return found

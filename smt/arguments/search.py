"""The proof of a statement from its links. One rule does most of it: prove a condition, or split.

Where a use's condition may fail, the goal is proved apart for that case, from the remaining uses.
That gives the cases that a paper omits, uses by contraposition, and the base of an induction.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations

from ...symbolic.analysis.operations import Application
from ...symbolic.analysis.terms import SIGNS, Relation, Term, conditions, terms_of, variables_of
from ...symbolic.analysis.theories import applications
from ...symbolic.exact import Number
from . import instances
from .arithmetic import Arithmetic
from .gaps import failing_model, true_model
from .instances import Condition, Instance, Link
from .moves import FALSE, Move, Outline, Split

MAX_CASES = 120  # of one proof
MAX_UNFOLDINGS = 8  # on the way to one case, that no use asked for


@dataclass(frozen=True)
class Missed:
    """A use that does not apply, as this condition fails. It is `sure` unless another may serve."""

    place: int
    condition: Relation
    sure: bool


class Gap(Exception):
    """The step does not follow: at these values its uses hold, and its goal fails."""

    def __init__(self, values: dict[str, Number], missed: Sequence[Missed]) -> None:
        self.values, self.missed = values, missed


class Stuck(Exception):
    """Neither a proof nor a gap was found, in the case where these relations hold."""

    def __init__(self, suppositions: Sequence[Relation], needs_more: bool = False) -> None:
        self.suppositions, self.needs_more = suppositions, needs_more


@dataclass
class _Case:
    """The facts of one case, and the steps that have been taken since it began."""

    facts: list[Relation]
    suppositions: list[Relation] = field(default_factory=list)
    steps: list[Move | Split] = field(default_factory=list)
    missed: list[Missed] = field(default_factory=list)
    done: set[object] = field(default_factory=set)  # links that the search has made itself
    shown: set[Relation] = field(default_factory=set)  # conditions that arithmetic gave
    unfoldings: int = 0

    def add(self, move: Move, gives: Sequence[Relation]) -> None:
        self.steps.append(move)
        self.facts += [fact for fact in gives if fact not in self.facts]

    def suppose(self, fact: Relation) -> None:
        self.facts.append(fact)
        self.suppositions.append(fact)

    def part(self, fact: Relation) -> "_Case":
        return replace(
            self,
            facts=[*self.facts, fact],
            suppositions=[*self.suppositions, fact],
            steps=[],
            missed=list(self.missed),
            done=set(self.done),
            shown=set(self.shown),
        )


class Linker:
    """Raises `Gap` or `Stuck` if it finds no proof."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic, self.theory = arithmetic, arithmetic.theory
        self.statement = arithmetic.statement
        self.cases = 0

    def prove(self, links: Sequence[Link]) -> Outline:
        return self._through(self._first_case(), list(links))

    def is_contradictory(self) -> bool:
        """Whether the kernel's arithmetic shows that the givens and declarations cannot all hold."""
        case = self._first_case()
        self._bound(case, self.statement.goal)
        return not self.arithmetic.samples(case.facts).count and self._contradict(case)

    def _first_case(self) -> _Case:
        own = self.statement
        domain = (c for term in terms_of(own.given + own.goal) for c in conditions(term))
        return _Case(
            [fact for fact in dict.fromkeys([*own.given, *domain]) if not _is_evident(fact)]
        )

    def _through(self, case: _Case, pending: list[Link]) -> Outline:
        """Take the links in order, and then finish the case."""
        self.cases += 1
        if self.cases > MAX_CASES:
            raise Stuck(case.suppositions)
        self._bound(case, self.statement.goal)
        is_main = not case.suppositions  # it takes every use, so that a contradiction is seen
        while True:
            while self._saturate(case):
                pass
            if (not pending or not is_main) and (proof := self._quickly(case)) is not None:
                return proof
            if pending:
                self._take(case, pending.pop(0), pending)
            elif (proof := self._refine(case, pending)) is not None:
                return proof

    # Links

    def _take(self, case: _Case, link: Link, pending: Sequence[Link]) -> None:
        """Add the facts of the link's first instance that applies. Other cases are finished apart."""
        case.done.add(link.unfolds)
        for index, instance in enumerate(link.instances):
            others = replace(link, instances=link.instances[index + 1 :])
            needs: set[Relation] = set()
            for condition in instance.conditions:
                if not self._meet(case, condition, others, pending, needs):
                    break
            else:
                move = Move(instance.step, frozenset(needs), frozenset(instance.gives), link.place)
                case.add(move, instance.gives)
                self._bound(case, instance.gives)
                return

    def _meet(
        self,
        case: _Case,
        condition: Condition,
        others: Link,
        pending: Sequence[Link],
        needs: set[Relation],
    ) -> bool:
        """Make the condition hold in the case, by splitting off the rest if need be."""
        self._bound(case, [relation for option in condition for relation in option])
        for relation in self._likeliest(case, condition):
            if self._show(case, relation, needs):
                continue
            missed = []
            if others.place is not None and not others.instances:
                missed = [Missed(others.place, relation, sure=len(condition) == 1)]
            if self._show(case, relation.negated(), set()):
                case.missed += missed
                return False
            part = case.part(relation.negated())
            part.missed += missed
            case.steps.append(
                Split(relation, self._through(part, [others, *pending]), others.place)
            )
            case.suppose(relation)
            needs.add(relation)
        return True

    def _likeliest(self, case: _Case, condition: Condition) -> tuple[Relation, ...]:
        def seems_met(option: tuple[Relation, ...]) -> bool:
            return all(
                self._knows(case, own, set()) or self.arithmetic.seems_true(case.facts, own)
                for own in option
            )

        return next(
            (own for own in condition if len(condition) > 1 and seems_met(own)), condition[0]
        )

    def _knows(self, case: _Case, relation: Relation, needs: set[Relation]) -> bool:
        """As the kernel knows it, with no further step."""
        if relation in case.facts or _is_evident(relation):
            needs.add(relation)
            return True

        def is_natural(exponent: Term) -> bool:
            return self._show(case, Relation(exponent, ">=", 0), needs)

        is_whole = relation == instances.whole(relation.right)
        return is_whole and self.theory.is_integer(
            relation.right, self.statement.integers, is_natural
        )

    def _show(self, case: _Case, relation: Relation, needs: set[Relation]) -> bool:
        if self._knows(case, relation, needs):
            return True
        if not self.arithmetic.seems_true(case.facts, relation):
            return False
        if (move := self.arithmetic.prove(case.facts, relation, False, case.shown)) is None:
            return False
        case.add(move, [relation])
        if relation.sign != "=":  # an equation is worth having, as it does away with a variable
            case.shown.add(relation)
        needs.add(relation)
        return True

    def _apply_if_sure(self, case: _Case, instance: Instance) -> bool:
        """Add an instance whose conditions can all be shown, with no split."""
        needs: set[Relation] = set()
        for condition in instance.conditions:
            if not all(self._show(case, own, needs) for own in self._likeliest(case, condition)):
                return False
        case.add(Move(instance.step, frozenset(needs), frozenset(instance.gives)), instance.gives)
        return True

    # What the declarations give

    def _bound(self, case: _Case, relations: Sequence[Relation]) -> None:
        """Add the least value of each quantity in the relations, and in the facts."""
        own = [*relations, *case.facts]
        constants = [x for x in variables_of(own) if x in self.theory.quantities]
        for term in [*constants, *applications(own)]:
            name, *arguments = term if isinstance(term, tuple) else (term,)
            if ("least", term) not in case.done:
                found = instances.lower_bound(self.theory.quantities[str(name)], arguments)
                if found is None or self._apply_if_sure(case, found):
                    case.done.add(("least", term))

    def _saturate(self, case: _Case) -> bool:
        """Add what holds throughout the case and brings in nothing new. Say whether any was."""
        known = len(case.facts)
        calls = applications([*self.statement.goal, *case.facts])
        arguments = [argument for call in calls for argument in call[1:]]
        samples = self.arithmetic.samples(case.facts, [*arguments, *self.statement.variables])
        if not samples.count:
            return False
        for name in self.statement.variables:
            values = samples.of(name)
            if values.min() == values.max() == int(values[0]):  # such as the base of an induction
                self._show(case, Relation(name, "=", int(values[0])), set())
        for first, second in combinations(calls, 2):
            if first[0] == second[0] and (first, second) not in case.done:
                instance = instances.congruence(first, second)
                if self._seems_met(case, instance) and self._apply_if_sure(case, instance):
                    case.done.add((first, second))
        for call in self._folded(case):
            for instance in instances.unfolding(
                self.theory.quantities[call[0]], call[1:]
            ).instances:
                sure = not instance.recurses() and self._seems_met(case, instance)
                if sure and self._apply_if_sure(case, instance):
                    case.done.add(call)
        return len(case.facts) > known

    def _seems_met(self, case: _Case, instance: Instance) -> bool:
        return all(self.arithmetic.seems_true(case.facts, x) for x in instance.plain_conditions())

    def _folded(self, case: _Case) -> list[Application]:
        """The values of defined quantities that no equation of the case has yet on its left."""
        calls = applications([*self.statement.goal, *case.facts])
        defined = (call for call in calls if self.theory.quantities[call[0]].definition)
        return [call for call in defined if call not in case.done]

    # Finishing a case

    def _quickly(self, case: _Case, thorough: bool = False) -> Outline | None:
        """The proof, if the facts contradict each other or the goals follow from them."""
        if not self.arithmetic.samples(case.facts).count and self._contradict(case):
            return Outline(tuple(case.steps), frozenset([FALSE]))
        goals = [goal for goal in self.statement.goal if goal not in case.facts]
        if not all(self.arithmetic.seems_true(case.facts, goal) for goal in goals):
            return None
        for goal in goals:
            if (move := self.arithmetic.prove(case.facts, goal, thorough, case.shown)) is None:
                return None
            case.add(move, [goal])
        return Outline(tuple(case.steps), frozenset(self.statement.goal))

    def _contradict(self, case: _Case) -> bool:
        """Prove a fact false from those before it, which is easier than to search with no point."""
        polynomial = [fact for fact in case.facts if self.arithmetic.is_polynomial(fact)]
        for facts in (polynomial, list(case.facts)):
            if self.arithmetic.samples(facts).count:
                continue
            first = bisect_left(
                range(len(facts)),
                True,
                key=lambda i: not self.arithmetic.samples(facts[: i + 1]).count,
            )
            blamed = facts[first]
            if (
                move := self.arithmetic.prove(facts[:first], blamed.negated(), False, case.shown)
            ) is not None:
                case.add(move, [blamed.negated()])
                return self._false_from(case, [blamed, blamed.negated()])
        return False

    def _false_from(self, case: _Case, facts: Sequence[Relation]) -> bool:
        move = self.arithmetic.derive(facts, FALSE)
        if move is not None:
            case.add(move, [FALSE])
        return move is not None

    def _refine(self, case: _Case, pending: list[Link]) -> Outline | None:
        """Add a link that rules out the values at which the goal fails, or else settle the case."""
        goals, folded = self.statement.goal, self._to_unfold(case)
        has_definitions = any(
            self.theory.quantities[call[0]].definition
            for call in applications([*goals, *case.facts])
        )
        if (
            folded
            and case.unfoldings < MAX_UNFOLDINGS
            and self.arithmetic.samples(case.facts).count
        ):
            call, is_next = folded[0]
            if not is_next and (model := true_model(self.arithmetic, case.facts, goals)):
                self._report(case, dict(model.values))
            case.unfoldings += 1
            pending.append(instances.unfolding(self.theory.quantities[call[0]], call[1:]))
            return None
        model = failing_model(self.arithmetic, case.facts, goals, deep=False)
        if model is None and (proof := self._quickly(case, thorough=True)) is not None:
            return proof
        model = model or failing_model(self.arithmetic, case.facts, goals, deep=True)
        if model is not None and model.clash is not None and model.clash not in case.done:
            case.done.add(model.clash)
            pending.append(Link((instances.congruence(*model.clash),)))
            return None
        real = true_model(self.arithmetic, case.facts, goals) if has_definitions else model
        if real is not None and real.clash is None:
            self._report(case, dict(real.values))
        raise Stuck(case.suppositions, needs_more=model is not None and has_definitions)

    def _report(self, case: _Case, values: dict[str, Number]) -> None:
        if all(own.sure for own in case.missed):
            raise Gap(values, case.missed)

    def _to_unfold(self, case: _Case) -> list[tuple[Application, bool]]:
        """Each with whether its equation brings in no new value of it. Those come first."""
        calls = applications([*self.statement.goal, *case.facts])
        found = [
            (call, any(self._precedes(case, own, call) for own in calls) or self._ends(case, call))
            for call in self._folded(case)
        ]
        return sorted(found, key=lambda pair: not pair[1])

    def _ends(self, case: _Case, call: Application) -> bool:
        """Whether no point of the case needs the recursive part of the definition."""
        link = instances.unfolding(self.theory.quantities[call[0]], call[1:])
        return not any(
            self.arithmetic.samples([*case.facts, *instance.plain_conditions()]).count
            for instance in link.instances
            if instance.recurses()
        )

    def _precedes(self, case: _Case, earlier: Application, call: Application) -> bool:
        own = self.theory.quantities[call[0]]
        if earlier[0] != call[0] or own.definition is None:
            return False
        place = 1 + own.parameters.index(own.definition.counter)
        return self.arithmetic.seems_true(
            case.facts, Relation(("+", earlier[place], 1), "=", call[place])
        )


def _is_evident(relation: Relation) -> bool:
    left, sign, right = relation
    if not (isinstance(left, int | Fraction) and isinstance(right, int | Fraction)):
        return False
    return (1 if left > right else -1 if left < right else 0) in SIGNS[sign]

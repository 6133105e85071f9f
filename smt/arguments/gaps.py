"""Values at which all that a step uses holds, and its goal fails. Each is checked exactly."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice, product

from ...symbolic.analysis.evaluation import Evaluation, NoValue
from ...symbolic.analysis.operations import Application, is_variable
from ...symbolic.analysis.terms import Implication, Relation, Term, subterms, written
from ...symbolic.analysis.theories import applications
from ...symbolic.exact import Number
from .arithmetic import Arithmetic

SMALL_VALUES = (1, 2, 0, 3, 4)  # for the arguments of defined quantities, which are written out
MAX_CHOICES, MAX_SEARCHES = 200, 6  # of those values: looked at, and put to a search


@dataclass(frozen=True)
class Model:
    """Values for the variables and quantities, and two values of a function that clash, if any.

    They clash if their arguments are equal there and they are not. Only a model without one is real.
    """

    values: Mapping[str, Number]
    clash: tuple[Application, Application] | None = None


def failing_model(
    arithmetic: Arithmetic, facts: Sequence[Relation], goals: Sequence[Relation], deep: bool
) -> Model | None:
    """A point of the facts at which a goal fails. Defined quantities are taken as unknown."""
    point = arithmetic.failing_point(facts, goals, deep)
    if point is None:
        return None
    calls = applications([*goals, *facts])
    plain = Implication(tuple(facts), tuple(goals)).variables
    values = {name: point.get(name, 0) for name in plain}
    checker = arithmetic.checker_for(Implication((), (Relation(0, "=", 0),)))

    def at_point(term: Term) -> Term:
        own = {**values, **point}
        return Evaluation(arithmetic.theory, own, bool).term(arithmetic.plain_term(term))

    for first, second in combinations(calls, 2):
        pairs = zip(first[1:], second[1:], strict=False)
        if first[0] != second[0] or at_point(first) == at_point(second):
            continue
        equal = (checker.holds(Relation(at_point(a), "=", at_point(b)), {}) for a, b in pairs)
        if all(truth is not False for truth in equal):
            return Model({}, (first, second))
    for call in calls:
        if isinstance(value := at_point(call), int | Fraction):
            values[written((call[0], at_point(call[1]), *map(at_point, call[2:])))] = value
    return Model(values)


def true_model(
    arithmetic: Arithmetic, facts: Sequence[Relation], goals: Sequence[Relation]
) -> Model | None:
    """The same, with small numbers for the arguments of defined quantities, and their true values."""
    for pins, evaluation in islice(_pinned(arithmetic, facts, goals), MAX_SEARCHES):
        given, goal = (list(map(evaluation.relation, own)) for own in (facts, goals))
        for call in applications([*given, *goal]):
            if (least := arithmetic.theory.quantities[call[0]].least) is not None:
                given.append(Relation(call, ">=", least))
        found = failing_model(arithmetic, given, goal, deep=False)
        if found is not None and found.clash is None:
            known = {written(call): value for call, value in evaluation.unfolded.items()}
            asked = (written(evaluation_of(call, evaluation)) for call in applications(goals))
            shown = {x: known[x] for x in asked if isinstance(known.get(x), int | Fraction)}
            return Model({**pins, **found.values, **_numbers(shown)})
    return None


def evaluation_of(call: Application, evaluation: Evaluation) -> Term:
    """The call, with its arguments evaluated."""
    return call[0], evaluation.term(call[1]), *map(evaluation.term, call[2:])


def _numbers(values: Mapping[str, Term]) -> dict[str, Number]:
    return {name: value for name, value in values.items() if isinstance(value, int | Fraction)}


def _pinned(
    arithmetic: Arithmetic, facts: Sequence[Relation], goals: Sequence[Relation]
) -> Iterator[tuple[dict[str, Number], Evaluation]]:
    """Small values that break no fact outright, and at which floats see the goal fail."""
    theory = arithmetic.theory
    checker = arithmetic.checker_for(Implication((), (Relation(0, "=", 0),)))
    names: dict[str, None] = {}
    for call in applications([*goals, *facts]):
        if (rule := (own := theory.quantities[call[0]]).definition) is not None:
            deciding = Implication(rule.base.conditions + rule.step.conditions, ()).variables
            for parameter, argument in zip(own.parameters, call[1:], strict=True):
                if parameter == rule.counter or parameter in deciding:
                    names |= {part: None for part in subterms(argument) if is_variable(part)}
    for choice in islice(product(SMALL_VALUES, repeat=len(names)), MAX_CHOICES):
        pins: dict[str, Number] = dict(zip(names, choice, strict=True))
        evaluation = Evaluation(theory, pins, lambda relation: checker.holds(relation, {}))
        try:
            given, goal = (list(map(evaluation.relation, own)) for own in (facts, goals))
        except NoValue:
            continue
        if any(arithmetic.can_fail(given, own) for own in goal):
            yield pins, evaluation

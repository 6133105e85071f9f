"""Tactics that read a goal's form: evident signs, factors, logarithms, bounds and roots."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from ...symbolic.analysis.terms import Relation, Term, term_json
from ...symbolic.exact import Number
from ..derivations.cases import Case, atoms_of
from ..derivations.protocol import Polynomial, Powers, Summand
from ..sums import attempts
from ..sums.preparing import sides_of
from .goals import Goal, inverse
from .solving import by_power, factors, solved, tidy_relation

MAX_GUESSES = 4  # splits on one path that no sign forced
MAX_BOUNDS_TRIED = 3  # for one goal
MAX_WHOLE_POWER = 12  # to which both sides are raised, to be rid of roots


def relation_of(goal: Goal, polynomial: Polynomial, strict: bool) -> Relation:
    """polynomial ≥ 0, with the terms that are subtracted moved to the right."""
    high, low = sides_of(goal.case, polynomial)
    return Relation(high, ">" if strict else ">=", low)


def summands_of(goal: Goal, polynomial: Polynomial, strict: bool) -> list[Summand] | None:
    """Summands that add up to the polynomial, so that it is not negative, or is positive."""
    if (found := _evident(goal, polynomial, strict)) is not None:
        return found
    name = goal.show(relation_of(goal, polynomial, strict))
    return None if name is None else [[1, name]]


# Evident signs


def evident(goal: Goal) -> list[Summand] | None:
    """No term is negative, once those that differ only by constants are taken together."""
    found = _evident(goal, goal.polynomial, goal.strict)
    return None if found is None else goal.by(*found)


def _evident(goal: Goal, polynomial: Polynomial, strict: bool) -> list[Summand] | None:
    case = goal.case
    coefficients: dict[Powers, Polynomial] = defaultdict(dict)
    for powers, c in polynomial.items():
        constant = tuple(p for p in powers if case.is_constant(p[0]))
        coefficients[tuple(p for p in powers if p not in constant)][constant] = c
    unsigned = {
        shape: [p for p in shape if p[0] not in case.state.positive] for shape in coefficients
    }
    if any(k % 2 for own in unsigned.values() for _, k in own):
        return None
    if strict and all(unsigned.values()):
        return None
    if any(
        max(own.values()) < 0 and len(own) == 1 == len(next(iter(own))) + 1
        for own in coefficients.values()
    ):
        return None
    summands = []
    for shape, own in coefficients.items():
        signed = tuple(p for p in shape if p not in unsigned[shape])
        if (
            summand := _with_coefficient(goal, signed, own, strict and not unsigned[shape])
        ) is None:
            return None
        if unsigned[shape]:
            root = case.monomial_term(1, tuple((x, k // 2) for x, k in unsigned[shape]))
            summand.append(_hidden(case, case.add(case.law("square", [root]))))
        summands.append(summand)
    return summands


def _with_coefficient(
    goal: Goal, powers: Powers, coefficient: Polynomial, strict: bool
) -> Summand | None:
    """A summand for positive powers times a constant, if that constant is not negative."""
    case = goal.case
    if len(coefficient) == 1 and atoms_of(coefficient) <= case.state.positive:
        ((whole, number),) = case.state.times({powers: 1}, coefficient).items()
        return [term_json(case.monomial_term(number, whole))] if number > 0 else None
    relation = relation_of(goal, coefficient, strict)
    if not goal.samples.allow(relation) or not goal.prover.checker.holds(relation, {}):
        return None
    name = _hidden(case, case.add({"name": case.name(), "number": relation.to_json()}))
    return [term_json(case.monomial_term(1, powers)), name]


def _hidden(case: Case, name: str) -> str:
    case.hidden.add(name)
    return name


def linear(goal: Goal) -> list[Summand] | None:
    """A short sum of the hypotheses, which a small linear program finds."""
    return by_plan(goal, attempts.FROM_THE_SUPPOSITION)


def by_plan(goal: Goal, plan: attempts.Plan) -> list[Summand] | None:
    goal.case.hidden.discard(goal.start)
    found = goal.prover.attempts.contradiction(goal.case, goal.start, plan)
    goal.case.hidden.add(goal.start)
    return found


# Products


def product(goal: Goal) -> list[Summand] | None:
    """The sign of a product, from those of its factors."""
    case = goal.case
    number, found = factors(case, goal.polynomial)
    if sum(multiplicity for _, multiplicity in found) < 2:
        return None
    names: list[str] = []
    for factor, multiplicity in found:
        if multiplicity % 2 == 0 and not goal.strict:
            square = _hidden(case, case.add(case.law("square", [goal.term(factor)])))
            names += [square] * (multiplicity // 2)
            continue
        signs = goal.samples.signs(goal.term(factor))
        if signs >= {-1, 1}:
            guess = goal.path.guesses < MAX_GUESSES
            return goal.by_cases(tidy_relation(case, factor, ">=")) if guess else None
        sign = -1 if -1 in signs else 1
        name = goal.show(relation_of(goal, case.state.total((sign, factor)), goal.strict))
        if name is None:
            return None
        names += [name] * multiplicity
        number *= sign**multiplicity
    return goal.by([term_json(number), *names]) if number > 0 else None


def conjugate(goal: Goal) -> list[Summand] | None:
    """A ≥ B for B with a square root, as A + B > 0 and A² ≥ B²."""
    case = goal.case
    for atom in sorted(atoms_of(goal.polynomial), reverse=True):
        exponents = by_power(goal.polynomial, atom)
        if case.is_constant(atom) or max(k.denominator for k in exponents) != 2:
            continue
        if case.kind(atom) == "exp" or ("conjugate", atom) in goal.path.done:
            continue
        turned = {
            m: -c if dict(m).get(atom, 0).denominator == 2 else c
            for m, c in goal.polynomial.items()
        }
        signs = goal.samples.signs(goal.term(turned))
        if signs not in ({1}, {-1}):
            continue
        other, own = case.state.total((min(signs), turned)), goal.after("conjugate", atom)
        both = case.state.expanded(case.state.times(goal.polynomial, other))
        with goal.prover.guessing():
            positive = own.show(relation_of(own, other, strict=True))
            rest = summands_of(own, both, goal.strict) if positive else None
        if rest is not None:
            (contrary,) = goal.by()
            return [[*contrary, positive], *rest]
    return None


# Logarithms


def without_logarithms(goal: Goal) -> list[Summand] | None:
    """A sum of logarithms is not negative if the product of their arguments is at least 1."""
    case = goal.case
    varying = [m for m in goal.polynomial if not all(case.is_constant(x) for x, _ in m)]
    plain = all(len(m) == 1 and m[0][1] == 1 and case.kind(m[0][0]) == "ln" for m in varying)
    if not varying or not plain:
        return None
    smallest = min(Fraction(max(c, -c)) for m, c in goal.polynomial.items() if m in varying)
    ratios = [Fraction(goal.polynomial[m]) / smallest for m in varying]
    scale = math.lcm(*(ratio.denominator for ratio in ratios)) / smallest
    if max(abs(goal.polynomial[m]) * scale for m in varying) > MAX_WHOLE_POWER:
        return None
    sides = sides_of(case, case.state.total((scale, goal.polynomial)))
    high, low = (goal.term(case.state.normal(("exp", side))) for side in sides)
    with goal.prover.guessing():
        name = goal.show(Relation(high, ">" if goal.strict else ">=", low))
    if name is None or not case.state.is_positive(low):
        return None
    law = "ln rises strictly" if goal.strict else "ln rises"
    return goal.by(
        [term_json(1 / scale), _hidden(case, case.add(case.law(law, [high, low], name, None)))]
    )


def with_logarithms(goal: Goal) -> list[Summand] | None:
    """Compare a power with the rest of the goal by their logarithms."""
    case = goal.case
    for powers, c in goal.polynomial.items():
        has_power = any(case.kind(x) == "exp" and not case.is_constant(x) for x, _ in powers)
        if not has_power or not all(x in case.state.positive for x, _ in powers):
            continue
        rest = {m: -own if c > 0 else own for m, own in goal.polynomial.items() if m != powers}
        others = [x for x in atoms_of(rest) if case.kind(x) == "exp" and not case.is_constant(x)]
        if len(rest) > 1 and (others or goal.path.derivatives > 0):
            continue  # its logarithm would be no simpler
        signs = goal.samples.signs(goal.term(rest))
        if c > 0 and 1 in signs and signs != {1} and goal.path.guesses < MAX_GUESSES:
            return goal.by_cases(tidy_relation(case, rest, ">"))
        if signs == {1}:
            power: Term = case.monomial_term(max(c, -c), powers)
            high, low = (power, goal.term(rest)) if c > 0 else (goal.term(rest), power)
            return _by_logarithms(goal, high, low)
    return None


def _by_logarithms(goal: Goal, high: Term, low: Term) -> list[Summand] | None:
    """If the goal failed, the logarithm of `low` would be the larger."""
    case = goal.case
    for side in (high, low):
        if not case.state.is_positive(side):
            if (name := goal.show(Relation(side, ">", 0))) is None:
                return None
            case.add({"positive": name})
    sign, contrary, law = (
        (">", ">=", "ln rises") if goal.strict else (">=", ">", "ln rises strictly")
    )
    with goal.prover.guessing():
        logarithms = goal.show(Relation(("ln", high), sign, ("ln", low)))
    if logarithms is None:
        return None
    name = case.name()
    proof = {"steps": [], "sum": goal.by([1, name])}
    case.add({"name": name, "show": Relation(low, contrary, high).to_json(), "proof": proof})
    turned = case.add(case.law(law, [low, high], name, None))
    return [[1, turned], [1, logarithms]]


# Bounds on one atom


@dataclass(frozen=True)
class _Bound:
    """sign·(atom − value) ≥ 0. The fact `name`, if there is one yet, times `scale` says just that."""

    atom: int
    sign: int
    value: Polynomial
    strict: bool = False
    name: str | None = None
    scale: tuple[Number, Powers] = (1, ())


def bounded(goal: Goal) -> list[Summand] | None:
    """Put a bound a for an atom x: the goal is (x − a)·q + r, and q and r are not negative."""
    tried = 0
    for bound in _bounds(goal):
        quotient, rest = _divided(goal.case, goal.polynomial, bound)
        # A strict goal needs r > 0, or else x > a and q > 0.
        strict_rest = goal.strict and goal.samples.allow(relation_of(goal, rest, True))
        strict_quotient = goal.strict and not strict_rest
        if (
            (strict_quotient and not bound.strict)
            or not goal.samples.allow(relation_of(goal, rest, False))
            or not goal.samples.allow(relation_of(goal, quotient, strict_quotient))
        ):
            continue
        with goal.prover.guessing():
            found = _by_bound(goal, bound, (quotient, strict_quotient), (rest, strict_rest))
        tried += 1
        if found is not None or tried == MAX_BOUNDS_TRIED:
            return found
    return None


def _by_bound(
    goal: Goal, bound: _Bound, quotient: tuple[Polynomial, bool], rest: tuple[Polynomial, bool]
) -> list[Summand] | None:
    case = goal.case
    name = bound.name
    if name is None:
        side = ">=" if bound.sign > 0 else "<="
        name = goal.show(Relation(case.atom_term(bound.atom), side, goal.term(bound.value)))
    if name is None:
        return None
    number, powers = bound.scale
    scaled = case.state.expanded(case.state.times(quotient[0], {powers: number}))
    if (of_rest := summands_of(goal.after("bound", bound.name), *rest)) is None:
        return None
    if (of_quotient := summands_of(goal, scaled, quotient[1])) is None:
        return None
    return goal.by(*([*summand, name] for summand in of_quotient), *of_rest)


def _bounds(goal: Goal) -> Iterator[_Bound]:
    """From the hypotheses, and then those that an atom often has. Later atoms come first."""
    case = goal.case
    atoms = [
        x
        for x in sorted(atoms_of(goal.polynomial), reverse=True)
        if not case.is_constant(x) and all(k == int(k) for k in by_power(goal.polynomial, x))
    ]
    for name, fact in case.facts():
        if fact.sign in ("=", "!=") or ("bound", name) in goal.path.done:
            continue
        difference, signs = case.difference(fact)
        scale, polynomial = case.cleared(difference)
        for atom in atoms:
            if found := solved(case, polynomial, atom):
                (powers,) = case.state.times({scale: 1}, {inverse(found.powers): 1})
                sign = 1 if found.number > 0 else -1
                own = sign / Fraction(found.number), powers
                yield _Bound(atom, sign, found.value, signs == {1}, name, own)
    for atom in atoms:
        value: Polynomial = {(): 1} if case.kind(atom) == "exp" else {}
        if case.kind(atom) != "variable" and len(goal.polynomial) > 1 + len(value):
            signs = goal.samples.signs(("-", case.atom_term(atom), goal.term(value)))
            if not signs >= {-1, 1}:
                yield _Bound(atom, -1 if -1 in signs else 1, value)


def _divided(case: Case, polynomial: Polynomial, bound: _Bound) -> tuple[Polynomial, Polynomial]:
    """q and r, where the polynomial is sign·(atom − value)·q + r, by Horner's rule."""
    state, parts = case.state, by_power(polynomial, bound.atom)
    quotient: Polynomial = {}
    rest: Polynomial = {}
    for k in range(int(max(parts)), -1, -1):
        quotient = state.total((1, state.times(quotient, {((bound.atom, 1),): 1})), (1, rest))
        rest = state.total((1, state.times(rest, bound.value)), (1, parts.get(k, {})))
    return state.expanded(state.total((bound.sign, quotient))), state.expanded(rest)


# Integers


def rounded(goal: Goal) -> list[Summand] | None:
    """An integer is at least 0 if it is above -1."""
    case = goal.case
    if goal.strict or not case.state.is_integer(goal.polynomial) or ("rounded",) in goal.path.done:
        return None
    own = goal.term(goal.polynomial)
    with goal.prover.guessing():
        name = goal.after("rounded").show(Relation(own, ">", -1))
    if name is None:
        return None
    return goal.by([1, _hidden(case, case.add(case.law("integers", [own, -1], name)))])


def least_value_apart(goal: Goal) -> list[Summand] | None:
    """What holds of integers may fail between the first few, so those are taken one by one."""
    case = goal.case
    if goal.path.guesses >= MAX_GUESSES or goal.path.derivatives > 0:
        return None
    present = {x for atom in atoms_of(goal.polynomial) for x in case.inside(atom)}
    for atom in sorted(present):
        name = case.state.atoms[atom].name
        if case.kind(atom) == "variable" and name in goal.samples.integers:
            values = goal.samples.of(name)
            if values.min() < values.max():
                least = int(values.min()) if values.min() > -MAX_GUESSES else 0
                return goal.by_cases(Relation(name, ">=", least + 1))
    return None

"""Tactics that take logarithms, undo them, or put a tangent for one."""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from ...symbolic.analysis.terms import Relation, Term, term_json
from ...symbolic.exact import exact
from ..derivations.cases import Case, atoms_of
from ..derivations.protocol import Polynomial, Powers, Summand
from ..sums.preparing import sides_of
from .goals import GIVE_UP, Goal
from .solving import by_power, tidy_relation
from .structure import MAX_GUESSES, summands_of

JENSEN_LOGARITHMS = 3  # two points and their mean
MAX_WHOLE_POWER = 12  # to which both sides are raised, to be rid of roots


def without_logarithms(goal: Goal) -> list[Summand] | None:
    """A sum of logarithms is not negative if the product of their arguments is at least 1."""
    case = goal.case
    varying = [m for m in goal.polynomial if not all(case.is_constant(x) for x, _ in m)]
    if not varying or not all(_is_logarithm(case, m) for m in varying):
        return None
    return _by_exponentials(goal, varying)


def with_exponentials(goal: Goal) -> list[Summand] | None:
    """The same for a logarithm of an exponential's sum, beside other terms."""
    case = goal.case
    logarithms = [m for m in goal.polynomial if _is_logarithm(case, m)]
    inner = {x for m in logarithms for x in case.inside(m[0][0]) if not case.is_constant(x)}
    if not any(case.kind(x) == "exp" for x in inner):
        return None
    return _by_exponentials(goal, logarithms)


def _is_logarithm(case: Case, powers: Powers) -> bool:
    return len(powers) == 1 and powers[0][1] == 1 and case.kind(powers[0][0]) == "ln"


def _by_exponentials(goal: Goal, varying: list[Powers]) -> list[Summand] | None:
    """The goal is scaled first, so that these logarithms have whole coefficients."""
    case = goal.case
    smallest = min(Fraction(max(c, -c)) for m, c in goal.polynomial.items() if m in varying)
    ratios = [Fraction(goal.polynomial[m]) / smallest for m in varying]
    scale = math.lcm(*(ratio.denominator for ratio in ratios)) / smallest
    if max(abs(Fraction(goal.polynomial[m])) * scale for m in varying) > MAX_WHOLE_POWER:
        return None
    sides = sides_of(case, case.state.total((scale, goal.polynomial)))
    high, low = (goal.term(case.state.normal(("exp", side))) for side in sides)
    with goal.prover.guessing():
        name = goal.show(Relation(high, ">" if goal.strict else ">=", low))
    if name is None or not case.state.is_positive(low):
        return None
    law = "ln rises strictly" if goal.strict else "ln rises"
    return goal.by([term_json(1 / scale), case.add_hidden(case.law(law, [high, low], name, None))])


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
        is_positive = case.state.is_positive(goal.term(rest))  # floats may underflow to 0
        signs = {1} if is_positive else goal.samples.signs(goal.term(rest))
        if c > 0 and 1 in signs and signs != {1} and goal.path.guesses < MAX_GUESSES:
            return goal.by_cases(tidy_relation(case, rest, ">"))
        if signs == {1}:
            power: Term = case.monomial_term(max(c, -c), powers)
            high, low = (power, goal.term(rest)) if c > 0 else (goal.term(rest), power)
            found = _by_logarithms(goal, high, low)
            return GIVE_UP if found is None and len(rest) == 1 else found
    return _by_two_powers(goal)


def _by_two_powers(goal: Goal) -> list[Summand] | None:
    """The same for two powers that are each multiplied by a sum, as in (m + 1)·(m + 1)^m."""
    case = goal.case
    groups: dict[Powers, Polynomial] = defaultdict(dict)
    for powers, c in goal.polynomial.items():
        own = tuple(p for p in powers if case.kind(p[0]) == "exp" and not case.is_constant(p[0]))
        groups[own][powers] = c
    has_logarithm = any(
        case.kind(x) == "ln" and not case.is_constant(x) for x in atoms_of(goal.polynomial)
    )
    if len(groups) != 2 or () in groups or has_logarithm:
        return None
    for first, second in permutations(groups.values()):
        high, low = goal.term(first), goal.term(case.state.total((-1, second)))
        if goal.samples.signs(high) == goal.samples.signs(low) == {1}:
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
    sign, contrary = (">", ">=") if goal.strict else (">=", ">")
    law = "ln rises" if goal.strict else "ln rises strictly"
    with goal.prover.guessing():
        logarithms = goal.show(Relation(("ln", high), sign, ("ln", low)))
    if logarithms is None:
        return None
    name = case.name()
    proof = {"steps": [], "sum": goal.by([1, name])}
    case.add({"name": name, "show": Relation(low, contrary, high).to_json(), "proof": proof})
    turned = case.add(case.law(law, [low, high], name, None))
    return [[1, turned], [1, logarithms]]


def by_a_tangent(goal: Goal) -> list[Summand] | None:
    """Put z − 1 for ln z where the goal has −c·ln z with c ≥ 0, or else a closer rational bound."""
    for weight, z in _gathered_logarithms(goal):
        for law, terms, bound in _upper_bounds(goal, z):
            lost: Term = ("*", goal.term(weight), ("-", bound, ("ln", z)))
            sign = ">" if goal.strict else ">="
            if goal.samples.allow(Relation(goal.term(goal.polynomial), sign, lost)):
                with goal.prover.guessing():
                    return _by_law(goal, weight, law, terms)
    return None


def _gathered_logarithms(goal: Goal) -> Iterator[tuple[Polynomial, Term]]:
    """Pairs c, z, where −c·ln z gathers the logarithms whose coefficients are multiples of c."""
    case = goal.case
    logarithms = [x for x in sorted(atoms_of(goal.polynomial)) if case.kind(x) == "ln"]
    weights = {x: by_power(goal.polynomial, x).get(1, {}) for x in logarithms}
    seen = set()
    for atom in reversed(logarithms):
        weight = weights[atom]
        signs = goal.samples.signs(goal.term(weight)) - {0}
        if case.is_constant(atom) or atom in seen or len(signs) != 1:
            continue
        weight = case.state.total((min(signs), weight))
        first = next(iter(weight))
        exponents = {
            x: exact(-Fraction(weights[x].get(first, 0)) / weight[first]) for x in logarithms
        }
        group = [
            (x, k)
            for x, k in exponents.items()
            if k and case.state.total((-k, weight)) == weights[x]
        ]
        seen |= {x for x, _ in group}
        if all(isinstance(k, int) and abs(k) <= MAX_WHOLE_POWER for _, k in group):
            arguments = tuple((case.state.atoms[x].base, k) for x, k in group)
            yield weight, case.monomial_term(1, arguments)
    # In Jensen's inequality one logarithm is shared out among the others, by their weights.
    varying = [x for x in logarithms if not case.is_constant(x)]
    for atom, other in permutations(varying, 2) if len(varying) == JENSEN_LOGARITHMS else ():
        weight = case.state.total((-1, weights[atom]))
        if goal.samples.signs(goal.term(weight)) - {0} == {1} and 1 in goal.samples.signs(
            goal.term(weights[other])
        ):
            above, below = (case.atom_term(case.state.atoms[x].base) for x in (atom, other))
            yield weight, ("/", above, below)


def _upper_bounds(goal: Goal, z: Term) -> Iterator[tuple[str, list[Term], Term]]:
    """Laws with their terms, each with the bound that it puts above ln z."""
    yield "tangent", [z], ("-", z, 1)
    signs = goal.samples.signs(("-", z, 1))
    if -1 not in signs:
        yield "series above", [z, 0], ("/", ("-", z, ("/", 1, z)), 2)
    if 1 not in signs:
        yield "series below", [("/", 1, z), 1], ("/", ("*", 2, ("-", z, 1)), ("+", z, 1))


def _by_law(goal: Goal, weight: Polynomial, law: str, terms: list[Term]) -> list[Summand] | None:
    case, premise = goal.case, None
    if law != "tangent":
        premise = goal.show(Relation(terms[0], ">=", 1))
        divisor = goal.show(Relation(("+", terms[0], 1), ">", 0)) if premise else None
        if divisor is None:
            return None
        case.add({"positive": divisor})
    name = case.add_hidden(case.law(law, terms, premise))
    used = case.state.times(weight, case.difference(case.fact(name))[0])
    rest = case.state.expanded(case.state.total((1, goal.polynomial), (-1, used)))
    of_weight = summands_of(goal, weight, strict=False)
    of_rest = summands_of(goal, rest, goal.strict) if of_weight else None
    if of_weight is None or of_rest is None:
        return None
    return goal.by(*([*summand, name] for summand in of_weight), *of_rest)

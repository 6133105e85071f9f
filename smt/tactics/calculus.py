"""Tactics that follow a goal along one variable, by the sign of its derivative.

A goal f(x) ≥ 0 holds if it does at an *anchor* a, and f does not fall on the way from a to x.
That gives monotonicity, tangents, chords and Bernoulli's inequality, all by one rule.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

import numpy as np

from ...symbolic.analysis.terms import Relation, Term, replaced, subterms, term_json, variables_of
from ...symbolic.exact import Number, exact
from ...symbolic.formulas.names import fresh_name
from ..derivations.cases import Case, atoms_of
from ..derivations.floats import rough
from ..derivations.protocol import Json, Polynomial, Powers, Summand
from ..derivations.samples import signs_among
from ..sums.preparing import critical_terms
from .goals import Branch, Goal, inverse
from .solving import bounds_on, tidy_relation, zeros
from .structure import MAX_GUESSES, summands_of

MAX_DERIVATIVES = 6  # on one path
MAX_WAYS_TRIED = 3  # for one goal
MAX_DIVISORS = 5
MAX_VARIABLES = 8  # that are moved, or that lend their bounds as anchors
# Where the derivative is looked at, as shares of the way from the anchor.
SHARES = np.array([0, 0.001, 0.05, 0.3, 0.6, 0.9, 1])[:, None]
EXTREME = 1e30  # past this, an anchor is lost in the rounding of the way from it
LEAST_COMPUTED = 0.5  # of the points; floats overflow at some, but an undefined term is NaN at all


@dataclass(frozen=True)
class _Curve:
    """The goal's polynomial over a positive `divisor`, as a function of `variable`.

    The variable is new, and stands for `moving`: one of the goal's variables, or a floor.
    """

    moving: Term
    atom: int
    divisor: Powers
    variable: str
    function: Term
    slope: Polynomial  # at the moving term itself

    def at(self, value: Term) -> Term:
        return replaced(self.function, {self.variable: value})


def along_a_variable(goal: Goal) -> list[Summand] | None:
    """The goal holds at an anchor, and only gets safer on the way from there."""
    if goal.path.derivatives >= MAX_DERIVATIVES:
        return None
    curves = sorted(_curves(goal), key=lambda curve: _difficulty(goal.case, curve))
    both_sides: list[Relation] = []
    tried = 0
    for curve in curves:
        for anchor in _anchors(goal, curve):
            sides = goal.samples.signs(("-", curve.moving, anchor)) - {0}
            if len(sides) == 2 and _is_worth_a_split(goal, curve, anchor):
                both_sides.append(Relation(curve.moving, ">=", anchor))
            if len(sides) != 1 or not _looks_right(goal, curve, anchor):
                continue
            with goal.prover.guessing():
                found = _from_anchor(goal, curve, anchor, min(sides))
            tried += 1
            if found is not None or tried == MAX_WAYS_TRIED:
                return found
    if goal.path.guesses >= MAX_GUESSES:
        return None
    if both_sides:
        return goal.by_cases(both_sides[0])
    return _over_a_hill(goal, curves) or _through_a_valley(goal, curves)


# Choosing a curve and an anchor


def _curves(goal: Goal) -> Iterator[_Curve]:
    case = goal.case
    present = {x for atom in atoms_of(goal.polynomial) for x in case.inside(atom)}
    whole = [x for x in present if case.state.atoms[x].kind == "whole"]
    taken = goal.samples.values
    variable = next((name for name in "tsuv" if name not in taken), fresh_name("t", taken))
    movable = [
        x for x in present if case.kind(x) in ("variable", "floor") and not case.is_constant(x)
    ]
    for atom in sorted(movable)[:MAX_VARIABLES]:
        if any(atom in case.inside(x) for x in whole if x != atom):
            continue
        moving = case.atom_term(atom)
        for divisor in _divisors(goal, atom):
            quotient = case.state.times(goal.polynomial, {inverse(divisor): 1})
            function = replaced(goal.term(quotient), {moving: variable})
            slope = case.state.normal(replaced(_slope(function, variable), {variable: moving}))
            yield _Curve(moving, atom, divisor, variable, function, slope)


def _divisors(goal: Goal, atom: int) -> list[Powers]:
    """Dividing by the coefficient of a logarithm lets one derivative do away with it."""
    case = goal.case

    def varying(powers: Powers) -> Powers:
        return tuple(p for p in powers if p[0] in case.state.positive and atom in case.inside(p[0]))

    found = [varying(goal.scale), (), *map(varying, goal.polynomial)]
    return list(dict.fromkeys(found))[:MAX_DIVISORS]


def _slope(term: Term, variable: str) -> Term:
    """The derivative, as a guide. The kernel takes its own."""
    if variable not in subterms(term):
        return 0
    match term:
        case ("+" | "-" as sign, a, b):
            return sign, _slope(a, variable), _slope(b, variable)
        case ("neg", a):
            return "neg", _slope(a, variable)
        case ("*", a, b):
            return "+", ("*", _slope(a, variable), b), ("*", a, _slope(b, variable))
        case ("/", a, b):
            return "/", ("-", _slope(a, variable), ("*", term, _slope(b, variable))), b
        case ("^", a, int() | Fraction() as k):
            return "*", ("*", k, ("^", a, exact(k - 1))), _slope(a, variable)
        case ("^", a, b):
            return "*", term, _slope(("*", b, ("ln", a)), variable)
        case ("exp", a):
            return "*", term, _slope(a, variable)
        case ("ln", a):
            return "/", _slope(a, variable), a
    return 1  # the variable itself: a normal form's term has no other operation on it


def _difficulty(case: Case, curve: _Curve) -> tuple[int, int]:
    """How many terms of the derivative have the variable inside another atom, and of how many."""
    _, slope = case.cleared(curve.slope)
    hard = [
        any(x != curve.atom and curve.atom in case.inside(x) for x, _ in powers) for powers in slope
    ]
    return sum(hard), len(slope)


def _anchors(goal: Goal, curve: _Curve) -> list[Term]:
    """The variable's bounds, the zeros of the derivative, simple numbers, and others' bounds."""
    case = goal.case
    found: list[Term] = [goal.term(bound) for bound in bounds_on(case, curve.atom)]
    found += [*zeros(case, curve.slope, curve.atom), 0, 1]
    for name, atom in islice(case.variables().items(), MAX_VARIABLES):
        found += [*map(goal.term, bounds_on(case, atom)), name]
    usable = [term for term in dict.fromkeys(found) if _is_usable(goal, curve, term)]
    # A number takes a variable out of the goal, and brings none in.
    return sorted(usable, key=lambda term: bool(variables_of([Relation(term, "=", 0)])))


def _is_usable(goal: Goal, curve: _Curve, anchor: Term) -> bool:
    if curve.moving in subterms(anchor):
        return False
    # Going back to where the variable came from would only rename it, except over a hill.
    over_a_hill = any(work[0] == "hill" for work in goal.path.done)
    if ("from", curve.moving, anchor) in goal.path.done and not over_a_hill:
        return False
    critical = critical_terms([Relation(anchor, "=", 0)])
    return all(goal.samples.signs(term) in ({1}, {-1}) for term in critical)


def _is_worth_a_split(goal: Goal, curve: _Curve, anchor: Term) -> bool:
    return goal.samples.signs(curve.at(anchor)) == {0} or _looks_right(goal, curve, anchor)


def _looks_right(goal: Goal, curve: _Curve, anchor: Term) -> bool:
    """Whether, at the samples, the goal holds at the anchor and does not fall from there."""
    samples = goal.samples
    start, end = samples.of(anchor), samples.of(curve.moving)
    direction = rough(("-", curve.moving, anchor), samples.values).signs()
    underflows = (np.abs(start) < 1 / EXTREME) & isinstance(anchor, tuple)
    start = np.where((np.abs(start) > EXTREME) | underflows, np.nan, start)
    at_anchor = rough(curve.function, {**samples.values, curve.variable: start}).signs()
    if -1 in signs_among(at_anchor) or np.isfinite(at_anchor).mean() < LEAST_COMPUTED:
        return False
    with np.errstate(all="ignore"):
        way = {**samples.values, curve.variable: (1 - SHARES) * start + SHARES * end}
        slopes = rough(_slope(curve.function, curve.variable), way).signs() * direction
        slopes = np.broadcast_to(slopes, (len(SHARES), samples.count))
    critical = critical_terms([Relation(curve.function, "=", 0)])
    signs = (signs_among(rough(t, way).signs()) for t in critical if curve.variable in subterms(t))
    return -1 not in signs_among(slopes) and all(own in ({1}, {-1}) for own in signs)


# The step


def _from_anchor(goal: Goal, curve: _Curve, anchor: Term, side: int) -> list[Summand] | None:
    """`side` is 1 if the moving term is above the anchor, and -1 if it is below."""
    goal = replace(goal, path=replace(goal.path, derivatives=goal.path.derivatives + 1))
    # A strict goal rises strictly from the anchor, or else is strict there already.
    moves = 0 not in goal.samples.signs(("-", curve.moving, anchor))
    strictly = goal.strict and moves and bool(curve.slope)
    if strictly and goal.samples.signs(curve.at(anchor)) == {1}:
        strictly = 0 not in goal.samples.signs(goal.term(curve.slope))
    at_anchor = Relation(curve.at(anchor), ">" if goal.strict and not strictly else ">=", 0)
    low, high = (anchor, curve.moving) if side > 0 else (curve.moving, anchor)
    function: Term = curve.function if side > 0 else ("neg", curve.function)
    noted = goal.after("from", curve.variable, curve.moving)
    rising = _rising(noted, function, curve.variable, (low, high), strictly)
    if rising is None:
        return None
    # The anchor has one variable fewer, so its proof may take as many derivatives again.
    fresh = replace(goal, path=replace(goal.path, derivatives=goal.path.derivatives - 1))
    if (anchored := fresh.show(at_anchor)) is None:
        return None
    divisor = term_json(goal.case.monomial_term(1, curve.divisor))
    return goal.by([divisor, rising], [divisor, anchored])


def _rising(
    goal: Goal, function: Term, variable: str, ends: tuple[Term, Term], strictly: bool
) -> str | None:
    """The fact that the function is no smaller at the higher end than at the lower."""
    case, prover, (low, high) = goal.case, goal.prover, ends
    sign = ">" if strictly else ">="
    if not all(goal.learn_signs(end) for end in ends):
        return None
    if (ordered := goal.show(Relation(high, sign, low))) is None:
        return None
    closed = Branch(
        case.within(case.state.between(variable, low, high)),
        goal.samples.between(variable, low, high),
    )
    if not replace(goal, branch=closed).learn_signs(function):
        return None
    try:
        slope = closed.case.state.derivative(function, variable)
    except prover.checker.refusal:
        return None
    name = case.name()
    interior = Branch(
        closed.case.within(closed.case.state.strictly_between(variable, low, high)),
        closed.samples.narrowed(Relation(low, "<", variable)).narrowed(
            Relation(variable, "<", high)
        ),
    ).supposing_not(name, Relation(slope, sign, 0))
    inner = replace(goal, branch=interior)
    found = summands_of(inner, interior.case.state.normal(slope), strictly)
    if found is None:
        return None
    step: Json = {
        "name": name,
        "rises": term_json(function),
        "in": variable,
        "between": [term_json(low), term_json(high)],
        "from": ordered,
        "strictly": strictly,
        "steps": closed.case.steps,
        "proof": {"steps": interior.case.steps, "sum": [[1, name], *found]},
    }
    case.hidden.add(name)
    return case.add(step)


# Where the derivative changes its sign


def _over_a_hill(goal: Goal, curves: list[_Curve]) -> list[Summand] | None:
    """A function that rises and then falls is least at an end: split on its derivative's sign."""
    for curve in curves:
        slope = goal.term(curve.slope)
        if ("hill", curve.atom) in goal.path.done or not goal.samples.signs(slope) >= {-1, 1}:
            continue
        rises = tidy_relation(goal.case, curve.slope, ">=")
        halves = [
            replace(goal, branch=Branch(goal.case, goal.samples.narrowed(half)))
            for half in (rises, rises.negated())
        ]
        anchors = _anchors(goal, curve)
        if all(
            half.samples.count and any(_is_one_way(half, curve, anchor) for anchor in anchors)
            for half in halves
        ):
            return goal.after("hill", curve.atom).by_cases(rises)
    return None


def _is_one_way(goal: Goal, curve: _Curve, anchor: Term) -> bool:
    sides = goal.samples.signs(("-", curve.moving, anchor)) - {0}
    return len(sides) == 1 and _looks_right(goal, curve, anchor)


def _through_a_valley(goal: Goal, curves: list[_Curve]) -> list[Summand] | None:
    """A function of one variable whose least value is positive, at a point with no closed form.

    Floats find two short decimals on both sides of that point. Outside them the function is
    monotone, and between them it cannot fall far.
    """
    if len({curve.atom for curve in curves}) != 1:
        return None
    for curve in curves:
        valley = _valley(goal, curve)
        if valley is None:
            continue
        left, right, height = valley
        values = goal.samples.of(curve.moving)
        if values.min() < left * (1 - 1e-12 * np.sign(float(left))):
            return goal.by_cases(Relation(curve.moving, "<", left))
        if values.max() > right * (1 + 1e-12 * np.sign(float(right))):
            return goal.by_cases(Relation(curve.moving, ">", right))
        return _across(goal, curve, left, exact(Fraction(height) / (right - left)))
    return None


def _valley(goal: Goal, curve: _Curve) -> tuple[Number, Number, Number] | None:
    """Two ends around the first local minimum, and a number a little below the value there."""
    if set(subterms(curve.function)) & set(goal.samples.values):
        return None
    slope = _slope(curve.function, curve.variable)

    def value(term: Term, at: Number | float) -> float:
        return float(rough(term, {curve.variable: np.asarray(float(at))}).value)

    points = np.unique(goal.samples.of(curve.moving))
    slopes = np.broadcast_to(rough(slope, {curve.variable: points}).signs(), points.shape)
    turns = np.flatnonzero((slopes[:-1] < 0) & (slopes[1:] > 0))
    if not turns.size:
        return None
    low, high = points[turns[0]], points[turns[0] + 1]
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if value(slope, middle) < 0 else (low, middle)
    height = value(curve.function, low)
    if not (height > 1e-9 and abs(low) > 1e-9):
        return None
    for digits in range(1, 9):
        unit = Fraction(10) ** (int(np.floor(np.log10(abs(low)))) - digits)
        left = exact((Fraction(low) // unit) * unit)
        right = exact(left + unit)
        if 4 * max(abs(value(slope, end)) for end in (left, right)) * unit < height:
            return left, right, exact(Fraction(f"{0.6 * height:.0e}"))
    return None


def _across(goal: Goal, curve: _Curve, left: Number, steepness: Number) -> list[Summand] | None:
    """f(x) + steepness·x rises from the left end, and what that takes away is less than f there."""
    inner = replace(goal, path=replace(goal.path, derivatives=goal.path.derivatives + 1))
    tilted: Term = ("+", curve.function, ("*", steepness, curve.variable))
    rising = _rising(inner, tilted, curve.variable, (left, curve.moving), strictly=False)
    lost: Term = ("*", steepness, ("-", curve.moving, left))
    rest = goal.show(Relation(curve.at(left), ">", lost)) if rising else None
    if rest is None:
        return None
    divisor = term_json(goal.case.monomial_term(1, curve.divisor))
    return goal.by([divisor, rising], [divisor, rest])

"""The search for a derivation: find signs, take logarithms, try sums, and split into cases."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from ...symbolic.analysis.terms import Relation, Term, subterms, terms_of
from ...symbolic.formulas.implications import Hint
from . import instances
from .cases import Case, Checker, Json, Polynomial
from .combinations import Combinations, Constraint, pack, plain_rows, product_row, unpack

MAX_SPLITS = 4  # cases within cases
EFFORT = 2_500_000  # multiples tried, with more for each column of a linear program


class _Level(NamedTuple):
    """How far one attempt looks."""

    # A letter for each round of cancelling: F with the facts and L with the laws. In lower case,
    # the round brings in no new term that would need cancelling itself.
    rounds: str
    everything: bool = (
        False  # whether to start from every fact, or only from the newest supposition
    )
    products: str = ""  # the facts times bounds on ln 2, or times each other
    digits: int = 3
    variants: int = 3


_QUICK = _Level("FFf")
_LEVELS = [
    _Level("Flff", everything=True),
    _Level("FLFf", digits=6, variants=2),
    _Level("lff", everything=True, products="ln 2", variants=10),
    _Level("FFLFFf", everything=True, digits=6),
    _Level("Flf", everything=True, products="pairs"),
    _Level("FLFf", products="pairs", digits=6),
]


class _Closed(Exception):
    """The facts of a case contradict each other."""

    def __init__(self, case: Case, summands: list[object]) -> None:
        self.case, self.summands = case, summands


class Search:
    def __init__(self, checker: Checker, hints: Sequence[Hint] = (), deep: bool = True) -> None:
        self.checker, self.allowance = checker, EFFORT if deep else EFFORT // 5
        self.effort = self.allowance
        self.lemmas = [relation for hint in hints if isinstance(hint, list) for relation in hint]
        self.points = [hint for hint in hints if not isinstance(hint, list)]
        self.unproved: list[Relation] = []  # hints that could not be shown, and so were not used

    def prove(self, goal: Relation) -> Json | None:
        """A proof that the goal's contrary cannot hold."""
        self.effort = self.allowance
        try:
            case = Case(self.checker.start()).supposing_not("contrary", goal)
            return self.refute(case, "contrary", MAX_SPLITS, self.lemmas)
        except self.checker.refusal:  # the terms are too large for the kernel
            return None

    def refute(
        self, case: Case, start: str, splits: int, lemmas: Sequence[Relation] = ()
    ) -> Json | None:
        try:
            self._as_numbers(case, start)
            self._prepare(case, start)
            for lemma in lemmas:
                self.effort = self.allowance
                if self._show(case, lemma, splits) is None:
                    self.unproved.append(lemma)
                self._prepare(case, start)
            self.effort = self.allowance if lemmas else self.effort
            self._work_on(case, start, splits)
        except _Closed as closed:
            if closed.case is not case:
                raise
            return {"steps": case.steps, "sum": closed.summands}
        return None

    def _work_on(self, case: Case, start: str, splits: int) -> None:
        if splits and (term := next(_unsigned(case), None)) is not None:
            self._attempt(case, start, _LEVELS[0])
            self._split(case, start, term, splits)
            return
        self._attempt(case, start, _LEVELS[0])
        for level in _LEVELS[1:]:
            self._attempt(case, start, level)
            if level is _LEVELS[2]:
                self._with_series(case, start)
        if splits >= MAX_SPLITS - 1 and (term := next(_worth_splitting(case), None)) is not None:
            self._split(case, start, term, splits)

    def _split(self, case: Case, start: str, term: Term, splits: int) -> None:
        """Rule out term < 0 and then term > 0. What is left of the case has term = 0."""
        case.first_time("split", term)
        names = []
        for sign in (">=", "<="):
            names.append(self._show(case, Relation(term, sign, 0), splits - 1, start))
            if names[-1] is None:
                return
        case.add(case.law("equal", [term, 0], *names))
        self._prepare(case, start)
        self._work_on(case, start, splits - 1)

    def _show(
        self, case: Case, relation: Relation, splits: int | None = None, start: str = ""
    ) -> str | None:
        """Add the relation as a fact, and return its name. With no `splits`, try only briefly."""
        wanted, allowed = case.difference(relation)
        for known, fact in case.facts():
            polynomial, signs = case.difference(fact)
            if polynomial == wanted and signs == allowed:
                return known
        name = case.name()
        inner = case.supposing_not(name, relation)
        if splits is not None:
            proof = self.refute(inner, start or name, splits)
        else:
            summands = self._sum(inner, name, _QUICK)
            proof = None if summands is None else {"steps": inner.steps, "sum": summands}
        if proof is None:
            return None
        case.steps.append({"name": name, "show": relation.to_json(), "proof": proof})
        case.state.facts[name] = relation  # the kernel has checked each step of that proof
        return name

    def _attempt(
        self, case: Case, start: str, level: _Level, extra: Sequence[Constraint] = ()
    ) -> None:
        if (summands := self._sum(case, start, level, extra)) is not None:
            raise _Closed(case, summands)

    def _sum(
        self, case: Case, start: str, level: _Level, extra: Sequence[Constraint] = ()
    ) -> list[object] | None:
        if self.effort <= 0:
            return None
        program, rows = Combinations(case, level.digits, level.variants), list(plain_rows(case))
        plain, rows = rows, rows + _products(level.products, rows, program)
        first = [row for row in rows if row.names == (start,)]
        for row in first if first and not level.everything else rows:
            program.add(row, [0], 0, 1)
            program.add(row, [0], 0, -1)
        program.note_monomials()
        laws = extra or (
            list(self._laws(case, level, plain)) if "l" in level.rounds.lower() else []
        )
        for kind in level.rounds:
            program.cancel_with(rows if kind in "fF" else laws, choosy=kind.islower())
        found = program.solve()
        self.effort -= 1_000 + program.tried
        if found is None:
            return None
        trial = case.state.supposing_not("", Relation(0, "<", 0))
        try:
            for step in found[0]:
                trial.apply(step)
            trial.close(found[1])
        except self.checker.refusal:
            return None
        case.steps += found[0]
        return found[1]

    def _laws(self, case: Case, level: _Level, rows: list[Constraint]) -> Iterator[Constraint]:
        squared = [t for point in self.points for t in subterms(point)]
        yield from instances.squares(case, rows, squared)
        yield from instances.tangents(
            case, instances.tangent_points(case, self.points, level.products == "pairs")
        )

    def _as_numbers(self, case: Case, start: str) -> None:
        """A goal with no variables is a matter of enclosures."""
        goal = Relation(*case.state.facts[start]).negated()
        if any(isinstance(t, str) and t != "e" for t in terms_of([goal])):
            return
        for sign in (goal.sign, ">", "<"):
            if self.checker.holds(known := goal._replace(sign=sign), {}):
                case.add({"name": case.name(), "number": known.to_json()})

    def _prepare(self, case: Case, start: str) -> None:
        """Learn signs and the easy consequences of the facts, until nothing is new."""
        known = None
        while known != (known := (len(case.steps), len(case.signs))):
            self._find_signs(case)
            _exact_laws(case)
            self._conditional_laws(case)
            _logarithms(case)
        self._attempt(case, start, _QUICK._replace(everything=True))

    def _positive(self, case: Case, term: Term) -> bool:
        if not case.state.is_positive(term) and (name := self._show(case, Relation(term, ">", 0))):
            case.add({"positive": name})
        return bool(case.state.is_positive(term))

    def _find_signs(self, case: Case) -> None:
        for name in case.state.names:
            self._atom_sign(case, case.state.place("variable", name))
        for term in [*_critical(case), *self.points]:
            if case.state.factored(term) is None and not self._positive(case, term):
                self._positive(case, ("neg", term))
        atoms = {x for fact in case.stated_facts() for m in case.difference(fact)[0] for x, _ in m}
        for atom in sorted(atoms):
            self._atom_sign(case, atom)

    def _atom_sign(self, case: Case, atom: int) -> None:
        if atom in case.state.positive or not case.first_time("sign", atom, len(case.state.facts)):
            return
        term = case.atom_term(atom)
        if case.state.is_integer({((atom, 1),): 1}) and case.first_time("least", atom):
            for least in (2, 1, 0):
                if name := self._show(case, Relation(term, ">", least - 1)):
                    case.add(case.law("integers", [term, least - 1], name))
                    break
        if self._positive(case, term) or atom in case.signs:
            return
        for sign, relation in ((1, Relation(term, ">=", 0)), (-1, Relation(term, "<=", 0))):
            if name := self._show(case, relation):
                case.signs[atom] = sign, name
                return

    def _conditional_laws(self, case: Case) -> None:
        for name, (a, sign, b) in case.facts():
            if sign == "!=" and (b == 0 and case.state.factored(a)):
                case.first_time("unequal", name)
            if sign == "!=" and ("unequal", name) not in case.done:
                for high, low in ((a, b), (b, a)):
                    if weak := self._show(case, Relation(high, ">=", low)):
                        case.add(case.law("unequal", [high, low], weak, name))
                        case.first_time("unequal", name)
        for atom, operation, (a, b) in _whole(case, "max", "^"):
            if ("settled", atom) not in case.done and self._settle(case, operation, a, b):
                case.first_time("settled", atom)

    def _settle(self, case: Case, operation: str, a: Term, b: Term) -> bool:
        if operation == "max":
            for law, sign in (("max left", ">="), ("max right", "<=")):
                if name := self._show(case, Relation(a, sign, b)):
                    case.add(case.law(law, [a, b], name))
                    return True
            return False
        needs = Relation(a, "<=", 0), Relation(a, ">=", 0), Relation(b, ">", 0)
        names = [self._show(case, relation) for relation in needs]
        if all(names):
            zero = case.add(case.law("equal", [a, 0], names[1], names[0]))
            case.add(case.law("power of zero", [a, b], zero, names[2]))
        return all(names)

    def _with_series(self, case: Case, start: str) -> None:
        """Laws of higher order, for inequalities that are tight to more than the first."""
        groups: list[list[Json]] = [[], [], []]
        for number, monomial in instances.arguments(case, self.points)[:6]:
            for sign in (1, -1):
                z = case.monomial_term(Fraction(number) ** sign, unpack(sign * monomial))
                if any(case.state.atoms[x][0] == "exp" for x, _ in unpack(monomial)):
                    power = case.polynomial_term(case.state.normal(("ln", z)))
                    groups[0].append(case.law("exp series", [power, 3]))
                elif (name := self._show(case, Relation(z, ">=", 1))) and self._positive(
                    case, ("+", z, 1)
                ):
                    for count, group in enumerate(groups):
                        group.append(case.law("series below", [z, count + 1], name))
                        group.append(case.law("series above", [z, count], name))
        for count, group in enumerate(groups):
            rows = [instances.row_by(case, step) for step in group]
            if rows:
                self._attempt(case, start, _Level("L" + "FL" * (1 + count) + "f", digits=6), rows)


def _products(kind: str, rows: list[Constraint], program: Combinations) -> list[Constraint]:
    short = [row for row in rows if row.names and 1 < len(row.polynomial) <= 4]
    if kind == "ln 2":
        bounds = program.enclosure(pack(*program.case.state.normal(("ln", 2))))
        return [product_row(a, b) for a in short for b in bounds]
    return [product_row(a, b) for a, b in combinations_with_replacement(short, 2) if kind]


def _critical(case: Case) -> Iterator[Term]:
    """The terms whose signs the algebra needs, inner ones first."""
    for term in terms_of(case.stated_facts()):
        match term:
            case ("ln" | "log2" | "sqrt", inner) | ("/", _, inner):
                yield from _factors(inner)
            case ("^", base, exponent) if type(exponent) is not int or exponent < 0:
                yield from _factors(base)


def _factors(term: Term) -> Iterator[Term]:
    match term:
        case ("*" | "/", a, b):
            yield from (*_factors(a), *_factors(b))
        case ("^", a, int()):
            yield from _factors(a)
    yield term


def _whole(case: Case, *operations: str) -> Iterator[tuple[int, str, tuple[Term, Term]]]:
    """The atoms in the facts that the algebra left whole, each with its operands."""
    for term in terms_of(fact for _, fact in case.facts()):
        for powers in case.state.normal(term) if isinstance(term, tuple) else ():
            for atom, _ in powers:
                operation = case.state.atoms[atom][0].removeprefix("whole ")
                if operation in operations:
                    own = case.atom_term(atom)
                    yield atom, operation, (own[1], own[-1])


def _unsigned(case: Case) -> Iterator[Term]:
    """Terms whose signs must be known before the facts can be read."""
    terms = [("-", a, b) for _, (a, sign, b) in case.facts() if sign == "!=" and b != 0]
    terms += [term for term in _critical(case) if case.state.factored(term) is None]
    terms += [
        ("-", a, b) for x, _, (a, b) in _whole(case, "max") if ("settled", x) not in case.done
    ]
    terms += [
        a
        for n, (a, sign, b) in case.facts()
        if (sign, b) == ("!=", 0) and ("unequal", n) not in case.done
    ]
    return (term for term in terms if ("split", term) not in case.done)


def _worth_splitting(case: Case) -> Iterator[Term]:
    variables = {case.state.place("variable", name): name for name in case.state.names}
    terms: list[Term] = [
        n for x, n in variables.items() if x not in case.state.positive and x not in case.signs
    ]
    terms += [("-", case.monomial_term(c, unpack(m)), 1) for c, m in instances.arguments(case)[:1]]
    return (term for term in terms if ("split", term) not in case.done)


def _exact_laws(case: Case) -> None:
    for atom, _, (inner, _) in list(_whole(case, "floor")):
        if case.first_time("floor", atom):
            for law in ("floor below", "floor above"):
                case.first_time("derived", case.add(case.law(law, [inner])))
    for name, relation in case.facts():
        polynomial, signs = case.difference(relation)
        whole = signs == {1} and any(polynomial) and case.state.is_integer(polynomial)
        if whole and case.first_time("integers", frozenset(polynomial.items())):
            high, low = _sides(case, polynomial)
            case.first_time("derived", case.add(case.law("integers", [high, low], name)))


def _sides(case: Case, polynomial: Polynomial) -> tuple[Term, Term]:
    high = case.polynomial_term({m: c for m, c in polynomial.items() if c > 0})
    return high, case.polynomial_term({m: -c for m, c in polynomial.items() if c < 0})


def _logarithms(case: Case) -> None:
    """Take the logarithm of each fact that compares two positive products."""
    terms = terms_of(case.state.given + case.state.goal)
    if not any(
        isinstance(t, tuple)
        and (t[0] in ("ln", "log2", "exp") or (t[0] == "^" and type(t[2]) is not int))
        for t in terms
    ):
        return
    for name, relation in case.facts():
        polynomial, signs = case.difference(relation)
        if signs == {-1, 1} or ("derived", name) in case.done or ("logged", name) in case.done:
            continue
        sides = case.state.oriented(relation)[0][1:]
        if not all(map(case.state.is_positive, sides)) and len(polynomial) == 2:
            a, b = (case.monomial_term(c, m) for m, c in polynomial.items())
            sides = (a, b) if case.state.is_positive(a) else (b, a)
            sides = sides[0], case.polynomial_term(case.state.normal(("neg", sides[1])))
        if all(map(case.state.is_positive, sides)) and any(polynomial):
            case.first_time("logged", name)
            law = "ln rises strictly" if signs == {1} else "ln rises"
            for pair in [sides, sides[::-1]][: 1 + (signs == {0})]:
                case.first_time("derived", case.add(case.law(law, list(pair), name, None)))

"""Decides whether a certificate proves an inequality, or a counterexample to one.

    python kernel_inequalities.py [--budget UNITS] FILE

It needs kernel.py beside it, and has the same exit codes. `check` is the interface; the search for
a proof also drives `Derivation`. docs/inequality-certificates.md has the rules and why they hold.
"""

import math
import sys
from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from functools import reduce
from pathlib import Path
from typing import Any

if __package__:
    from . import kernel
else:
    sys.path.insert(0, str(Path(__file__).parent))
    import kernel  # type: ignore[import-not-found, no-redef]

MAX_DEPTH = 100  # of a term, and of proofs within proofs
MAX_EXPONENT_BITS = 40
MAX_SERIES = 20

Number = kernel.Number
Work = kernel.Work
Json = kernel.Json
require, read_list, read_object = kernel.require, kernel.read_list, kernel.read_object
Term = Any  # a number, a name, or (operation, term, …)
Fact = tuple[Term, str, Term]
Monomial = tuple[tuple[int, Number], ...]  # (atom, exponent) pairs, by increasing atom
Polynomial = dict[Monomial, Number]
Interval = tuple[Number, Number]

ARITY = dict.fromkeys(["neg", "sqrt", "exp", "ln", "log2", "floor", "ceil"], 1)
ARITY |= dict.fromkeys(["+", "-", "*", "/", "^", "min", "max"], 2)
SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
BINDING = {"+": 1, "-": 1, "neg": 1, "*": 2, "/": 2, "^": 3}


def check(data: bytes, budget: int = kernel.DEFAULT_BUDGET) -> kernel.Theorem:
    """Return what the certificate proves, or raise a `kernel.Failure`."""
    claim, evidence = kernel.read_envelope(data, "kernel_inequalities.py")
    work = Work(budget)
    try:
        prove = check_inequality if claim["kind"] == "inequality" else check_counterexample
        return kernel.Theorem(claim["kind"], prove(claim, evidence, work), work.spent)
    except RecursionError:
        raise kernel.Exhausted("the terms are nested too deeply") from None


# Terms and claims


def read_term(value: Any, names: list[str], work: Work, depth: int = 0) -> Term:
    kernel.within(depth, MAX_DEPTH, "the depth of a term")
    work.charge(30 + len(names) // 8)
    if not isinstance(value, list):
        return value if value == "e" or value in names else kernel.read_number(value, work)
    known = len(value) > 1 and isinstance(value[0], str) and ARITY.get(value[0]) == len(value) - 1
    require(known, "a term has an unknown operation, or the wrong number of operands")
    return value[0], *(read_term(part, names, work, depth + 1) for part in value[1:])


def read_fact(value: Any, names: list[str], work: Work) -> Fact:
    three = len(read_list(value, "a relation")) == 3 and isinstance(value[1], str)
    require(three and value[1] in SIGNS, "a relation is a term, a sign such as <=, and a term")
    return read_term(value[0], names, work), value[1], read_term(value[2], names, work)


def read_claim(claim: Json, work: Work) -> tuple[list[str], list[str], list[Fact], list[Fact]]:
    """The variables, those that are integers, the givens and the goals."""
    extra = "point" if claim["kind"] == "counterexample" else ""
    read_object(claim, "the claim", f"kind variables integers given goal {extra}")
    names, integers = (read_list(claim[key], f'"{key}"') for key in ("variables", "integers"))
    kernel.within(max(len(names), len(integers)), 100, "the number of variables")
    for name in names:
        plain = isinstance(name, str) and name.isidentifier() and len(name) <= 40
        require(plain and name not in ("e", *ARITY), f"{kernel.show(name)} cannot be a variable")
    require(len(set(names)) == len(names), "a variable is declared twice")
    require(all(name in names for name in integers), "an integer is not among the variables")
    given, goal = (
        [read_fact(item, names, work) for item in read_list(claim[key], f'"{key}"')]
        for key in ("given", "goal")
    )
    require(len(goal) > 0, "there is no goal")
    return names, integers, given, goal


def conditions(term: Term) -> Iterator[Fact]:
    """What must hold where the term is defined. A power needs more, which no proof relies on."""
    if isinstance(term, tuple):
        operation, *parts = term
        for part in parts:
            yield from conditions(part)
        if operation in ("ln", "log2", "sqrt", "/"):
            yield parts[-1], {"sqrt": ">=", "/": "!="}.get(operation, ">"), 0
        elif operation == "^" and isinstance(parts[1], Fraction):
            yield parts[0], ">=" if parts[1] > 0 else ">", 0
        elif operation == "^" and isinstance(parts[1], int) and parts[1] < 0:
            yield parts[0], "!=", 0


def domain(facts: list[Fact], work: Work) -> list[Fact]:
    found = {}
    for left, _, right in facts:
        for fact in (*conditions(left), *conditions(right)):
            work.charge(10 * len(key := words([fact])))
            found[key] = fact
    return list(found.values())


def text(term: Term, least: int = 0) -> str:
    if not isinstance(term, tuple):
        binding = 4 if isinstance(term, str) else 1 if term < 0 else 4 if type(term) is int else 2
        return str(term) if binding >= least else f"({term})"
    operation, *parts = term
    if operation not in BINDING:
        return f"{operation}({', '.join(map(text, parts))})"
    own, sign = BINDING[operation], f" {operation} " if operation in "+-" else operation
    first = "-" if operation == "neg" else text(parts[0], own + (operation == "^")) + sign
    return ("{}" if own >= least else "({})").format(first + text(parts[-1], own + 1))


def words(facts: list[Fact]) -> str:
    return " and ".join(f"{text(left)} {sign} {text(right)}" for left, sign, right in facts)


# Normal forms: sums of products of atoms. An operation whose law needs a sign that is not known
# stays whole, as an atom of its own.


class Algebra:
    def __init__(self, integers: list[str], work: Work) -> None:
        self.integers, self.work = integers, work
        self.atoms: list[tuple[Any, ...]] = []  # each is an operation on polynomials, or a name
        self.places: dict[str, int] = {}
        self.positive: set[int] = set()  # only these have negative or fractional exponents
        self.cache: dict[int, tuple[Term, Polynomial]] = {}

    def place(self, operation: str, *parts: Any) -> int:
        self.work.charge(50 + sum(self.size(part) for part in parts if isinstance(part, dict)))
        # Keyed by text: a file can make the hashes of numbers collide.
        key = [
            [(m, *(f"{x:x}" for x in c.as_integer_ratio())) for m, c in sorted(part.items())]
            if isinstance(part, dict)
            else part
            for part in parts
        ]
        place = self.places.setdefault(f"{operation}{key}", len(self.atoms))
        if place == len(self.atoms):
            self.atoms.append((operation, *parts))
        return place

    def atom(self, operation: str, *parts: Any, positive: bool = False) -> Polynomial:
        place = self.place(operation, *parts)
        self.positive |= {place} if positive else set()
        return {((place, 1),): 1}

    def size(self, p: Polynomial) -> int:
        return sum(20 + 10 * len(m) + kernel.size(c) // 8 for m, c in p.items())

    def total(self, *scaled: tuple[Number, Polynomial]) -> Polynomial:
        self.work.charge(30)
        result: Polynomial = {}
        alike: dict[int, int] = {}  # monomials by hash: a file can make many of them collide
        for scale, p in scaled:
            for m, c in p.items():
                code = hash(m)
                alike[code] = alike.get(code, 0) + (m not in result)
                self.work.charge((10 + 4 * len(m)) * alike[code])
                result[m] = whole(self.work.add(result.get(m, 0), self.work.multiply(scale, c)))
        return {m: c for m, c in result.items() if c}

    def monomial(self, *scaled: tuple[Number, Monomial]) -> Monomial:
        exponents: dict[int, Number] = {}
        for scale, m in scaled:
            for atom, k in m:
                added = self.work.multiply(scale, k)
                exponents[atom] = whole(self.work.add(exponents.get(atom, 0), added))
                if kernel.size(exponents[atom]) > MAX_EXPONENT_BITS:
                    raise kernel.Exhausted("an exponent is too large")
        return tuple(sorted((atom, k) for atom, k in exponents.items() if k))

    def times(self, p: Polynomial, q: Polynomial) -> Polynomial:
        self.work.charge(60 * len(p) * len(q))
        rows = ((c, {self.monomial((1, m), (1, n)): d for n, d in q.items()}) for m, c in p.items())
        return self.total(*rows)

    def power(self, p: Polynomial, exponent: int) -> Polynomial:
        result: Polynomial = {(): 1}
        for digit in f"{exponent:b}":
            result = self.times(result, result)
            result = self.times(result, p) if digit == "1" else result
        return result

    def expanded(self, p: Polynomial, clear: bool = False) -> Polynomial:
        """Write out whole powers of named sums. `clear` first multiplies by their denominators."""
        last = len(self.atoms)
        while named := [x for m in p for x, _ in m if x < last and self.atoms[x][0] == "named"]:
            last = max(named)  # its definition has only earlier atoms
            lowest = min(0, *(math.floor(dict(m).get(last, 0)) for m in p)) if clear else 0
            parts = []
            for m, c in p.items():
                k = max(0, math.floor(dict(m).get(last, 0)) - lowest)
                rest = self.monomial((1, m), (-lowest - k, ((last, 1),)))
                parts.append((c, self.times({rest: 1}, self.power(self.atoms[last][1], k))))
            p = self.total(*parts)
        return p

    def primitive(self, p: Polynomial) -> tuple[Number, Monomial, Polynomial]:
        """p as a positive number, times a positive monomial, times the rest."""
        shared, rows = sorted({x for m in p for x, _ in m} & self.positive), list(map(dict, p))
        self.work.charge(len(shared) * len(rows))
        content = self.monomial((1, tuple((x, min(r.get(x, 0) for r in rows)) for x in shared)))
        rest = self.times(p, {self.monomial((-1, content)): 1})
        scale = abs(Fraction(rest[min(rest)]))
        return scale, content, self.total((1 / scale, rest))

    def learn_positive(self, p: Polynomial) -> None:
        if p:
            rest = self.primitive(p)[2]
            lone = [m[0][0] for m in rest if rest == {m: 1} and len(m) == 1 and m[0][1] == 1]
            self.positive.add(lone[0] if lone else self.place("named", rest))
            self.cache = {}

    def factored(self, term: Term) -> tuple[Number, Monomial] | None:
        """The term as a number other than 0 times powers of positive atoms, if it is known so."""
        if isinstance(term, tuple) and term[0] in ("*", "/", "^"):
            k = {"*": 1, "/": -1}.get(term[0], term[2])
            parts = [(k, term[1])] if term[0] == "^" else [(1, term[1]), (k, term[2])]
            found = [(k, f) for k, part in parts if type(k) is int and (f := self.factored(part))]
            if len(found) == len(parts):
                numbers = (
                    self.work.power(Fraction(c) if k > 0 else 1 / Fraction(c), abs(k))
                    for k, (c, _) in found
                )
                return reduce(self.work.multiply, numbers), self.monomial(
                    *((k, m) for k, (_, m) in found)
                )
        if not (p := self.normal(term)):
            return None
        scale, content, rest = self.primitive(p)
        for sign in (1, -1):
            if rest == {(): sign}:
                return sign * scale, content
            if (named := self.place("named", self.total((sign, rest)))) in self.positive:
                return sign * scale, self.monomial((1, content), (1, ((named, 1),)))
        return None

    def ln(self, term: Term) -> Polynomial | None:
        number, monomial = self.factored(term) or (0, ())
        if number <= 0:
            return None
        powers = list(monomial)
        for sign, n in zip((1, -1), number.as_integer_ratio(), strict=True):
            powers += [(self.place("named", {(): p}), sign * k) for p, k in divisors(n, self.work)]
        parts = []
        for atom, k in powers:
            operation, *inner = self.atoms[atom]
            constant = operation == "named" and inner[0].keys() == {()} and inner[0][()] > 1
            self.positive |= {atom}
            own = inner[0] if operation == "exp" else self.atom("ln", atom, positive=constant)
            parts.append((k, own))
        return self.total(*parts)

    def exp(self, p: Polynomial) -> Polynomial:
        powers: list[Any] = []
        for m, c in p.items():
            if len(m) == 1 and m[0][1] == 1 and self.atoms[m[0][0]][0] == "ln":
                powers.append((c, ((self.atoms[m[0][0]][1], 1),)))
            else:
                powers.append((c, *self.atom("exp", {m: 1}, positive=True)))
        return {self.monomial(*powers): 1}

    def normal(self, term: Term) -> Polynomial:
        self.work.charge(10)
        if not isinstance(term, tuple):
            if isinstance(term, str):
                return self.exp({(): 1}) if term == "e" else self.atom("variable", term)
            return {(): whole(term)} if term else {}
        if id(term) not in self.cache:
            rewrite = REWRITES.get(term[0])
            result = self.normal(rewrite(*term[1:])) if rewrite else self.operate(*term)
            self.cache[id(term)] = term, self.expanded(result)
        return self.cache[id(term)][1]

    def operate(self, operation: str, *terms: Term) -> Polynomial:
        p, q = self.normal(terms[0]), self.normal(terms[-1])
        if operation in ("+", "-"):
            return self.total((1, p), (1 if operation == "+" else -1, q))
        if operation == "/" and (divisor := self.factored(terms[1])):
            return self.times(p, {self.monomial((-1, divisor[1])): 1 / Fraction(divisor[0])})
        if operation == "^" and type(k := constant(q)) is int:
            return self.power(p, k) if k >= 0 else self.normal(("/", 1, ("^", terms[0], -k)))
        if operation in ("^", "ln") and (log := self.ln(terms[0])) is not None:
            return log if operation == "ln" else self.exp(self.expanded(self.times(q, log)))
        if operation == "floor" and (number := constant(p)) is not None:
            return self.normal(math.floor(number))
        if operation in ("*", "exp"):
            return self.times(p, q) if operation == "*" else self.exp(p)
        return self.atom(f"whole {operation}", *map(self.normal, terms))

    def is_integer(self, p: Polynomial) -> bool:
        kinds = [("variable", name) for name in self.integers]
        return all(type(c) is int for c in p.values()) and all(
            type(k) is int
            and k > 0
            and (self.atoms[x][0] == "whole floor" or self.atoms[x] in kinds)
            for m in p
            for x, k in m
        )


REWRITES: dict[str, Callable[..., Term]] = {
    "neg": lambda a: ("-", 0, a),
    "sqrt": lambda a: ("^", a, Fraction(1, 2)),
    "log2": lambda a: ("/", ("ln", a), ("ln", 2)),
    "ceil": lambda a: ("neg", ("floor", ("neg", a))),
    "min": lambda a, b: ("-", ("+", a, b), ("max", a, b)),
}


def whole(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def constant(p: Polynomial) -> Number | None:
    return p.get((), 0) if p.keys() <= {()} else None


def divisors(n: int, work: Work) -> Iterator[tuple[int, int]]:
    """Powers whose product is n. Their bases are above 1, and need not all be prime."""
    work.charge_arithmetic(n, n, times=30)
    for p in range(2, 100):
        while n % p == 0:
            work.charge_arithmetic(n, p)
            n //= p
            yield p, 1
    if n > 1:
        yield (math.isqrt(n), 2) if math.isqrt(n) ** 2 == n else (n, 1)


# Numbers: exact where the algebra shows it, and otherwise between two rationals


class Unsure(Exception):
    """An enclosure is too wide to tell."""


def series(x: Fraction, bits: int, up: bool, odd: bool) -> Fraction:
    """A bound on x + x³/3 + … for x ≤ 1/2 if `odd`, and otherwise on x + x²/2! + … for x ≤ 1."""
    (p, q), sign = x.as_integer_ratio(), -1 if up else 1  # the sign turns floors into ceilings
    total, term, i = 0, sign * (sign * p * 2**bits // q), 1
    while term > 1:
        top, bottom = (p * p * (2 * i - 1), q * q * (2 * i + 1)) if odd else (p, q * (i + 1))
        total, term, i = total + term, sign * (sign * term * top // bottom), i + 1
    return Fraction(total + 2 * up, 2**bits)  # each term is at most half the last


def shortened(x: Number, bits: int, up: bool) -> Fraction:
    unit = Fraction(2) ** (x.numerator.bit_length() - x.denominator.bit_length() - bits)
    return (math.ceil if up else math.floor)(x / unit) * unit


def ln_bound(x: Number, bits: int, up: bool) -> Number:
    def near_one(y: Number, up: bool) -> Fraction:  # for 1 ≤ y ≤ 2
        t = shortened(Fraction(y - 1) / (y + 1), bits, up)
        return 2 * series(t, bits, up, odd=True)

    k = x.numerator.bit_length() - x.denominator.bit_length()
    k -= x < Fraction(2) ** k
    return near_one(x / Fraction(2) ** k, up) + k * near_one(2, up == (k > 0))


def exp_bound(x: Number, bits: int, up: bool) -> Number:
    if x < 0:
        return 1 / Fraction(exp_bound(-x, bits, not up))
    halvings = math.ceil(x).bit_length()
    small = shortened(Fraction(x, 2**halvings), bits, up)
    value = 1 + series(small, bits, up, odd=False)
    for _ in range(halvings):
        value = shortened(value * value, bits, up)
    return value


def sign_of(value: Interval) -> int:
    if value[0] <= 0 <= value[1] and value != (0, 0):
        raise Unsure
    return (value[0] > 0) - (value[1] < 0)


def enclose(operation: str, a: Interval, b: Interval, bits: int, work: Work) -> Interval:
    """An operation on intervals. One with a single operand has it as both a and b."""
    work.charge_arithmetic(max(a, key=kernel.size), max(b, key=kernel.size), times=20)
    if operation in ("+", "-"):
        return (a[0] + b[0], a[1] + b[1]) if operation == "+" else (a[0] - b[1], a[1] - b[0])
    if operation in ("*", "/"):
        require(operation == "*" or sign_of(b) != 0, "a divisor is 0")
        corners = [x * y if operation == "*" else Fraction(x, y) for x in a for y in b]
        return min(corners), max(corners)
    if operation in ("max", "floor"):
        low, high = map(max, a, b) if operation == "max" else map(math.floor, a)
        return low, high
    if operation == "^":
        return enclose_power(a, b, bits, work)
    work.charge(bits * (400 + bits * bits // 500))
    if operation == "ln":
        require(sign_of(a) > 0, "a logarithm's argument is not positive")
        return ln_bound(a[0], bits, False), ln_bound(a[1], bits, True)
    work.charge(math.ceil(max(a[1], -a[0])) ** 2 >> 9)
    return exp_bound(a[0], bits, False), exp_bound(a[1], bits, True)


def enclose_power(a: Interval, b: Interval, bits: int, work: Work) -> Interval:
    if b[0] == b[1] and b[0].denominator == 1:
        k = b[0].numerator
        ends = [work.power(x, abs(k)) for x in a] + [0] * (k != 0 and a[0] < 0 < a[1])
        return enclose("*" if k >= 0 else "/", (1, 1), (min(ends), max(ends)), bits, work)
    if sign_of(a) > 0:
        exponent = enclose("*", enclose("ln", a, a, bits, work), b, bits, work)
        return enclose("exp", exponent, exponent, bits, work)
    require(a == (0, 0) and sign_of(b) > 0, "a power is not shown to be defined")
    return 0, 0


def evaluate(term: Term, point: Json, bits: int, algebra: Algebra) -> tuple[Term, Interval]:
    """The term with the point put in and its rational parts computed, and an enclosure of it."""
    if not isinstance(term, tuple):
        if term == "e":
            return evaluate(("exp", 1), point, bits, algebra)
        require(not isinstance(term, str) or term in point, "a number has a variable in it")
        number = point[term] if isinstance(term, str) else term
        return number, (number, number)
    if term[0] in REWRITES and term[0] != "min":
        return evaluate(REWRITES[term[0]](*term[1:]), point, bits, algebra)
    if term[0] == "min":  # its rewrite names each operand twice
        return evaluate(("neg", ("max", ("neg", term[1]), ("neg", term[2]))), point, bits, algebra)
    parts = [evaluate(part, point, bits, algebra) for part in term[1:]]
    closed = (term[0], *(part for part, _ in parts))
    low, high = enclose(term[0], parts[0][1], parts[-1][1], bits, algebra.work)
    exact = whole(low) if low == high else constant(algebra.normal(closed)) if bits > 64 else None
    if exact is not None:
        return exact, (exact, exact)
    return closed, (shortened(low, bits, False), shortened(high, bits, True))


def holds(fact: Fact, point: Json, work: Work) -> bool:
    for bits in (64, 256, 1024):
        try:
            _, value = evaluate(("-", fact[0], fact[2]), point, bits, Algebra([], work))
            return sign_of(value) in SIGNS[fact[1]]
        except Unsure:
            continue
    raise kernel.Rejected(f"enclosures do not decide {words([fact])[:200]}")


# Derivations


def log_series(z: Term, count: Term, above: bool) -> tuple[list[Fact], Fact]:
    require(type(count) is int and 0 <= count <= MAX_SERIES, "a series has 0 to 20 terms")
    t = ("/", ("-", z, 1), ("+", z, 1))
    parts: list[Term] = [("/", ("^", t, k), k) if k > 1 else t for k in range(1, 2 * count + 2, 2)]
    parts[-1:] = [("/", ("*", parts[-1], ("^", ("+", z, 1), 2)), ("*", 4, z))] if above else []
    total = reduce(lambda a, b: ("+", a, b), parts or [0])
    return [(z, ">=", 1)], (("ln", z), "<=" if above else ">=", ("*", 2, total))


def exp_series(a: Term, count: Term) -> tuple[list[Fact], Fact]:
    require(type(count) is int and count in range(1, MAX_SERIES, 2), "the degree must be odd")
    parts: list[Term] = [("/", ("^", a, k), math.factorial(k)) for k in range(2, count + 1)]
    return [], (("exp", a), ">=", reduce(lambda x, y: ("+", x, y), [1, a, *parts]))


# For each law: from its terms, its premises and its conclusion.
LAWS: dict[str, Callable[..., tuple[list[Fact], Fact]]] = {
    "tangent": lambda z: ([(z, ">", 0)], (("ln", z), "<=", ("-", z, 1))),
    "series below": lambda z, count: log_series(z, count, False),
    "series above": lambda z, count: log_series(z, count, True),
    "exp series": lambda a, count: exp_series(a, count),
    "ln rises": lambda a, b: ([(a, ">=", b), (b, ">", 0)], (("ln", a), ">=", ("ln", b))),
    "ln rises strictly": lambda a, b: ([(a, ">", b), (b, ">", 0)], (("ln", a), ">", ("ln", b))),
    "square": lambda a: ([], (("^", a, 2), ">=", 0)),
    "floor below": lambda a: ([], (("floor", a), "<=", a)),
    "floor above": lambda a: ([], (("floor", a), ">", ("-", a, 1))),
    "integers": lambda a, b: ([(a, ">", b)], (a, ">=", ("+", b, 1))),  # checked to be integers
    "max left": lambda a, b: ([(a, ">=", b)], (("max", a, b), "=", a)),
    "max right": lambda a, b: ([(a, "<=", b)], (("max", a, b), "=", b)),
    "power of zero": lambda a, b: ([(a, "=", 0), (b, ">", 0)], (("^", a, b), "=", 0)),
    "equal": lambda a, b: ([(a, ">=", b), (a, "<=", b)], (a, "=", b)),
    "unequal": lambda a, b: ([(a, ">=", b), (a, "!=", b)], (a, ">", b)),
}


class Derivation(Algebra):
    """Named facts that hold at every point of the case in hand."""

    def __init__(self, claim: Json, work: Work) -> None:
        self.names, integers, self.given, self.goal = read_claim(claim, work)
        super().__init__(integers, work)
        self.domain = domain(self.given + self.goal, work)
        self.facts = {f"given {i}": fact for i, fact in enumerate(self.given, 1)}
        self.facts |= {f"domain {i}": fact for i, fact in enumerate(self.domain, 1)}
        self.depth = 0

    def supposing_not(self, name: str, fact: Fact) -> "Derivation":
        self.work.charge(100 + len(self.facts) + len(self.positive) + len(self.cache))
        kernel.within(self.depth, MAX_DEPTH, "the depth of proofs")
        inner = copy(self)
        inner.facts = self.facts | {name: (fact[0], OPPOSITE[fact[1]], fact[2])}
        inner.positive, inner.cache = set(self.positive), dict(self.cache)
        inner.depth += 1
        return inner

    def cited(self, name: Any) -> Fact:
        require(isinstance(name, str) and name in self.facts, f"no fact is {kernel.show(name)}")
        return self.facts[name]

    def oriented(self, fact: Fact) -> tuple[Term, set[int]]:
        """The difference of the sides, larger first, and the signs that it may have."""
        if fact[1] in ("<", "<="):
            return ("-", fact[2], fact[0]), {-sign for sign in SIGNS[fact[1]]}
        return ("-", fact[0], fact[2]), SIGNS[fact[1]]

    def is_positive(self, term: Term) -> bool:
        return (self.factored(term) or (0,))[0] > 0

    def implies(self, name: Any, fact: Fact) -> bool:
        """Whether the named fact says as much. With no name, the fact's form must show it."""
        if name is None:
            return fact[1:] == (">", 0) and self.is_positive(fact[0])
        (known, signs), (needed, allowed) = self.oriented(self.cited(name)), self.oriented(fact)
        same = ["-", "+"][: 1 + (signs in ({0}, {-1, 1}))]
        zero = (not self.expanded(self.normal((how, known, needed)), clear=True) for how in same)
        return signs <= allowed and any(zero)

    def apply(self, step: Any) -> None:
        require(isinstance(step, dict), "a step must be an object")
        if "positive" in step:
            read_object(step, "a step", "positive")
            term, signs = self.oriented(self.cited(step["positive"]))
            require(signs == {1}, "only a strict inequality shows that a term is positive")
            self.learn_positive(self.normal(term))
            return
        require(isinstance(step.get("name"), str), "a step must have a name")
        if "law" in step:
            fact = self.instance(read_object(step, "a step", "name law terms from"))
        elif "number" in step:
            fact = read_fact(read_object(step, "a step", "name number")["number"], [], self.work)
            require(holds(fact, {}, self.work), f"it is false that {words([fact])[:200]}")
        else:
            read_object(step, "a step", "name show proof")
            fact = read_fact(step["show"], self.names, self.work)
            self.supposing_not(step["name"], fact).refute(step["proof"])
        self.facts[step["name"]] = fact

    def instance(self, step: Json) -> Fact:
        name, cited = step["law"], read_list(step["from"], '"from"')
        require(isinstance(name, str) and name in LAWS, f"unknown law {kernel.show(name)}")
        terms = [read_term(t, self.names, self.work) for t in read_list(step["terms"], '"terms"')]
        require(len(terms) == LAWS[name].__code__.co_argcount, f"wrong number of terms for {name}")
        self.work.charge(1000)  # mostly for the memory of a series
        premises, conclusion = LAWS[name](*terms)
        shown = len(cited) == len(premises) and all(map(self.implies, cited, premises))
        whole_numbers = name != "integers" or all(self.is_integer(self.normal(t)) for t in terms)
        require(shown and whole_numbers, f"a premise of the law {name} is not shown")
        return conclusion

    def prove_goals(self, evidence: Any) -> None:
        proofs = read_list(kernel.read_rule(evidence, "derivation", "proofs")["proofs"], '"proofs"')
        require(len(proofs) == len(self.goal), "each goal needs one proof")
        for goal, proof in zip(self.goal, proofs, strict=True):
            self.supposing_not("contrary", goal).refute(proof)

    def refute(self, proof: Any) -> None:
        """Check that the facts contradict each other: a sum of them is 0, and is also positive."""
        for step in read_list(read_object(proof, "a proof", "steps sum")["steps"], '"steps"'):
            self.apply(step)
        self.close(read_list(proof["sum"], '"sum"'))

    def close(self, summands: list[Any]) -> None:
        parts, strict = [], False
        for summand in summands:
            require(len(read_list(summand, "a summand")) > 0, "a summand starts with a multiplier")
            multiplier = read_term(summand[0], self.names, self.work)
            factors = [self.oriented(self.cited(name)) for name in summand[1:]]
            if all(signs != {0} for _, signs in factors):
                require(self.is_positive(multiplier), "a multiplier is not shown to be positive")
                require(all(-1 not in signs for _, signs in factors), "a sum cannot use !=")
                strict = strict or all(signs == {1} for _, signs in factors)
            terms = [multiplier, *(term for term, _ in factors)]
            parts.append((1, reduce(self.times, map(self.normal, terms))))
        require(strict, "a sum uses no strict inequality")
        require(not self.expanded(self.total(*parts), clear=True), "a sum does not cancel")


def in_words(
    names: list[str], integers: list[str], given: list[Fact], goal: list[Fact], work: Work
) -> str:
    kinds = {
        "real": [x for x in names if x not in integers],
        "integer": [x for x in names if x in integers],
    }
    scope = " and ".join(f"{kind} {', '.join(listed)}" for kind, listed in kinds.items() if listed)
    stated = {words([fact]) for fact in given}
    needed = domain(given + goal, work)
    added = [f for f in needed if isinstance(f[0], str | tuple) and words([f]) not in stated]
    return (
        (f"for all {scope}" if scope else "as numbers")
        + (f" with {words(given)}" if given else "")
        + ", wherever every term is defined"
        + (f" (so {words(added)})" if added else "")
        + f": {words(goal)}"
    )


def check_inequality(claim: Json, evidence: Any, work: Work) -> str:
    start = Derivation(claim, work)
    start.prove_goals(evidence)
    claimed = in_words(start.names, start.integers, start.given, start.goal, work)
    return f"{claimed[0].upper()}{claimed[1:]}."


def check_counterexample(claim: Json, evidence: Any, work: Work) -> str:
    names, integers, given, goal = read_claim(claim, work)
    kernel.read_rule(evidence, "evaluation", "")
    listed = read_object(claim["point"], "the point", " ".join(names))
    point = {name: kernel.read_number(listed[name], work) for name in names}
    require(all(type(point[name]) is int for name in integers), "an integer has a fraction's value")
    require(all(holds(fact, point, work) for fact in given), "the point breaks a given")
    verdicts = [holds(fact, point, work) for fact in goal]  # all of them, as all must be defined
    require(not all(verdicts), "the goal holds at the point")
    at = ", ".join(f"{name} = {value}" for name, value in point.items())
    claimed = in_words(names, integers, given, goal, work)
    return f"It is false that, {claimed}." + (f" It fails at {at}." if at else "")


if __name__ == "__main__":
    sys.exit(kernel.main(check))

"""The trusted base of shatterproof: decides whether a certificate proves its claim.

    python kernel.py [--budget UNITS] FILE

Exit 0: proved. 1: rejected. 2: unreadable, or past a limit. 3: out of budget.

This file needs Python 3.11 and nothing else. It computes with integers and fractions, knows no
particular theorem and runs no text from the certificate. `check` is the whole interface.
docs/certificates.md specifies the format and says why each rule is sound.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain, groupby, islice, pairwise, product
from typing import Any

FORMAT = 1
# The kinds of later formats, each with the file that checks it and the formats that have it.
# Those files use this one's readers.
OTHER_KERNELS = {
    "inequality": ("kernel_inequalities.py", (2, 3)),
    "counterexample": ("kernel_inequalities.py", (2, 3)),
    "family-shatters": ("kernel_families.py", (2,)),
    "family-fails": ("kernel_families.py", (2,)),
    "family-bounds": ("kernel_family_bounds.py", (3,)),
    "argument": ("kernel_arguments.py", (3,)),
    "network": ("kernel_networks.py", (3,)),
}

# A later release may raise these limits. It never lowers one.
MAX_BYTES = 64 * 2**20
MAX_BRACKETS = 4_000_000
MAX_DIGITS = 4_000
MAX_POINTS = 100_000
MAX_VARIABLES = 10_000
MAX_EXPONENT = 1_000
MAX_GROUP_BITS = 20
MAX_CUBES = 200_000
MAX_CORE = 200_000
DEFAULT_BUDGET = 100_000_000
# How far the default may grow, as points pass their check. See `Work.point_passed`.
UNITS_PER_BYTE = 4_000
MAX_DEFAULT_BUDGET = 100 * DEFAULT_BUDGET

Number = int | Fraction
Point = tuple[Number, ...]
Monomial = tuple[tuple[int, int], ...]  # (variable, exponent) pairs, by increasing variable
Polynomial = list[tuple[Monomial, Number]]
Guard = frozenset[int]  # +p: point p, counted from 1, has label 1; -p: it has label 0
Cube = tuple[Guard, Number]  # worth its number where the guard holds, and 0 elsewhere
Uses = dict[Monomial, list[tuple[int, int, Number]]]  # a term's block, its position and weight
Json = dict[str, Any]

ALWAYS: Guard = frozenset()


class Failure(Exception):
    """The certificate was not accepted."""

    status = "error"
    exit_code = 2


class Unreadable(Failure):
    """The file is not a certificate in a known format, or it is past a limit."""


class Elsewhere(Unreadable):
    """The claim is for another kernel, whose name is `file`."""

    def __init__(self, kind: str) -> None:
        self.file, _ = home_of(kind)
        super().__init__(f'a claim of kind "{kind}" is checked by {self.file}')


class Rejected(Failure):
    """The evidence does not prove the claim. The claim may still be true."""

    status = "rejected"
    exit_code = 1


class Exhausted(Failure):
    """Checking would take more work or memory than is allowed."""

    status = "undecided"
    exit_code = 3


@dataclass(frozen=True)
class Theorem:
    """What an accepted certificate proves, and the units of work that checking it took."""

    kind: str
    statement: str
    work: int
    default_budget: int = DEFAULT_BUDGET  # what it would get if no budget were given


@dataclass(frozen=True)
class NeuronClass:
    """Real-weighted neurons on some variables, within limits. `None` is no limit."""

    variables: dict[str, int]
    reads: int | None
    degree: int
    order: int | None
    terms: int | None
    monomials: frozenset[Monomial] | None


@dataclass(frozen=True)
class Block:
    """A weight, times powers of variables that are present under guards, times a polynomial."""

    weight: list[Cube]
    factors: dict[int, list[tuple[Guard, int]]]  # variable -> guarded exponents
    polynomial: Polynomial


def check(data: bytes, budget: int | None = None) -> Theorem:
    """Return what the certificate proves, or raise a `Failure`."""
    claim, evidence = read_envelope(data)
    work = Work(budget, len(data))
    statement = KINDS[claim["kind"]](claim, evidence, work)
    return Theorem(claim["kind"], statement, work.spent, work.default_budget)


# Arithmetic that is paid for in advance


class Work:
    """A deterministic count of work. Each operation is charged before it runs.

    A budget that is given never changes. `None` is the default, which may grow.

    Invariant: `default_budget` lies between `renewal` and `ceiling`, and never falls. It is kept
    under a given budget too, to tell whether the default would have been enough.
    """

    def __init__(self, budget: int | None, file_size: int = 0) -> None:
        self.is_default = budget is None
        self.renewal = max(DEFAULT_BUDGET, 2 * file_size)  # enough to read the largest files
        self.ceiling = max(self.renewal, min(UNITS_PER_BYTE * file_size, MAX_DEFAULT_BUDGET))
        self.default_budget = self.renewal
        self.budget = self.default_budget if budget is None else budget
        self.spent = 0

    def point_passed(self) -> None:
        """Renew the default budget, up to a ceiling that the file's size sets.

        The ceiling bounds the time. Memory stays bounded too, as what one point needs is freed,
        and no point gets more than one renewal.
        """
        if self.spent <= self.default_budget:  # otherwise the default would have run out by now
            self.default_budget = min(self.spent + self.renewal, self.ceiling)
        if self.is_default:
            self.budget = self.default_budget

    def charge(self, units: int) -> None:
        self.spent += units
        if self.spent > self.budget:
            raise Exhausted(f"the budget of {self.budget} units ran out; --budget raises it")

    def charge_arithmetic(self, a: Number, b: Number, power: int = 1, times: int = 1) -> None:
        if type(a) is int and type(b) is int:
            words = (a.bit_length() + b.bit_length()) * power >> 6
        else:  # fractions also pay for being reduced
            words, times = (size(a) + size(b)) * power >> 6, 6 * times
        self.charge(times * (3 + 2 * words + (words * words >> 5)))

    def add(self, a: Number, b: Number) -> Number:
        self.charge_arithmetic(a, b)
        return a + b

    def multiply(self, a: Number, b: Number) -> Number:
        self.charge_arithmetic(a, b)
        return a * b

    def power(self, base: Number, exponent: int) -> Number:
        if exponent == 1:
            return base
        self.charge_arithmetic(base, 0, exponent)
        return base**exponent


def size(number: Number) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


# Reading. Anything that is not understood is rejected.


def show(value: object) -> str:
    """Quote a piece of the file on one short line, with no control characters."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:37] + "..."


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


def within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Unreadable(f"{what} is past the limit of {limit}")


def unique_keys(pairs: list[tuple[str, Any]]) -> Json:
    members = dict(pairs)
    if len(members) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise Rejected(f"the key {show(key)} is repeated")
    return members


@lru_cache(maxsize=256)  # most integers in a file are -1, 0 or 1
def read_digits(text: str) -> int:
    within(len(text.lstrip("-")), MAX_DIGITS, "the number of digits in an integer")
    return int(text)


def home_of(kind: object) -> tuple[str, tuple[int, ...]]:
    """The file that checks a kind of claim, and the formats in which it may be written."""
    known = isinstance(kind, str) and kind in OTHER_KERNELS
    return OTHER_KERNELS[str(kind)] if known else ("kernel.py", (FORMAT,))


def read_envelope(data: bytes, file: str = "kernel.py") -> tuple[Json, Any]:
    """Return a certificate's claim, whose kind is one that `file` checks, and its evidence."""
    _, claim, evidence = read_document(data, file)
    return claim, evidence


def read_document(data: bytes, file: str) -> tuple[int, Json, Any]:
    """Return the certificate's format, its claim and its evidence."""
    within(len(data), MAX_BYTES, "the file's size in bytes")
    within(data.count(b"[") + data.count(b"{"), MAX_BRACKETS, "the number of lists and objects")
    if not data.strip():
        raise Unreadable("the file is empty")
    floats: list[str] = []  # rejected only once the format is known to be ours
    hooks: Json = {"parse_float": floats.append, "parse_constant": floats.append}
    try:
        document = json.loads(data, object_pairs_hook=unique_keys, parse_int=read_digits, **hooks)
    except RecursionError:
        raise Unreadable("the JSON is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"the file is truncated or is not JSON: {error}") from None
    if not isinstance(document, dict) or "format" not in document:
        raise Unreadable('the file is not a certificate: it has no "format"')
    version, claim = document["format"], document.get("claim")
    kind = claim.get("kind") if isinstance(claim, dict) else None
    home, formats = home_of(kind)
    number = 0 if floats and version is None else read_count(version, '"format"', formats[0])
    if number > formats[-1]:
        raise Unreadable(
            f"format {show(version)} is newer than any that has the kind of claim {show(kind)}; "
            "check the kind, or upgrade shatterproof"
        )
    if floats:
        raise Rejected(f'{floats[0][:40]} is a float; write an integer, or a fraction like "1/3"')
    read_object(document, "the certificate", "format claim evidence", "about")
    require(isinstance(document.get("about", {}), dict), '"about" must be an object')
    require(isinstance(claim, dict), "the claim must be an object")
    if not isinstance(kind, str) or kind not in KINDS | OTHER_KERNELS:
        raise Rejected(f"unknown kind of claim: {show(kind)}")
    if home != file:
        raise Elsewhere(kind)
    return number, document["claim"], document["evidence"]


def read_object(value: Any, what: str, required: str, optional: str = "") -> Json:
    if not isinstance(value, dict):
        raise Rejected(f"{what} must be an object, not {show(value)}")
    needed = required.split()
    known = needed + optional.split()
    for key in value:
        if key not in known:
            raise Rejected(f"{what} has the unknown key {show(key)}")
    for key in needed:
        if key not in value:
            raise Rejected(f"{what} lacks the key {show(key)}")
    return value


def read_list(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Rejected(f"{what} must be a list, not {show(value)}")
    return value


def read_rule(evidence: Any, rule: str, keys: str) -> Json:
    require(
        isinstance(evidence, dict) and evidence.get("rule") == rule,
        f'this claim needs evidence whose "rule" is "{rule}"',
    )
    return read_object(evidence, "the evidence", f"rule {keys}")


def read_count(value: Any, what: str, least: int = 0) -> int:
    if isinstance(value, str) and re.fullmatch("[0-9]+", value):
        value = read_digits(value)
    if type(value) is not int or value < least:
        raise Rejected(f"{what} must be an integer of at least {least}, not {show(value)}")
    return value


def read_index(value: Any, count: int, what: str) -> int:
    """A position that the file counts from 1, counted from 0."""
    if type(value) is not int or not 1 <= value <= count:
        raise Rejected(f"there is no {what} {show(value)}")
    return value - 1


def read_exponent(value: Any, what: str = "an exponent", least: int = 1) -> int:
    exponent = read_count(value, what, least)
    within(exponent, MAX_EXPONENT, what)
    return exponent


def read_number(value: Any, work: Work) -> Number:
    if type(value) is int:
        return value
    if not isinstance(value, str) or not re.fullmatch("-?[0-9]+(/[1-9][0-9]*)?", value):
        raise Rejected(f"{show(value)} is not an integer or a fraction")
    parts = [read_digits(part) for part in value.split("/")]
    work.charge(60 + len(value) ** 2 // 200)  # covers reducing it, and one sort by it
    fraction = Fraction(*parts)
    return fraction.numerator if fraction.denominator == 1 else fraction


def read_class(claim: Json, keys: str, work: Work) -> NeuronClass:
    """Read the class from a claim that has the given keys beside the class's own."""
    read_object(claim, "the claim", f"kind variables reads degree {keys}", "order terms monomials")
    names = read_list(claim["variables"], '"variables"')
    within(len(names), MAX_VARIABLES, "the number of variables")
    require(all(isinstance(name, str) and name for name in names), "a variable must have a name")
    variables = {name: index for index, name in enumerate(names)}
    require(len(variables) == len(names), "a variable is declared twice")
    reads, order, terms = (
        None if claim.get(key) is None else read_count(claim[key], f'"{key}"')
        for key in ("reads", "order", "terms")
    )
    degree = read_exponent(claim["degree"], '"degree"', 0)
    neurons = NeuronClass(variables, reads, degree, order, terms, None)
    if claim.get("monomials") is None:
        return neurons
    listed = read_list(claim["monomials"], '"monomials"')
    return replace(neurons, monomials=frozenset(read_monomial(m, neurons, work) for m in listed))


def read_points(value: Any, neurons: NeuronClass, work: Work) -> list[Point]:
    rows = read_list(value, '"points"')
    within(len(rows), MAX_POINTS, "the number of points")
    require(len(rows) > 0, "there are no points")
    points = []
    for index, row in enumerate(rows, 1):
        width = len(read_list(row, "a point"))
        require(width == len(neurons.variables), f"point {index} needs one value per variable")
        whole = set(map(type, row)) <= {int}
        points.append(tuple(row if whole else (read_number(x, work) for x in row)))
    return points


def read_labels(value: Any, point_count: int) -> str:
    if not isinstance(value, str) or not re.fullmatch("[01]*", value) or len(value) != point_count:
        raise Rejected(f"labels must be a string of {point_count} 0s and 1s, not {show(value)}")
    return value


def read_variable(name: Any, neurons: NeuronClass) -> int:
    if not isinstance(name, str) or name not in neurons.variables:
        raise Rejected(f"the variable {show(name)} is not declared")
    return neurons.variables[name]


def read_monomial(value: Any, neurons: NeuronClass, work: Work) -> Monomial:
    require(isinstance(value, dict), "a monomial must be an object")
    work.charge(10 + 3 * len(value))
    return tuple(sorted((read_variable(x, neurons), read_exponent(e)) for x, e in value.items()))


def read_polynomial(value: Any, neurons: NeuronClass, work: Work) -> Polynomial:
    polynomial = []
    for item in read_list(value, "a polynomial"):
        term = read_object(item, "a term", "weight monomial")
        monomial = read_monomial(term["monomial"], neurons, work)
        polynomial.append((monomial, read_number(term["weight"], work)))
    return polynomial


def read_guard(value: Any, point_count: int, work: Work) -> Guard:
    literals = read_list(value, "a guard")
    work.charge(15 + 12 * len(literals))  # mostly for its memory
    for literal in literals:
        if type(literal) is not int or not 1 <= abs(literal) <= point_count:
            raise Rejected(f"a guard names {show(literal)}, which is not a point")
    require(len(set(map(abs, literals))) == len(literals), "a guard names a point twice")
    return frozenset(literals)


def read_blocks(value: Any, neurons: NeuronClass, point_count: int, work: Work) -> list[Block]:
    blocks = []
    for item in read_list(value, '"blocks"'):
        block = read_object(item, "a block", "weight factors polynomial")
        work.charge(30)
        weight = []
        for entry in read_list(block["weight"], "a block's weight"):
            part = read_object(entry, "a part of a weight", "value if")
            guard = read_guard(part["if"], point_count, work)
            weight.append((guard, read_number(part["value"], work)))
        factors: dict[int, list[tuple[Guard, int]]] = {}
        for entry in read_list(block["factors"], "a block's factors"):
            factor = read_object(entry, "a factor", "variable exponent if")
            power = read_guard(factor["if"], point_count, work), read_exponent(factor["exponent"])
            factors.setdefault(read_variable(factor["variable"], neurons), []).append(power)
        blocks.append(Block(weight, factors, read_polynomial(block["polynomial"], neurons, work)))
    return blocks


# One neuron


def evaluate(polynomial: Polynomial, point: Point, work: Work) -> Number:
    work.charge(2 + len(polynomial))
    total: Number = 0
    for monomial, value in polynomial:
        work.charge(len(monomial))
        for variable, exponent in monomial:
            if point[variable] == 0:
                break
            if point[variable] != 1:
                value = work.multiply(value, work.power(point[variable], exponent))
        else:
            total = work.add(total, value)
    return total


def labelling(neuron: Polynomial, points: list[Point], work: Work) -> str:
    """The label that the neuron gives each point. Zero fires."""
    return "".join("1" if evaluate(neuron, point, work) >= 0 else "0" for point in points)


def exceeds(amount: Number, limit: int | None) -> bool:
    return limit is not None and amount > limit


def admits(neurons: NeuronClass, monomial: Monomial) -> bool:
    """Whether the monomial keeps to the class's limits on single monomials."""
    exponents = [exponent for _, exponent in monomial]
    return (
        max(exponents, default=0) <= neurons.degree
        and not exceeds(sum(exponents), neurons.order)
        and (neurons.monomials is None or monomial in neurons.monomials)
    )


def in_class(neuron: Polynomial, neurons: NeuronClass) -> bool:
    """Whether the terms, as they are listed, keep to the class's limits."""
    reads = Counter(variable for monomial, _ in neuron for variable, _ in monomial)
    return (
        all(admits(neurons, monomial) for monomial, _ in neuron)
        and not exceeds(max(reads.values(), default=0), neurons.reads)
        and not exceeds(len(neuron), neurons.terms)
    )


# Sums of cubes: functions of the labelling


def scale_where(cubes: list[Cube], guard: Guard, factor: Number, work: Work) -> list[Cube]:
    """Multiply a sum of cubes by `factor` where `guard` holds, and by 1 elsewhere."""
    work.charge(5)
    result = []
    for own, value in cubes:
        work.charge(10 + 6 * (len(own) + len(guard)))
        if guard <= own:
            result.append((own, work.multiply(value, factor)))
            continue
        result.append((own, value))
        if not any(-literal in guard for literal in own):
            require_few(len(own | guard) - 1)  # one may be the label of the point in question
            result.append((own | guard, work.multiply(value, work.add(factor, -1))))
    return bounded(result)


def bounded(cubes: list[Cube]) -> list[Cube]:
    if len(cubes) > MAX_CUBES:
        raise Exhausted(f"a sum has more than {MAX_CUBES} guarded parts")
    return cubes


def require_few(bit_count: int) -> None:
    if bit_count > MAX_GROUP_BITS:
        raise Exhausted(f"more than {MAX_GROUP_BITS} labels interact")


def independent_groups(cubes: list[Cube]) -> Iterable[list[Cube]]:
    """Split cubes so that no two groups mention the same point's label."""
    parent: dict[int, int] = {}

    def root(bit: int) -> int:
        while (above := parent.get(bit, bit)) != bit:
            parent[bit] = parent.get(above, above)
            bit = above
        return bit

    anchors = [abs(min(guard, default=0)) for guard, _ in cubes]
    for anchor, (guard, _) in zip(anchors, cubes, strict=True):
        top = root(anchor)
        for bit in map(abs, guard):
            if parent.get(bit) != top:
                parent[root(bit)] = top
    groups = defaultdict(list)
    for anchor, cube in zip(anchors, cubes, strict=True):
        groups[root(anchor)].append(cube)
    return groups.values()


def extremes(cubes: list[Cube], work: Work) -> tuple[Number, Number]:
    """The least and the greatest value of a sum of cubes, over all labellings."""
    work.charge(10 + sum(15 + 4 * len(guard) for guard, _ in cubes))
    low: Number = 0
    high: Number = 0
    for group in independent_groups(cubes):
        bits = sorted(set(map(abs, ALWAYS.union(*(guard for guard, _ in group)))))
        require_few(len(bits))
        mask = {sign * bit: 1 << place for place, bit in enumerate(bits) for sign in (1, -1)}
        work.charge(15 + (1 << len(bits)))
        totals: list[Number] = [0] * (1 << len(bits))
        for guard, value in group:
            ones = sum(mask[literal] for literal in guard if literal > 0)
            free = len(totals) - 1 - sum(map(mask.__getitem__, guard))
            subset = free
            while True:  # through every subset of the bits that the guard leaves free
                totals[ones | subset] = work.add(totals[ones | subset], value)
                if subset == 0:
                    break
                subset = (subset - 1) & free
        if Fraction in map(type, totals):  # fractions are compared by multiplying
            widest = max(totals, key=size)
            work.charge_arithmetic(widest, widest, times=len(totals))
        low, high = work.add(low, min(totals)), work.add(high, max(totals))
    return low, high


# The rule "template": one sum of blocks gives a neuron for every labelling


def check_signs(blocks: list[Block], points: list[Point], work: Work) -> None:
    read = sorted({x for block in blocks for monomial, _ in block.polynomial for x, _ in monomial})

    def view(index: int) -> list[Number]:
        return [points[index][variable] for variable in read]

    uses: Uses = defaultdict(list)
    for place, block in enumerate(blocks):
        for position, (monomial, value) in enumerate(block.polynomial):
            uses[monomial].append((place, position, value))
    # Points that agree on what the fixed polynomials read share the polynomials' values.
    for _, run in groupby(sorted(range(len(points)), key=view), key=view):
        indices = list(run)
        values = evaluate_together(uses, points[indices[0]], work)
        live = [(blocks[place], value) for place, value in values.items() if value != 0]
        for index in indices:
            check_sign(value_at(live, points[index], work), index + 1, work)
            work.point_passed()


def evaluate_together(uses: Uses, point: Point, work: Work) -> dict[int, Number]:
    """Each block's polynomial, looking once at a monomial that is zero. Those left out are zero.

    Terms are added in the order of the file, so this never costs more than `evaluate`."""
    live = []
    for monomial, terms in uses.items():
        work.charge(1 + len(monomial))
        if all(point[variable] != 0 for variable, _ in monomial):
            powers = [(point[x], exponent) for x, exponent in monomial if point[x] != 1]
            live += [(*term, powers) for term in terms]
    totals: dict[int, Number] = defaultdict(int)
    for place, _, value, powers in sorted(live):
        for base, exponent in powers:
            value = work.multiply(value, work.power(base, exponent))
        totals[place] = work.add(totals[place], value)
    return totals


def value_at(live: list[tuple[Block, Number]], point: Point, work: Work) -> list[Cube]:
    """The template's value at a point, given each block with its polynomial's value there."""
    work.charge(len(point) // 4)
    not_one = {variable: x for variable, x in enumerate(point) if x != 1}
    total: list[Cube] = []
    for block, value in live:
        work.charge(8 + min(len(not_one), len(block.factors)) // 2)
        cubes = [(guard, work.multiply(part, value)) for guard, part in block.weight]
        for variable in sorted(not_one.keys() & block.factors.keys()):
            for guard, exponent in block.factors[variable]:
                cubes = scale_where(cubes, guard, work.power(point[variable], exponent), work)
        total += cubes
        bounded(total)
    return total


def check_sign(cubes: list[Cube], point: int, work: Work) -> None:
    def given(literal: int) -> list[Cube]:
        return [(guard - {literal}, value) for guard, value in cubes if -literal not in guard]

    require_few(max((len(guard) for guard, _ in cubes), default=0) - 1)  # before they are copied
    least, _ = extremes(given(point), work)
    require(least >= 0, f"some neuron of the template is negative at point {point}, labelled 1")
    _, greatest = extremes(given(-point), work)
    require(greatest < 0, f"some neuron of the template fires at point {point}, labelled 0")


def presence(block: Block) -> Guard:
    """A guard that holds wherever the block's weight is not zero."""
    guards = [guard for guard, _ in block.weight]
    return frozenset.intersection(*guards) if guards else ALWAYS


def check_reads_and_terms(blocks: list[Block], neurons: NeuronClass, work: Work) -> None:
    terms: list[Cube] = []
    readers = defaultdict(list)  # variable -> (presence, terms, terms that lack it, its factors)
    plain: dict[Monomial, Guard] = {}  # terms of blocks with no factors merge for every labelling
    for block in blocks:
        present, length = presence(block), len(block.polynomial)
        work.charge(length * len(present))
        if block.factors:
            terms.append((present, length))
            own = Counter(variable for monomial, _ in block.polynomial for variable, _ in monomial)
            for x in sorted(own.keys() | block.factors.keys()):
                readers[x].append((present, length, length - own[x], block.factors.get(x, [])))
        else:
            for monomial, _ in block.polynomial:
                plain[monomial] = plain.get(monomial, present) & present
    for monomial, present in plain.items():
        terms.append((present, 1))
        for x, _ in monomial:
            readers[x].append((present, 1, 0, []))
    check_at_most(terms, neurons.terms, "terms", work)
    for name, x in neurons.variables.items():
        reads: list[Cube] = []
        for present, length, lacking, factors in readers[x]:
            # Every term reads x, but for those that lack it while no factor brings it.
            unread: list[Cube] = [(present, -lacking)] if lacking else []
            for guard, _ in factors:
                unread = scale_where(unread, guard, 0, work)
            reads += [(present, length), *unread]
            bounded(reads)
        check_at_most(reads, neurons.reads, f"reads of {show(name)}", work)


def check_degrees(block: Block, neurons: NeuronClass, work: Work) -> None:
    highest: dict[int, int] = defaultdict(int)
    for variable, exponent in chain.from_iterable(monomial for monomial, _ in block.polynomial):
        highest[variable] = max(highest[variable], exponent)
    for variable in sorted(highest.keys() | block.factors.keys()):
        exponents = [(ALWAYS, highest[variable]), *block.factors.get(variable, [])]
        check_at_most(exponents, neurons.degree, "as a degree", work)
    order = max((sum(e for _, e in monomial) for monomial, _ in block.polynomial), default=0)
    exponents = [(ALWAYS, order), *chain.from_iterable(block.factors.values())]
    check_at_most(exponents, neurons.order, "as an order", work)


def check_at_most(cubes: Sequence[Cube], limit: int | None, what: str, work: Work) -> None:
    work.charge(len(cubes))
    if exceeds(sum(value for guard, value in cubes if value > 0 or not guard), limit):
        _, greatest = extremes(bounded(list(cubes)), work)
        require(
            not exceeds(greatest, limit),
            f"the template allows {greatest} {what}, and the claim only {limit}",
        )


def check_template(evidence: Any, points: list[Point], neurons: NeuronClass, work: Work) -> None:
    listed = read_rule(evidence, "template", "blocks")["blocks"]
    blocks = read_blocks(listed, neurons, len(points), work)
    check_signs(blocks, points, work)
    check_reads_and_terms(blocks, neurons, work)
    for block in blocks:
        check_degrees(block, neurons, work)
        if neurons.monomials is not None:
            inside = all(monomial in neurons.monomials for monomial, _ in block.polynomial)
            require(inside and not block.factors, "a block may use a monomial that is not listed")


def instantiate(blocks: list[Block], labels: str, work: Work) -> Polynomial:
    """The template's neuron for one labelling, with like terms collected."""
    true = {point if label == "1" else -point for point, label in enumerate(labels, 1)}
    collected: dict[Monomial, Number] = defaultdict(int)
    for block in blocks:
        weight: Number = 0
        for guard, part in block.weight:
            if guard <= true:
                weight = work.add(weight, part)
        brought = Counter[int]()
        for variable, powers in block.factors.items():
            brought[variable] = sum(exponent for guard, exponent in powers if guard <= true)
        for monomial, value in block.polynomial:
            work.charge(20 + 8 * (len(brought) + len(monomial)))
            # Adding counters drops the variables whose exponent is 0.
            term = tuple(sorted((brought + Counter(dict(monomial))).items()))
            collected[term] = work.add(collected[term], work.multiply(weight, value))
    return [(monomial, value) for monomial, value in collected.items() if value != 0]


# The rule "table": neurons, one by one


def realised(evidence: Any, points: list[Point], neurons: NeuronClass, work: Work) -> set[str]:
    found = set()
    for listed in read_list(read_rule(evidence, "table", "neurons")["neurons"], '"neurons"'):
        neuron = read_polynomial(listed, neurons, work)
        require(in_class(neuron, neurons), "a neuron of the table is outside the class")
        found.add(labelling(neuron, points, work))
    return found


def check_shattering(evidence: Any, points: list[Point], neurons: NeuronClass, work: Work) -> None:
    for first, second in pairwise(sorted(range(len(points)), key=points.__getitem__)):
        require(points[first] != points[second], f"point {second + 1} repeats point {first + 1}")
    if isinstance(evidence, dict) and evidence.get("rule") == "table":
        count = len(realised(evidence, points, neurons, work))
        require(count == 2 ** len(points), f"the table realises only {plural(count, 'labelling')}")
    else:
        check_template(evidence, points, neurons, work)


# The rule "cores": no neuron of the class realises a labelling

Code = tuple[int, ...]  # a point, as places in a list of values: cheap to compare again and again
Values = list[Number]
Masses = list[tuple[Code, Number]]  # points, each with its multiplier times the sign of its label
Core = dict[Monomial, list[int]]  # monomials, each with the variables that it reads


def read_masses(value: Any, points: list[Code], labels: str, work: Work) -> Masses:
    masses = []
    for pair in read_list(value, "a set of multipliers"):
        require(len(read_list(pair, "a multiplier")) == 2, "a multiplier is a point and a number")
        index, number = read_index(pair[0], len(points), "point"), read_number(pair[1], work)
        require(number > 0, "a multiplier must be positive")
        work.charge(10 + len(points[index]))
        masses.append((points[index], number if labels[index] == "1" else -number))
    require(any(mass < 0 for _, mass in masses), "no multiplier is on a point labelled 0")
    return sorted(masses, key=lambda pair: pair[0])


def needless(multipliers: list[Masses], neurons: NeuronClass) -> set[int]:
    """Variables that a neuron can do without here. Putting a value in for one breaks no limit."""
    points = [point for masses in multipliers for point, _ in masses]
    steady = {x for x in neurons.variables.values() if all(p[x] == points[0][x] for p in points)}
    return set(neurons.variables.values()) if neurons.reads == 0 else steady


def listed_core(
    masses: Masses, values: Values, neurons: NeuronClass, work: Work
) -> Iterator[Monomial]:
    """The class's listed monomials M whose sum of mass·M(point) is not zero."""
    points = [(tuple(values[place] for place in code), mass) for code, mass in masses]
    for monomial in neurons.monomials or ():
        total: Number = 0
        for point, mass in points:
            total = work.add(total, evaluate([(monomial, mass)], point, work))
        if total != 0 and admits(neurons, monomial) and not (monomial and neurons.reads == 0):
            yield monomial


def core(
    masses: Masses, values: Values, absent: set[int], neurons: NeuronClass, work: Work
) -> Iterator[Monomial]:
    """The class's monomials M, with no absent variable, whose sum of mass·M(point) is not zero.

    Exponents are chosen from the last variable to the first. Points that agree on the variables
    still to come merge, so a branch in which everything cancels ends early.
    """
    pending: list[tuple[Monomial, int, Masses]] = [((), len(neurons.variables), masses)]
    while pending:
        monomial, left, unmerged = pending.pop()
        merged: Masses = []
        for point, mass in unmerged:
            if merged and merged[-1][0][:left] == point[:left]:
                mass = work.add(mass, merged.pop()[1])
            if mass != 0:
                merged.append((point, mass))
        if merged and left == 0:
            yield monomial
        elif merged:
            x, order = left - 1, sum(exponent for _, exponent in monomial)
            for exponent in range(1 if x in absent else neurons.degree + 1):
                if exceeds(order + exponent, neurons.order):
                    break
                work.charge(10 + len(monomial) + len(merged) * (4 + left // 8))
                if exponent:
                    merged = [(p, work.multiply(mass, values[p[x]])) for p, mass in merged]
                pending.append((((x, exponent), *monomial) if exponent else monomial, x, merged))


def check_cores(
    evidence: Any, points: list[Code], values: Values, labels: str, neurons: NeuronClass, work: Work
) -> None:
    read_rule(evidence, "cores", "multipliers tree")
    listed = read_list(evidence["multipliers"], '"multipliers"')
    multipliers = [read_masses(item, points, labels, work) for item in listed]
    absent = needless(multipliers, neurons)
    cores: dict[int, Core] = {}
    cached = 0
    path: dict[Monomial, bool] = {}  # the splits above this node: in use, or excluded
    reads = Counter[int]()
    closed = False
    for step in read_list(evidence["tree"], '"tree"'):
        require(not closed, "the tree goes on after its last branch")
        if isinstance(step, dict):
            monomial = read_monomial(step, neurons, work)
            require(monomial not in path, "a branch splits twice on one monomial")
            path[monomial] = True
            reads.update(x for x, _ in monomial)
            continue
        index = read_index(step, len(multipliers), "set of multipliers")
        if index not in cores:
            if cached > MAX_CORE:
                cores, cached = {}, 0
            work.charge(len(multipliers[index]) * (1 + len(neurons.variables)))
            if neurons.monomials is None:
                found = core(multipliers[index], values, absent, neurons, work)
            else:  # putting a value in for a variable could leave the list, so none is absent
                found = listed_core(multipliers[index], values, neurons, work)
            cores[index] = {m: [x for x, _ in m] for m in islice(found, MAX_CORE + 1)}
            cached += len(cores[index])
        check_leaf(cores[index], path, reads, neurons, work)
        closed = True
        while path and closed:  # go on in the nearest branch that excludes its monomial
            monomial, in_use = path.popitem()
            if in_use:
                path[monomial] = closed = False
                reads.subtract(x for x, _ in monomial)
    require(closed, "the tree lacks a branch")


def check_leaf(
    needed: Core, path: dict[Monomial, bool], reads: Counter[int], neurons: NeuronClass, work: Work
) -> None:
    """A neuron that realises the labels has a monomial of the core. No neuron here can."""
    if len(needed) > MAX_CORE:
        raise Exhausted(f"a core has more than {MAX_CORE} monomials")
    work.charge(10 + len(path) + len(reads) + len(needed) + sum(map(len, chain(needed, path))) // 4)
    in_use = any(path[monomial] for monomial in needed.keys() & path.keys())
    require(not in_use, "a core has a monomial that is in use")
    if exceeds(sum(path.values()) + 1, neurons.terms):
        return
    spent = {x for x, count in reads.items() if exceeds(count + 1, neurons.reads)}
    allowed = any(spent.isdisjoint(read) and m not in path for m, read in needed.items())
    require(not allowed, "a core has a monomial that its branch still allows")


# The rule "cover": every subset of some size contains the points of a refuted labelling


def check_cover(supports: list[list[int]], point_count: int, subset: int, work: Work) -> None:
    # Sets of supports are bit masks: those that hold a point, and those that end with it.
    cost = 5 + len(supports) // 128
    work.charge(cost * (point_count + sum(map(len, supports))))
    holding, ending = [0] * point_count, [0] * point_count
    for place, support in enumerate(supports):
        ending[max(support)] |= 1 << place
        for point in support:
            holding[point] |= 1 << place
    # Take or leave each point in turn. A support is intact while none of its points is left.
    pending = [(0, 0, (1 << len(supports)) - 1)]
    while pending:
        point, taken, intact = pending.pop()
        require(taken < subset, f"some {subset} points contain no refuted labelling")
        if taken + point_count - point >= subset:
            work.charge(cost)
            pending.append((point + 1, taken, intact & ~holding[point]))
            if not intact & ending[point]:
                pending.append((point + 1, taken + 1, intact))


# Claims. Each function checks one kind, and returns it in words.


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def class_in_words(neurons: NeuronClass) -> str:
    limits = ["any number of reads" if neurons.reads is None else f"read-{neurons.reads}"]
    limits.append(f"individual degree at most {neurons.degree}")
    if neurons.order is not None:
        limits.append(f"total degree at most {neurons.order}")
    if neurons.terms is not None:
        limits.append(f"at most {plural(neurons.terms, 'term')}")
    if neurons.monomials is not None:
        limits.append(f"only the {plural(len(neurons.monomials), 'monomial')} that the claim lists")
    return f"neurons on {plural(len(neurons.variables), 'input')} ({', '.join(limits)})"


def distinct_values(points: list[Point]) -> Values:
    # Keyed by text, here and elsewhere: a file can make the hashes of numbers collide.
    return list({str(x): x for point in points for x in point}.values())


def values_in_words(points: list[Point]) -> str:
    values = distinct_values(points)
    if len(values) > 12:
        return f"{len(values)} input values from {min(values)} to {max(values)}"
    return "input values in {" + ", ".join(map(str, sorted(values))) + "}"


def points_in_words(points: list[Point]) -> str:
    return f"the claim's {plural(len(points), 'point')}, with {values_in_words(points)}"


def read_labelled(claim: Json, work: Work, keys: str = "") -> tuple[list[Point], str, NeuronClass]:
    neurons = read_class(claim, f"points labels {keys}", work)
    points = read_points(claim["points"], neurons, work)
    return points, read_labels(claim["labels"], len(points)), neurons


def labelled_in_words(points: list[Point], labels: str) -> str:
    shown = labels if len(labels) <= 64 else f"{labels[:64]}..."
    return f"the labelling {shown} of {points_in_words(points)}"


def check_shatters(claim: Json, evidence: Any, work: Work) -> str:
    neurons = read_class(claim, "points", work)
    points = read_points(claim["points"], neurons, work)
    check_shattering(evidence, points, neurons, work)
    return f"The {class_in_words(neurons)} shatter {points_in_words(points)}."


def check_realises(claim: Json, evidence: Any, work: Work) -> str:
    points, labels, neurons = read_labelled(claim, work)
    require(labels in realised(evidence, points, neurons, work), "no neuron gives the labels")
    return f"One of the {class_in_words(neurons)} realises {labelled_in_words(points, labels)}."


def check_unrealisable(claim: Json, evidence: Any, work: Work) -> str:
    points, labels, neurons = read_labelled(claim, work)
    values = distinct_values(points)
    place = {str(x): index for index, x in enumerate(values)}
    codes = [tuple(place[str(x)] for x in point) for point in points]
    check_cores(evidence, codes, values, labels, neurons, work)
    return f"None of the {class_in_words(neurons)} realises {labelled_in_words(points, labels)}."


def check_fewest_reads(claim: Json, evidence: Any, work: Work) -> str:
    read_object(evidence, "the evidence", "rule neurons fewer")
    statement = check_realises(claim, {key: evidence[key] for key in ("rule", "neurons")}, work)
    reads = read_count(claim["reads"], '"reads"')
    if reads == 0:
        require(evidence["fewer"] is None, '"fewer" must be null when there are no reads')
    else:
        check_unrealisable(claim | {"reads": reads - 1}, evidence["fewer"], work)
    return f"{statement} None with fewer reads does."


def check_vcdim(claim: Json, evidence: Any, work: Work) -> str:
    neurons = read_class(claim, "values points upper", work)
    values = sorted(read_number(x, work) for x in read_list(claim["values"], '"values"'))
    require(all(a < b for a, b in pairwise(values)), "a value is repeated")
    within(len(values) ** len(neurons.variables), MAX_POINTS, "the number of points in the grid")
    grid = list(product(range(len(values)), repeat=len(neurons.variables)))
    shattered = read_points(claim["points"], neurons, work)
    inside = set(map(str, chain.from_iterable(shattered))) <= set(map(str, values))
    require(inside, "a shattered point is not in the grid")
    read_rule(evidence, "cover", "shattering refutations")
    check_shattering(evidence["shattering"], shattered, neurons, work)
    supports = []
    for item in read_list(evidence["refutations"], '"refutations"'):
        read_object(item, "a refutation", "points labels evidence")
        support = [read_index(p, len(grid), "point") for p in read_list(item["points"], '"points"')]
        labels = read_labels(item["labels"], len(support))
        require(len(set(support)) == len(support), "a refutation repeats a point")
        check_cores(item["evidence"], [grid[p] for p in support], values, labels, neurons, work)
        supports.append(support)
    lower, upper = len(shattered), read_count(claim["upper"], '"upper"')
    check_cover(supports, len(grid), upper + 1, work)
    amount = f"exactly {upper}" if lower == upper else f"at least {lower} and at most {upper}"
    return (
        f"On the grid of {plural(len(grid), 'point')} with {values_in_words([tuple(values)])}, "
        f"the {class_in_words(neurons)} have VC dimension {amount}."
    )


def check_construction_fails(claim: Json, evidence: Any, work: Work) -> str:
    points, labels, neurons = read_labelled(claim, work, "blocks")
    read_rule(evidence, "evaluation", "")
    neuron = instantiate(read_blocks(claim["blocks"], neurons, len(points), work), labels, work)
    require(
        not in_class(neuron, neurons) or labelling(neuron, points, work) != labels,
        "the construction's neuron is in the class and realises the labelling",
    )
    return (
        f"The claim's construction does not give one of the {class_in_words(neurons)} that "
        f"realises {labelled_in_words(points, labels)}. Another construction may still do so."
    )


KINDS: dict[str, Callable[[Json, Any, Work], str]] = {
    "shatters": check_shatters,
    "realises": check_realises,
    "unrealisable": check_unrealisable,
    "fewest-reads": check_fewest_reads,
    "vcdim": check_vcdim,
    "construction-fails": check_construction_fails,
}


def read_file(path: str) -> bytes:
    """Read a file, but no more of it than shows that it is too large."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"cannot read the file: {error.strerror}") from None


def main(check: Callable[..., Theorem]) -> int:
    parser = argparse.ArgumentParser(description="Check a shatterproof certificate.")
    parser.add_argument("file")
    parser.add_argument("--budget", type=int, help="units of work allowed")
    arguments = parser.parse_args()

    def said(text: str, stream: Any) -> bool:
        if stream is None:  # the caller closed it, and `print` would take stdout in its place
            return True
        encoding = stream.encoding or "utf-8"
        try:
            print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)
            stream.flush()
        except OSError:  # left alone, Python would exit 1, which means "rejected"
            with suppress(OSError):
                stream.close()  # or Python tries again as it exits, and changes the code
            return False
        return True

    try:
        data = read_file(arguments.file)
        theorem = check(data) if arguments.budget is None else check(data, arguments.budget)
        if not said(f"proved ({theorem.kind}): {theorem.statement}", sys.stdout):
            raise Unreadable("cannot write the verdict to stdout")
    except Failure as failure:
        said(f"{failure.status}: {failure}", sys.stderr)
        return failure.exit_code
    except KeyboardInterrupt:
        return 130
    except Exception as fault:
        said(f"internal fault: {fault!r}", sys.stderr)
        return 70
    return 0


if __name__ == "__main__":
    sys.exit(main(check))

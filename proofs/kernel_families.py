"""Decides whether a certificate proves its claim about a family of classifiers.

    python kernel_families.py [--budget UNITS] FILE

It needs kernel.py beside it, and has the same exit codes. `check` is the whole interface.
docs/family-certificates.md specifies the format and says why the rules are sound.
"""

import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

if __package__:
    from . import kernel
else:
    sys.path.insert(0, str(Path(__file__).parent))
    import kernel  # type: ignore[import-not-found, no-redef]

MAX_GATES = 200_000
MAX_TERMS = 20_000  # in one value
MAX_SPLITS = 200  # cases within cases
MAX_REMEMBERED = 30_000_000  # units of work behind the values that are kept for later points
MAX_FORMULA = 300  # characters

Number = kernel.Number
Work = kernel.Work
Json = kernel.Json
require, read_list = kernel.require, kernel.read_list
# The product of these points' labels. Keys are text, as a file can make numbers' hashes collide.
Labels = frozenset[str]
NONE: Labels = frozenset()


class Value(NamedTuple):
    """A multilinear polynomial in the labels, with no zero term and in lowest terms."""

    terms: dict[Labels, int]
    denominator: int = 1


ZERO, ONE = Value({}), Value({NONE: 1})


class Gate(NamedTuple):
    operation: str
    operands: list[int]  # earlier nodes. The inputs come first, then the weights, then the gates.
    numbers: list[Number]  # of a sum: a coefficient for each operand, and then the constant


@dataclass(frozen=True)
class Family:
    """It fires where its last gate is at least 0."""

    inputs: list[str]
    weights: list[str]
    gates: list[Gate]


class WrongLabel(kernel.Rejected):
    """The evidence's weights fail on `labels`."""

    def __init__(self, point: int, labels: str) -> None:
        super().__init__(f"the weights for some labelling give point {point} the wrong label")
        self.labels = labels


def check(data: bytes, budget: int = kernel.DEFAULT_BUDGET) -> kernel.Theorem:
    """Return what the certificate proves, or raise a `kernel.Failure`."""
    claim, evidence = kernel.read_envelope(data, "kernel_families.py")
    work = Work(budget)
    prove = check_shatters if claim["kind"] == "family-shatters" else check_fails
    return kernel.Theorem(claim["kind"], prove(claim, evidence, work), work.spent)


# Reading


def read_gate(value: Any, earlier: int, work: Work) -> Gate:
    require(len(read_list(value, "a gate")) > 1, "a gate is an operation and its operands")
    work.charge(50 + 20 * len(value))
    operation, *rest = value
    numbers = []
    if operation == "sum":
        pairs = [read_list(pair, "a summand") for pair in rest[1:]]
        require(all(len(pair) == 2 for pair in pairs), "a summand is a number and a node")
        numbers = [kernel.read_number(x, work) for x in (*(pair[0] for pair in pairs), rest[0])]
        rest = [pair[1] for pair in pairs]
    else:
        known = (operation, len(rest)) in (("product", 2), ("step", 1), ("relu", 1))
        require(known, "a gate has an unknown operation, or the wrong number of operands")
    return Gate(operation, [kernel.read_index(x, earlier, "earlier node") for x in rest], numbers)


def read_family(claim: Json, keys: str, work: Work) -> tuple[Family, list[kernel.Point]]:
    kernel.read_object(claim, "the claim", f"kind inputs weights gates points {keys}")
    inputs, weights, gates = (read_list(claim[k], f'"{k}"') for k in ("inputs", "weights", "gates"))
    kernel.within(len(inputs), kernel.MAX_VARIABLES, "the number of inputs")
    kernel.within(len(weights) + len(gates), MAX_GATES, "the number of weights and gates")
    names = inputs + weights
    require(all(isinstance(name, str) and name for name in names), "each node needs a name")
    require(len(set(names)) == len(names), "a name is declared twice")
    require(len(gates) > 0, "there is no gate")
    read = [read_gate(gate, earlier, work) for earlier, gate in enumerate(gates, len(names))]
    variables = kernel.NeuronClass(dict.fromkeys(inputs, 0), None, 0, None, None, None)
    return Family(inputs, weights, read), kernel.read_points(claim["points"], variables, work)


def read_rules(value: Any, family: Family, point_count: int, work: Work) -> list[list[kernel.Cube]]:
    """For each weight, numbers with guards. It is the sum of those whose guards hold."""
    require(len(read_list(value, '"rules"')) == len(family.weights), "each weight needs one rule")
    rules = []
    for rule in value:
        parts = [
            kernel.read_object(p, "a part of a rule", "value if") for p in read_list(rule, "a rule")
        ]
        guards = [kernel.read_guard(part["if"], point_count, work) for part in parts]
        rules.append(
            [(g, kernel.read_number(p["value"], work)) for g, p in zip(guards, parts, strict=True)]
        )
    return rules


# Polynomials in the labels


def constant(number: Number) -> Value:
    return Value({NONE: number.numerator} if number else {}, number.denominator)


def charge(value: Value, factor: int, work: Work, widest: int = 0) -> int:
    """For adding each term, times `factor`, to a sum of `widest` bits. Returns the new width."""
    largest = max(value.denominator, *map(abs, value.terms.values()), 1)
    work.charge_arithmetic(largest, factor, times=2 * len(value.terms) + 3)
    work.charge(sum(map(len, value.terms)) + len(value.terms) * (widest // 128))
    return max(widest, largest.bit_length() + factor.bit_length())


def reduced(terms: dict[Labels, int], denominator: int, work: Work) -> Value:
    work.charge(15 * len(terms))  # mostly for their memory
    value = Value({labels: c for labels, c in terms.items() if c}, denominator)
    if len(value.terms) > MAX_TERMS:
        raise kernel.Exhausted(f"a gate's value has more than {MAX_TERMS} terms in the labels")
    if denominator == 1:
        return value
    charge(value, denominator, work)
    divisor = math.gcd(denominator, *value.terms.values())
    return Value({m: c // divisor for m, c in value.terms.items()}, denominator // divisor)


def combination(parts: Iterable[tuple[Number, Value]], work: Work) -> Value:
    listed, common = [(c, value) for c, value in parts if c and value.terms], 1
    for c, value in listed:
        own = int(work.multiply(c.denominator, value.denominator))
        work.charge_arithmetic(common, own)
        common = math.lcm(common, own)
    terms: dict[Labels, int] = defaultdict(int)
    widest = 0
    for c, value in listed:
        work.charge_arithmetic(common, c.numerator)
        factor = c.numerator * (common // (c.denominator * value.denominator))
        widest = charge(value, factor, work, widest)
        for labels, own in value.terms.items():
            terms[labels] += factor * own
    return reduced(terms, common, work)


def times(a: Value, b: Value, work: Work) -> Value:
    """A label is 0 or 1, so it is its own square."""
    a, b = sorted((a, b), key=lambda value: len(value.terms))
    terms: dict[Labels, int] = defaultdict(int)
    widest = 0
    for first, c in a.terms.items():
        widest = charge(b, c, work, widest)
        if first:  # for new sets
            work.charge(len(b.terms) * (20 + 12 * len(first)) + 12 * sum(map(len, b.terms)))
        for second, d in b.terms.items():
            terms[first | second if first else second] += c * d
        if len(terms) > 10 * MAX_TERMS:
            raise kernel.Exhausted(f"a product has more than {10 * MAX_TERMS} terms in the labels")
    return reduced(terms, int(work.multiply(a.denominator, b.denominator)), work)


def label(point: int | str) -> Value:
    return Value({frozenset([str(point)]): 1})


def polynomial(rule: list[kernel.Cube], work: Work) -> Value:
    parts = []
    for guard, number in rule:
        value = Value({frozenset(str(point) for point in guard if point > 0): 1})
        for point in (str(-literal) for literal in guard if literal < 0):
            value = times(value, Value({NONE: 1, frozenset([point]): -1}), work)
        parts.append((number, value))
    return combination(parts, work)


def threshold(value: Value, relu: bool, work: Work, depth: int = 0) -> Value:
    """step(value) or relu(value), for all labellings at once."""
    charge(value, 1, work)
    varying = [c for labels, c in value.terms.items() if labels]
    least = value.terms.get(NONE, 0) + sum(c for c in varying if c < 0)
    greatest = value.terms.get(NONE, 0) + sum(c for c in varying if c > 0)
    if least >= 0:
        return value if relu else ONE
    if greatest < 0 or (relu and greatest == 0):
        return ZERO
    if depth == MAX_SPLITS:
        raise kernel.Exhausted(f"a sign needs more than {MAX_SPLITS} cases within cases")
    work.charge(100 + 5 * sum(len(m) * (1 + c.bit_length() // 256) for m, c in value.terms.items()))
    weight = Counter[str]()
    for labels, c in value.terms.items():
        for point in labels:
            weight[point] += abs(c)
    heaviest = max(weight, key=lambda point: (weight[point], -int(point)))
    work.charge(sum(20 + 8 * len(m) for m in value.terms if heaviest in m))  # for new sets
    off = {labels: c for labels, c in value.terms.items() if heaviest not in labels}
    on = Counter(off)
    on.update({m - {heaviest}: c for m, c in value.terms.items() if heaviest in m})
    low, high = (
        threshold(reduced(terms, value.denominator, work), relu, work, depth + 1)
        for terms in (off, on)
    )
    rise = combination([(1, high), (-1, low)], work)
    return combination([(1, low), (1, times(label(heaviest), rise, work))], work)


class Evaluator:
    """Runs the gates at one point after another. A gate whose operands recur is not run again."""

    def __init__(self, family: Family, weights: list[Value], work: Work) -> None:
        self.family, self.work, self.values = family, work, list(weights)
        self.places: dict[str, int] = {}  # in `values`, of numbers and of gates on operands
        self.since = work.spent

    def place(self, value: Value) -> int:
        """Equal numbers get one place."""
        place = len(self.values)
        if value.terms.keys() <= {NONE}:
            place = self.places.setdefault(
                f"{value.terms.get(NONE, 0):x}/{value.denominator:x}", place
            )
        if place == len(self.values):
            self.values.append(value)
        return place

    def run(self, gate: Gate, operands: list[Value]) -> Value:
        self.work.charge(100)
        if gate.operation == "sum":
            return combination(zip(gate.numbers, [*operands, ONE], strict=True), self.work)
        if gate.operation == "product":
            return times(operands[0], operands[1], self.work)
        return threshold(operands[0], gate.operation == "relu", self.work)

    def fires(self, point: kernel.Point) -> Value:
        if self.work.spent > self.since + MAX_REMEMBERED:
            del self.values[len(self.family.weights) :]
            self.places, self.since = {}, self.work.spent
        self.work.charge(len(self.family.weights) + sum(20 + kernel.size(x) // 64 for x in point))
        nodes = [*(self.place(constant(x)) for x in point), *range(len(self.family.weights))]
        for number, gate in enumerate(self.family.gates):
            self.work.charge(12 + 3 * len(gate.operands))
            operands = [nodes[operand] for operand in gate.operands]
            key = f"{number}{operands}"
            if key not in self.places:
                self.places[key] = self.place(self.run(gate, [self.values[x] for x in operands]))
            nodes.append(self.places[key])
        return threshold(self.values[nodes[-1]], False, self.work)


# Claims


def formula(family: Family) -> str | None:
    """Where the family fires, if that is short. Other letters than ASCII's can look alike."""
    names = family.inputs + family.weights
    # Each node's text, and whether it needs brackets as a factor.
    texts = [(x if x.isascii() and x.isidentifier() else json.dumps(x), False) for x in names]
    for operation, operands, numbers in family.gates:
        long = len(operands) > MAX_FORMULA or any(kernel.size(c) > MAX_FORMULA for c in numbers)
        if long or sum(len(texts[x][0]) for x in operands) > MAX_FORMULA:
            texts.append(("?" * (MAX_FORMULA + 1), False))
            continue
        factors = [f"({texts[x][0]})" if texts[x][1] else texts[x][0] for x in operands]
        if operation == "sum":
            parts = [
                f"{c}*{x}" if abs(c) != 1 else "-" * (c < 0) + x
                for c, x in zip(numbers, factors, strict=False)
            ]
            parts += [str(numbers[-1])] if numbers[-1] or not parts else []
            rest = (f" - {part[1:]}" if part[0] == "-" else f" + {part}" for part in parts[1:])
            text = parts[0] + "".join(rest)
        else:
            text = (
                "*".join(factors)
                if operation == "product"
                else f"{operation}({texts[operands[0]][0]})"
            )
        texts.append((text[: MAX_FORMULA + 1], operation == "sum"))
    inputs = ", ".join(text for text, _ in texts[: len(family.inputs)])
    short = max(len(texts[-1][0]), len(inputs)) <= MAX_FORMULA
    return f"{texts[-1][0]} >= 0 at the point ({inputs})" if short else None


def family_in_words(family: Family) -> str:
    depths = [0] * (len(family.inputs) + len(family.weights))
    for operation, operands, _ in family.gates:
        depths.append(
            max((depths[x] for x in operands), default=0) + (operation in ("step", "relu"))
        )
    counts = Counter(gate.operation for gate in family.gates)
    kinds = ", ".join(
        f"{counts[kind]} {kind}" for kind in ("sum", "product", "step", "relu") if counts[kind]
    )
    text = formula(family)
    return (
        f"family on {kernel.plural(len(family.inputs), 'input')} with "
        f"{kernel.plural(len(family.weights), 'weight')} (gates: {kinds}; "
        f"{kernel.plural(depths[-1], 'layer')} of step and relu gates before the output's threshold"
        + (f"; it fires where {text})" if text else ")")
    )


def check_shatters(claim: Json, evidence: Any, work: Work) -> str:
    family, points = read_family(claim, "", work)
    rules = read_rules(
        kernel.read_rule(evidence, "weights", "rules")["rules"], family, len(points), work
    )
    evaluator = Evaluator(family, [polynomial(rule, work) for rule in rules], work)
    for number, point in enumerate(points, 1):
        error = combination([(1, evaluator.fires(point)), (-1, label(number))], work)
        if error.terms:  # it is not 0 where just the labels of a shortest term are 1
            ones = min(error.terms, key=lambda labels: (len(labels), sorted(map(int, labels))))
            raise WrongLabel(number, "".join("01"[str(p + 1) in ones] for p in range(len(points))))
    return f"The {family_in_words(family)} shatters {kernel.points_in_words(points)}."


def check_fails(claim: Json, evidence: Any, work: Work) -> str:
    family, points = read_family(claim, "labels rules", work)
    labels = kernel.read_labels(claim["labels"], len(points))
    place = kernel.read_index(
        kernel.read_rule(evidence, "evaluation", "point")["point"], len(points), "point"
    )
    true = {point if digit == "1" else -point for point, digit in enumerate(labels, 1)}
    weights = [
        combination([(number, ONE) for guard, number in rule if guard <= true], work)
        for rule in read_rules(claim["rules"], family, len(points), work)
    ]
    fires = Evaluator(family, weights, work).fires(points[place]) == ONE
    require(fires != (labels[place] == "1"), "the weights give that point its label")
    return (
        f"With the claim's weights, the {family_in_words(family)} does not realise "
        f"{kernel.labelled_in_words(points, labels)}. Other weights may still do so."
    )


if __name__ == "__main__":
    sys.exit(kernel.main(check))

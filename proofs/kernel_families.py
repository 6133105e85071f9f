"""Decides whether a certificate proves its claim about a family of classifiers.

    python kernel_families.py [--budget UNITS] FILE

It needs kernel.py beside it, and has the same exit codes.

Interface
    check(data, budget)      returns what a certificate proves, or raises a `kernel.Failure`.
    WrongLabel               is the failure that names a labelling on which the weights fail.
    require_shattered        is the check of shattering, which kernel_family_bounds.py shares.
    read_family, read_rules  read a claim's parts for other programs, and prove nothing.

A family is a graph of gates on inputs and weights. The evidence gives each weight as a function
of the points' labels. At one point, every node is then a function of the labels too, which is
kept as a polynomial. The points are shattered if the output at each point is that point's label.

Calls of `work.charge…` and `charge_terms` only count time and memory: they can stop a check, and
never change a value. docs/family-certificates.md specifies the format.
"""

import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

if __package__:
    from . import kernel
elif Path(__file__).with_name("kernel.py").is_file():
    sys.path.insert(0, str(Path(__file__).parent))
    import kernel  # type: ignore[import-not-found, no-redef]
else:  # a failed import would exit 1, which means "rejected"
    with suppress(OSError):
        print("error: kernel_families.py needs kernel.py in the same folder", file=sys.stderr)
    sys.exit(2)

MAX_GATES = 200_000
MAX_TERMS = 20_000  # in one value
MAX_SPLITS = 200  # cases within cases
MAX_REMEMBERED = 30_000_000  # units of work behind the values that are kept for later points
SMALL = 2**64  # arithmetic below this is within the fixed charges for a gate and its operands
MAX_FORMULA = 300  # characters

# Every operation, with its number of operands. A sum may have any number.
ARITY: dict[str, int | None] = {"sum": None, "product": 2, "step": 1, "relu": 1}

Number = kernel.Number
Work = kernel.Work
Json = kernel.Json
require = kernel.require
read_list = kernel.read_list

Rule = list[kernel.Cube]  # a weight: the sum of the numbers whose guards hold
# The product of these points' labels. Points are text, as a file can make numbers' hashes collide.
Monomial = frozenset[str]
CONSTANT: Monomial = frozenset()


def check(data: bytes, budget: int | None = None) -> kernel.Theorem:
    """Return what the certificate proves, or raise a `kernel.Failure`."""
    claim, evidence = kernel.read_envelope(data, "kernel_families.py")
    work = Work(budget, len(data))
    statement = KINDS[claim["kind"]](claim, evidence, work)
    return kernel.Theorem(claim["kind"], statement, work.spent, work.default_budget)


class WrongLabel(kernel.Rejected):
    """Under the labelling `labels`, the evidence's weights give some point the wrong label."""

    def __init__(self, point: int, labels: str) -> None:
        super().__init__(f"the weights for some labelling give point {point} the wrong label")
        self.labels = labels


class Gate(NamedTuple):
    """One operation on nodes, which count from 0: the inputs, the weights, then the gates.

    Invariant: the operation is in `ARITY`, with that many operands, and each is an earlier node.
    A sum's `numbers` are a coefficient for each operand and then its constant. Others have none.
    """

    operation: str
    operands: list[int]
    numbers: list[Number]


@dataclass(frozen=True)
class Family:
    """One classifier for each choice of weights. It fires where its last gate is at least 0.

    Invariant: the names are distinct and not empty, and there is at least one gate.
    """

    inputs: list[str]
    weights: list[str]
    gates: list[Gate]


@dataclass(eq=False, slots=True)
class Value:
    """A function of the labels: `multiplier` times a multilinear polynomial, over a denominator.

    Invariant: all numbers are integers, none is 0, the denominator is positive, and no prime
    divides it and all the coefficients. A function on {0, 1}^n has just one multilinear polynomial,
    so it is 0 on every labelling just if it has no terms. The multiplier is 1, except in what
    `scaled` returns. Values are shared and never changed, and `==` tells only that two are one.
    """

    terms: dict[Monomial, int]
    denominator: int
    multiplier: int
    least: int  # these two bound the polynomial, on every labelling
    greatest: int
    # These two only measure work.
    largest: int  # the largest coefficient in size, times the multiplier's size
    label_count: int  # in all the monomials together


def value_of(terms: dict[Monomial, int], denominator: int = 1) -> Value:
    """Each monomial is 0 or 1, and the constant one is 1, which gives the bounds."""
    least = greatest = largest = label_count = 0
    for monomial, c in terms.items():
        if c < 0 or monomial == CONSTANT:
            least += c
        if c > 0 or monomial == CONSTANT:
            greatest += c
        if abs(c) > largest:
            largest = abs(c)
        label_count += len(monomial)
    return Value(terms, denominator, 1, least, greatest, largest, label_count)


ZERO = value_of({})
ONE = value_of({CONSTANT: 1})
MINUS_ONE = value_of({CONSTANT: -1})


# Reading


def unknown(operation: object) -> kernel.Rejected:
    return kernel.Rejected(f"a gate has the unknown operation {kernel.show(operation)}")


def read_gate(value: Any, earlier: int, work: Work) -> Gate:
    """Read a gate that follows `earlier` nodes. It may name only those, so there is no cycle."""
    require(len(read_list(value, "a gate")) > 1, "a gate is an operation and its operands")
    work.charge(50 + 20 * len(value))
    operation, *arguments = value
    if not isinstance(operation, str) or operation not in ARITY:
        raise unknown(operation)
    if operation == "sum":
        offset, *summands = arguments
        pairs = [read_list(summand, "a summand") for summand in summands]
        require(all(len(pair) == 2 for pair in pairs), "a summand is a number and a node")
        numbers = [kernel.read_number(coefficient, work) for coefficient, _ in pairs]
        numbers.append(kernel.read_number(offset, work))
        nodes = [node for _, node in pairs]
    else:
        require(len(arguments) == ARITY[operation], "a gate has the wrong number of operands")
        numbers, nodes = [], arguments
    operands = [kernel.read_index(node, earlier, "earlier node") for node in nodes]
    return Gate(operation, operands, numbers)


def read_family(claim: Json, keys: str, work: Work) -> tuple[Family, list[kernel.Point]]:
    """Read the family and the points of a claim, whose kind has the further `keys`."""
    kernel.read_object(claim, "the claim", f"kind inputs weights gates points {keys}")
    inputs = read_list(claim["inputs"], '"inputs"')
    weights = read_list(claim["weights"], '"weights"')
    listed = read_list(claim["gates"], '"gates"')
    kernel.within(len(inputs), kernel.MAX_VARIABLES, "the number of inputs")
    kernel.within(len(weights) + len(listed), MAX_GATES, "the number of weights and gates")
    names = inputs + weights
    require(all(isinstance(name, str) and name for name in names), "each node needs a name")
    require(len(set(names)) == len(names), "a name is declared twice")
    require(len(listed) > 0, "there is no gate")
    gates = [read_gate(gate, earlier, work) for earlier, gate in enumerate(listed, len(names))]
    # `read_points` takes a class of neurons, and looks only at how many variables it has.
    variables = kernel.NeuronClass(dict.fromkeys(inputs, 0), None, 0, None, None, None)
    return Family(inputs, weights, gates), kernel.read_points(claim["points"], variables, work)


def read_rules(value: Any, family: Family, point_count: int, work: Work) -> list[Rule]:
    """Read a rule for each weight. It can name labels but no input, so all points share it."""
    require(len(read_list(value, '"rules"')) == len(family.weights), "each weight needs one rule")
    rules = []
    for listed in value:
        rule = []
        for entry in read_list(listed, "a rule"):
            part = kernel.read_object(entry, "a part of a rule", "value if")
            guard = kernel.read_guard(part["if"], point_count, work)
            rule.append((guard, kernel.read_number(part["value"], work)))
        rules.append(rule)
    return rules


# Polynomials in the labels


def constant(number: Number) -> Value:
    if number == 0:
        return ZERO
    return value_of({CONSTANT: number.numerator}, number.denominator)


def label(point: int | str) -> Value:
    return value_of({frozenset([str(point)]): 1})


def is_constant(value: Value) -> bool:
    return not value.terms or (len(value.terms) == 1 and CONSTANT in value.terms)


def charge_terms(value: Value, factor: int, work: Work, widest: int = 0) -> int:
    """Pay for adding each term, times `factor`, to sums of `widest` bits. Return the new width."""
    count = len(value.terms)
    bits = (value.largest | value.denominator).bit_length() + factor.bit_length()
    words = bits >> 6
    each = 3 + 2 * words + (words * words >> 5)  # as in `Work.charge_arithmetic`
    work.charge((2 * count + 3) * each + value.label_count + count * (widest // 128))
    return bits if bits > widest else widest


def reduced(terms: dict[Monomial, int], denominator: int, work: Work) -> Value:
    """The terms over a positive denominator, in the form that `Value` requires."""
    work.charge(15 * len(terms))  # mostly for their memory
    if 0 in terms.values():
        terms = {monomial: c for monomial, c in terms.items() if c != 0}
    if len(terms) > MAX_TERMS:
        raise kernel.Exhausted(f"a gate's value has more than {MAX_TERMS} terms in the labels")
    value = value_of(terms, denominator)
    if denominator == 1:
        return value
    charge_terms(value, denominator, work)
    divisor = math.gcd(denominator, *terms.values())
    lowest = {monomial: c // divisor for monomial, c in terms.items()}
    return value_of(lowest, denominator // divisor)


def combination(parts: Iterable[tuple[Number, Value]], work: Work) -> Value:
    """The sum of each number times its value. Only here may a value have a multiplier."""
    summands = []
    common = 1  # a multiple of each summand's denominator, so the division below is exact
    for scale, value in parts:
        if scale == 0 or not value.terms:
            continue
        denominator = value.denominator
        if type(scale) is not int:
            denominator = int(work.multiply(scale.denominator, denominator))
        if denominator not in (1, common):
            work.charge_arithmetic(common, denominator)
            common = math.lcm(common, denominator)
        summands.append((scale.numerator, denominator, value))
    terms: dict[Monomial, int] = {}
    widest = 0
    for factor, denominator, value in summands:
        if common != 1:
            work.charge_arithmetic(common, factor)
            factor *= common // denominator
        widest = charge_terms(value, factor, work, widest)
        factor *= value.multiplier
        for monomial, c in value.terms.items():
            terms[monomial] = terms.get(monomial, 0) + factor * c
    return reduced(terms, common, work)


def scaled(value: Value, integer: int, work: Work) -> Value:
    """The value times an integer that is not 0, for `combination` to multiply out as it adds."""
    work.charge_arithmetic(value.largest | value.denominator, integer, times=5)
    divisor = math.gcd(integer, value.denominator)
    denominator, multiplier = value.denominator // divisor, integer // divisor
    largest = value.largest * abs(multiplier)
    return Value(
        value.terms,
        denominator,
        multiplier,
        value.least,
        value.greatest,
        largest,
        value.label_count,
    )


def times(a: Value, b: Value, work: Work) -> Value:
    """A label is 0 or 1, so it is its own square, and the product of monomials is their union."""
    shorter, longer = sorted((a, b), key=lambda value: len(value.terms))
    terms: dict[Monomial, int] = defaultdict(int)
    widest = 0
    for first, c in shorter.terms.items():
        widest = charge_terms(longer, c, work, widest)
        if first == CONSTANT:  # no new set is made, so none is paid for
            for second, d in longer.terms.items():
                terms[second] += c * d
        else:
            copied = len(longer.terms) * len(first) + sum(map(len, longer.terms))
            work.charge(20 * len(longer.terms) + 12 * copied)
            for second, d in longer.terms.items():
                terms[first | second] += c * d
        if len(terms) > 10 * MAX_TERMS:
            raise kernel.Exhausted(f"a product has more than {10 * MAX_TERMS} terms in the labels")
    return reduced(dict(terms), int(work.multiply(a.denominator, b.denominator)), work)


def indicator(guard: kernel.Guard, work: Work) -> Value:
    """1 where the guard holds, else 0: s for each label that must be 1, times 1 - s for each 0."""
    ones = frozenset(str(literal) for literal in guard if literal > 0)
    zeros = [str(-literal) for literal in guard if literal < 0]
    value = value_of({ones: 1})
    for point in zeros:
        one_minus_label = value_of({CONSTANT: 1, frozenset([point]): -1})
        value = times(value, one_minus_label, work)
    return value


def polynomial(rule: Rule, work: Work) -> Value:
    """The weight that a rule gives, for all labellings at once."""
    return combination([(number, indicator(guard, work)) for guard, number in rule], work)


def polynomials(rules: list[Rule], work: Work) -> list[Value]:
    """Each rule's weight. Equal monomials become one object, which a dictionary finds faster."""
    seen = {CONSTANT: CONSTANT}
    weights = []
    for rule in rules:
        value = polynomial(rule, work)
        terms = {seen.setdefault(monomial, monomial): c for monomial, c in value.terms.items()}
        weights.append(value_of(terms, value.denominator))
    return weights


# Gates that turn on a sign


def settled(operation: str, value: Value) -> Value | None:
    """The gate's value, if the signs of the coefficients are enough to tell it."""
    least, greatest = value.least, value.greatest  # of the numerator; the denominator is positive
    if operation == "step":
        if least >= 0:
            return ONE
        return ZERO if greatest < 0 else None  # strictly, as step(0) is 1
    if operation == "relu":
        if least >= 0:
            return value
        return ZERO if greatest <= 0 else None  # relu(0) is 0
    raise unknown(operation)


def same_step(gate: Gate, operands: Sequence[Value]) -> Value | None:
    """0 if a sum is always at least 0, or -1 if it never is, as far as its operands' bounds show.

    It is tried only on small integers, so that it costs next to nothing when it fails.
    """
    least = greatest = gate.numbers[-1]
    if type(least) is not int or abs(least) >= SMALL:
        return None
    for scale, value in zip(gate.numbers, operands, strict=False):  # all but the constant
        if type(scale) is not int or value.denominator != 1 or value.multiplier != 1:
            return None
        if abs(scale) >= SMALL or value.largest >= SMALL:
            return None
        least += scale * (value.least if scale > 0 else value.greatest)
        greatest += scale * (value.greatest if scale > 0 else value.least)
    if least >= 0:
        return ZERO
    return MINUS_ONE if greatest < 0 else None


def heaviest_point(value: Value, work: Work) -> str:
    """The point whose label has the largest coefficients in all, or the first such point.

    Any point would be sound. This one tends to settle the sign in the fewest cases.
    """
    additions = sum(len(m) * (1 + c.bit_length() // 256) for m, c in value.terms.items())
    work.charge(100 + 5 * additions)
    totals = Counter[str]()
    for monomial, c in value.terms.items():
        for point in monomial:
            totals[point] += abs(c)
    return max(totals, key=lambda point: (totals[point], -int(point)))


def threshold(operation: str, value: Value, work: Work, depth: int = 0) -> Value:
    """step(value) or relu(value), for all labellings at once.

    Any function g of a label s is g(0) + s·(g(1) - g(0)), as s is 0 or 1. Each of the two cases
    has one label fewer, and a value with no label is always settled.
    """
    charge_terms(value, 1, work)
    known = settled(operation, value)
    if known is not None:
        return known
    if depth == MAX_SPLITS:
        raise kernel.Exhausted(f"a sign needs more than {MAX_SPLITS} cases within cases")
    point = heaviest_point(value, work)
    work.charge(sum(20 + 8 * len(m) for m in value.terms if point in m))  # for new sets
    # Where the label is 0, the terms that hold it vanish. Where it is 1, it drops out of them.
    terms_at_0 = {monomial: c for monomial, c in value.terms.items() if point not in monomial}
    terms_at_1 = dict(terms_at_0)
    for monomial, c in value.terms.items():
        if point in monomial:
            rest = monomial - {point}
            terms_at_1[rest] = terms_at_1.get(rest, 0) + c
    at_0 = threshold(operation, reduced(terms_at_0, value.denominator, work), work, depth + 1)
    at_1 = threshold(operation, reduced(terms_at_1, value.denominator, work), work, depth + 1)
    rise = combination([(1, at_1), (-1, at_0)], work)
    return combination([(1, at_0), (1, times(label(point), rise, work))], work)


# Running the gates


def product_for_sums(a: Value, b: Value, work: Work) -> Value:
    """A product that only sums read, so that an integer factor can be left to them."""
    for number, other in ((a, b), (b, a)):
        if (
            len(other.terms) > 1
            and number.terms
            and number.denominator == 1
            and is_constant(number)
        ):
            return scaled(other, number.terms[CONSTANT], work)
    return times(a, b, work)


def gate_value(gate: Gate, operands: Sequence[Value], reader: str | None, work: Work) -> Value:
    """The gate's value. If only `step` gates read it, then a value with the same step."""
    work.charge(100)
    if gate.operation == "sum":  # its constant comes last, as the coefficient of 1
        stand_in = same_step(gate, operands) if reader == "step" else None
        return stand_in or combination(zip(gate.numbers, (*operands, ONE), strict=True), work)
    if gate.operation == "product":
        multiply = product_for_sums if reader == "sum" else times
        return multiply(operands[0], operands[1], work)
    if gate.operation in ("step", "relu"):
        return threshold(gate.operation, operands[0], work)
    raise unknown(gate.operation)


def sole_readers(family: Family) -> list[str | None]:
    """For each gate, the operation of all that read it, or `None` if there is not just one."""
    first = len(family.inputs) + len(family.weights)
    readers = [set[str]() for _ in family.gates]
    readers[-1].add("step")  # the output's threshold
    for gate in family.gates:
        for node in gate.operands:
            if node >= first:
                readers[node - first].add(gate.operation)
    return [operations.pop() if len(operations) == 1 else None for operations in readers]


def picker(gate: Gate) -> Callable[[list[Value]], object]:
    """A function from the nodes' values to a key, which holds the values of the gate's operands."""
    return itemgetter(*gate.operands) if gate.operands else lambda _: ()


class Evaluator:
    """Runs the gates at one point after another. A gate whose operands recur is not run again.

    Invariants:
    - `numbers` maps the text of a constant to a value that is that constant;
    - `results` maps, for each gate, its operands' values to what `gate_value` gives on them. That
      depends on nothing else, so it is right at every point.
    A file cannot make the keys' hashes collide: text is salted, and values hash by identity.
    """

    def __init__(self, family: Family, weights: list[Value], work: Work) -> None:
        self.family = family
        self.weights = weights
        self.work = work
        self.pickers = [picker(gate) for gate in family.gates]
        self.readers = sole_readers(family)
        self.cost_of_looking = sum(12 + 3 * len(gate.operands) for gate in family.gates)
        self.forget()

    def forget(self) -> None:
        """Drop all but the weights, to bound the memory."""
        self.numbers: dict[str, Value] = {"0/1": ZERO, "1/1": ONE, "-1/1": MINUS_ONE}
        self.results: list[dict[object, Value]] = [{} for _ in self.family.gates]
        self.last_forgot = self.work.spent

    def shared(self, value: Value) -> Value:
        """The value. Equal constants become one object, so that operands recur."""
        if value in (ZERO, ONE, MINUS_ONE) or not is_constant(value):
            return value
        # In hexadecimal, which is written in linear time and has no limit on digits.
        key = f"{value.terms.get(CONSTANT, 0):x}/{value.denominator:x}"
        return self.numbers.setdefault(key, value)

    def fires(self, point: kernel.Point) -> Value:
        """The label that the family gives the point, as a function of all the labels."""
        work = self.work
        if work.spent > self.last_forgot + MAX_REMEMBERED:
            self.forget()
        work.charge(len(self.weights) + sum(20 + kernel.size(x) // 64 for x in point))
        work.charge(self.cost_of_looking)
        values = [self.shared(constant(x)) for x in point] + self.weights  # of each node so far
        gates = zip(self.family.gates, self.readers, self.pickers, self.results, strict=True)
        for gate, reader, pick, known in gates:
            key = pick(values)
            value = known.get(key)
            if value is None:
                operands = [values[node] for node in gate.operands]
                value = known[key] = self.shared(gate_value(gate, operands, reader, work))
            values.append(value)
        return threshold("step", values[-1], work)


# The claim in words


class Text(NamedTuple):
    """A node's formula. Invariant: it is exact, or else longer than `MAX_FORMULA`."""

    formula: str
    is_sum: bool = False

    def as_factor(self) -> str:
        return f"({self.formula})" if self.is_sum else self.formula


# A formula holds those of its operands, so whatever uses this one is too long as well.
TOO_LONG = Text("?" * (MAX_FORMULA + 1))


def name_text(name: str) -> Text:
    """Other names are quoted: they could pass for a formula, or for a letter that looks alike."""
    return Text(name if name.isascii() and name.isidentifier() else json.dumps(name))


def sum_formula(numbers: list[Number], operands: list[Text]) -> str:
    *coefficients, offset = numbers
    summands = []
    for coefficient, operand in zip(coefficients, operands, strict=True):
        if coefficient == 1:
            summands.append(operand.as_factor())
        elif coefficient == -1:
            summands.append(f"-{operand.as_factor()}")
        else:
            summands.append(f"{coefficient}*{operand.as_factor()}")
    if offset != 0 or not summands:
        summands.append(str(offset))
    text = summands[0]
    for summand in summands[1:]:
        text += f" - {summand.removeprefix('-')}" if summand.startswith("-") else f" + {summand}"
    return text


def gate_text(gate: Gate, operands: list[Text]) -> Text:
    # Writing is not charged as work, so nothing long is ever built.
    if (
        len(operands) > MAX_FORMULA
        or any(kernel.size(number) > MAX_FORMULA for number in gate.numbers)
        or sum(len(operand.formula) for operand in operands) > MAX_FORMULA
    ):
        return TOO_LONG
    if gate.operation == "sum":
        text = Text(sum_formula(gate.numbers, operands), is_sum=True)
    elif gate.operation == "product":
        text = Text("*".join(operand.as_factor() for operand in operands))
    elif gate.operation in ("step", "relu"):
        text = Text(f"{gate.operation}({operands[0].formula})")
    else:
        raise unknown(gate.operation)
    return text if len(text.formula) <= MAX_FORMULA else TOO_LONG


def formula(family: Family) -> str | None:
    """Where the family fires, if that is short."""
    texts = [name_text(name) for name in family.inputs + family.weights]
    inputs = ", ".join(text.formula for text in texts[: len(family.inputs)])
    for gate in family.gates:
        texts.append(gate_text(gate, [texts[node] for node in gate.operands]))
    output = texts[-1].formula
    if len(output) > MAX_FORMULA or len(inputs) > MAX_FORMULA:
        return None
    return f"{output} >= 0 at the point ({inputs})"


def layer_count(family: Family) -> int:
    """The most step and relu gates on a path to the last gate."""
    layers = [0] * (len(family.inputs) + len(family.weights))
    for gate in family.gates:
        below = max((layers[node] for node in gate.operands), default=0)
        if gate.operation in ("step", "relu"):
            layers.append(below + 1)
        elif gate.operation in ("sum", "product"):
            layers.append(below)
        else:
            raise unknown(gate.operation)
    return layers[-1]


def family_in_words(family: Family) -> str:
    counts = Counter(gate.operation for gate in family.gates)
    gates = ", ".join(f"{counts[name]} {name}" for name in ARITY if name in counts)
    layers = kernel.plural(layer_count(family), "layer")
    details = f"gates: {gates}; {layers} of step and relu gates before the output's threshold"
    where = formula(family)
    if where is not None:
        details += f"; it fires where {where}"
    inputs = kernel.plural(len(family.inputs), "input")
    weights = kernel.plural(len(family.weights), "weight")
    return f"family on {inputs} with {weights} ({details})"


# Claims


def labelling_where_nonzero(value: Value, point_count: int) -> str:
    """Give 1 to just the points of a shortest monomial: it is then 1, and every other one is 0."""
    ones = min(value.terms, key=lambda monomial: (len(monomial), sorted(map(int, monomial))))
    return "".join("1" if str(point) in ones else "0" for point in range(1, point_count + 1))


def require_shattered(family: Family, points: list[kernel.Point], listed: Any, work: Work) -> None:
    """If the output at each point is its label, each labelling is realised by its own weights."""
    rules = read_rules(listed, family, len(points), work)
    evaluator = Evaluator(family, polynomials(rules, work), work)
    for number, point in enumerate(points, 1):
        error = combination([(1, evaluator.fires(point)), (-1, label(number))], work)
        if error.terms:
            raise WrongLabel(number, labelling_where_nonzero(error, len(points)))
        work.point_passed()


def check_shatters(claim: Json, evidence: Any, work: Work) -> str:
    family, points = read_family(claim, "", work)
    kernel.read_rule(evidence, "weights", "rules")
    require_shattered(family, points, evidence["rules"], work)
    return f"The {family_in_words(family)} shatters {kernel.points_in_words(points)}."


def check_fails(claim: Json, evidence: Any, work: Work) -> str:
    """One point with the wrong label shows that the claim's weights miss the claim's labelling."""
    family, points = read_family(claim, "labels rules", work)
    labels = kernel.read_labels(claim["labels"], len(points))
    kernel.read_rule(evidence, "evaluation", "point")
    index = kernel.read_index(evidence["point"], len(points), "point")
    true_literals = {point if digit == "1" else -point for point, digit in enumerate(labels, 1)}
    weights = []
    for rule in read_rules(claim["rules"], family, len(points), work):
        present = [(number, ONE) for guard, number in rule if guard.issubset(true_literals)]
        weights.append(combination(present, work))
    # The weights are constants, so the output is the constant 0 or 1.
    output = Evaluator(family, weights, work).fires(points[index])
    given = "1" if output.terms else "0"
    require(given != labels[index], "the weights give that point its label")
    return (
        f"With the claim's weights, the {family_in_words(family)} does not realise "
        f"{kernel.labelled_in_words(points, labels)}. Other weights may still do so."
    )


KINDS = {"family-shatters": check_shatters, "family-fails": check_fails}

if __name__ == "__main__":
    sys.exit(kernel.main(check))

"""Decides whether a certificate proves its claim about a family of classifiers.

    python kernel_families.py [--budget UNITS] FILE

The exit codes are those of kernel.py. It needs these files beside it, which are best read in this
order:

    kernel.py              the envelope, numbers, and the count of work
    kernel_gates.py        families, and their claims in words
    kernel_multilinear.py  functions of the labels

Interface:

    check               what a certificate proves
    WrongLabel          the failure that names a labelling on which the weights fail
    require_shattered   the check of shattering, which kernel_family_bounds.py shares

A family is a graph of gates on inputs and weights. The evidence gives each weight as a function
of the points' labels. At one point, every node is then a function of the labels too, which is
kept as a polynomial. The points are shattered if the output at each point is that point's label.

docs/family-certificates.md has the rules, and why they hold.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from operator import itemgetter
from pathlib import Path
from types import ModuleType
from typing import Any

if __name__ == "__main__":
    # The files import each other as a package, so their folder is made one, wherever it is.
    sys.modules["kernels"] = ModuleType("kernels")
    sys.modules["kernels"].__path__ = [str(Path(__file__).parent)]
    try:
        this_file = import_module("kernels.kernel_families")
    except ImportError as missing:  # left alone, Python would exit 1, which means "rejected"
        print(f"error: keep all the kernel*.py files in one folder: {missing}", file=sys.stderr)
        sys.exit(2)
    sys.exit(this_file.kernel.main(this_file.check))

from . import kernel
from .kernel import Json, Work, require
from .kernel_gates import Family, Gate, family_in_words, read_family, read_rules, unknown
from .kernel_multilinear import (
    CONSTANT,
    MINUS_ONE,
    ONE,
    ZERO,
    Summands,
    Value,
    combination,
    constant,
    is_constant,
    label,
    polynomials,
    sign_from_bounds,
    threshold,
    times,
)

MAX_REMEMBERED = 30_000_000  # units of work behind the values that are kept for later points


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


# Running the gates
#
# Two shortcuts depend on which gates read a gate's result, as `sole_readers` finds:
# - if only sums read a product, it may be left as a `Multiple`;
# - if only steps read a sum, any value with the same step may stand in for it.
# Every other result is the gate's exact value. No sum reads a stand-in, so all operands are exact,
# except that of a step, whose result is exact again.


@dataclass(eq=False, slots=True)
class Multiple:
    """An integer times a value, which a sum can add at the cost of adding the value alone.

    Invariant: it is the exact result of a product that only sums read, and neither factor is 0.
    Like a value, it is never changed, and is compared by identity.
    """

    integer: int
    value: Value


Result = Value | Multiple


def as_value(operand: Result) -> Value:
    """The operand of a gate that is not a sum. By the invariant, it is never a `Multiple`."""
    if isinstance(operand, Multiple):
        raise TypeError("only a sum may read a multiple")
    return operand


def product_for_sums(a: Value, b: Value, work: Work) -> Result:
    """The product. An integer times a value of several terms is left for the sums to multiply."""
    for number, other in ((a, b), (b, a)):
        if len(other.terms) > 1 and is_constant(number) and number.denominator == 1:
            return Multiple(number.terms[CONSTANT], other) if number.terms else ZERO
    return times(a, b, work)


def summands_of(gate: Gate, operands: list[Result], work: Work) -> Summands:
    """What a sum adds up, without summands that are 0. Its constant is the coefficient of 1."""
    summands: Summands = []
    for coefficient, operand in zip(gate.numbers, [*operands, ONE], strict=True):
        if isinstance(operand, Value):
            if operand.terms and coefficient != 0:
                summands.append((coefficient, operand))
        elif coefficient == 1:
            summands.append((operand.integer, operand.value))
        elif coefficient != 0:
            summands.append((work.multiply(coefficient, operand.integer), operand.value))
    return summands


def run_gate(gate: Gate, operands: list[Result], reader: str | None, work: Work) -> Result:
    """The gate's result. `reader` is the operation of all the gates that read it, if they agree."""
    work.charge(100)
    if gate.operation == "sum":
        summands = summands_of(gate, operands, work)
        stand_in = sign_from_bounds(summands, work) if reader == "step" else None
        return combination(summands, work) if stand_in is None else stand_in
    if gate.operation == "product":
        a, b = as_value(operands[0]), as_value(operands[1])
        return product_for_sums(a, b, work) if reader == "sum" else times(a, b, work)
    if gate.operation in ("step", "relu"):
        return threshold(gate.operation, as_value(operands[0]), work)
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


def picker(gate: Gate) -> Callable[[list[Result]], object]:
    """A function from all the nodes' results to a key, which holds those of the gate's operands."""
    return itemgetter(*gate.operands) if gate.operands else lambda _: ()


class Evaluator:
    """Runs the gates at one point after another. A gate whose operands recur is not run again.

    Invariants:
    - `numbers` maps the text of a constant to a value that is that constant;
    - `results` maps, for each gate, its operands to what `run_gate` gives on them. That depends
      on nothing else, as a gate's readers are fixed, so it is right at every point.
    Operands are compared by identity. A key keeps its operands alive, so no new value can take
    one's identity. Equal values that are two objects only make the gate run again.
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
        self.results: list[dict[object, Result]] = [{} for _ in self.family.gates]
        self.last_forgot = self.work.spent

    def shared(self, result: Result) -> Result:
        """The result. Equal constants become one object, so that operands recur."""
        if isinstance(result, Multiple) or not is_constant(result):
            return result
        if result in (ZERO, ONE, MINUS_ONE):  # the usual case, which needs no key
            return result
        # In hexadecimal, which is written in linear time and has no limit on digits.
        key = f"{result.terms.get(CONSTANT, 0):x}/{result.denominator:x}"
        return self.numbers.setdefault(key, result)

    def fires(self, point: kernel.Point) -> Value:
        """The label that the family gives the point, as a function of all the labels."""
        work = self.work
        if work.spent > self.last_forgot + MAX_REMEMBERED:
            self.forget()
        work.charge(len(self.weights) + sum(20 + kernel.size(x) // 64 for x in point))
        work.charge(self.cost_of_looking)
        nodes = [self.shared(constant(x)) for x in point]  # the result of each node so far
        nodes.extend(self.weights)
        gates = zip(self.family.gates, self.readers, self.pickers, self.results, strict=True)
        for gate, reader, pick, known in gates:
            key = pick(nodes)
            result = known.get(key)
            if result is None:
                operands = [nodes[node] for node in gate.operands]
                result = known[key] = self.shared(run_gate(gate, operands, reader, work))
            nodes.append(result)
        return threshold("step", as_value(nodes[-1]), work)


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
        present: Summands = [
            (number, ONE) for guard, number in rule if guard.issubset(true_literals)
        ]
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

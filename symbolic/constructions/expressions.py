"""From a sympy expression in inputs and label symbols to a template."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from sympy import Indexed, Product, Sum, Symbol

from ..errors import InputError
from ..exact import Number, exact
from ..neuron import ONE, Neuron
from ..points import PointSet
from ..polynomials import as_expression
from .expansion import multiply_out
from .template import Block, Construction, Factor, Guard, Template, Weight

MAX_CASE_BITS = 12
UNIT: Weight = (((), 1),)


def construction(
    neuron: Any,
    *,
    inputs: Iterable[Any],
    points: Iterable[Iterable[object]],
    labels: Iterable[Any],
    reads: int | None = None,
    degree: int | None = None,
    order: int | None = None,
    terms: int | None = None,
    name: str = Construction.name,
) -> Construction:
    """A construction from a sympy expression. `labels[i]` is the 0/1 label of `points[i]`.

    >>> from sympy import symbols
    >>> x, s, t = symbols("x s t")
    >>> line = (2*s - 1)*(1 - x) + (2*t - 1)*x
    >>> print(construction(line, inputs=[x], points=[[0], [1]], labels=[s, t]).neuron("01"))
    -1 + 2*x
    """
    inputs, labels = list(inputs), list(labels)
    for symbol in inputs + labels:
        if not isinstance(symbol, Symbol | Indexed):
            raise InputError(f"inputs and labels must be sympy symbols, not {symbol!r}")
    if len({*inputs, *labels}) < len(inputs) + len(labels):
        raise InputError("a symbol is listed twice among the inputs and labels")
    point_set = PointSet([symbol.name for symbol in inputs], points)
    if len(labels) != len(point_set):
        raise InputError(f"there are {len(labels)} label symbols for {len(point_set)} points")
    template = _Reader(inputs, labels).blocks(as_expression(neuron))
    return Construction(point_set, template, reads, degree, order, terms, name)


class _Reader:
    """Turns each subexpression into a sum of blocks, and does so once."""

    def __init__(self, inputs: Iterable[Any], labels: Sequence[Any]) -> None:
        self.known: dict[Any, Template] = {}
        self.names = {symbol: symbol.name for symbol in inputs}
        for symbol, name in self.names.items():
            self.known[symbol] = (Block(UNIT, (), Neuron(((((name, 1),), 1),))),)
        for point, symbol in enumerate(labels, 1):
            self.known[symbol] = (Block((((point,), 1),), (), ONE),)

    def blocks(self, expression: Any) -> Template:
        found = self.known.get(expression)
        if found is None:
            found = self.known[expression] = self._convert(expression)
        return found

    def _convert(self, expression: Any) -> Template:
        if expression.is_Add:
            return _sum([block for term in expression.args for block in self.blocks(term)])
        if expression.is_Mul:
            return _product([self.blocks(factor) for factor in expression.args])
        if expression.is_Pow:
            return self._power(*expression.args)
        if expression.is_Number:
            return _sum([Block((((), exact(expression)),), (), ONE)])
        if isinstance(expression, Sum | Product) and (done := expression.doit()) != expression:
            return self.blocks(done)
        if isinstance(expression, Symbol | Indexed):
            twin = any(getattr(known, "name", None) == expression.name for known in self.known)
            cause = "; the listed symbol of that name has other assumptions" if twin else ""
            raise InputError(f"{expression} is neither an input nor a label{cause}")
        raise InputError(f"{expression} is not a polynomial with rational coefficients")

    def _power(self, base: Any, exponent: Any) -> Template:
        if base.is_Mul and not exponent.is_Number:  # (x*y)**s is x**s * y**s
            return _product([self._power(factor, exponent) for factor in base.args])
        parts = self.blocks(exponent)
        if not all(map(_is_weight, parts)):
            raise InputError(f"the exponent {exponent} may contain labels, but no input")
        weight = parts[0].weight if parts else ()
        guarded = base in self.names and any(guard for guard, _ in weight)
        if not guarded or not all(type(value) is int and value > 0 for _, value in weight):
            weight = tuple(_cases(weight))
        if any(type(value) is not int or value < 0 for _, value in weight):
            raise InputError(f"the exponent {exponent} must be 0 or a positive integer")
        if guarded:
            name = self.names[base]
            factors = tuple(Factor(name, int(value), guard) for guard, value in weight if value)
            return (Block(UNIT, factors, ONE),)
        return _sum(
            [
                block
                for guard, value in weight
                for block in _product(
                    [(Block(((guard, 1),), (), ONE),), *[self.blocks(base)] * int(value)]
                )
            ]
        )


def _cases(weight: Weight) -> Iterator[tuple[Guard, Number]]:
    """The weight's value under each assignment of the labels that it mentions."""
    bits = sorted({abs(literal) for guard, _ in weight for literal in guard})
    if len(bits) > MAX_CASE_BITS:
        raise InputError(
            f"an exponent depends on {len(bits)} labels; past {MAX_CASE_BITS}, it must be a sum "
            "of products of s and (1 - s), and its base a single input"
        )
    for case in product(*((-bit, bit) for bit in bits)):
        value = sum(value for guard, value in weight if set(guard) <= set(case))
        yield tuple(sorted(case)), exact(value)


def _is_weight(block: Block) -> bool:
    return not block.factors and block.polynomial == ONE


def _is_fixed(block: Block) -> bool:
    return not block.factors and not any(guard for guard, _ in block.weight)


def _fixed(blocks: Iterable[Block]) -> Neuron:
    return Neuron.collect(
        (monomial, part * value)
        for block in blocks
        for _, part in block.weight
        for monomial, value in block.polynomial.terms
    )


def _collected(parts: Iterable[tuple[Guard, Number]]) -> Weight:
    totals: dict[Guard, Number] = {}
    for guard, value in parts:
        totals[guard] = totals.get(guard, 0) + value
    weight = tuple((guard, exact(value)) for guard, value in sorted(totals.items()) if value)
    if len(weight) == 2:
        # c - c*s is c where s is 0. As one guard, it shows when a block is absent.
        (first, constant), (second, value) = weight
        if not first and len(second) == 1 and constant == -value:
            return (((-second[0],), constant),)
    return weight


def _sum(blocks: list[Block]) -> Template:
    """Merge the blocks that have no inputs, and those that have no labels."""
    fixed = [block for block in blocks if _is_fixed(block)]
    weights = [block for block in blocks if _is_weight(block)]
    merged = [block for block in blocks if not _is_fixed(block) and not _is_weight(block)]
    if all(map(_is_weight, fixed)) or not all(map(_is_fixed, weights)):
        fixed = [block for block in fixed if not _is_weight(block)]
        if weight := _collected(part for block in weights for part in block.weight):
            merged.append(Block(weight, (), ONE))
    if (total := _fixed(fixed)).terms:
        merged.append(Block(UNIT, (), total))
    return tuple(merged)


def _product(sums: list[Template]) -> Template:
    blocks = []
    for chosen in product(*sums):
        if weight := _weight_product([block.weight for block in chosen]):
            factors = tuple(factor for block in chosen for factor in block.factors)
            blocks.append(Block(weight, factors, multiply_out([b.polynomial for b in chosen])))
    return _sum(blocks) if len(blocks) > 1 else tuple(blocks)


def _weight_product(weights: list[Weight]) -> Weight:
    # Most are single guarded numbers, and those multiply in one step.
    singles = [weight[0] for weight in weights if len(weight) == 1]
    result = _conjunction(singles)
    for weight in weights:
        if len(weight) != 1:
            result = _collected(
                part for pair in product(result, weight) for part in _conjunction(pair)
            )
    return result


def _conjunction(parts: Sequence[tuple[Guard, Number]]) -> Weight:
    literals = {literal for guard, _ in parts for literal in guard}
    if len(set(map(abs, literals))) < len(literals):
        return ()
    return ((tuple(sorted(literals)), exact(prod(value for _, value in parts))),)

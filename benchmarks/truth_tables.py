"""The truth tables that the benchmark of `fit` uses: well-known functions, in both codings."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import product

Bits = Sequence[int]


def number(bits: Bits) -> int:
    return sum(bit << place for place, bit in enumerate(bits))


def random_dnf(n: int, terms: int, width: int) -> Callable[[Bits], bool]:
    chance = random.Random(n)
    formula = [
        [(place, chance.randint(0, 1)) for place in chance.sample(range(n), width)]
        for _ in range(terms)
    ]
    return lambda x: any(all(x[place] == bit for place, bit in term) for term in formula)


FUNCTIONS: dict[str, tuple[int, Callable[[Bits], object]]] = {
    "multiplexer": (6, lambda x: x[2 + number(x[:2])]),
    "mod 3": (6, lambda x: sum(x) % 3 == 0),
    "random DNF": (7, random_dnf(7, 3, 3)),
    "parity": (8, lambda x: sum(x) % 2),
    "equality": (8, lambda x: x[:4] == x[4:]),
    "inner product": (8, lambda x: sum(a * b for a, b in zip(x[:4], x[4:], strict=True)) % 2),
    "tribes": (9, lambda x: any(all(x[start : start + 3]) for start in (0, 3, 6))),
    "wide random DNF": (10, random_dnf(10, 3, 3)),
}


def tables() -> Iterator[tuple[str, list[tuple[int, ...]], str]]:
    """(name, points, labels)"""
    for name, (n, function) in FUNCTIONS.items():
        cube = list(product((0, 1), repeat=n))
        labels = "".join("1" if function(x) else "0" for x in cube)
        yield f"{name}, {n} inputs in 0/1", cube, labels
        yield f"{name}, {n} inputs in ±1", [tuple(2 * b - 1 for b in x) for x in cube], labels

"""Write one set of the tables on which `fewest.py` measures `fit`.

    python benchmarks/fewest_tables.py DIR [SEED]

Each table is DIR/NAME.csv, with the label in the last column. The same seed gives the same files.
In a name, `p12k3` is a planted read-3 neuron on 12 inputs, and `rand6` a random function of 6.
Then come the rows, of which `full` means all, and the inputs' values: `01`, or `pm` for ±1.
"""

import csv
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import cos, pi, prod, sin
from pathlib import Path
from random import Random

BITS, SIGNS = (0, 1), (-1, 1)
ORDERS = (1, 2, 2, 3, 3, 4)  # of a planted monomial, each as often as it is listed

Table = tuple[list[tuple[int, ...]], list[int]]  # points and labels


def random_function(n: int, values: Sequence[int], chance: Random) -> Table:
    points = list(product(values, repeat=n))
    return points, [chance.randrange(2) for _ in points]


def planted_terms(n: int, k: int, active: int, chance: Random) -> dict[tuple[int, ...], int]:
    """Each of k rounds cuts the active inputs into monomials, and so reads each input once."""
    chosen, terms = chance.sample(range(n), active), {}
    for _ in range(k):
        chance.shuffle(chosen)
        rest = chosen[:]
        while rest:
            order = chance.choice(ORDERS)
            terms[tuple(sorted(rest[:order]))] = chance.choice(SIGNS) * chance.randint(3, 20)
            rest = rest[order:]
    return terms


def distinct_rows(n: int, count: int, chance: Random) -> list[int]:
    """Each row is a number, whose binary digits are its inputs."""
    rows: dict[int, None] = {}
    while len(rows) < count:
        rows[chance.getrandbits(n)] = None
    return list(rows)


def planted(
    n: int,
    k: int,
    values: Sequence[int],
    chance: Random,
    rows: int | None = None,
    active: int | None = None,
) -> Table:
    """The labels of a read-k neuron, cut near its median. The fewest reads are at most k."""
    terms = planted_terms(n, k, active or n, chance)
    numbers = range(2**n) if rows is None else distinct_rows(n, rows, chance)
    points = [tuple(values[number >> i & 1] for i in range(n)) for number in numbers]
    sums = [
        sum(weight * prod(point[i] for i in monomial) for monomial, weight in terms.items())
        for point in points
    ]

    def imbalance(cut: int) -> int:
        return abs(2 * sum(value >= cut for value in sums) - len(sums))

    threshold = min(sorted(set(sums)), key=imbalance)
    return points, [int(value >= threshold) for value in sums]


def iris(_: Random) -> Table:
    """Fisher's versicolor against virginica, in millimetres. It is the same in every set."""
    from sklearn.datasets import load_iris

    flowers, species = load_iris(return_X_y=True)
    points = [tuple(round(10 * length) for length in flower) for flower in flowers[species > 0]]
    return points, [int(kind == 2) for kind in species[species > 0]]


def circles(chance: Random) -> Table:
    """Two noisy rings around one centre, in thousandths. They need d = 2."""
    points, labels = [], [0, 1] * 100
    for label in labels:
        angle = chance.uniform(0, 2 * pi)
        radius = chance.gauss(500 if label else 1000, 70)
        points.append((round(300 + radius * cos(angle)), round(radius * sin(angle) - 200)))
    return points, labels


TABLES: dict[str, Callable[[Random], Table]] = {
    "rand5-pm": partial(random_function, 5, SIGNS),
    "rand6-01": partial(random_function, 6, BITS),
    "rand6-pm": partial(random_function, 6, SIGNS),
    "rand7-pm": partial(random_function, 7, SIGNS),
    "p8k3-full-01": partial(planted, 8, 3, BITS),
    "p8k3-full-pm": partial(planted, 8, 3, SIGNS),
    "p10k2-full-pm": partial(planted, 10, 2, SIGNS),
    "p10k3-300-01": partial(planted, 10, 3, BITS, rows=300),
    "p12k3-full-01": partial(planted, 12, 3, BITS),
    "p12k2-300-pm": partial(planted, 12, 2, SIGNS, rows=300),
    "p14k2-500-01": partial(planted, 14, 2, BITS, rows=500),
    "p14k3-500-pm": partial(planted, 14, 3, SIGNS, rows=500),
    "p20k2-500-pm": partial(planted, 20, 2, SIGNS, rows=500, active=12),
    "p50k2-1000-01": partial(planted, 50, 2, BITS, rows=1000, active=12),
    "p50k2-1000-pm": partial(planted, 50, 2, SIGNS, rows=1000, active=12),
    "iris": iris,
    "circles-d2": circles,
}


def main(folder: str, seed: str = "0") -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, make in TABLES.items():
        points, labels = make(Random(f"{name}/{int(seed)}"))
        with Path(folder, f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow([*(f"x{i}" for i in range(len(points[0]))), "label"])
            writer.writerows([*point, label] for point, label in zip(points, labels, strict=True))


if __name__ == "__main__":
    main(*sys.argv[1:])

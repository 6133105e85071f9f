"""`learn`: a neuron with few reads for a noisy table, and its error on rows that it never saw."""

import random
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from flint import arb

from ..proofs.result import Fact, Listener, Progress, Result, ignore
from ..symbolic.analysis.balls import working_precision
from ..symbolic.bounds.upper import last
from ..symbolic.errors import InputError
from ..symbolic.exact import Number, exact, whole
from ..symbolic.neuron import Neuron, times
from ..symbolic.notation import name_text, plural
from ..symbolic.readers.tables import Table
from .predictors import Predictor
from .training import Trained, candidates, chosen

MIN_ROWS = 10
MAX_CELLS = 2_000_000
MAX_VALUE = 10**100


@dataclass(frozen=True, kw_only=True)
class Learned(Result):
    """With 95% confidence, the error on new rows from the same source is at most `error_bound`."""

    neuron: Neuron  # on the inputs as `rescaled` gives them
    reads: int
    rescaled: dict[str, tuple[Number, Number]]  # (x − shift)/scale takes the place of x
    training_error: float
    held_out_error: float
    error_bound: float
    held_out_rows: int
    model: Predictor = field(repr=False)
    errors_by_k: dict[int, tuple[float, float]] = field(repr=False)  # training, and held out


def error_bound(wrong: int, rows: int) -> float:
    """Clopper and Pearson's one-sided 95% bound, rounded up to four places.

    >>> error_bound(0, 100), error_bound(3, 3)
    (0.0296, 1.0)
    """

    def plausible(units: int) -> bool:
        odds = arb(units) / (10_000 - units)
        total = term = (arb(10_000 - units) / 10_000) ** rows
        for i in range(wrong):
            term = term * odds * (rows - i) / (i + 1)
            total = total + term
        return not 20 * total <= 1

    with working_precision(128):
        return (last(plausible, 9_999) + 1) / 10_000


def learn(
    table: Table, k: int | None = None, *, seed: int = 0, progress: Listener = ignore
) -> Learned:
    """Train on four fifths of the rows, with at most `k` reads, and test on the rest."""
    _check(table)
    k = None if k is None else whole("k", k, most=1_000)
    order = random.Random(whole("seed", seed, least=0)).sample(
        range(len(table.labels)), len(table.labels)
    )
    held, kept = order[: len(order) // 5], order[len(order) // 5 :]
    rows = np.array(table.points.points, dtype=float)
    signs = np.array([2.0 * int(label) - 1 for label in table.labels])
    found = []
    for trained in candidates(rows[kept], signs[kept], k):
        found.append(trained)
        progress(Progress(f"tried {plural(trained.k, 'read')}"))

    def curve(limit: int) -> tuple[float, float]:
        wrong = (chosen([t for t in found if t.k <= limit]).values(rows) >= 0) != (signs > 0)
        return float(wrong[kept].mean()), float(wrong[held].mean())

    model = _predictor(table, chosen(found))
    # These errors are those of the model as it is saved, in exact arithmetic.
    fired = model.fires(table.points.points)
    trained_wrong, wrong = (
        sum(fired[i] != (table.labels[i] == "1") for i in part) for part in (kept, held)
    )
    neuron, bound = model.neuron, error_bound(wrong, len(held))
    facts: list[Fact] = [("neuron", neuron), *_rescalings(model)]
    return Learned(
        status="ok",
        message=f"A read-{neuron.reads} neuron with {plural(len(neuron.terms), 'term')} errs on "
        f"{wrong} of {len(held)} held-out rows ({wrong / len(held):.1%}).",
        facts=(
            *facts,
            ("training error", f"{trained_wrong / len(kept):.1%} of {len(kept)} rows"),
            ("error bound", f"{bound:.2%} with 95% confidence, if rows are independent draws"),
        ),
        neuron=neuron,
        reads=neuron.reads,
        rescaled=dict(model.rescaled),
        training_error=trained_wrong / len(kept),
        held_out_error=wrong / len(held),
        error_bound=bound,
        held_out_rows=len(held),
        model=model,
        errors_by_k={limit: curve(limit) for limit in sorted({t.k for t in found})},
    )


def _check(table: Table) -> None:
    if not isinstance(table, Table):
        raise InputError("learn takes what read_table returns; for arrays, use ReadKClassifier")
    if len(table.labels) < MIN_ROWS or len(set(table.labels)) < 2:
        raise InputError(f"learning needs {MIN_ROWS} labelled rows or more, of two classes")
    if len(table.labels) * len(table.points.variables) > MAX_CELLS:
        raise InputError(f"the table is past the limit of {MAX_CELLS:,} cells for learning")
    for line, point in zip(table.lines, table.points.points, strict=True):
        if not all(not x or 1 / MAX_VALUE <= max(x, -x) <= MAX_VALUE for x in point):
            raise InputError(f"line {line}: learning takes sizes from 1e-100 to 1e100, or zero")


def _decimal(number: float) -> Number:
    return exact(Fraction(f"{number:.15g}"))


def _predictor(table: Table, trained: Trained) -> Predictor:
    names = table.points.variables
    unit = (np.abs(trained.weights).max() or 1) / 1000  # only signs matter, and integers read well
    neuron = Neuron.collect(
        (times((names[x], 1) for x in monomial), round(float(weight / unit)))
        for monomial, weight in zip(trained.monomials, trained.weights, strict=True)
    )
    read, pairs = neuron.read_counts(), zip(names, trained.shifts, trained.scales, strict=True)
    rescaled = {
        x: (_decimal(a), _decimal(b)) for x, a, b in pairs if x in read and (a, b) != (0, 1)
    }
    return Predictor.of(table, neuron, rescaled)


def _rescalings(model: Predictor) -> list[Fact]:
    alike: dict[str, list[str]] = {}
    for name, (shift, scale) in model.rescaled.items():
        sign, half = "-" if shift >= 0 else "+", Fraction(1, 2)
        text = f"(x {sign} {abs(float(shift)):.15g})/{float(scale):.15g}"
        alike.setdefault("2*x - 1" if shift == scale == half else text, []).append(name_text(name))
    return [("where", f"{text} takes the place of x = {', '.join(x)}") for text, x in alike.items()]

"""Section 4 of the paper: Theorems 4 and 6, and Corollaries 5 and 7."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from typing import Any

from sympy import And, Eq, Function, Or, Sum, Symbol, binomial, simplify, symbols

from ....symbolic.analysis import laws
from ....symbolic.analysis.balls import approximate, at_most, floor, log
from ....symbolic.bounds.read_counts import GROWTH, scaled_growth_floor, term_count
from ....symbolic.points import PointSet
from ...auditing.evidence import (
    DEFINITION,
    SIDE_CONDITION,
    WORDING,
    Claim,
    Evidence,
    Step,
    certified,
    grid,
    lemma,
    search,
)
from ...constructions.neurons import theorem4, theorem4_printed, theorem6
from ...questions.reads import best_constant, expansion
from ...questions.shatters import shatters
from .upper import VC, no_three_points

n, k, m, l, L, t, j, gamma, epsilon = symbols("n k m l L t j gamma epsilon")
BINOMIAL_SUM = Sum(binomial(L, gamma) * 2**gamma, (gamma, 0, L))
ROOT = k ** (1 / log(3))
CONDITION = k <= (3 * 2 ** (epsilon * n)) ** log(3)
SCALING = "scaled weights make a sigmoid follow the sign, so lower bounds carry over to it"


def _printed_points() -> list[Evidence]:
    def fault(m: int, l: int) -> str | None:
        # With every label 0 the neuron is Σ y_j − 1, and y_j = −1 for the j in subset b.
        orders = list(permutations(range(2**l)))
        if any(all(2**l - 2 * order[b].bit_count() - 1 < 0 for b in range(l)) for order in orders):
            return None
        return f"the labelling {'0' * l} fails under all {len(orders)} orders of the subsets"

    return [
        search("Every order of the subsets", grid(m=[1], l=(1, 2)), fault),
        certified(theorem4_printed, m=range(1, 2), l=range(2, 3)),
        _whole_class(theorem4_printed(3, 3).points),
    ]


def _whole_class(points: PointSet) -> Evidence:
    # An input that is 1 at every point can be struck from any neuron, so it is left out.
    columns = zip(points.variables, zip(*points.points, strict=True), strict=True)
    varying = {name: column for name, column in columns if set(column) != {1}}
    points = PointSet(varying, zip(*varying.values(), strict=True))
    result = shatters(points, k=1, count=True, jobs=1)
    if result.certificate is None:
        return Evidence("undecided", result.message)
    text = (
        "At m = l = 3, with the subsets in binary order, the whole class realises "
        f"{result.count} of the {2 ** len(points)} labellings (inputs that are always 1 left out)."
    )
    return Evidence(result.status, text, files={"whole-class.json": result.certificate.data})


def _outputs(allowed: Collection[int]) -> list[Evidence]:
    built = {(m, l): theorem4(m, l) for m in (1, 2) for l in (1, 2, 3)}

    def fault(m: int, l: int, labels: str) -> str | None:
        neuron, points = built[m, l].neuron(labels), built[m, l].points
        for index, label in enumerate(labels):
            if label == "0" and (value := neuron.value(points.at(index))) not in allowed:
                a, b = divmod(index, l)
                return f"the neuron {neuron} is {value} at the 0-labelled point ({a + 1}, {b + 1})"
        return None

    cases = [
        {"m": m, "l": l, "labels": "".join(labels)}
        for m, l in built
        for labels in product("10", repeat=m * l)
    ]
    return [search("Every labelling for m ≤ 2 and l ≤ 3", cases, fault)]


def _theorem4() -> list[Evidence]:
    return [certified(theorem4, m=range(1, 5), l=range(1, 5))]


def _corollary5() -> list[Evidence]:
    floors = [2 * m <= n, n <= 2 * m + 1, 2**l <= m, m <= 2 * 2**l]
    return [
        lemma(
            "parameters",
            "m = ⌊n/2⌋ ≥ 2 and l = ⌊log m⌋ give m + 2^l ≤ n and ml ≥ n·log(n)/10",
            And(m + 2**l <= n, 10 * m * l >= n * log(n)),
            [m >= 2, l >= 1, *floors],
            [
                laws.constants(),
                laws.power_rule(2, l),
                laws.monotone(n, 8 * 2**l),
                laws.monotone(1, n),
                *(laws.product_rule(2, 2**i * 2**l) for i in range(3)),
            ],
        )
    ]


def _expansions() -> list[Evidence]:
    def fault(L: int, b: int) -> str | None:
        expanded, incorrect = expansion(L, b), L - b.bit_count()
        if (len(expanded.terms), expanded.degree) == (2**incorrect, 1):
            return None
        return f"{incorrect} factors (1 − y) expand to {expanded}"

    cases = [{"L": width, "b": b} for width in range(1, 8) for b in range(2**width)]
    return [search("sympy's expansion of every y-incorrect monomial for L ≤ 7", cases, fault)]


def binomial_identity(base: int = 3) -> Evidence:
    size = Symbol("L", integer=True, nonnegative=True)
    # sympy finds the sum only in the reverse order, with C(L, L − γ) written as C(L, γ).
    reverse = BINOMIAL_SUM.function.subs(gamma, L - gamma).subs(L, size)
    mirrored = binomial(size, gamma) * 2 ** (size - gamma)
    total = simplify(Sum(mirrored * simplify(reverse / mirrored), (gamma, 0, size)).doit())
    if simplify(total - base**size) == 0:
        return Evidence("proved", f"sympy sums Σ C(L, γ)·2^γ to {base}^L.")
    return Evidence("undecided", f"Expected {base**size}, and sympy sums it to {total}.")


def power_bound(constant: int = 3) -> list[Evidence]:
    def fault(l: int) -> str | None:
        power, bound = 3 ** l.bit_length(), scaled_growth_floor(l, constant)
        return f"3^L is {power}, and the bound's floor is {bound}" if power > bound else None

    proof = lemma(
        "power",
        f"3^L ≤ {constant}·l^(log 3) whenever L ≤ log l + 1",
        constant * GROWTH >= 3**L,
        [l >= 1, log(l) + 1 >= L],
        [
            laws.constants(),
            laws.power_rule(3, L),
            laws.power_rule(l, log(3)),
            laws.product_rule(constant, GROWTH),
            laws.monotone(3**L, constant * GROWTH),
        ],
    )
    compared = search("The same, compared exactly for l ≤ 256", grid(l=range(1, 257)), fault)
    return [proof, replace(compared, cross_check=True)]


def term_bound(base: int = 3) -> list[Evidence]:
    """S(L, l) = Σ_{b<l} 2^(L − popcount b) is at most base^L for all l ≤ 2^L."""
    terms = Function("S")
    first, rest, longer = terms(L, 2**L), terms(L, l - 2**L), terms(L + 1, l)
    split = Or(Eq(longer, 2 * terms(L, l)), Eq(longer, 2 * first + rest))

    def fault(l: int) -> str | None:
        count = sum(len(expansion(l.bit_length(), b).terms) for b in range(l))
        if count == term_count(l) <= base ** l.bit_length():
            return None
        return f"the expansion has {count} terms, and the closed form gives {term_count(l)}"

    proof = lemma(
        "terms",
        f"T(l) ≤ {base}^L, by induction on L: with no digit there is at most one term, and a "
        "leading digit 0 doubles a block's terms while a leading 1 keeps them",
        And(terms(0, l) <= 1, longer <= base * base**L),
        [count <= base**L for count in (terms(L, l), first, rest)] + [base**L > 0],
        [laws.Law("the sum's recurrence", And(split, Or(*(Eq(terms(0, l), c) for c in (0, 1)))))],
    )
    compared = search("T(l) against sympy's expansion for l ≤ 127", grid(l=range(1, 128)), fault)
    return [proof, replace(compared, cross_check=True)]


def _count() -> list[Evidence]:
    low, high = best_constant()
    remark = (
        "The bound is never attained: branch and bound in ball arithmetic puts the best constant "
        f"between {low} and {high}."
    )
    enclosure = Evidence("proved" if Fraction(high) < 3 else "undecided", remark, cross_check=True)
    return [binomial_identity(), *power_bound(), *term_bound(), enclosure]


def _parameters_as_printed() -> list[Evidence]:
    promised = (n - epsilon * n - 1) * ROOT / 3

    def fault(**values: Any) -> str | None:
        columns = floor(ROOT / 3, values)
        rows = values["n"] - columns.bit_length()
        if min(rows, columns) < 1 or not at_most(CONDITION.lts, CONDITION.gts, values):
            return None
        if at_most(promised, rows * columns, values):
            return None
        return f"l = {columns} and m = {rows} give ml < {approximate(promised, values)}"

    cases = grid(n=range(1, 7), k=range(4, 27), epsilon=[Fraction(1, q) for q in (2, 4, 8)])
    return [search("Integer m and l", cases, fault)]


def _parameters() -> list[Evidence]:
    # t is k^(1/log 3)/3, and j is ⌊log l⌋. Conditions on powers are stated by their logarithms.
    definition = [t > 0, k >= 6, Eq(log(k), log(3) * (log(3) + log(t)))]
    known = [
        laws.constants(),
        laws.product_rule(2, 3),
        laws.monotone(6, k),
        laws.monotone(1, t),
    ]
    floors = [l >= 1, l <= t, t <= l + 1, j <= log(l), Eq(m, n - j - 1), m >= 1]
    return [
        lemma("positive", "k ≥ 6 gives t = k^(1/log 3)/3 ≥ 1", t >= 1, definition, known),
        lemma(
            "parameters",
            "l = ⌊t⌋ gives 3·l^(log 3) ≤ k and ml ≥ (n − εn − 1)·t/2",
            And(log(3) * (1 + log(l)) <= log(k), 2 * m * l >= (n - epsilon * n - 1) * t),
            [*definition, *floors, log(k) <= log(3) * (log(3) + epsilon * n)],
            [laws.constants(), laws.monotone(l, t)],
        ),
    ]


def _corollary7_as_printed() -> list[Evidence]:
    capped = no_three_points()
    if capped.status != "proved":
        return [capped]
    power = 20
    text = (
        "At n = 1 and degree one the VC dimension is at most 2 for every k, while k^(1/log 3)·n "
        f"is unbounded: it is 2^i at k = 3^i, so {2**power} at k = {3**power}."
    )
    return [Evidence("refuted", text, {"n": 1, "d": 1, "k": 3**power}), capped]


def _corollary7() -> list[Evidence]:
    return [
        lemma(
            "order",
            "(n − εn − 1)·t/2 ≥ (1 − ε)·n·t/4 once (1 − ε)·n ≥ 2",
            2 * (n - epsilon * n - 1) * t >= (1 - epsilon) * n * t,
            [t > 0, (1 - epsilon) * n >= 2],
        )
    ]


STEPS = [
    Step(
        "theorem4.points",
        "proof of Theorem 4, p. 5",
        Claim("The construction works on the points with v_b(j) = −1 if j ∈ L_b.", _printed_points),
        DEFINITION,
        Claim(
            "It works with the indices exchanged: v_b(j) = −1 if b ∈ L_j.",
            _theorem4,
            lean="theorem4",
        ),
    ),
    Step(
        "theorem4.output",
        "proof of Theorem 4, p. 5",
        Claim(
            "At a 0-labelled point x_a is in no monomial, so the output is −1.",
            lambda: _outputs({-1}),
        ),
        WORDING,
        Claim(
            "x_a may be in a monomial, and the output is −1 or −3. The sign is right.",
            lambda: _outputs({-1, -3}),
            depends=("theorem4.points",),
            lean="theorem4_output",
        ),
    ),
    Step(
        "theorem4.statement",
        "Theorem 4, p. 5",
        Claim(
            "Read-once neurons of degree one shatter ml points of {−1,1}^(m + 2^l).",
            _theorem4,
            depends=("theorem4.points", "theorem4.output"),
            lean="theorem4",
        ),
    ),
    Step(
        "corollary5.statement",
        "Corollary 5, p. 6",
        Claim(
            "Read-once neurons have VC dimension Ω(n log n); for n ≥ 4, at least n·log(n)/10.",
            _corollary5,
            VC >= n * log(n) / 10,
            depends=("theorem4.statement",),
            trusts=(SCALING,),
        ),
    ),
    Step(
        "theorem6.expansion",
        "proof of Theorem 6, p. 6",
        Claim(
            "γ factors (1 − y) expand to 2^γ monomials, and no degree rises.",
            _expansions,
            lean="theorem6_expansion",
        ),
    ),
    Step(
        "theorem6.count",
        "proof of Theorem 6, p. 6",
        Claim(
            "With L = ⌊log l⌋ + 1, those monomials number T(l) ≤ Σ C(L, γ)·2^γ ≤ 3·l^(log 3).",
            _count,
            BINOMIAL_SUM <= 3 * GROWTH,
        ),
    ),
    Step(
        "theorem6.statement",
        "Theorem 6, p. 6",
        Claim(
            "Read-3·l^(log 3) neurons of degree one shatter ml points of {−1,0,1}^(m + L).",
            lambda: [certified(theorem6, m=range(1, 5), l=range(1, 9))],
            depends=("theorem6.expansion", "theorem6.count"),
            lean="theorem6",
            lean_depends=("theorem6.count",),
        ),
    ),
    Step(
        "corollary7.parameters",
        "before Corollary 7, p. 7",
        Claim(
            "If k ≤ (3·2^(εn))^(log 3), then l = k^(1/log 3)/3 and m = n − ⌊log l⌋ − 1 give "
            "ml ≥ (n − εn − 1)·k^(1/log 3)/3.",
            _parameters_as_printed,
            m * l >= (n - epsilon * n - 1) * ROOT / 3,
        ),
        SIDE_CONDITION,
        Claim(
            "l must be rounded down. That needs k ≥ 6 and m ≥ 1, and costs a factor of 2.",
            _parameters,
            m * l >= (n - epsilon * n - 1) * ROOT / 6,
        ),
    ),
    Step(
        "corollary7.statement",
        "Corollary 7, p. 7",
        Claim("The VC dimension is Ω(k^(1/log 3)·n), even at degree one.", _corollary7_as_printed),
        SIDE_CONDITION,
        Claim(
            "It is, under the condition k ≤ (3·2^(εn))^(log 3) from the lines before it. The "
            "formula holds for k ≥ 6 and (1 − ε)·n ≥ 2.",
            _corollary7,
            VC >= (1 - epsilon) * n * ROOT / 12,
            depends=("corollary7.parameters", "theorem6.statement"),
            trusts=(SCALING,),
        ),
    ),
]

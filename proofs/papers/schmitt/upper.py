"""Section 3 of the paper: Lemma 2, Theorem 1 and Corollary 3."""

from dataclasses import replace
from itertools import combinations, product
from math import prod
from typing import Any

from sympy import And, Eq, Equivalent, Function, Implies, Not, Or, Symbol, binomial, symbols

from ....symbolic.analysis import laws
from ....symbolic.analysis.balls import approximate, at_most, e, log
from ....symbolic.bounds.upper import PAPER_FORMULA
from ....symbolic.constructions.expressions import construction
from ....symbolic.constructions.template import Construction
from ....symbolic.structures import (
    cover,
    maximal_structure_bound,
    maximal_structures,
    structures,
)
from ...auditing.evidence import (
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

n, k, d, m, r, N, u = symbols("n k d m r N u")
VC, PDIM = symbols("VC Pdim")
LEMMA2_BOUND = 2 * (e * m / N) ** N
COVER = "Cover's count of the labellings that a threshold gate realises (1965)"
SMALL_CLASSES = [
    case
    for case in grid(d=(1, 2, 3), k=(1, 2, 3), n=(1, 2, 3, 4))
    if (case["d"] + 1) ** case["n"] * case["k"] <= 32
]


def _vectors_are_as_many() -> list[Evidence]:
    def fault(n: int) -> str | None:
        for p, q in combinations(product((1, -1), repeat=n), 2):
            if prod(p) == prod(q):
                return f"the product of the inputs gives {p} and {q} the same activation vector"
        return None

    return [search("One monomial on the cube", grid(n=(1, 2, 3)), fault)]


def _vectors_are_at_most_as_many() -> list[Evidence]:
    points, vectors, new = symbols("points vectors new")
    what = "a further point, which brings 0 or 1 new vectors, keeps vectors ≤ points (induction)"
    hypotheses = [vectors <= points, Or(Eq(new, 0), Eq(new, 1))]
    return [lemma("induction", what, vectors + new <= points + 1, hypotheses)]


def _largest_structure(spare: int) -> Evidence:
    def fault(n: int, k: int, d: int) -> str | None:
        largest = max(structures(n, k, d), key=len)
        if len(largest) > k * n + spare:
            return f"the structure with exponents {list(largest)} has r = {len(largest)} monomials"
        return None

    return search("All structures of the small classes", SMALL_CLASSES, fault)


def _cover_estimate(shift: int) -> Evidence:
    def fault(N: int, m: int) -> str | None:
        count, values = cover(m, N + 1), {"m": m - shift, "N": N}
        if at_most(count, LEMMA2_BOUND, values):
            return None
        return f"Cover's count is {count}, and the bound is {approximate(LEMMA2_BOUND, values)}"

    cases = [
        case for case in grid(N=range(1, 25), m=range(1, 81)) if case["m"] >= case["N"] + shift
    ]
    return search("The estimate of Cover's count for N = kn ≤ 24 and m ≤ 80", cases, fault)


def _line(n: int) -> Construction:
    """A read-once neuron that shatters n ≤ 2 points of one input."""
    x, s = Symbol("x"), symbols("s0:2")
    neuron = (2 * s[0] - 1) * (1 - x) + (2 * s[n - 1] - 1) * x
    points = [[0], [1]][:n]
    return construction(neuron, inputs=[x], points=points, labels=s[:n], reads=1, name="line")


def _lemma2_as_printed() -> list[Evidence]:
    one_point = certified(_line, n=range(1, 2))

    def fault(N: int, m: int) -> str | None:
        if one_point.status != "checked" or at_most(2**m, LEMMA2_BOUND, {"m": m, "N": N}):
            return None
        bound = approximate(LEMMA2_BOUND, {"m": m, "N": N})
        return f"one point has both labellings, and the bound is {bound}"

    found = search("One point, with N = kn", grid(N=range(1, 9), m=[1]), fault)
    return [replace(found, files=one_point.files)]


def _structures_as_printed() -> list[Evidence]:
    def fault(n: int, k: int, d: int) -> str | None:
        count, bound = sum(1 for _ in structures(n, k, d)), (d * k * n) ** (k * n)
        return f"there are {count} structures, and the bound is {bound}" if count > bound else None

    return [search("Structures, listed", [case], fault) for case in SMALL_CLASSES[:3]]


def _maximal_structures() -> list[Evidence]:
    def fault(n: int, k: int, d: int) -> str | None:
        count, bound = sum(1 for _ in maximal_structures(n, k, d)), maximal_structure_bound(n, k, d)
        if count <= bound <= (d * k * n) ** (k * n):
            return None
        return f"there are {count} maximal structures, and the bound is {bound}"

    what = "Maximal structures, listed for n ≤ 4, k ≤ 3, d ≤ 3 with k·(d+1)^n ≤ 32"
    return [search(what, SMALL_CLASSES, fault)]


PREMISE = m <= N * log(e * d * m) + 1


def calculation(factor: Any = 2) -> list[Evidence]:
    """The step that the paper omits. `factor` is the 2 in front of its conclusion."""
    bound = factor * N * log(2 * e * d * N)

    def fault(N: int, d: int, m: int) -> str | None:
        values = {"N": N, "d": d, "m": m}
        if at_most(PREMISE.lts, PREMISE.gts, values) and not at_most(m, bound, values):
            return f"the premise holds, and the bound is only {approximate(bound, values)}"
        return None

    proof = lemma(
        "calculation",
        "the premise implies the conclusion for all real N, d ≥ 1 and m = 2Nu > 0",
        (m <= bound).subs(m, 2 * N * u),
        [N >= 1, d >= 1, u > 0, PREMISE.subs(m, 2 * N * u)],
        [
            laws.constants(),
            laws.product_rule(2 * e * d * N, u),
            laws.product_rule(2, e),
            laws.monotone(2 * e, 2 * e * d * N),
            laws.tangent(u, 2),
        ],
    )
    cases = grid(N=range(1, 5), d=(1, 4), m=range(1, 61))
    return [
        proof,
        replace(search("In ball arithmetic, small values", cases, fault), cross_check=True),
    ]


def no_three_points() -> Evidence:
    """With one input and degree one, the only monomials are 1 and x."""
    a, b, x, y, z = symbols("a b x y z")
    realised = And(a * x + b >= 0, a * y + b < 0, a * z + b >= 0)
    what = "no neuron ax + b labels three points x < y < z with 1, 0, 1"
    return lemma("no-three-points", what, Not(realised), [x < y, y < z])


def _theorem1_as_printed() -> list[Evidence]:
    lower, upper = certified(_line, n=range(2, 3)), no_three_points()
    if (lower.status, upper.status) != ("checked", "proved"):
        return [Evidence("undecided", "The VC dimension at n = k = d = 1 was not found.")]

    def fault(**values: int) -> str | None:
        if at_most(PAPER_FORMULA, 2, values):
            return None
        return f"the VC dimension is 2, not {approximate(PAPER_FORMULA, values, 3)}"

    found = search("The smallest class", grid(n=[1], k=[1], d=[1]), fault)
    return [replace(found, files=lower.files), upper]


def _counting() -> list[Evidence]:
    ratio = e * u  # em/N
    goal = PREMISE.subs(m, N * u)
    counted = 2 ** (N * u) <= 2 * (d * N) ** N * ratio**N
    return [
        lemma(
            "counting",
            "2^m ≤ (dN)^N·2(em/N)^N gives the premise of the calculation, with m = Nu",
            goal,
            [N >= 1, d >= 1, u >= 1, counted],
            [
                laws.constants(),
                laws.monotone(*counted.args),
                *(laws.power_rule(*pair) for pair in ((2, N * u), (d * N, N), (ratio, N))),
                laws.product_rule(2, (d * N) ** N),
                laws.product_rule(2 * (d * N) ** N, ratio**N),
                laws.product_rule(d * N, ratio),
            ],
        )
    ]


PSEUDO_BOUND = PAPER_FORMULA.subs(n, n + 1)


def _pseudo_dimension() -> list[Evidence]:
    f, t, sigma = Symbol("f"), Symbol("t"), Function("sigma")
    rising = And(Implies(f < t, sigma(f) < sigma(t)), Implies(f >= t, sigma(f) >= sigma(t)))
    inner = 2 * e * d * k * (n + 1)
    return [
        lemma(
            "sigmoid",
            "a threshold σ(t) on σ(f) acts as the neuron f − t, with t one more input",
            Equivalent(sigma(f) >= sigma(t), f - t >= 0),
            facts=[laws.Law("the sigmoid rises strictly", rising)],
        ),
        lemma(
            "order",
            "Theorem 1's bound for n + 1 inputs is at most 4kn·(log(dkn) + 4)",
            4 * k * n * (log(d * k * n) + 4) >= PSEUDO_BOUND,
            [n >= 1, k >= 1, d >= 1],
            [
                laws.constants(),
                laws.monotone(inner, 16 * d * k * n),
                laws.monotone(1, inner),
                *(laws.product_rule(2, 2**i * d * k * n) for i in range(4)),
            ],
        ),
    ]


STEPS = [
    Step(
        "lemma2.cardinality",
        "proof of Lemma 2, p. 4",
        Claim("The activation vectors are as many as the points.", _vectors_are_as_many),
        WORDING,
        Claim(
            "They are at most as many, which is all that is used.",
            _vectors_are_at_most_as_many,
            lean="activation_vectors",
        ),
    ),
    Step(
        "lemma2.monomials",
        "proof of Lemma 2, p. 4",
        Claim(
            "A read-k neuron on n inputs has r ≤ kn monomials.",
            lambda: [_largest_structure(spare=0)],
            r <= k * n,
        ),
        SIDE_CONDITION,
        Claim(
            "The constant reads nothing, so r ≤ kn + 1. The bound survives: for m > N = kn, "
            "Cover's count with the constant is at most 2(e(m − 1)/N)^N.",
            lambda: [_largest_structure(spare=1), _cover_estimate(shift=1)],
            Function("Cover")(m, N + 1) <= LEMMA2_BOUND.subs(m, m - 1),
            lean="monomial_count",
        ),
    ),
    Step(
        "lemma2.statement",
        "Lemma 2, p. 4",
        Claim(
            "With N = kn, one structure realises at most 2(em/N)^N labellings of m points.",
            _lemma2_as_printed,
            Symbol("labellings") <= LEMMA2_BOUND,
        ),
        SIDE_CONDITION,
        Claim(
            "It does when m ≥ kn, the only case that Theorem 1 needs.",
            lambda: [_cover_estimate(shift=0)],
            depends=("lemma2.cardinality", "lemma2.monomials"),
            trusts=(COVER,),
            lean="lemma2",
            after_lean=(("(1 + N/m)^m <= e^N", "m > 0", "N > 0"),),
        ),
    ),
    Step(
        "theorem1.structures",
        "proof of Theorem 1, p. 4",
        Claim(
            "There are at most (dkn)^kn structures.",
            _structures_as_printed,
            Symbol("structures") <= (d * k * n) ** (k * n),
        ),
        SIDE_CONDITION,
        Claim(
            "The maximal structures are at most (C(kn, k)·d^k)^n, which is no more. They realise "
            "all that the others do, since a weight may be 0.",
            _maximal_structures,
            Symbol("maximal") <= (binomial(k * n, k) * d**k) ** n,
            lean="structure_count",
        ),
    ),
    Step(
        "theorem1.calculation",
        "proof of Theorem 1, p. 4, where it is omitted",
        Claim(
            "With N = kn, m ≤ N·log(edm) + 1 implies m ≤ 2N·log(2edN).",
            calculation,
            Implies(PREMISE, m <= PAPER_FORMULA.subs(k * n, N)),
        ),
    ),
    Step(
        "theorem1.statement",
        "Theorem 1, p. 3",
        Claim(
            "The VC dimension equals 2kn·log(2edkn).", _theorem1_as_printed, Eq(VC, PAPER_FORMULA)
        ),
        WORDING,
        Claim(
            "It is at most that, as the proof shows.",
            _counting,
            VC <= PAPER_FORMULA,
            depends=("lemma2.statement", "theorem1.structures", "theorem1.calculation"),
            lean="theorem1",
            after_lean=(("m <= 2*N*log2(2*e*d*N)", "N >= 1", "d >= 1", "2^m <= (5*d*N)^(2*N)"),),
        ),
    ),
    Step(
        "corollary3.statement",
        "Corollary 3, p. 4",
        Claim(
            "The pseudo dimension, with or without the sigmoid, is O(kn·log(dkn)) too.",
            _pseudo_dimension,
            PDIM <= PSEUDO_BOUND,
            depends=("theorem1.statement",),
            lean="corollary3",
            after_lean=(("m <= 2*N*log2(2*e*d*N)", "N >= 1", "d >= 1", "2^m <= (5*d*N)^(2*N)"),),
        ),
    ),
]

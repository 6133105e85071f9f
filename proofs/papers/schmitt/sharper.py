"""Results that are not in the source paper. docs/bounds.md has their proofs."""

from collections import Counter

from sympy import Implies, ceiling, symbols

from ....symbolic.analysis import laws
from ....symbolic.analysis.balls import at_most, e, log
from ....symbolic.bounds.upper import (
    EXPLICIT_FORMULA,
    paper_upper_bound,
    rounded_count_bound,
    structures_by_size,
)
from ....symbolic.structures import cover, maximal_structure_bound, structures
from ...auditing.evidence import Claim, Evidence, Step, certified, grid, lemma, search
from ...constructions.neurons import blocks, decision_list, interpolation
from .upper import COVER, SMALL_CLASSES, VC

n, k, d, u, A = symbols("n k d u A")
PLACE = "not in the source paper"


def _sizes() -> list[Evidence]:
    def fault(n: int, k: int, d: int) -> str | None:
        constant, monomials = (0,) * n, (d + 1) ** n
        counts = Counter(len(found) for found in structures(n, k, d) if constant not in found)
        bound = structures_by_size(n, k, d, min(k * n, monomials - 1), monomials)
        for r, count in counts.items():
            if r >= len(bound) or count > bound[r]:
                return f"{count} structures have size {r}, and the bounds are {bound}"
        return None

    def rounding(n: int, k: int, d: int) -> str | None:
        m = rounded_count_bound(n, k, d, paper_upper_bound(n, k, d).value) + 1
        sizes = structures_by_size(n, k, d, k * n, None)
        count = sum(size * cover(m, r + 1) for r, size in enumerate(sizes))
        return (
            None if count < 2**m else f"the rounded count rules out {m} points, and the exact not"
        )

    cases = grid(n=(1, 2, 5, 20), k=(1, 2, 7), d=(1, 3))
    return [
        search("S_r against the listed structures of the small classes", SMALL_CLASSES, fault),
        search("the rounded count against the exact one, in 24 classes to n = 20", cases, rounding),
    ]


def explicit_calculation(slack: int = 1) -> Evidence:
    return lemma(
        "calculation",
        f"u ≤ A + log u implies u ≤ A + log A + {slack} for all real u > 0 and A ≥ 2·log e",
        u <= A + log(A) + slack,
        [u > 0, A >= 2 * log(e), u <= A + log(u)],
        [laws.constants(), laws.tangent(u, 2 * A), laws.tangent(A, 2), laws.product_rule(2, A)],
    )


def _explicit() -> list[Evidence]:
    def fault(**values: int) -> str | None:
        count = maximal_structure_bound(**values)
        return None if at_most(count, (e * d * n) ** (k * n), values) else f"the count is {count}"

    cases = grid(n=range(1, 21), k=range(1, 11), d=range(1, 4))
    return [search("(C(kn, k)·d^k)^n ≤ (edn)^kn for n ≤ 20, k ≤ 10, d ≤ 3", cases, fault)]


def _small(most: int) -> range:
    return range(1, most + 1)


STEPS = [
    Step(
        "sharper.decision-list",
        PLACE,
        Claim(
            "Read-l neurons of degree one shatter ml points of {−1,0,1}^(m + ⌈log l⌉).",
            lambda: [certified(decision_list, m=_small(3), l=_small(9))],
            VC >= k * (n - ceiling(log(k))),
            lean="decision_list",
        ),
    ),
    Step(
        "sharper.blocks",
        PLACE,
        Claim(
            "Read-k neurons of degree one shatter mkl points on m + 2^l + k·⌈2^l/k⌉ inputs.",
            lambda: [certified(blocks, m=_small(2), l=_small(3), k=_small(4))],
            lean="blocks",
        ),
    ),
    Step(
        "sharper.selectors",
        PLACE,
        Claim(
            "They also do if each of the k copies is named by t selectors, which needs fewer "
            "inputs when k is large.",
            lambda: [certified(blocks, m=_small(2), l=_small(2), k=range(3, 7), t=range(2, 4))],
        ),
    ),
    Step(
        "sharper.interpolation",
        PLACE,
        Claim(
            "A structure that holds every divisor of its monomials shatters as many points as it "
            "has monomials.",
            lambda: [
                certified(interpolation, n=_small(3), g=_small(2), d=_small(2), order=range(2, 4))
            ],
        ),
    ),
    Step(
        "sharper.sizes",
        PLACE,
        Claim(
            "At most S_r structures have r non-constant monomials, so VC < m wherever "
            "Σ S_r·Cover(m, r + 1) < 2^m.",
            _sizes,
            lean="count_by_size",
            trusts=(COVER,),
        ),
    ),
    Step(
        "sharper.calculation",
        PLACE,
        Claim(
            "For A ≥ 2·log e, u ≤ A + log u implies u ≤ A + log A + 1.",
            lambda: [explicit_calculation()],
            Implies(u <= A + log(u), u <= A + log(A) + 1),
        ),
    ),
    Step(
        "sharper.upper",
        PLACE,
        Claim(
            "With A = log(e²dn), VC ≤ 1 + kn·(A + log A + 1): no k is inside the logarithm.",
            _explicit,
            VC <= EXPLICIT_FORMULA,
            depends=("lemma2.monomials", "theorem1.structures", "sharper.calculation"),
            trusts=(COVER,),
        ),
    ),
]

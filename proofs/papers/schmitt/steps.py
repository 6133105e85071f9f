"""The paper's steps, and our sharper results. docs/bounds.md has the proofs of those."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from ... import (
    Assumed,
    Computation,
    Induction,
    Inequality,
    Lean,
    Paper,
    Possible,
    Shatters,
    Statement,
    Step,
    blocks,
    decision_list,
    interpolation,
    theorem4,
    theorem4_printed,
    theorem6,
)
from . import quantities as q
from .theorems import TYPES


class _Sizes(TypedDict):
    """The classes over which a computation ranges."""

    n: Sequence[int]
    k: Sequence[int]
    d: Sequence[int]


class _Small(_Sizes):
    """Those of them that satisfy `given`."""

    given: str


def lean(theorem: str, *otherwise: Statement, then: Sequence[Statement] = ()) -> Lean:
    return Lean(theorem, TYPES[theorem], then=then, otherwise=otherwise)


def to(most: int) -> range:
    return range(1, most + 1)


SIDE_CONDITION = "missing side condition"
SMALL: _Small = {"given": "k*(d + 1)^n <= 32", "d": to(3), "k": to(3), "n": to(4)}
COVER = Assumed("The count of the labellings that a threshold gate realises", source="Cover (1965)")
SCALING = Assumed("Scaled weights make a sigmoid follow the sign, so lower bounds carry over to it")
CLASSES = ["N >= 1", "d >= 1"]
BOUND = "VC <= 2*N*log2(2*e*d*N)"
LAST_STEP = Inequality("m <= 2*N*log2(2*e*d*N)", [*CLASSES, "2^m <= (5*d*N)^(2*N)"])
LABELLINGS = {"labellings": q.perceptron_labellings}

UPPER = [
    Step(
        "lemma2.cardinality",
        Computation("vectors = 2^n", where={"vectors": q.activation_vectors}, n=to(3)),
        caption="The activation vectors are as many as the points.",
        repair=lean(
            "activation_vectors",
            Computation("vectors <= 2^n", where={"vectors": q.activation_vectors}, n=to(8)),
        ),
        repair_caption="They are at most as many, which is all that is used.",
        place="proof of Lemma 2, p. 4",
        slip=True,
    ),
    Step(
        "lemma2.monomials",
        Computation("r <= k*n", where={"r": q.largest_structure}, **SMALL),
        caption="A read-k neuron on n inputs has at most kn monomials.",
        repair=lean(
            "monomial_count", Computation("r <= k*n + 1", where={"r": q.largest_structure}, **SMALL)
        ),
        repair_caption="The constant reads nothing, so there may be one more. "
        "Cover's count absorbs it.",
        place="proof of Lemma 2, p. 4",
        fault=SIDE_CONDITION,
    ),
    Step(
        "lemma2.statement",
        Computation("labellings <= 2*(e*m/N)^N", where=LABELLINGS, N=to(3), m=to(4)),
        caption="With N = kn, the lemma bounds the labellings that one structure gives m points.",
        repair=lean(
            "lemma2",
            COVER,
            Computation("labellings <= 2*(e*m/N)^N", "m >= N", where=LABELLINGS, N=to(3), m=to(4)),
            Computation(
                "Cover <= 2*(e*m/N)^N", "m >= N", {"Cover": q.cover_count}, N=to(8), m=to(24)
            ),
            then=[Inequality("(1 + N/m)^m <= e^N", ["m > 0", "N > 0"])],
        ),
        repair_caption="It does when m ≥ kn, the only case that Theorem 1 needs.",
        depends=["lemma2.cardinality", "lemma2.monomials"],
        place="Lemma 2, p. 4",
        fault=SIDE_CONDITION,
    ),
    Step(
        "theorem1.structures",
        Computation("structures <= (d*k*n)^(k*n)", where={"structures": q.all_structures}, **SMALL),
        caption="The proof counts the structures.",
        repair=lean(
            "structure_count",
            Computation(
                "maximal <= placements <= (d*k*n)^(k*n)",
                where={"maximal": q.maximal_structures, "placements": q.placements},
                **SMALL,
            ),
        ),
        repair_caption="The count holds for maximal structures. They realise all "
        "that the others do.",
        place="proof of Theorem 1, p. 4",
        fault=SIDE_CONDITION,
    ),
    Step(
        "theorem1.calculation",
        Inequality("m <= 2*N*log2(2*e*d*N)", [*CLASSES, "m > 0", "m <= N*log2(e*d*m) + 1"]),
        caption="The calculation that the paper omits, with N = kn.",
        place="proof of Theorem 1, p. 4",
    ),
    Step(
        "theorem1.statement",
        Computation("VC = 2*k*n*log2(2*e*d*k*n)", where={"VC": q.exact_dimension}, n=1, k=1, d=1),
        caption="The theorem says that the VC dimension equals its formula.",
        repair=lean(
            "theorem1",
            Inequality(BOUND, [*CLASSES, "VC > 0", "2^VC <= (d*N)^N*2*(e*VC/N)^N"]),
            then=[LAST_STEP],
        ),
        repair_caption="It is at most that, as the proof shows. N is kn.",
        depends=["lemma2.statement", "theorem1.structures", "theorem1.calculation"],
        place="Theorem 1, p. 3",
        slip=True,
    ),
    Step(
        "corollary3.statement",
        lean(
            "corollary3",
            Assumed("A threshold on a rising activation acts as one more input"),
            Inequality(
                "2*k*(n + 1)*log2(2*e*d*k*(n + 1)) <= 4*k*n*(log2(d*k*n) + 4)",
                ["n >= 1", "k >= 1", "d >= 1"],
            ),
            then=[LAST_STEP],
        ),
        caption="The pseudo dimension has the same order, with or without the sigmoid.",
        depends=["theorem1.statement"],
        place="Corollary 3, p. 4",
    ),
]

THEOREM4 = lean(
    "theorem4",
    Shatters(
        theorem4, ["points = m*l", "inputs = m + 2^l", "reads = 1", "degree = 1"], m=to(3), l=to(4)
    ),
)
# The terms of the y-incorrect monomials of b < l, on L digits. A leading digit 0 is a factor
# 1 − y, which doubles a monomial's terms, and a leading 1 keeps them.
TERMS = Induction(
    "T(L, l) <= 3^L",
    given="0 <= l <= 2^L",
    base="l",
    step={
        "l <= 2^(L - 1)": "2*T(L - 1, l)",
        "otherwise": "2*T(L - 1, 2^(L - 1)) + T(L - 1, l - 2^(L - 1))",
    },
)
ROOT = "k^(1/log2(3))"
CONDITION = "k <= (3*2^(epsilon*n))^log2(3)"


def recurrence(l: int) -> Fraction | int:
    """T as theorem6.count defines it, with L the number of binary digits of l"""
    return TERMS.value(l.bit_length(), l)


LOWER = [
    Step(
        "theorem4.points",
        [
            Shatters(theorem4_printed, m=1, l=2),
            Computation("orders >= 1", where={"orders": q.working_orders}, l=2),
            Computation("realised = 2^(m*l)", where={"realised": q.whole_class}, m=3, l=3),
        ],
        caption="The construction works on the points whose entry j in column b is "
        "−1 if j is in subset b.",
        repair=THEOREM4,
        repair_caption="It works with the indices exchanged: the entry is −1 if b is in subset j.",
        place="proof of Theorem 4, p. 5",
        fault="wrong definition",
    ),
    Step(
        "theorem4.output",
        Computation("least = -1", where={"least": q.least_output}, m=to(2), l=to(3)),
        caption="At a point labelled 0, its x variable is in no monomial, so the output is −1.",
        repair=lean(
            "theorem4_output",
            Computation(
                "-3 <= least <= greatest <= -1",
                where={"least": q.least_output, "greatest": q.greatest_output},
                m=to(2),
                l=to(3),
            ),
        ),
        repair_caption="It may be in a monomial, and the output is −1 or −3. The sign is right.",
        depends=["theorem4.points"],
        place="proof of Theorem 4, p. 5",
        slip=True,
    ),
    Step(
        "theorem4.statement",
        THEOREM4,
        caption="Read-once neurons of degree one shatter ml points.",
        depends=["theorem4.points", "theorem4.output"],
        place="Theorem 4, p. 5",
    ),
    Step(
        "corollary5.statement",
        [
            Inequality("floor(n/2) + 2^floor(log2(n/2)) <= n", "n >= 4", "n"),
            Inequality(
                "floor(n/2)*floor(log2(n/2)) >= n*log2(n)/10",
                "n >= 4",
                "n",
                hints=["floor(n/2) >= n/3", "floor(log2(n/2)) >= log2(n)/3"],
            ),
            SCALING,
        ],
        caption="With these m and l, Theorem 4 fits in n inputs and shatters Ω(n log n) points.",
        depends=["theorem4.statement"],
        place="Corollary 5, p. 6",
    ),
    Step(
        "theorem6.expansion",
        lean(
            "theorem6_expansion",
            Computation(
                ["terms = 2^gamma", "degree <= 1"],
                "b < 2^L",
                {"gamma": q.zero_digits, "terms": q.expanded_terms, "degree": q.expanded_degree},
                L=to(6),
                b=range(64),
            ),
            Computation("T = terms", where={"T": recurrence, "terms": q.all_terms}, l=to(63)),
            then=[lean("theorem6_count")],
        ),
        caption="Each factor 1 − y doubles the number of monomials, and no degree rises.",
        place="proof of Theorem 6, p. 6",
    ),
    Step(
        "theorem6.count",
        [
            TERMS,
            Inequality(
                ["l <= 2^(floor(log2(l)) + 1)", "3^(floor(log2(l)) + 1) <= 3*l^log2(3)"], "l >= 1"
            ),
        ],
        caption="The expansion has T terms, where L is the number of binary digits "
        "of l. That is at most 3^L, and so at most the paper's bound.",
        place="proof of Theorem 6, p. 6",
    ),
    Step(
        "theorem6.statement",
        lean(
            "theorem6",
            Shatters(
                theorem6,
                [
                    "points = m*l",
                    "inputs = m + floor(log2(l)) + 1",
                    "reads <= 3*l^log2(3)",
                    "degree = 1",
                ],
                m=to(3),
                l=to(8),
            ),
        ),
        caption="Neurons of degree one with that many reads shatter ml points.",
        depends=["theorem6.expansion", "theorem6.count"],
        place="Theorem 6, p. 6",
    ),
    Step(
        "corollary7.parameters",
        Computation(
            f"m*l >= (n - epsilon*n - 1)*{ROOT}/3",
            ["l >= 1", "m >= 1", CONDITION],
            {"l": f"floor({ROOT}/3)", "m": "n - floor(log2(l)) - 1"},
            n=to(4),
            k=range(6, 11),
            epsilon=[Fraction(1, 2**i) for i in to(3)],
        ),
        caption="The paper's choice of m and l gives its bound. That is true for a real l, but "
        "Theorem 6 needs an integer, so here l is rounded down.",
        repair=[
            Inequality([f"{ROOT}/3 >= 1", f"3*({ROOT}/3)^log2(3) <= k"], "k >= 6"),
            Inequality(f"log2({ROOT}/3) <= epsilon*n", ["k >= 6", CONDITION]),
            Inequality(["floor(t) >= t/2", "floor(log2(floor(t))) <= log2(t)"], "t >= 1"),
            Inequality(
                "m*l >= (n - epsilon*n - 1)*t/2",
                ["l >= t/2", "t >= 1", "m >= n - epsilon*n - 1", "m >= 1"],
            ),
        ],
        repair_caption="Rounding the paper's l, here t, needs k ≥ 6 and m ≥ 1, and "
        "costs a factor of 2.",
        place="before Corollary 7, p. 7",
        fault=SIDE_CONDITION,
    ),
    Step(
        "corollary7.statement",
        Possible(f"VC >= c*{ROOT}*n", ["c > 0", "n >= 1", "VC <= 2^n", "k > (2^n/(c*n))^log2(3)"]),
        caption="The lower bound holds for all large k and n, with some constant c, even at degree "
        "one. Then it would hold at some n for a k this large, although the VC "
        "dimension is at most "
        "the number of monomials.",
        repair=[
            Inequality(
                f"(n - epsilon*n - 1)*{ROOT}/6 >= (1 - epsilon)*n*{ROOT}/12",
                ["k >= 6", "(1 - epsilon)*n >= 2", CONDITION],
            ),
            SCALING,
        ],
        repair_caption="It holds under the condition on k from the lines before it.",
        depends=["corollary7.parameters", "theorem6.statement"],
        place="Corollary 7, p. 7",
        fault=SIDE_CONDITION,
    ),
]

READ_K = ["points = m*k*l", "reads = k", "degree = 1"]
SIZES: _Sizes = {"n": (1, 2, 5, 20), "k": (1, 2, 7), "d": (1, 3)}
SHARPER = [
    Step(
        "sharper.decision-list",
        lean(
            "decision_list",
            Shatters(
                decision_list,
                ["points = m*l", "inputs = m + ceil(log2(l))", "reads = l", "degree = 1"],
                m=to(2),
                l=to(9),
            ),
        ),
        caption="Read-l neurons of degree one shatter ml points.",
    ),
    Step(
        "sharper.blocks",
        lean(
            "blocks",
            Shatters(
                blocks, [*READ_K, "inputs <= m + 2^l + k*ceil(2^l/k)"], m=to(2), l=to(2), k=to(4)
            ),
        ),
        caption="Read-k neurons of degree one shatter mkl points.",
    ),
    Step(
        "sharper.selectors",
        Shatters(blocks, READ_K, m=to(2), l=to(2), k=(3, 6), t=(2, 3)),
        caption="They also do if each copy is named by t selectors, which needs "
        "fewer inputs for large k.",
    ),
    Step(
        "sharper.interpolation",
        Shatters(interpolation, "points = 1 + n/g*((d + 1)^g - 1)", n=(2, 4), g=to(2), d=to(2)),
        caption="All the monomials within groups of g inputs shatter as many points as they are.",
    ),
    Step(
        "sharper.sizes",
        [
            lean(
                "count_by_size",
                COVER,
                Computation("excess <= 0", where={"excess": q.excess_structures}, **SMALL),
            ),
            Computation(
                "exact <= rounded",
                where={"exact": q.count_by_size, "rounded": q.rounded_count},
                **SIZES,
            ),
        ],
        caption="Counting the structures by size bounds the VC dimension, and so "
        "does the rounded count.",
    ),
    Step(
        "sharper.calculation",
        Inequality(
            "u <= A + log2(A) + 1",
            ["u > 0", "A >= 2*log2(e)", "u <= A + log2(u)"],
            hints="u <= 2*A",
        ),
        caption="The calculation behind the explicit formula.",
    ),
    Step(
        "sharper.upper",
        [
            COVER,
            Inequality("u <= A + log2(u)", ["N >= 1", "u > 0", "2^(1 + N*u) <= 2*(2^A*u)^N"]),
            Computation(
                ["placements*e^(k*n) <= 2^(A*k*n)", "explicit = floor(1 + k*n*(A + log2(A) + 1))"],
                where={
                    "A": "log2(e^2*d*n)",
                    "placements": q.placements,
                    "explicit": q.explicit_bound,
                },
                **SIZES,
            ),
        ],
        caption="With N = kn and VC = 1 + Nu, counting gives the premise of the "
        "calculation, and so "
        "the explicit formula. No k is inside its logarithm.",
        depends=["lemma2.monomials", "theorem1.structures", "sharper.calculation"],
    ),
]

paper = Paper(
    "VC Dimension Bounds for Higher-Order Neurons",
    UPPER + LOWER,
    source="Michael Schmitt, NeuroCOLT report NC-TR-00-068. The findings concern the report, not "
    "the conference version.",
    main=[step.id for step in UPPER + LOWER if step.id.endswith(".statement")],
    additions=SHARPER,
    figures={
        "The terms that the Theorem 6 neuron really expands to, as a multiple of the power of l in "
        "the paper's bound.": q.draw_term_counts
    },
)

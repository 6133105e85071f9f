"""The classic bounds on the VC dimension of networks, as a paper that can be audited.

shatterproof audit examples/networks.py:paper -o report
"""

from math import comb

from shatterproof.proofs import (
    Assumed,
    Computation,
    Inequality,
    Paper,
    Shatters,
    Step,
    baum,
    bit_extraction,
    koiran_sontag,
)


def sauer_sum(m, d):
    """the subsets of m points that have at most d members"""
    return sum(comb(m, i) for i in range(d + 1))


paper = Paper(
    "The VC dimension of threshold networks",
    [
        Step(
            "sauer",
            Assumed(
                "A class of VC dimension d gives m points at most C(m, 0) + … + C(m, d) labellings",
                source="Sauer (1972)",
            ),
        ),
        Step(
            "estimate",
            Computation(
                "subsets <= (e*m/d)^d", where={"subsets": sauer_sum}, d=range(1, 7), m=range(1, 17)
            ),
            caption="The usual estimate of that sum.",
            repair=Computation(
                "subsets <= (e*m/d)^d",
                "m >= d",
                {"subsets": sauer_sum},
                d=range(1, 7),
                m=range(1, 17),
            ),
            repair_caption="It needs at least d points.",
        ),
        Step(
            "product",
            Assumed(
                "N threshold gates with w weights in all give m ≥ w points at most "
                "(Nem/w)^w labellings",
                source="Baum and Haussler (1989)",
            ),
            depends=["sauer", "estimate"],
        ),
        Step(
            "upper",
            Inequality(
                "m <= 2*w*log2(e*N)", given=["N >= 2", "w > 0", "m >= w", "2^m <= (N*e*m/w)^w"]
            ),
            caption="So such a network shatters O(w log N) points.",
            depends=["product"],
        ),
        Step(
            "lower.one-layer",
            Shatters(baum, shows=["points = n*k", "steps = 2*k"], n=range(1, 4), k=range(1, 4)),
            caption="With one hidden layer, the dimension is of the order of the "
            "number of weights.",
        ),
        Step(
            "lower.linear-gates",
            Shatters(koiran_sontag, shows=["points = weights^2", "steps <= 5*n"], n=range(1, 7)),
            caption="Linear gates beside the threshold gates make it quadratic.",
        ),
        Step(
            "lower.relu",
            Shatters(
                bit_extraction,
                shows=["points = m*n", "relus = 3*n", "steps = 0"],
                m=(1, 3),
                n=range(1, 5),
            ),
            caption="With ReLU gates it grows with the depth.",
        ),
    ],
    main=["upper", "lower.one-layer"],
)

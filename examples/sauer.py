"""Sauer's estimate of a sum of binomials, and two other inductions. Nothing is assumed.

shatterproof audit examples/sauer.py:paper -o report
"""

from shatterproof.proofs import Inequality, Paper, Quantity, Step, Use

quantities = [
    Quantity("Phi(m, d)", sum="binomial(m, d)", over="d", start=0),
    Quantity("G(n, x)", sum="x^n", start=0),
]

steps = [
    Step(
        "empty",
        Inequality("Phi(0, d) = 1", "d >= 0", integers="d"),
        induction="d",
        using=[Use("empty", d="d - 1")],
    ),
    Step(
        "pascal",
        Inequality("Phi(m, d) = Phi(m - 1, d) + Phi(m - 1, d - 1)", ["m >= 1", "d >= 0"], "m, d"),
        induction="d",
        using=[Use("pascal", d="d - 1")],
        caption="The sum obeys Pascal's rule, as each of its terms does.",
    ),
    Step(
        "weights",
        Inequality("Phi(m, d)*t^d <= (1 + t)^m", ["m >= 0", "d >= 0", "0 < t <= 1"], "m, d"),
        induction="m",
        using=["empty", "pascal", Use("weights", m="m - 1"), Use("weights", m="m - 1", d="d - 1")],
    ),
    Step(
        "estimate",
        Inequality("Phi(m, d) <= (e*m/d)^d", "m >= d >= 1", integers="m, d"),
        using=[Use("weights", t="d/m")],
    ),
    Step(
        "factorial",
        Inequality("factorial(n) >= (n/e)^n", "n >= 1", integers="n"),
        induction="n",
        using=[Use("factorial", n="n - 1")],
    ),
    Step(
        "geometric",
        Inequality("(1 - x)*G(n, x) = 1 - x^(n + 1)", "n >= 0", integers="n"),
        induction="n",
        using=[Use("geometric", n="n - 1"), Use("power", n="n + 1")],
    ),
]

paper = Paper("Sauer's estimate", steps, quantities=quantities, main=["estimate"])

"""Each step as a regression test, and false variants that the checks must not pass."""

from dataclasses import replace
from fractions import Fraction

import pytest
from sympy import Rational, symbols

from shatterproof.proofs import assert_construction, audit, theorem4, theorem4_printed, theorem6
from shatterproof.proofs.auditing.evidence import Claim, Evidence, Step, certified, lemma, search
from shatterproof.proofs.auditing.runner import STEPS, run_steps
from shatterproof.proofs.papers.schmitt import lower, sharper, upper

# id: (status, or the repair's if refuted; counterexample; the formula that stands)
EXPECTED = {
    "lemma2.cardinality": ("proved", {"n": 2}, None),
    "lemma2.monomials": (
        "checked",
        {"n": 1, "k": 1, "d": 1},
        "Cover(m, N + 1) <= 2*(e*(m - 1)/N)**N",
    ),
    "lemma2.statement": ("checked", {"N": 3, "m": 1}, "labellings <= 2*(e*m/N)**N"),
    "theorem1.structures": (
        "checked",
        {"n": 1, "k": 1, "d": 1},
        "maximal <= (d**k*binomial(k*n, k))**n",
    ),
    "theorem1.calculation": (
        "proved",
        None,
        "Implies(m <= N*log(d*e*m) + 1, m <= 2*N*log(2*N*d*e))",
    ),
    "theorem1.statement": ("checked", {"n": 1, "k": 1, "d": 1}, "VC <= 2*k*n*log(2*d*e*k*n)"),
    "corollary3.statement": ("checked", None, "Pdim <= 2*k*(n + 1)*log(2*d*e*k*(n + 1))"),
    "theorem4.points": ("checked", {"m": 1, "l": 2}, None),
    "theorem4.output": ("checked", {"m": 1, "l": 2, "labels": "10"}, None),
    "theorem4.statement": ("checked", None, None),
    "corollary5.statement": ("checked", None, "VC >= n*log(n)/10"),
    "theorem6.expansion": ("checked", None, None),
    "theorem6.count": (
        "proved",
        None,
        "Sum(2**gamma*binomial(L, gamma), (gamma, 0, L)) <= 3*l**log(3)",
    ),
    "theorem6.statement": ("checked", None, None),
    "corollary7.parameters": (
        "proved",
        {"n": 3, "k": 8, "epsilon": Fraction(1, 8)},
        "l*m >= k**(1/log(3))*(-epsilon*n + n - 1)/6",
    ),
    "corollary7.statement": (
        "checked",
        {"n": 1, "d": 1, "k": 3**20},
        "VC >= k**(1/log(3))*n*(1 - epsilon)/12",
    ),
    "sharper.decision-list": ("checked", None, "VC >= k*(n - ceiling(log(k)))"),
    "sharper.blocks": ("checked", None, None),
    "sharper.selectors": ("checked", None, None),
    "sharper.interpolation": ("checked", None, None),
    "sharper.sizes": ("checked", None, None),
    "sharper.calculation": ("proved", None, "Implies(u <= A + log(u), u <= A + log(A) + 1)"),
    "sharper.upper": ("checked", None, "VC <= k*n*(log(d*e**2*n) + log(log(d*e**2*n)) + 1) + 1"),
}


@pytest.fixture(scope="module")
def findings():
    return {step.id: step for step in audit().steps}


@pytest.mark.parametrize("name", [step.id for step in STEPS])
def test_step(findings, name):
    final_status, counterexample, formula = EXPECTED[name]
    step = findings[name]
    assert step.final_status == final_status, (step.repair or step).evidence
    assert step.status == ("refuted" if counterexample else final_status)
    assert step.counterexample == counterexample
    stated = getattr(step.repair, "formula", None)
    assert str(step.formula if stated is None else stated) == str(formula)


def test_no_other_construction_saves_the_printed_points(findings):
    assert "488 of the 512" in findings["theorem4.points"].evidence[-1]


def test_neurons_are_the_papers():
    x1, x2, y1, y2, y3, y4 = symbols("x1 x2 y1 y2 y3 y4")
    expected = -x2 * (1 - y1) * (1 - y2) - x1 * x2 * y1 * (1 - y2) - x1 * (1 - y1) * y2
    assert_construction(theorem6(2, 3), {"011110": expected}, reads=8)
    assert_construction(theorem4(2, 2), {"1011": y1 + x1 * y2 + y3 + x2 * y4 - 1}, reads=1)


def test_helper_shows_the_difference():
    x1, y1 = symbols("x1 y1")
    with pytest.raises(AssertionError, match=r"actual - expected  2\*x1\*y1$"):
        assert_construction(theorem6(1, 1), {"1": -x1 * (1 + y1)})
    with pytest.raises(AssertionError, match="refuted"):
        assert_construction(theorem4_printed(1, 2))
    with pytest.raises(AssertionError, match="3 reads, and it is 2"):
        assert_construction(theorem6(1, 1), reads=3)


def flipped_weight(m, l):
    built = theorem6(m, l)
    *kept, last = built.template
    return replace(built, template=(*kept, replace(last, weight=(((), 1),))))


x = symbols("x")
FALSE_VARIANTS = {
    "the constant 2 for 3": lambda: lower.power_bound(2),
    "the base 2 for 3 in T(l)": lambda: lower.term_bound(2),
    "the base 4 in the binomial sum": lambda: [lower.binomial_identity(4)],
    "a dropped factor of 2": lambda: upper.calculation(1),
    "a smaller factor": lambda: upper.calculation(Rational(5, 4)),
    "a dropped 1 in the explicit bound": lambda: [sharper.explicit_calculation(0)],
    "a flipped weight": lambda: [certified(flipped_weight, m=range(1, 3), l=range(2, 4))],
    "contradictory assumptions": lambda: [lemma("x", "x < 0", x < 0, [x > 1, x < 1])],
    "an empty range": lambda: [search("nothing", [], lambda: None)],
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_false_variant_does_not_hold(name):
    check = FALSE_VARIANTS[name]
    assert {item.status for item in check()} <= {"refuted", "undecided"}
    assert not run_steps([Step("variant", "", Claim("", check))], ["variant"])


@pytest.mark.parametrize(
    ("premise", "conclusion"),
    [
        ("proved", "proved"),
        ("checked", "checked"),
        *((s, "undecided") for s in ("undecided", "refuted")),
    ],
)
def test_step_is_no_stronger_than_its_premise(premise, conclusion):
    steps = [
        Step("a", "", Claim("", lambda: [Evidence(premise, "")])),
        Step("b", "", Claim("", lambda: [Evidence("proved", "")], depends=("a",))),
    ]
    assert run_steps(steps, ["b"]).status == conclusion

"""Keeping a construction under test, and counting its reads."""

from pathlib import Path

import pytest
from sympy import expand, symbols

from shatterproof.proofs import (
    assert_construction,
    count_reads,
    interpolation,
    theorem4,
    theorem4_printed,
    theorem6,
)
from shatterproof.symbolic import construction

x1, x2, y1, y2, y3, y4, s, t = symbols("x1 x2 y1 y2 y3 y4 s t")


def test_neurons_are_the_papers():
    expected = -x2 * (1 - y1) * (1 - y2) - x1 * x2 * y1 * (1 - y2) - x1 * (1 - y1) * y2
    assert_construction(theorem6(2, 3), {"011110": expected}, reads=8)
    assert_construction(theorem4(2, 2), {"1011": y1 + x1 * y2 + y3 + x2 * y4 - 1}, reads=1)


def test_helper_shows_the_difference():
    with pytest.raises(AssertionError, match=r"actual - expected  2\*x1\*y1$"):
        assert_construction(theorem6(1, 1), {"1": -x1 * (1 + y1)})
    with pytest.raises(AssertionError, match="refuted"):
        assert_construction(theorem4_printed(1, 2))
    with pytest.raises(AssertionError, match="3 reads, and it is 2"):
        assert_construction(theorem6(1, 1), reads=3)


@pytest.mark.parametrize("built", [theorem6(30, 3), theorem4(3, 2), interpolation(2, 2)])
def test_a_construction_is_its_own_expression(built):
    assert_construction(built, built.to_sympy())


def test_all_labellings_are_compared_at_once():
    built = construction(
        -(x1**s) * (1 - y1) - x1**t * y1, inputs=[x1, y1], points=[[-1, 0], [-1, 1]], labels=[s, t]
    )
    assert built.to_sympy().subs({s: 1, t: 0}).equals(built.neuron("10").to_sympy())
    same = expand(-(1 - s + s * x1) * (1 - y1) - (1 - t + t * x1) * y1)
    assert_construction(built, same)
    with pytest.raises(
        AssertionError, match=r"actual - expected  -s\*t\*y1\n  for the labels     11"
    ):
        assert_construction(built, same + s * t * y1)


def test_reads_of_a_users_construction(cli):
    Path("mine.py").write_text("from shatterproof.proofs import theorem6 as mine")
    fine = cli("reads mine.py:mine m=2 l=1..8 --plot r.svg --json --bound 3*l^log2(3)")
    assert (fine.code, fine.json["status"], Path("r.svg").exists()) == (0, "checked", True)
    fourth = fine.json["results"][3]
    assert (fourth["term_count"], fourth["reads"], fourth["bound"]) == (18, 14, 27)
    assert set(fourth) >= {"parameters", "reads_attained", "labels"}
    wrong = cli("reads mine.py:mine m=7 l=30..40 --json --bound 2*l^log2(3)")
    assert (wrong.code, wrong.json["results"][-1]["parameters"]["l"]) == (1, 33)
    assert cli("reads theorem4 m=1 l=1..2 --csv").out.splitlines()[-1] == "1,2,5,1,1"
    assert cli("reads boxes n=1").code == cli("reads theorem4 m=1 l=1 --bound z").code == 2


def test_blocks_that_merge_refute_no_bound():
    assert count_reads(theorem6, "8", m=1, l=4).status == "checked"
    assert count_reads(theorem6, "16", m=1, l=12).status == "undecided"

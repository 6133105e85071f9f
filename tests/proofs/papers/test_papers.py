"""Both papers: each step's verdict, and that it falls when the statement is made false."""

import copy
import runpy
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from shatterproof.proofs import (
    Assumed,
    Computation,
    Identity,
    Induction,
    Inequality,
    Lean,
    Paper,
    Possible,
    Shatters,
    Step,
    audit,
)
from shatterproof.proofs.papers.schmitt.steps import paper as schmitt
from shatterproof.proofs.statements.basic import as_list, plain_text
from shatterproof.symbolic.bounds import upper

NETWORKS = runpy.run_path(str(Path(__file__).parents[3] / "examples/networks.py"))["paper"]
PROVED = {"theorem1.calculation", "theorem6.count", "corollary7.parameters", "sharper.calculation"}
PARTLY_ASSUMED = {
    *("lemma2.statement", "corollary3.statement", "corollary5.statement", "corollary7.statement"),
    *("sharper.sizes", "sharper.upper"),
}
COUNTEREXAMPLES = {
    "lemma2.cardinality": {"n": 2},
    "lemma2.monomials": {"n": 1, "k": 1, "d": 1},
    "lemma2.statement": {"N": 3, "m": 1},
    "theorem1.structures": {"n": 1, "k": 1, "d": 1},
    "theorem1.statement": {"n": 1, "k": 1, "d": 1},
    "theorem4.points": {"m": 1, "l": 2, "labels": "00"},
    "theorem4.output": {"m": 1, "l": 2},
    "corollary7.parameters": {"n": 3, "k": 8, "epsilon": Fraction(1, 8)},
    "corollary7.statement": None,
}


def test_schmitts_audit():
    result = audit()
    steps = {step.id: step for step in result.steps}
    assert {
        x: s.counterexample for x, s in steps.items() if s.status == "refuted"
    } == COUNTEREXAMPLES
    expected = dict.fromkeys(schmitt.by_id(), "checked") | dict.fromkeys(PROVED, "proved")
    expected |= dict.fromkeys(PARTLY_ASSUMED, "assumed")
    assert {x: s.final_status for x, s in steps.items()} == expected
    assert "3 with a slip of wording; 4 refuted as printed" in result.message
    assert "Of 16 steps of the paper" in result.message
    assert "Of 7 steps beyond" in result.message
    assert "realised = 488" in steps["theorem4.points"].evidence[-1]
    assert b'"labels":"00"' in result.attachments[steps["theorem4.points"].files[0]]
    assert "floor(k^(1/log2(3))/3)" in steps["corollary7.parameters"].claim


def test_a_wrong_explicit_bound_is_seen(monkeypatch):
    monkeypatch.setattr(upper, "EXPLICIT_FORMULA", upper._n / 1000)
    step = replace(schmitt.by_id()["sharper.upper"], depends=())
    assert audit(paper=Paper("Changed", [step])).status == "refuted"


def falsified(statement):
    """The same statement with its conclusion turned round."""
    wrong = copy.copy(statement)
    if isinstance(statement, Inequality):
        wrong.claim = replace(wrong.claim, goal=(wrong.claim.goal[-1].negated(),))
    elif isinstance(statement, Computation):
        wrong.goal = [*wrong.goal[:-1], wrong.goal[-1].negated()]
    elif isinstance(statement, Shatters):
        wrong.shows = [wrong.shows[-1].negated()]
    elif isinstance(statement, Identity):
        wrong.right += 1
    else:
        assert isinstance(statement, Induction)
        wrong.goal = wrong.goal._replace(right=("^", 2, "L"))
    return wrong


def checked_parts(statements):
    for statement in as_list(statements):
        if isinstance(statement, Lean):
            yield from checked_parts([*statement.otherwise, *statement.then])
        elif not isinstance(statement, Assumed):
            yield statement


@pytest.mark.parametrize(
    "step", [*schmitt.by_id().values(), *NETWORKS.steps], ids=lambda step: step.id
)
def test_the_verdict_falls_with_the_statement(step):
    parts = list(checked_parts(step.repair or step.statement))
    assert parts or isinstance(step.statement, Assumed)
    for part in parts:
        assert not isinstance(part, Possible)
        wrong = falsified(part)
        assert plain_text(wrong.wording()) != plain_text(part.wording())
        assert audit(paper=Paper("False", [Step(step.id, wrong)])).status in (
            "refuted",
            "undecided",
        )


def test_the_second_paper():
    result = audit(paper=NETWORKS)
    assert [step.final_status for step in result.steps] == [
        *("assumed", "checked", "assumed", "checked", "checked", "checked", "checked")
    ]
    assert result.steps[3].own_status == "proved"
    assert len(result.steps[3].trusts) == 2

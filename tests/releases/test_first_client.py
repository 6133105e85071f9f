"""A client of the release at commit 07da654. Later releases must keep it working: do not edit it.

It uses every public name, argument, command, option, JSON key and exit code of that release, and
nothing private. Later releases may add keys, so it asks only that the old ones are there.
"""

import json
import math
import os
import shlex
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from sympy import symbols

from shatterproof import proofs, smt, symbolic
from shatterproof.proofs import Certificate, Progress, Result
from shatterproof.symbolic import Construction, InputError, Neuron, PointSet

COMMAND = [sys.executable, "-m", "shatterproof.cli"]
SQUARE = PointSet(variables=["x", "y"], points=[(0, 0), (0, 1), (1, 0), (1, 1)])
XOR = "x,y,label\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
TERM = "weight monomial"
STEP = "id status claim place evidence counterexample depends trusts files fault repair"
READS = (
    "l m method term_count closed_form binomial_sum paper_bound slack ratio x_reads y_reads "
    "x_reads_range y_reads_range x_labels y_labels"
)
BOUNDS = (
    "lower upper n k d order paper_lower paper_upper pseudo_lower pseudo_upper lower_bound "
    "upper_bound inputs weights class_bounds sample_sizes"
)
CERTIFY = "construction point_count reads degree term_count labels terms point value variable"
TABLE = "separator header_line skipped_lines rows columns"
STEP_IDS = """
    lemma2.cardinality lemma2.monomials lemma2.statement theorem1.structures theorem1.calculation
    theorem1.statement corollary3.statement theorem4.points theorem4.output theorem4.statement
    corollary5.statement theorem6.expansion theorem6.count theorem6.statement
    corollary7.parameters corollary7.statement sharper.decision-list sharper.blocks
    sharper.selectors sharper.interpolation sharper.sizes sharper.calculation sharper.upper
"""


def has(record, keys):
    assert set(keys.split()) <= set(record)
    return record


def answers(result, status, keys):
    """A result has its command's keys, as attributes and as JSON."""
    assert isinstance(result, Result)
    assert result.status == status
    assert bool(result) == (status in ("proved", "checked", "ok"))
    has(json.loads(json.dumps(result.to_json())), f"status message {keys}")
    for key in ["message", "certificate", *keys.split()]:
        assert hasattr(result, "neuron" if key == "terms" else key)
    return result


@pytest.fixture
def ask(cli):
    def run(line, keys="", code=0):
        done = cli("", *shlex.split(line), "--json")
        assert done.code == code, done.err
        return has(done.json, f"status {keys}")

    Path("xor.csv").write_text(XOR)
    return run


def test_symbolic_names():
    x, s, t = symbols("x s t")
    line = symbolic.construction(
        neuron=(2 * s - 1) * (1 - x) + (2 * t - 1) * x,
        inputs=[x],
        points=[[0], [1]],
        labels=[s, t],
        reads=1,
        degree=1,
        order=1,
        terms=2,
        name="line",
    )
    assert isinstance(line, Construction)
    assert (line.points.variables, line.points.points) == (("x",), ((0,), (1,)))
    neuron = line.neuron(labels="01")
    assert neuron == Neuron.from_sympy(expression=2 * x - 1)
    assert neuron.terms == (((), -1), ((("x", 1),), 2))
    assert (neuron.reads, neuron.degree, neuron.order) == (1, 1, 1)
    assert neuron.read_counts() == {"x": 1}
    assert neuron.value(point={"x": Fraction(1, 4)}) == Fraction(-1, 2)
    assert (neuron.latex(), neuron.to_sympy()) == (r"-1 + 2 \, x", 2 * x - 1)
    assert line.points.labelling(neuron=neuron) == "01"
    proofs.assert_construction(construction=line, neurons={"01": 2 * x - 1}, reads=1)
    with pytest.raises(AssertionError):
        proofs.assert_construction(line, {"01": x})
    with pytest.raises(InputError) as raised:
        PointSet(["x"], [])
    assert isinstance(raised.value, ValueError)


def test_smt_names():
    assert smt.wrong_labelling(construction=proofs.theorem4(m=1, l=2)) is None
    assert len(smt.wrong_labelling(proofs.theorem4_printed(m=1, l=2))) == 2
    assert issubclass(smt.Undecided, Exception)


def test_certificates_from_python(tmp_path):
    for built in (
        proofs.decision_list(m=1, l=2),
        proofs.blocks(m=1, l=1, k=2, t=1),
        proofs.interpolation(n=2, g=2, d=1, order=2),
    ):
        assert proofs.certify(built)
    news = []
    result = proofs.certify(
        construction=lambda: proofs.theorem6(m=2, l=3), reads=8, timeout=600, progress=news.append
    )
    certificate = answers(result, "proved", CERTIFY).certificate
    assert isinstance(news[0], Progress)
    assert all(hasattr(news[0], name) for name in ("stage", "done", "total", "partial"))
    assert isinstance(certificate, Certificate)
    assert (certificate.kind, certificate.work > 0) == ("shatters", True)
    certificate.save(path=tmp_path / "c.json")
    for source in (certificate, certificate.data, tmp_path / "c.json", str(tmp_path / "c.json")):
        verdict = proofs.verify(certificate=source, budget=10**6, lean=False, timeout=None)
        assert answers(verdict, "proved", "kind work lean").message == certificate.statement
    shown = proofs.witness(
        certificate=certificate, labels="011010", latex=True, unexpanded=True, budget=10**6
    )
    assert answers(shown, "ok", "labels terms reads formula unexpanded").labels == "011010"
    assert "(check-sat)" in proofs.export(certificate=certificate, to="smt2")
    assert "theorem certificate" in proofs.export(certificate, "lean")
    assert proofs.verify(b"{").status == proofs.witness(b"{").status == "error"


def test_questions_from_python(tmp_path):
    running = {"jobs": 1, "scheduler": None, "timeout": 600, "progress": lambda news: None}
    fitted = proofs.fit(points=SQUARE, labels="0110", k=None, d=1, order=None, **running)
    assert answers(fitted, "proved", "reads minimal lower terms clash").reads == 2
    assert proofs.fit(SQUARE, [False, True, True, False], math.inf, 1, 2)
    counted = proofs.shatters(points=SQUARE, k=1, d=1, order=None, count=True, **running)
    assert answers(counted, "refuted", "point_count labels count rank").count == 14
    assert proofs.shatters(SQUARE, monomials="1, x, y, x*y").rank == 4
    exact = proofs.vcdim(n=2, k=1, values=[0, 1], d=1, order=None, **running)
    assert answers(exact, "proved", "lower upper shattered").lower == 3
    found = proofs.bounds(
        n=10, k=1, d=1, order=None, certificate=True, timeout=600, progress=lambda news: None
    )
    assert answers(found, "ok", BOUNDS).certificate.kind == "shatters"
    assert found.lower >= 12
    assert found.upper <= 40
    assert proofs.bounds(neuron="a*x + c", weights=["a", "c"]).lower == 2
    assert proofs.bounds(vc=3, epsilon=0.1, delta="1/100").sample_sizes["agnostic"]["sufficient"]
    assert answers(proofs.audit_reads(l=4, m=2), "proved", READS).x_reads == 14
    low, high = proofs.best_constant()
    assert Fraction("2.045") < Fraction(low) < Fraction(high) < Fraction("2.046")
    audited = proofs.audit(
        "theorem4.points", strict=True, lean=False, timeout=600, progress=lambda news: None
    )
    assert all(hasattr(answers(audited, "refuted", "steps").steps[0], key) for key in STEP.split())
    audited.save(folder=tmp_path)
    assert {"audit.json", "kernel.py", "certificates"} <= set(os.listdir(tmp_path))


def test_certificate_commands(ask):
    listed = {has(c, "parameters summary")["name"] for c in ask("certify")["constructions"]}
    has(listed, "theorem4 theorem4-printed theorem6 decision-list blocks interpolation")
    assert ask("certify theorem6 m=2 l=3 -o c.json --timeout 600", CERTIFY)["reads"] == 8
    wrong = ask("certify theorem6 m=2 l=2 --reads 1 --output no.json", CERTIFY, code=1)
    assert has(wrong["terms"][0], TERM)
    swept = ask("certify theorem4 m=1..2 l=2^0 -o sweep", "results")["results"]
    assert swept[1]["parameters"] == {"m": 2, "l": 1}
    Path("mine.py").write_text("from shatterproof.proofs import theorem6 as mine\n")
    assert ask("certify mine.py:mine m=1 l=1")["status"] == "proved"
    assert ask("verify c.json --budget 1000000 --timeout 600", "message kind work lean")["work"]
    both = ask("verify no.json sweep/theorem4_m2_l1.json", "results")["results"]
    assert (both[0]["file"], both[0]["kind"]) == ("no.json", "construction-fails")
    line = "witness c.json --labels 011010 --latex --unexpanded --budget 1000000"
    assert ask(line, "labels terms reads formula unexpanded")["status"] == "ok"
    assert "(check-sat)" in ask("export c.json --to smt2")["text"]
    ask("export c.json --to lean -o C.lean")
    ask("export c.json --to smt2 --output c.smt2")
    assert Path("C.lean").stat().st_size > 0
    Path("forged.json").write_text(Path("c.json").read_text().replace('"reads":8', '"reads":1'))
    assert ask("verify forged.json", code=1)["status"] == "rejected"
    assert ask("verify c.json --budget 1", code=3)["status"] == "undecided"
    assert ask("verify missing.json", "message", code=2)["status"] == "error"


def test_paper_commands(ask, cli):
    assert ask("reads l=4 m=2", f"{READS} best_constant")["y_reads"] == 12
    assert len(ask("reads l=1..2 --plot r.svg", "results best_constant")["results"]) == 2
    header = "l,m,status,method,term_count,closed_form,binomial_sum,paper_bound,slack,ratio"
    assert cli("reads l=1..2 --csv").out.startswith(f"{header},x_reads,y_reads")
    steps = ask("audit -o report --timeout 600", "message steps")["steps"]
    has([has(step, STEP)["id"] for step in steps], STEP_IDS)
    assert all(has(step["repair"], STEP) for step in steps if step["status"] == "refuted")
    has(os.listdir("report"), "report.html audit.json kernel.py README.txt certificates queries")
    assert ask("audit lemma2.monomials --strict --output few", code=1)["status"] == "refuted"
    assert ask("audit theorem6.statement")["status"] in ("checked", "proved")


def test_bounds_command(ask):
    found = ask("bounds n=10 k=1 d=1 order=10 epsilon=0.05 delta=0.01 -o b.json", BOUNDS)
    for end in ("lower_bound", "upper_bound"):
        has(found[end], "value source parameters inputs")
    for setting in ("realisable", "agnostic"):
        for side in ("sufficient", "necessary"):
            has(found["sample_sizes"][setting][side], "examples source conditions")
    assert ask("verify b.json")["kind"] == "shatters"
    assert len(ask("bounds n=3..4 k=inf --plot b.svg --timeout 600 --output b")["results"]) == 2
    model = ask("bounds --neuron 'a*x*y + c' --weights a,c", BOUNDS)
    assert (model["lower"], model["inputs"], model["weights"]) == (2, ["x", "y"], ["a", "c"])
    has(model["class_bounds"], BOUNDS)
    assert ask("bounds vc=12 epsilon=0.01 delta=0.01")["upper"] == 12


def test_search_commands(ask):
    keys = "reads minimal lower terms clash lines table warnings"
    fitted = ask("fit xor.csv d=1 order=2 -o f.json --jobs 1 --timeout 600", keys)
    assert (fitted["reads"], has(fitted["table"], f"{TABLE} label positive")["rows"]) == (2, 4)
    assert ask("fit xor.csv k=1 --output no.json", code=1)["status"] == "refuted"
    assert ask("fit xor.csv --signed --label label --positive 0 --inputs x,y")["reads"] == 1
    assert ask("fit xor.csv --ignore y", code=1)["lines"] == [2, 3]
    Path("words.csv").write_text("a,p\nb,q\nb,q\n")
    assert ask("fit words.csv --no-header --one-hot")["table"]["rows"] == 3
    assert ask("fit words.csv --no-header --map a=0,b=1")["reads"] == 1
    keys = "point_count labels count rank table warnings"
    line = "shatters xor.csv k=1 d=1 order=2 --count --ignore label --jobs 1 --timeout 600"
    assert ask(f"{line} -o s.json", keys, code=1)["count"] == 14
    line = "shatters xor.csv --monomials '1, x, y, x*y' --inputs x,y --signed --output s.json"
    assert ask(line)["rank"] == 4
    assert ask("shatters words.csv k=1 --no-header --one-hot --map p=0,q=1")["point_count"] == 2
    line = "vcdim n=2 k=1 d=1 order=2 values=0,1 --jobs 1 --timeout 600 -o v.json"
    assert ask(line, "lower upper shattered")["upper"] == 3
    assert len(ask("vcdim n=1..2 k=inf values=-1,1 --output v", "results")["results"]) == 2


@pytest.mark.parametrize(
    ("command", "option"),
    [
        *((command, "--scheduler") for command in ("fit", "shatters", "vcdim")),
        *((command, "--lean") for command in ("verify", "audit")),
        ("", "--version"),
    ],
)
def test_options_that_need_more_than_the_package(cli, command, option):
    assert option in cli(f"{command} -h").out == cli(f"{command} --help").out


def test_exit_codes_of_a_process(tmp_path):
    def start(*words, **streams):
        return subprocess.Popen([*COMMAND, *words], cwd=tmp_path, text=True, **streams)

    (tmp_path / "mine.py").write_text(
        "import dataclasses, sys, time\n"
        "from shatterproof.proofs import theorem6\n"
        "def slow():\n"
        "    print('started', file=sys.stderr, flush=True)\n"
        "    time.sleep(600)\n"
        "def damaged():\n"
        "    return dataclasses.replace(theorem6(1, 1), points=None)\n"
    )
    with start("certify", "mine.py:slow", stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == "started\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert start("certify", "mine.py:damaged", stderr=subprocess.DEVNULL).wait() == 70
    reader, writer = os.pipe()
    os.close(reader)
    assert start("reads", "l=1", stdout=writer).wait() == 141
    os.close(writer)

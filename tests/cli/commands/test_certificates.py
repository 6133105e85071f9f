import json
from pathlib import Path

import pytest


def test_certify_verify_witness_export(cli):
    made = cli("certify theorem6 m=1 l=2 -o c.json")
    assert made.code == 0
    assert "2 y-incorrect monomials into 6 terms" in made.out
    assert cli("verify c.json --json").json["kind"] == "shatters"
    assert cli("witness c.json --labels 01 --unexpanded").out == (
        "-(1 - y1)*(1 - y2) - x1*y1*(1 - y2)\n  = -1 + y1 + y2 - x1*y1 - y1*y2 + x1*y1*y2\n"
    )
    assert cli("witness c.json --labels 00 --latex").out == "-1 + y_{2}\n"
    assert cli("witness c.json --labels 00 --json").json["terms"] == [
        {"weight": -1, "monomial": {}},
        {"weight": 1, "monomial": {"y2": 1}},
    ]
    assert cli("export c.json --to smt2 -o c.smt2").code == 0
    assert cli("export c.json --to smt2").out == Path("c.smt2").read_text()


def test_listing(cli):
    assert "theorem6 m=… l=…" in cli("certify").out


def test_sweep_takes_the_worst_exit_code(cli):
    run = cli("certify theorem6 m=1..2 l=4 --reads 8 -o out --json")
    assert [item["status"] for item in run.json["results"]] == ["undecided", "refuted"]
    assert (run.json["status"], run.code) == ("refuted", 1)
    assert [path.name for path in Path("out").iterdir()] == ["theorem6_m2_l4.json"]
    assert cli("certify theorem6 m=0..1 l=1").code == 2


def test_several_files(cli):
    cli("certify theorem6 m=1 l=2 -o good.json")
    Path("bad.json").write_text(Path("good.json").read_text().replace('"reads":6', '"reads":1'))
    assert cli("verify good.json good.json").code == 0
    assert cli("verify good.json bad.json").code == 1
    assert cli("verify bad.json missing.json good.json").code == 2
    assert cli("verify good.json --budget 5").code == 3
    assert cli("witness bad.json --labels 01").code == 1


def test_about_is_never_shown(cli):
    cli("certify theorem6 m=1 l=1 -o c.json")
    document = json.loads(Path("c.json").read_text()) | {"about": {"construction": "P = NP"}}
    Path("c.json").write_text(json.dumps(document))
    assert "NP" not in cli("verify c.json").out + cli("verify c.json --json").out


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("certify theorem7", "unknown construction"),
        ("certify theorem6 m=1", "l is missing"),
        ("certify theorem6 m=1 l=1 k=1", "unknown parameter k"),
        ("certify theorem6 m=1 l=1.5", "l must be an integer"),
        ("certify theorem6 m=1 m=2", "twice"),
        ("certify theorem6 m=1 l=3..2", "empty"),
        ("certify theorem6 m=1 l=1..10^9", "limit"),
        ("certify theorem6 m=1 l=9^999999999", "limit"),
        ("certify theorem6 8 8", "name=value"),
        ("certify theorem6 m=1 l=1 --timeout nan", "seconds"),
        ("certify theorem6 m=1 l=1 -o .", "must be a file"),
        ("certify theorem6 m=1 l=1 -o c.json/x", "cannot write"),
        ("certify nowhere.py:f", "no file"),
        ("verify .", "cannot read"),
        ("verify", "Missing argument"),
        ("witness c.json --labels 01", "one per point: 1 in all"),
        ("export c.json --to smt2 -o c.json", "overwrite"),
        ("export nothing.json --to smt2", "cannot read"),
    ],
)
def test_wrong_usage_is_one_line(cli, line, complaint):
    cli("certify theorem6 m=1 l=1 -o c.json")
    run = cli(line)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert complaint in run.err
    assert cli(line, "--json").json["status"] == "error"


@pytest.mark.parametrize(
    ("example", "parameter", "expected"),
    [
        ("perceptron", "n=30", {"status": "proved", "point_count": 31, "reads": 1}),
        ("lagrange", "d=9", {"status": "proved", "point_count": 10, "reads": 9}),
        ("broken", "n=3", {"status": "refuted", "value": 0}),
    ],
)
def test_examples(cli, root, example, parameter, expected):
    run = cli("certify --json", f"{root}/examples/{example}.py:{example}", parameter)
    assert expected.items() <= run.json.items()


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("def f(): return 1 / 0", "line 1: ZeroDivisionError"),
        ("def f(: pass", "SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("def f(): print('noise')", "must return construction"),
        ("def g(): pass", 'no function "f"'),
        ("def f(n): pass", "n is missing"),
    ],
)
def test_fault_in_the_users_code(cli, code, complaint):
    Path("mine.py").write_text(code)
    run = cli("certify mine.py:f --json")
    assert run.code == 2
    assert complaint in run.json["message"]


def test_internal_fault_exits_70(cli, monkeypatch):
    monkeypatch.setattr("shatterproof.proofs.kernel.check", lambda *arguments: 1 / 0)
    assert cli("certify theorem6 m=1 l=1").code == 70

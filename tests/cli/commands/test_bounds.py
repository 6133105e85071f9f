from pathlib import Path

import pytest


def test_sweep_with_plot_and_certificates(cli):
    run = cli("bounds n=9..10 k=1 --plot band.svg -o lower")
    assert run.out.splitlines()[-1].split()[:6] == ["10", "1", "12", "12", "40", "115"]
    assert "<svg" in Path("band.svg").read_text()
    assert "12 points" in cli("verify lower/bounds_n10_k1.json").out


def test_certificate_past_the_limits_is_explained(cli):
    run = cli("bounds n=10^6 k=10^4 -o big.json")
    assert run.code == 0
    assert "none: this needs more than 100,000 points" in run.out
    assert not Path("big.json").exists()


def test_unlimited_reads(cli):
    assert cli("bounds n=10 k=inf order=2 --json").json["upper"] == 56


def test_model_comes_before_its_class(cli):
    run = cli("bounds --neuron", "w1*x1*x2 + w2*x3^2 + w0")
    assert run.out.index("w0, w1, w2") < run.out.index("this structure") < run.out.index("class")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("n=0 k=1", "n must"),
        ("n=5 k=-1", "k must"),
        ("n=5 k=1 d=1.5", "d must"),
        ("n=5 k=1 order=0", "order must"),
        ("n=5", "k is missing"),
        ("", "n is missing"),
        ("n=10^13 k=1", "n is past"),
        ("vc=5 epsilon=0.1", "delta is missing"),
        ("vc=0 epsilon=0.1 delta=0.1", "vc must"),
        ("vc=5 epsilon=1 delta=0.1", "epsilon must"),
        ("vc=5 epsilon=0.1 delta=nan", "delta must"),
        ("vc=5 n=3 epsilon=0.1 delta=0.1", "just one"),
        ("n=5 k=1 --plot p.png", "range"),
    ],
)
def test_error_names_the_parameter(cli, words, name):
    run = cli(f"bounds {words}")
    assert (run.code, run.err.count("\n")) == (2, 1)
    assert name in run.err

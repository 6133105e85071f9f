"""What `learn` says of its model, and how `predict` spells the classes."""

import csv
import io
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from shatterproof import learning
from shatterproof.symbolic import InputError, Neuron, read_table
from shatterproof.symbolic.tables.recoding import Coding, Source


def write(rows):
    with open("t.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def test_a_constant_model_is_called_one(cli):
    chance = random.Random(1)
    labels = ["ill" if i % 25 == 0 else "well" for i in range(500)]
    write(["aby", *([chance.randrange(2), chance.randrange(2), y] for y in labels)])
    ill = sum(labels[i] == "ill" for i in random.Random(0).sample(range(500), 500)[:100])
    found = cli("learn t.csv --json").json
    assert found["constant"] is True
    assert found["baseline_error"] == found["held_out_error"] == ill / 100
    assert found["message"].startswith("The model is constant:")
    assert 'it always gives "well"' in found["message"]
    assert f'the commoner class, "well", errs on {ill} ' in found["message"]
    assert "no better than the commoner class" in found["notes"][0]


def test_a_good_model_stands_beside_the_baseline(cli):
    write(["xy", *([int(i % 4 == 0)] * 2 for i in range(100))])
    ones = sum(i % 4 == 0 for i in random.Random(0).sample(range(100), 100)[:20])
    found = cli("learn t.csv --json").json
    assert (found["constant"], found["held_out_error"], found["notes"]) == (False, 0, [])
    assert found["baseline_error"] == ones / 20


def test_a_bound_below_the_training_error_gets_a_note(cli):
    rows, labels = load_breast_cancer(return_X_y=True)
    write([*row, label] for row, label in zip(rows, labels, strict=True))
    found = learning.learn(read_table("t.csv"))
    assert found.error_bound < found.training_error
    assert "the bound is below the training error" in str(found)


@pytest.mark.parametrize("size", [1e200, -1e200, 1e-310, 1e-101])
def test_the_classifier_and_the_command_refuse_the_same_sizes(cli, size):
    rows = [[1, i * size] for i in range(12)]
    with pytest.raises(InputError, match="row 1, column 1: learning takes sizes from 1e-100"):
        learning.ReadKClassifier().fit(rows, [0, 1] * 6)
    write(["aby", *([*row, i % 2] for i, row in enumerate(rows))])
    assert "line 3: learning takes sizes from 1e-100" in cli("learn t.csv").err


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("size", [1e100, 1e-100])
def test_the_ends_of_the_range_are_learnt(cli, size):
    rows, labels = [[0], [size]] * 10, [0, 1] * 10
    assert learning.ReadKClassifier().fit(rows, labels).score(rows, labels) == 1
    write(["xy", *[[0, 0], [size, 1]] * 10])
    assert learning.learn(read_table("t.csv")).held_out_error == 0


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_classifier_gives_no_class_to_an_overflow():
    fitted = learning.ReadKClassifier().fit(
        [[0, 0], [0, 1], [1, 0], [1, 1]] * 10, [0, 1, 1, 0] * 10
    )
    with pytest.raises(InputError, match=r"row 1: .* too large for a float"):
        fitted.predict(np.array([[0, 1], [1e200, 1e200]]))


def test_coloured_labels_stay_apart(cli):
    write(["xy", [0, "\x1b[31mred"], [1, "red"]])
    fitted = cli("fit t.csv --model m.json")
    assert fitted.code == 0 and "\x1b" not in fitted.out + fitted.err
    assert cli("predict m.json t.csv").out == "line,label\n2,\\x1b[31mred\n3,red\n"
    assert cli("predict m.json t.csv --json").json["labels"] == ["\x1b[31mred", "red"]


def test_no_two_classes_share_a_spelling(cli):
    Path("t.csv").write_text("x\n0\n1\n")
    neuron = Neuron.collect([((("x", 1),), 1), ((), -1)])
    plain = ["a\nb", "C:\\new", "é\u00a0"]
    labels = ["\x1b]0;a\x07", "\\x1b]0;a\\x07", "=A1", "'=A1", "\x9b2J", "a\rb", *plain]
    spellings = []
    for label in labels:
        learning.Predictor(neuron, Coding({"x": Source("x")}, {}, "y", (label, "b"))).save("m.json")
        out = cli("predict m.json t.csv").out
        assert not set(out) & set("\x1b\x07\x9b\r")
        spellings.append(list(csv.reader(io.StringIO(out)))[1][1])
    assert all(first != second for first, second in combinations(spellings, 2))
    assert spellings[-len(plain) :] == plain


def test_a_range_of_decimals_is_shown_in_decimals(cli):
    write(["xy", *([f"{6.981 + i / 8:.3f}", int(i > 9)] for i in range(20))])
    assert "20 values, 6.981 to 9.356" in cli("learn t.csv").out

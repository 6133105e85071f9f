"""What an audit keeps when it is cut short, and what it leaves in its folder."""

import errno
import json
import re
from pathlib import Path

import pytest

from shatterproof.proofs import Assumed, Inequality, Paper, Shatters, Step, audit, boxes
from shatterproof.proofs.statements.basic import Statement
from shatterproof.symbolic.errors import InputError, Undecided

TRUE = Inequality("x + 1 > x")
CUT_SHORT = """
import os, time
from shatterproof.proofs import *
def cut(first, stop):
    steps = [Step(f"s{c}", Inequality(f"{first} < {c + 1}")) for c in range(30)]
    slow = Step("slow", Computation("v > 0", where={"v": stop}), depends=["s29"])
    return Paper("Long", [*steps, slow, Step("main", Assumed("A"), depends="slow")], main=["main"])
sleeps = cut(0, lambda: time.sleep(600))
dies = cut(0, lambda: os._exit(1))
false = cut(1, lambda: os._exit(1))
"""


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def first():
    return audit(paper=Paper("First", [Step("a", TRUE), Step("b", Shatters(boxes, n=1))]))


@pytest.fixture(scope="module")
def second():
    return audit(paper=Paper("Second", [Step("c", TRUE)]))


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("sleeps --timeout 4", 3, "Time ran out."),
        ("dies", 3, "The working process died"),
        ("false", 1, "The working process died"),
    ],
)
def test_finished_steps_are_reported_and_written(cli, first, arguments, code, cause):
    Path("mine.py").write_text(CUT_SHORT)
    run = cli(f"audit mine.py:{arguments} -o out")
    written = json.loads(Path("out/audit.json").read_text())
    assert (run.code, written["unfinished"]) == (code, ["slow", "main"])
    assert written["message"].startswith(cause)
    assert [step["status"] for step in written["steps"][1:]] == ["proved"] * 29
    assert len(list(Path("out/inequalities").iterdir())) == 30
    for text in (run.out, Path("out/report.html").read_text(encoding="utf-8")):
        assert "It finished 30 of 32 steps." in text
        assert "main result is not examined" in text
        assert "s29" in text


def test_an_audit_that_finishes_nothing_says_that_it_wrote_nothing(cli, first):
    first.save("out")
    before = contents("out")
    run = cli("audit --timeout 0 -o out")
    assert (run.code, contents("out")) == (3, before)
    assert "nothing was written to out" in run.err


@pytest.mark.parametrize("error", [MemoryError(), Undecided("no answer")])
def test_a_step_that_gives_up_does_not_take_the_others_with_it(error):
    class GivesUp(Statement):
        def wording(self):
            return ("hard",)

        def examine(self):
            raise error

    result = audit(paper=Paper("Mine", [Step("a", GivesUp()), Step("b", TRUE)]))
    assert [step.status for step in result.steps] == ["undecided", "proved"]


def test_a_used_folder_holds_the_new_audit_and_the_users_files(tmp_path, first, second):
    used, fresh = tmp_path / "used", tmp_path / "fresh"
    first.save(used)
    mine = {"notes.txt": b"mine", "inequalities/mine.1.json": b"mine"}
    for name, data in mine.items():
        (used / name).write_bytes(data)
    second.save(used)
    second.save(fresh)
    assert contents(used) == contents(fresh) | mine
    assert not (used / "families").exists()


def test_an_edited_list_of_files_removes_none_of_the_users(tmp_path, first, second):
    first.save(tmp_path / "out")
    names = ["notes.txt", "../a.1.json", "inequalities/../../a.1.json", str(tmp_path / "a.1.json")]
    listing = {"steps": [{"files": names, "repair": None}]}
    (tmp_path / "out/audit.json").write_text(json.dumps(listing))
    mine = [tmp_path / "out/notes.txt", tmp_path / "a.1.json"]
    for path in mine:
        path.touch()
    second.save(tmp_path / "out")
    assert all(path.exists() for path in mine)


@pytest.mark.parametrize("name", ["README.txt", "kernel.py", "report.html", "audit.json"])
def test_a_users_file_is_not_overwritten(cli, second, name):
    Path(name).write_text("mine")
    run = cli("audit -o .")
    assert (run.code, f"would overwrite {name}" in run.err) == (2, True)
    with pytest.raises(InputError, match="would overwrite"):
        second.save(".")
    assert contents(".") == {name: b"mine"}


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_a_failure_at_any_point_leaves_the_earlier_audit_whole(
    tmp_path, monkeypatch, first, second, method
):
    first.save(tmp_path)
    before, real = contents(tmp_path), getattr(Path, method)
    for failing in range(len(second.attachments) + len(before)):
        calls = iter(range(1000))

        def fail_once(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        monkeypatch.setattr(Path, method, fail_once)
        try:
            second.save(tmp_path)
        except InputError:
            assert contents(tmp_path) == before
        else:
            break  # there are no more calls to fail
    assert failing > 5


def test_findings_are_shown_although_they_cannot_be_written(cli):
    Path("out/report.html").mkdir(parents=True)
    Path("out/report.html/mine").write_text("mine")
    run = cli("audit theorem1.calculation -o out")
    assert (run.code, "cannot write out/report.html" in run.err) == (2, True)
    assert "theorem1.calculation: proved" in run.out
    assert contents("out") == {"report.html/mine": b"mine"}


def test_a_fault_in_a_figure_is_told_with_its_place(tmp_path):
    paper = Paper("Mine", [Step("a", Assumed("A"))], figures={"A figure": lambda axes: 1 / 0})
    with pytest.raises(InputError, match=r"test_folder.py, line \d+: ZeroDivisionError"):
        audit(paper=paper).save(tmp_path)


def test_ids_in_the_report_are_unique_and_every_link_has_one(tmp_path):
    names = ["step2", "step1", "a b", "a%20b", "λ", '"']
    audit(paper=Paper("Mine", [Step(name, Inequality("1 > 2")) for name in names])).save(tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    ids = re.findall(r' id="([^"\s]*)"', page)
    assert len(ids) == len(set(ids)) == len(names)
    assert set(re.findall(r'href="#([^"]*)"', page)) == set(ids)
    assert not list(tmp_path.rglob(".*"))
    assert len(list(tmp_path.glob("inequalities/[!0-9]*.json"))) == len(names)

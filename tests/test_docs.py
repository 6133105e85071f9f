"""The commands and the Python in the README and the docs run, and show what they say."""

import importlib
import inspect
import re
import shlex
from pathlib import Path

import pytest

from shatterproof.cli.main import COMMANDS
from shatterproof.proofs import fit
from shatterproof.symbolic import PointSet

ROOT = Path(__file__).parent.parent
PACKAGES = ["proofs", "symbolic", "smt", "learning"]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def fenced(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def run(cli, line):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "shatterproof"
    done = cli("", *arguments)
    assert done.code == int((re.findall(r"# exits (\d)", line) or [0])[0]), (line, done.err)
    return done.out


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(kind for kind, _ in fenced(page))], ids=lambda p: p.name
)
def test_examples(cli, page):
    Path("examples").symlink_to(ROOT / "examples")
    names = {}
    for language, text in fenced(page):
        if language == "sh":
            for line in text.splitlines():
                run(cli, line)
        elif language == "console":
            line, shown = text.removeprefix("$ ").split("\n", 1)
            pattern = ".*".join(map(re.escape, shown.split("…")))
            assert re.fullmatch(pattern, run(cli, line), re.S), line
        elif language == "json":
            Path("example.json").write_text(text)
            run(cli, "shatterproof verify example.json")
        elif language == "python":
            exec(text, names)


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(
            r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert anchor in [t.lower().replace("`", "").replace(" ", "-") for t in titles], (
                    anchor
                )


@pytest.mark.parametrize("package", PACKAGES)
def test_public_names_load_and_are_documented(package):
    module = importlib.import_module(f"shatterproof.{package}")
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in module.__all__:
        assert callable(getattr(module, name))
        assert re.search(rf"`{name}[`(]", page), name


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert f"Example: shatterproof {command} " in cli(f"{command} --help").out


def test_names_stay_text_in_a_notebook_and_a_terminal():
    result = fit(PointSet(["<b>$\\input{x}\x1b[2J"], [[0], [1]]), "01")
    assert (
        r"\text{\textless{}b\textgreater{}\$\textbackslash{}input\{x\}" in result._repr_markdown_()
    )
    assert "<" not in result._repr_markdown_()
    assert "\x1b" not in str(result) + result._repr_markdown_()


def test_signatures_in_the_api_page_are_the_real_ones():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    modules = [importlib.import_module(f"shatterproof.{name}") for name in PACKAGES]
    public = {name: getattr(module, name) for module in modules for name in module.__all__}
    shown = [
        found for found in re.findall(r"^\| `(\w+)\((.*?)\)`", page, re.M) if found[0] in public
    ]
    assert len(shown) > 10
    for name, text in shown:
        real = inspect.signature(public[name]).parameters
        for parameter in inspect.signature(eval(f"lambda {text}: 0")).parameters.values():
            assert real[parameter.name].default == parameter.default, (name, parameter)

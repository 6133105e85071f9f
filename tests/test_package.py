"""Doctests, the direction of imports and the kernel's isolation."""

import ast
import doctest
import graphlib
import importlib
import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["symbolic", "smt", "proofs", "learning", "cli"]
SOURCES = [path for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py"))]
KERNELS = sorted(ROOT.glob("proofs/kernel*.py"))


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def test_doctests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some examples write files
    attempted = 0
    for path in SOURCES:
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        result = doctest.testmod(importlib.import_module(f"shatterproof.{name}"))
        assert result.failed == 0, name
        attempted += result.attempted
    assert attempted > 10


def imports(path):
    """The project's files that a file imports, at the top or inside a function."""
    for node in nodes(path):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for place in (base, *(base / alias.name for alias in node.names)):
                yield from filter(Path.is_file, [place.with_suffix(".py")])
        elif isinstance(node, ast.Import | ast.ImportFrom):
            assert "shatterproof" not in ast.unparse(node), path


def layer(path):
    return LAYERS.index(path.relative_to(ROOT).parts[0])


def test_imports_run_one_way_with_no_circle():
    graph = {path: set(imports(path)) for path in SOURCES}
    assert sum(map(len, graph.values())) > len(graph)
    for path, targets in graph.items():
        assert all(layer(target) <= layer(path) for target in targets), path
    for path in SOURCES:  # `from .. import proofs` imports a folder
        for node in nodes(path):
            if isinstance(node, ast.ImportFrom) and node.level == len(path.relative_to(ROOT).parts):
                for name in [node.module] if node.module else [a.name for a in node.names]:
                    assert LAYERS.index(name.split(".")[0]) <= layer(path), path
    graphlib.TopologicalSorter(graph).prepare()  # raises on a circle, and names it


def test_imports_between_the_folders_of_a_layer_run_one_way():
    graph = defaultdict(set)
    for path in SOURCES:
        graph[path.parent] |= {target.parent for target in imports(path)} - {path.parent}
    graphlib.TopologicalSorter(graph).prepare()  # raises on a circle, and names it


def test_one_adapter_calls_the_kernels():
    callers = {path.name for path in SOURCES if set(imports(path)) & set(KERNELS)}
    assert callers - {path.name for path in KERNELS} == {"kernels.py"}


def test_a_type_has_one_definition():
    """The kernels stand alone, so they have their own."""
    names = Counter(
        node.name
        for path in set(SOURCES) - set(KERNELS)
        for node in nodes(path)
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_folder_is_packaged():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {".".join(["shatterproof", *p.parent.relative_to(ROOT).parts]) for p in SOURCES}
    assert set(listed) == folders


@pytest.mark.parametrize("path", KERNELS, ids=lambda path: path.name)
def test_kernel_stands_alone(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= sys.stdlib_module_names | {"kernel"}
        if isinstance(node, ast.ImportFrom) and node.level == 0:
            assert node.module.split(".")[0] in sys.stdlib_module_names
        if isinstance(node, ast.ImportFrom) and node.level > 0:
            names = [node.module] if node.module else [alias.name for alias in node.names]
            assert node.level == 1 and all(name.startswith("kernel") for name in names)
        assert not isinstance(node, ast.Assert)
        # Dividing two integers would give a float. These files divide only fractions.
        divides = path.name in ("kernel_algebra.py", "kernel_enclosures.py")
        assert divides or not isinstance(node, ast.Div)
        assert not (isinstance(node, ast.Constant) and isinstance(node.value, float))
        assert not (isinstance(node, ast.Name) and node.id in {"eval", "exec", "float"})

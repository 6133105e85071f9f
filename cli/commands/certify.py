"""The commands that make and read certificates: certify, verify, witness and export."""

import math
import re
from pathlib import Path

import click

from ... import proofs
from ...proofs.result import Result
from ...proofs.runtime.files import write_atomically
from .. import arguments, user_code
from ..terminal import emit, emit_json, progress_display, show, show_all


@click.command(epilog="Example: shatterproof certify theorem6 m=8 l=8 -o theorem6.json")
@click.argument("name", required=False)
@arguments.words_argument
@arguments.sweep_certificate_option
@click.option("--reads", type=click.IntRange(min=0), metavar="K", help="Claim K reads instead.")
@arguments.timeout_option()
@arguments.json_option
def certify(
    name: str | None,
    words: tuple[str, ...],
    output: Path | None,
    reads: int | None,
    timeout: float,
    as_json: bool,
) -> int:
    """Certify that a construction realises every labelling.

    NAME is a built-in construction or FILE.py:FUNCTION. Leave it out to list them. A value such
    as 1..8 sweeps a parameter.
    """
    if name is None:
        return _list_constructions(as_json)
    time_left = arguments.countdown(timeout)
    cases, sweeping = arguments.sweep(arguments.assignments(words, known=None))
    arguments.check_output(output, name.rpartition(":")[0], folder=sweeping)
    user_code.builder(name, cases[0])  # a wrong name is one error, and not one for each case

    def run(case: dict[str, int], path: Path | None) -> Result:
        build = user_code.builder(name, case)
        with progress_display() as listener:
            result = proofs.certify(build, reads=reads, timeout=time_left(), progress=listener)
        return arguments.saved(result, path)

    if not sweeping:
        return show(run(cases[0], output), as_json)
    return show_all(arguments.each_case(name.rpartition(":")[2], cases, output, run), as_json)


def _list_constructions(as_json: bool) -> int:
    from ...proofs.constructions.neurons import CONSTRUCTIONS

    listed = [
        {
            "name": name,
            "parameters": user_code.signature(function),
            "summary": str(function.__doc__).splitlines()[0],
        }
        for name, function in CONSTRUCTIONS.items()
    ]
    if as_json:
        emit_json({"status": "ok", "constructions": listed})
    else:
        for item in listed:
            emit(f"{item['name']} {item['parameters']}\n    {item['summary']}")
        emit("FILE.py:FUNCTION [NAME=VALUE]...\n    Your own; see docs/constructions.md.")
    return 0


@click.command(epilog="Example: shatterproof verify theorem6.json")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--lean", is_flag=True, help="Have Lean prove the claim too.")
@arguments.budget_option
@arguments.timeout_option()
@arguments.json_option
def verify(files: tuple[str, ...], lean: bool, budget: int, timeout: float, as_json: bool) -> int:
    """Run the kernel on certificates, and say what they prove."""
    time_left = arguments.countdown(timeout)

    def run(file: str) -> Result:
        limit = time_left() if lean or timeout < math.inf else None
        return proofs.verify(file, budget=budget, lean=lean, timeout=limit)

    results = ((file, {"file": file}, run(file)) for file in files)
    return show_all(results, as_json) if len(files) > 1 else show(next(results)[2], as_json)


@click.command(epilog="Example: shatterproof witness small.json --labels 011010 --unexpanded")
@click.argument("file")
@click.option("--labels", metavar="0110…", help="A 0 or a 1 for each point, in the claim's order.")
@click.option("--latex", is_flag=True, help="Write the neuron as LaTeX.")
@click.option("--unexpanded", is_flag=True, help="Also show the neuron before multiplying out.")
@arguments.budget_option
@arguments.json_option
def witness(
    file: str, labels: str | None, latex: bool, unexpanded: bool, budget: int, as_json: bool
) -> int:
    """Print a certificate's neuron for one labelling."""
    labels = labels and re.sub(r"[\s,]", "", labels)
    result = proofs.witness(file, labels, latex=latex, unexpanded=unexpanded, budget=budget)
    if as_json or not result:
        return show(result, as_json)
    if result.unexpanded is not None:
        emit(f"{result.unexpanded}\n  = ", newline=False)
    emit(str(result.formula))
    return 0


@click.command(epilog="Example: shatterproof export theorem6.json --to smt2 -o theorem6.smt2")
@click.argument("file")
@click.option("--to", type=click.Choice(["smt2", "lean"]), required=True, help="The other checker.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write here and not to stdout.")
@arguments.json_option
def export(file: str, to: str, output: Path | None, as_json: bool) -> int:
    """Restate a certificate's claim for another checker.

    Exporting proves nothing: the other checker decides.
    """
    arguments.check_output(output, file)
    text = proofs.export(file, to)
    if output is not None:
        write_atomically(output, text.encode())
        return show(Result(status="ok", message=f"Wrote {output}."), as_json)
    if as_json:
        emit_json({"status": "ok", "text": text})
    else:
        emit(text, newline=False)
    return 0


COMMANDS = [certify, verify, witness, export]

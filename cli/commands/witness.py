"""The command `witness`."""

import re

import click

from ... import proofs
from .. import arguments
from ..terminal import emit, show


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

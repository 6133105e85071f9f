"""The command `witness`."""

import re
from collections.abc import Sequence

import click

from ... import proofs
from ...symbolic.exact import Number, number_text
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
    file: str, labels: str | None, latex: bool, unexpanded: bool, budget: int | None, as_json: bool
) -> int:
    """Print a certificate's neuron or network for one labelling."""
    labels = labels and re.sub(r"[\s,]", "", labels)
    result = proofs.witness(file, labels, latex=latex, unexpanded=unexpanded, budget=budget)
    if as_json or not result:
        return show(result, as_json)
    if result.points is not None and result.layers is not None:
        emit("points, each after its label")
        for label, point in zip(result.labels or "", result.points, strict=True):
            emit(f"  {label}: {_row(point)}")
        for number, layer in enumerate(result.layers, 1):
            emit(f"layer {number}, each unit's weights and then its bias")
            emit("\n".join(f"  {_row(unit)}" for unit in layer))
        return 0
    if result.unexpanded is not None:
        emit(f"{result.unexpanded}\n  = ", newline=False)
    emit(str(result.formula))
    return 0


def _row(numbers: Sequence[Number]) -> str:
    return " ".join(map(number_text, numbers))

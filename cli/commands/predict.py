"""The command `predict`."""

import click

from ... import learning
from ...symbolic.readers.formulas import parse_number
from .. import arguments
from ..terminal import emit_csv, show, warn


@click.command(epilog="Example: shatterproof predict model.json examples/noisy.csv")
@click.argument("model")
@click.argument("table")
@arguments.json_option
def predict(model: str, table: str, as_json: bool) -> int:
    """Classify a table's rows with a saved model, as CSV."""
    result = learning.predict(model, table)
    warn(result.warnings)
    if as_json:
        return show(result, as_json)
    emit_csv([("line", "label"), *zip(result.lines, map(_inert, result.labels), strict=True)])
    return 0


def _inert(label: str) -> str:
    """A spreadsheet would run a cell that starts as a formula does."""
    formula = label.lstrip().startswith(("=", "+", "-", "@")) and len(label) > 1
    return "'" * (formula and parse_number(label) is None) + label

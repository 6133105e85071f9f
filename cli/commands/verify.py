"""The command `verify`."""

import math

import click

from ... import proofs
from ...proofs.result import Result
from .. import arguments
from ..terminal import show, show_all


@click.command(epilog="Example: shatterproof verify theorem6.json")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--lean", is_flag=True, help="Have Lean prove the claim too.")
@arguments.budget_option
@arguments.timeout_option()
@arguments.json_option
def verify(
    files: tuple[str, ...], lean: bool, budget: int | None, timeout: float, as_json: bool
) -> int:
    """Run the kernel on certificates, and say what they prove."""
    time_left = arguments.countdown(timeout)

    def run(file: str) -> Result:
        limit = time_left() if lean or timeout < math.inf else None
        return proofs.verify(file, budget=budget, lean=lean, timeout=limit)

    results = ((file, {"file": file}, run(file)) for file in files)
    return show_all(results, as_json) if len(files) > 1 else show(next(results)[2], as_json)

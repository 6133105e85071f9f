"""The command `export`."""

from pathlib import Path

import click

from ... import proofs
from ...proofs.files import write_atomically
from ...proofs.result import Result
from .. import arguments
from ..terminal import emit, emit_json, show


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
        emit(text.encode(), newline=False)  # the checkers read UTF-8, whatever the locale
    return 0

"""The `shatterproof` command: its subcommands, and an exit code for every way that it can end."""

import io
import os
import sys
import traceback
from collections.abc import Sequence

import click

from ..proofs.result import Result
from ..symbolic.errors import InputError
from .commands import audit, bounds, certify, export, fit, reads, shatters, vcdim, verify, witness
from .terminal import ClosedOutput, show

INTERNAL_FAULT = 70
INTERRUPTED = 130
CLOSED_PIPE = 141


@click.group(
    commands=[
        *(certify.certify, verify.verify, witness.witness, export.export),
        *(reads.reads, audit.audit, bounds.bounds, fit.fit, shatters.shatters, vcdim.vcdim),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: shatterproof certify theorem6 m=8 l=8 -o theorem6.json",
)
@click.version_option(package_name="shatterproof")
def shatterproof() -> None:
    """Check claims about the VC dimension of higher-order neurons.

    Exit codes: 0 proved, checked or ok; 1 refuted or rejected; 2 error; 3 undecided.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    sys.set_int_max_str_digits(0)  # inputs have limits of their own, and results may be long
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(arguments)
    except (KeyboardInterrupt, click.Abort):
        click.echo("interrupted", err=True)
        return INTERRUPTED
    except ClosedOutput:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except Exception:
        traceback.print_exc()
        click.echo("internal fault: nothing was proved. Please report this.", err=True)
        return INTERNAL_FAULT


def _run(arguments: list[str]) -> int:
    try:
        return int(shatterproof.main(arguments, "shatterproof", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as usage:
        usage.show()
        return usage.exit_code
    except click.ClickException as error:
        result = Result(status="error", message=" ".join(error.format_message().split()))
    except InputError as error:
        result = Result(status="error", message=str(error))
    except MemoryError:
        result = Result(status="undecided", message="Memory ran out.")
    return show(result, "--json" in arguments)

"""The command `audit`."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ... import proofs
from ...proofs.result import EXIT_CODES
from ...proofs.runtime.files import write_atomically
from .. import arguments
from ..terminal import emit, progress_display, say, show, with_options

if TYPE_CHECKING:
    from ...proofs.auditing.runner import Finding


@click.command(epilog="Example: shatterproof audit theorem6 -o report")
@click.argument("steps", nargs=-1, metavar="[STEP]...")
@click.option(
    "-o", "--output", type=Path, metavar="DIR", help="Write the HTML report and its evidence here."
)
@click.option("--strict", is_flag=True, help="Exit 1 on a refuted step, even if it has a repair.")
@click.option("--lean", is_flag=True, help="Build the Lean proofs, which hold for all parameters.")
@arguments.timeout_option()
@arguments.json_option
def audit(
    steps: tuple[str, ...],
    output: Path | None,
    strict: bool,
    lean: bool,
    timeout: float,
    as_json: bool,
) -> int:
    """Check Schmitt's paper step by step.

    A STEP is an id or its beginning, such as theorem6. Naming steps also prints their evidence.
    """
    arguments.check_output(output, folder=True)
    with progress_display() as listener:
        result = proofs.audit(*steps, strict=strict, lean=lean, timeout=timeout, progress=listener)
    written = output is not None and result.steps
    if output is not None and written:
        from ..report import page

        result.save(output)
        write_atomically(output / "report.html", page(result).encode())
    if as_json:
        return show(result, as_json)
    say(result, brief=True)
    for step in result.steps:
        emit("\n" + "\n".join(_step_lines(step, detailed=bool(steps))))
    if written:
        emit(f"\nThe report is {output}/report.html.")
    elif result.steps and not steps:
        emit("\nName a step to see its evidence, or add -o DIR for the full report.")
    return EXIT_CODES[result.status]


def _step_lines(step: "Finding", detailed: bool) -> Iterator[str]:
    def wrapped(text: str, indent: str) -> str:
        return textwrap.fill(
            with_options(text), 100, initial_indent=indent, subsequent_indent=" " * len(indent)
        )

    fault = f" ({step.fault})" if step.fault else ""
    yield f"{click.style(step.id, bold=True)}: {step.status}{fault} [{step.place}]"
    for item in filter(None, (step, step.repair)):
        yield wrapped(item.claim if item is step else f"Repair, {item.status}: {item.claim}", "  ")
        for line in item.evidence if detailed else item.evidence[: item.status == "refuted"]:
            yield wrapped(line, "  - ")
        if detailed and item.depends:
            yield wrapped(f"Depends on {', '.join(item.depends)}.", "  - ")
        if detailed and item.trusts:
            yield wrapped(f"Taken on trust: {'; '.join(item.trusts)}.", "  - ")

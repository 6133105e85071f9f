"""The commands that audit the paper: reads and audit."""

import csv
import io
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ... import proofs
from ...proofs.result import EXIT_CODES, Progress, overall
from ...proofs.runtime.files import write_atomically
from ...symbolic.errors import InputError
from ...symbolic.notation import plural
from .. import arguments, plots
from ..terminal import emit, emit_json, progress_display, say, show, table

if TYPE_CHECKING:
    from ...proofs.auditing.runner import Finding
    from ...proofs.questions.reads import ReadAudit

CSV_COLUMNS = [
    *("l", "m", "status", "method", "term_count", "closed_form", "binomial_sum", "paper_bound"),
    *("slack", "ratio", "x_reads", "y_reads"),
]


@click.command(epilog="Example: shatterproof reads l=1..64 --plot reads.png")
@arguments.words_argument
@click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
@arguments.plot_option
@arguments.json_option
def reads(words: tuple[str, ...], as_csv: bool, plot: Path | None, as_json: bool) -> int:
    """Audit Theorem 6's bound of 3·l^(log 3) reads.

    Parameters: l, and optionally m. Without m, the worst case over all m.
    """
    cases, sweeping = arguments.sweep(arguments.assignments(words, ["l", "m"], required=["l"]))
    if as_csv and as_json:
        raise InputError("choose one of --csv and --json")
    plots.check_path(plot)
    results: list[ReadAudit] = []
    with progress_display() as listener:
        for case in cases:
            listener(Progress("sympy expands", len(results), len(cases)))
            results.append(proofs.audit_reads(**case))
    low, high = proofs.best_constant()
    if plot is not None:
        ratios = {result.l: result.ratio for result in results}
        plots.save(plots.read_ratios(list(ratios), list(ratios.values()), low), plot)
    status = overall(result.status for result in results)
    constant = f"between {low} and {high}, for all l; the paper has 3"
    if as_json:
        answer = {"status": status, "results": results} if sweeping else results[0].to_json()
        emit_json(answer | {"best_constant": [low, high]})
    elif as_csv:
        text = io.StringIO()
        rows = ([getattr(result, name) for name in CSV_COLUMNS] for result in results)
        csv.writer(text, lineterminator="\n").writerows([CSV_COLUMNS, *rows])
        emit(text.getvalue(), newline=False)
    elif sweeping:
        emit(_reads_table(results))
        emit(f"\n{status}: {plural(len(results), 'case')}. The best constant is {constant}.")
        if status == "undecided":
            emit("A range a..b stands where the exact worst case is out of reach for that m.")
    else:
        say(replace(results[0], facts=(*results[0].facts, ("best constant", constant))))
    return EXIT_CODES[status]


def _reads_table(results: list["ReadAudit"]) -> str:
    def span(ends: tuple[int, int]) -> str:
        return "..".join(map(str, dict.fromkeys(ends)))

    header = ["l", "m", "sympy", "T(l)", "3^L", "⌊3·l^(log 3)⌋", "slack", "x reads", "y reads"]
    rows = [
        [
            *(r.l, r.m or "any", r.term_count if r.method == "expansion" else "not run"),
            *(r.closed_form, r.binomial_sum, r.paper_bound, r.slack),
            *(span(r.x_reads_range), span(r.y_reads_range)),
        ]
        for r in results
    ]
    return table(header, rows)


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
        return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=" " * len(indent))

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


COMMANDS = [reads, audit]

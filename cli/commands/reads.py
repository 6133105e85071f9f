"""The command `reads`."""

import csv
import io
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ... import proofs
from ...proofs.result import EXIT_CODES, Progress, overall
from ...symbolic.errors import InputError
from ...symbolic.notation import plural
from .. import arguments, plots
from ..terminal import emit, emit_json, progress_display, say, table

if TYPE_CHECKING:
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

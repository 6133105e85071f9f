"""The command `reads`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ... import proofs
from ...proofs.result import EXIT_CODES, Progress, overall
from ...symbolic.errors import InputError
from ...symbolic.notation import plural
from .. import arguments, plots, user_code
from ..terminal import emit, emit_csv, emit_json, progress_display, say, table

if TYPE_CHECKING:
    from ...proofs.papers.schmitt.reads import ReadAudit


CSV_COLUMNS = [
    *("l", "m", "status", "method", "term_count", "closed_form", "binomial_sum", "paper_bound"),
    *("slack", "ratio", "x_reads", "y_reads"),
]


@click.command(epilog="Example: shatterproof reads l=1..64 --plot reads.png")
@arguments.words_argument
@click.option(
    "--bound", metavar="FORMULA", help="With FILE.py:FUNCTION, compare the reads with this."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
@arguments.plot_option
@arguments.json_option
def reads(
    words: tuple[str, ...], bound: str | None, as_csv: bool, plot: Path | None, as_json: bool
) -> int:
    """Audit Theorem 6's bound of 3·l^(log 3) reads.

    Parameters: l, and optionally m. Without m, the worst case over all m.
    Or start with FILE.py:FUNCTION, or a built-in's name, to count another construction's reads.
    """
    if as_csv and as_json:
        raise InputError("choose one of --csv and --json")
    plots.check_path(plot)
    if words and "=" not in words[0] and not "".join(words[1:]).startswith("="):
        return _own(words[0], words[1:], bound, as_csv, plot, as_json)
    if bound is not None:
        raise InputError("--bound goes with a construction, such as FILE.py:FUNCTION")
    return _theorem6(words, as_csv, plot, as_json)


def _own(
    name: str,
    words: tuple[str, ...],
    bound: str | None,
    as_csv: bool,
    plot: Path | None,
    as_json: bool,
) -> int:
    given = arguments.assignments(words, known=None)
    cases, swept = arguments.sweep(given)[0], [x for x, text in given.items() if ".." in text]
    if plot is not None and len(swept) != 1:
        raise InputError("--plot needs a range for one parameter, such as l=1..32")
    results: list[Any] = []
    with progress_display() as listener:
        for case in cases:
            listener(Progress("counting reads", len(results), len(cases)))
            build = user_code.builder(name, case)
            results.append(proofs.count_reads(lambda build=build, **_: build(), bound, **case))
            if results[-1].status == "refuted":
                break
    if plot is not None:
        plots.save(partial(plots.own_reads, swept[0], results), plot)
    status = overall(result.status for result in results)
    columns = ["term_count", "reads_attained", "reads", *["bound", "status"] * (bound is not None)]
    rows = [[*r.parameters.values(), *(getattr(r, key) for key in columns)] for r in results]
    if as_json:
        emit_json({"status": status, "results": results} if swept else results[0])
    elif as_csv:
        emit_csv([[*given, *columns], *rows])
    else:
        emit(table([*given, *(c.replace("_", " ") for c in columns)], rows) + "\n")
        worst = next(result for result in results if result.status == status)
        fine = f"{plural(len(results), 'case')}" + (f" within {bound}." if bound else ".")
        say(replace(worst, message=fine) if worst else worst)
    return EXIT_CODES[status]


def _theorem6(words: tuple[str, ...], as_csv: bool, plot: Path | None, as_json: bool) -> int:
    from ...proofs.papers.schmitt.reads import draw_ratios

    cases, sweeping = arguments.sweep(arguments.assignments(words, ["l", "m"], required=["l"]))
    results: list[ReadAudit] = []
    with progress_display() as listener:
        for case in cases:
            listener(Progress("sympy expands", len(results), len(cases)))
            results.append(proofs.audit_reads(**case))
    low, high = proofs.best_constant()
    if plot is not None:
        plots.save(partial(draw_ratios, results, low), plot)
    status = overall(result.status for result in results)
    constant = f"between {low} and {high}, for all l; the paper has 3"
    if as_json:
        answer = {"status": status, "results": results} if sweeping else results[0].to_json()
        emit_json(answer | {"best_constant": [low, high]})
    elif as_csv:
        emit_csv([CSV_COLUMNS, *([getattr(r, name) for name in CSV_COLUMNS] for r in results)])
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

"""The commands for users' own questions: fit, shatters and vcdim."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ... import proofs
from ...proofs.result import EXIT_CODES, Result
from ...symbolic.errors import InputError
from ...symbolic.notation import name_text, printable
from ...symbolic.readers.formulas import parse_number
from .. import arguments
from ..terminal import emit, emit_json, progress_display, say, show, show_all

if TYPE_CHECKING:
    from ...symbolic.readers.tables import Table

F = TypeVar("F", bound=Callable[..., Any])

SEARCH_SECONDS = 600


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


table_options = _together(
    click.option("--no-header", is_flag=True, help="The table has no row of names."),
    click.option("--inputs", multiple=True, metavar="A,B", help="Use only these columns."),
    click.option("--ignore", multiple=True, metavar="A,B", help="Leave these columns out."),
    click.option("--map", multiple=True, metavar="x=1,o=-1", help="Give words their values."),
    click.option("--one-hot", is_flag=True, help="Give each word an input of its own."),
    click.option("--signed", is_flag=True, help="Turn 0/1 inputs into -1/1."),
)
search_options = _together(
    click.option(
        "--jobs", type=click.IntRange(min=1), metavar="N", help="Workers; by default, all cores."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster."),
    arguments.timeout_option(SEARCH_SECONDS),
    arguments.json_option,
)


def _limits(given: dict[str, str]) -> dict[str, Any]:
    unlimited = arguments.unlimited_reads(given)
    return unlimited | {name: arguments.integer(name, text) for name, text in given.items()}


def _load(path: str, choices: dict[str, Any], labelled: bool) -> "Table":
    from ...symbolic.readers.tables import Choices, load_table

    table = load_table(path, Choices(**choices), labelled)
    for warning in table.warnings:
        click.echo(f"warning: {printable(warning)}", err=True)
    return table


def _show_with_table(result: Result, table: "Table", as_json: bool, **keys: Any) -> int:
    if as_json:
        emit_json(result.to_json() | keys | {"table": table.reading, "warnings": table.warnings})
        return EXIT_CODES[result.status]
    reading = table.reading
    header = f"names on line {reading['header_line']}" if reading["header_line"] else "no header"
    skipped = ", ".join(map(str, reading["skipped_lines"])) or "none"
    distinct = len(set(table.points.points))
    lines = [
        f"{reading['rows']} rows with {distinct} distinct points, separated by "
        f"{reading['separator']}; {header}; lines skipped: {skipped}"
    ]
    alike = defaultdict(list)
    for name, coding in reading["columns"].items():
        alike[coding].append(name_text(name))
    lines += [f"{', '.join(names)}: {coding}" for coding, names in alike.items()]
    if "label" in reading:
        lines.append(f"the label is {name_text(reading['label'])}, and {reading['positive']} fires")
    say(result)
    emit("\nHow the table was read:" + "".join(f"\n  {printable(line)}" for line in lines))
    return EXIT_CODES[result.status]


@click.command(epilog="Example: shatterproof fit examples/multiplexer.csv -o fit.json")
@click.argument("table")
@arguments.words_argument
@arguments.certificate_option
@click.option("--label", metavar="COLUMN", help="The label's name or number; by default, the last.")
@click.option("--positive", metavar="CLASS", help="The class that fires.")
@table_options
@search_options
def fit(
    table: str,
    words: tuple[str, ...],
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
    timeout: float,
    as_json: bool,
    **choices: Any,
) -> int:
    """Find the neuron that fits a labelled table with the fewest reads.

    Parameters, all optional: k decides that number of reads alone (inf for any), d is the
    individual degree (1) and order limits the total degree.
    """
    time_left = arguments.countdown(timeout)
    limits = _limits(arguments.assignments(words, ["k", "d", "order"]))
    arguments.check_output(output, table)
    data = _load(table, choices, labelled=True)
    with progress_display() as listener:
        running: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": listener}
        result = proofs.fit(data.points, data.labels, **limits, **running, timeout=time_left())
    lines = result.clash and [data.lines[place] for place in result.clash]
    if lines:
        message = f"No neuron fits: lines {lines[0]} and {lines[1]} differ only in their labels."
        result = replace(result, message=message)
    elif result.status == "refuted" and result.lower is None:
        advice = (
            "a higher order" if "order" in limits else f"d={limits.get('d', 1) + 1} or --one-hot"
        )
        result = replace(result, message=f"{result.message} Try {advice}.")
    return _show_with_table(arguments.saved(result, output), data, as_json, lines=lines)


@click.command(epilog="Example: shatterproof shatters examples/square.csv k=1 --count")
@click.argument("table")
@arguments.words_argument
@arguments.certificate_option
@click.option("--count", is_flag=True, help="Count the labellings that are realised.")
@click.option("--monomials", metavar='"1, x, x*y"', help="Ask about this one structure instead.")
@table_options
@search_options
def shatters(
    table: str,
    words: tuple[str, ...],
    output: Path | None,
    count: bool,
    monomials: str | None,
    jobs: int | None,
    scheduler: str | None,
    timeout: float,
    as_json: bool,
    **choices: Any,
) -> int:
    """Decide whether a class shatters a table's points.

    Parameters: k reads (inf for any), and optionally the individual degree d and the total
    degree order. Every column but row names is an input, and repeated rows are one point.
    """
    time_left = arguments.countdown(timeout)
    limits = _limits(arguments.assignments(words, ["k", "d", "order"]))
    arguments.check_output(output, table)
    data = _load(table, choices, labelled=False)
    with progress_display() as listener:
        running: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": listener}
        result = proofs.shatters(
            data.points, **limits, monomials=monomials, count=count, **running, timeout=time_left()
        )
    return _show_with_table(arguments.saved(result, output), data, as_json)


@click.command(epilog="Example: shatterproof vcdim n=3 k=1 values=-1,1 -o vcdim.json")
@arguments.words_argument
@arguments.sweep_certificate_option
@search_options
def vcdim(
    words: tuple[str, ...],
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
    timeout: float,
    as_json: bool,
) -> int:
    """Find the exact VC dimension on a grid.

    Parameters: n inputs, k reads (inf for any), the values that inputs take, and optionally the
    individual degree d and the total degree order.
    """
    time_left = arguments.countdown(timeout)
    given = arguments.assignments(words, ["n", "k", "d", "order", "values"], ["n", "k", "values"])
    listed = given.pop("values")
    values = [parse_number(text) for text in listed.strip("{}[]()").split(",")]
    if None in values:
        raise InputError(f'values must be numbers separated by commas, not "{listed}"')
    fixed = arguments.unlimited_reads(given)
    cases, sweeping = arguments.sweep(given)
    arguments.check_output(output, folder=sweeping)

    def run(case: dict[str, Any], path: Path | None) -> Result:
        with progress_display() as listener:
            running: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": listener}
            result = proofs.vcdim(**case, **fixed, values=values, **running, timeout=time_left())
        return arguments.saved(result, path)

    if not sweeping:
        return show(run(cases[0], output), as_json)
    return show_all(arguments.each_case("vcdim", cases, output, run), as_json)


COMMANDS = [fit, shatters, vcdim]

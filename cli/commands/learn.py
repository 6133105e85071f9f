"""The command `learn`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from ... import learning
from ...symbolic.readers.tables import read_table
from .. import arguments, plots
from ..searches import label_options, show_with_table, table_options
from ..terminal import progress_display, warn


@click.command(epilog="Example: shatterproof learn examples/noisy.csv -o model.json")
@click.argument("table")
@arguments.words_argument
@click.option("-o", "--output", type=Path, metavar="MODEL", help="Write the model here.")
@label_options
@table_options
@arguments.plot_option
@arguments.json_option
def learn(
    table: str,
    words: tuple[str, ...],
    output: Path | None,
    plot: Path | None,
    as_json: bool,
    **choices: Any,
) -> int:
    """Learn a neuron with few reads from noisy rows. This proves nothing.

    Parameters, both optional: k limits the reads, and seed picks the held-out rows (0).
    """
    given = arguments.assignments(words, ["k", "seed"])
    arguments.unlimited_reads(given)  # k=inf is the same as no k
    numbers: dict[str, Any] = {x: arguments.integer(x, text) for x, text in given.items()}
    arguments.check_output(output, table)
    plots.check_path(plot)
    data = read_table(table, **choices)
    warn(data.warnings)
    with progress_display() as listener:
        result = learning.learn(data, **numbers, progress=listener)
    if output is not None:
        result.model.save(output)
        result = replace(result, facts=(*result.facts, ("written", str(output))))
    if plot is not None:
        plots.save(partial(plots.errors, result.errors_by_k), plot)
    return show_with_table(result, data, as_json)

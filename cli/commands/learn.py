"""The command `learn`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

import click

from ... import learning
from .. import arguments, plots
from ..searches import (
    SEARCH_SECONDS,
    TableChoices,
    label_options,
    load_table,
    show_with_table,
    show_without_table,
    table_options,
)
from ..terminal import progress_display


@click.command(epilog="Example: shatterproof learn examples/noisy.csv -o model.json")
@click.argument("table")
@arguments.words_argument
@click.option("-o", "--output", type=Path, metavar="MODEL", help="Write the model here.")
@label_options
@table_options
@arguments.plot_option
@arguments.timeout_option(SEARCH_SECONDS)
@arguments.json_option
def learn(
    table: str,
    words: tuple[str, ...],
    output: Path | None,
    plot: Path | None,
    timeout: float,
    as_json: bool,
    **choices: Unpack[TableChoices],
) -> int:
    """Learn a neuron with few reads from noisy rows. This proves nothing.

    Parameters, both optional: k limits the reads, and seed picks the held-out rows (0).
    """
    left = arguments.countdown(timeout)
    given = arguments.assignments(words, ["k", "seed"])
    arguments.unlimited_reads(given)  # k=inf is the same as no k
    numbers = {x: arguments.integer(x, text) for x, text in given.items()}
    arguments.check_output(output, table)
    plots.check_path(plot)
    data = load_table(table, choices, labelled=True, timeout=left())
    if isinstance(data, str):
        return show_without_table(learning.Learned(status="undecided", message=data), as_json)
    with progress_display() as listener:
        result = learning.learn(
            data, numbers.get("k"), seed=numbers.get("seed", 0), timeout=left(), progress=listener
        )
    if output is not None:
        written = "nothing: no model"
        if result.model is not None:
            result.model.save(output)
            written = str(output)
        result = replace(result, facts=(*result.facts, ("written", written)))
    if plot is not None and result.errors_by_k:
        plots.save(partial(plots.errors, result.errors_by_k), plot)
    return show_with_table(result, data, as_json)

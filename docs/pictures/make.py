"""Draws the pictures of the docs, with the same bytes on every run.

    python docs/pictures/make.py [FOLDER]

To add one, write a function that draws on a figure, and list it in `PICTURES`.
"""

import sys
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from shatterproof.proofs import bounds, network_bounds

STYLE = {
    "svg.hashsalt": "shatterproof",  # or else the names of the parts are random
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
}
WIDTHS = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024]


def network_row(width: int, units: str) -> tuple[int, int, int]:
    result = network_bounds([width, width, width, 1], units)
    return result.weight_count, result.lower, result.upper


def neuron_row(inputs: int) -> tuple[int, int, int]:
    """A read-k neuron has at most kn + 1 weights."""
    reads = 2 * inputs
    result = bounds(n=inputs, k=reads)
    return reads * inputs + 1, result.lower, result.upper


def networks(figure: Figure) -> None:
    """Both bounds against the number of weights, and beside that the same for each weight."""
    series = [
        ("ReLU network n-n-n-1", "#0072b2", [network_row(n, "relu") for n in WIDTHS]),
        ("threshold network n-n-n-1", "#d55e00", [network_row(n, "threshold") for n in WIDTHS]),
        ("read-2n neuron on n inputs", "#009e73", [neuron_row(n) for n in WIDTHS]),
    ]
    whole, each = figure.subplots(1, 2)
    for name, colour, rows in series:
        weights, lower, upper = zip(*rows, strict=True)
        for side, values, line in (("upper", upper, "--"), ("lower", lower, "-")):
            whole.loglog(weights, values, line, color=colour, label=f"{name}, {side}")
            ratios = [value / count for value, count in zip(values, weights, strict=True)]
            each.loglog(weights, ratios, line, color=colour)
    whole.set(xlabel="weights", ylabel="VC dimension")
    each.set(xlabel="weights", ylabel="VC dimension for each weight")
    ticks = [1, 2, 5, 10, 20, 50]
    each.set_yticks(ticks, labels=map(str, ticks))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)


PICTURES = {"networks.svg": networks}


def main(folder: Path) -> None:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        for name, draw in PICTURES.items():
            figure = Figure(figsize=(9, 4.4), layout="constrained")
            draw(figure)
            figure.savefig(folder / name, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)

"""Draws the pictures of the docs, with the same bytes on every run.

    python docs/pictures/make.py [FOLDER]

To add one, write a function that draws on a figure, and list it in `PICTURES`.
report.png is a screenshot, so it needs Chromium, and its bytes depend on that and on the fonts.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
import numpy
import sympy
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from shatterproof.proofs import (
    audit,
    audit_reads,
    best_constant,
    bounds,
    certify,
    network_bounds,
    prove,
    theorem6,
    verify,
)

STYLE = {
    "svg.hashsalt": "shatterproof",  # or else the names of the parts are random
    "svg.fonttype": "none",
    "savefig.facecolor": "white",  # so that the text can be read on a dark page too
    "axes.spines.top": False,
    "axes.spines.right": False,
}
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
PALE_BLUE, PALE_GREEN, PALE_GREY = "#cfe6f5", "#d5f0e6", "#f1f1f1"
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
        ("ReLU network n-n-n-1", BLUE, [network_row(n, "relu") for n in WIDTHS]),
        ("threshold network n-n-n-1", ORANGE, [network_row(n, "threshold") for n in WIDTHS]),
        ("read-2n neuron on n inputs", GREEN, [neuron_row(n) for n in WIDTHS]),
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


def shattered(figure: Figure) -> None:
    """Where Theorem 6's neuron fires, for each labelling of its four points at m = l = 2."""
    figure.set_size_inches(9, 3.1)
    construction = theorem6(m=2, l=2)
    if not certify(construction):
        raise RuntimeError("the points of the picture are not shattered")
    x1, x2, y1, y2 = sympy.symbols("x1 x2 y1 y2")
    across, up = numpy.meshgrid(numpy.linspace(-1.8, 1.8, 60), numpy.linspace(-0.4, 1.4, 60))
    for number, axes in enumerate(figure.subplots(2, 8).flat):
        labels = f"{number:04b}"
        # All four points lie in the plane where x2 = -x1 and y2 = 0.
        in_plane = construction.neuron(labels).to_sympy().subs({x2: -x1, y2: 0})
        values = sympy.lambdify([x1, y1], in_plane)(across, up) + numpy.zeros_like(across)
        axes.contourf(across, up, values, levels=[0, 100], colors=[PALE_BLUE])
        for place, (point, label) in enumerate(
            zip(construction.points.points, labels, strict=True)
        ):
            fill, ink = (BLUE, "white") if label == "1" else ("white", "black")
            position = float(point[0]), float(point[2])
            axes.plot(*position, "o", markersize=15, color=fill, markeredgecolor="black")
            axes.text(*position, str(place + 1), color=ink, ha="center", va="center_baseline")
        axes.set(title=labels, xticks=[], yticks=[], box_aspect=1)
        axes.spines[:].set(visible=True, color="0.6")
    figure.supxlabel(
        "Filled points have label 1. Each labelling has a neuron that fires in the shaded region.",
        fontsize=11,
    )


def reads(figure: Figure) -> None:
    """The reads that Theorem 6 needs against the paper's bound, and beside that their constant."""
    figure.set_size_inches(9, 3.8)
    results = [audit_reads(l) for l in range(1, 65)]
    sizes = numpy.array([result.l for result in results])
    counts = numpy.array([result.x_reads for result in results])
    power = sizes ** numpy.log2(3)
    best = float(best_constant()[1])
    whole, constant = figure.subplots(1, 2)
    whole.plot(sizes, 3 * power, "--", color=ORANGE, label="the paper's bound, 3·l^(log 3)")
    whole.plot(sizes, best * power, ":", color=GREEN, label=f"the best constant, {best:.4f}…")
    whole.plot(sizes, counts, ".", color=BLUE, label="reads under the worst labelling, T(l)")
    whole.set(xlabel="the parameter l", ylabel="reads")
    constant.axhline(3, linestyle="--", color=ORANGE)
    constant.axhline(best, linestyle=":", color=GREEN)
    constant.plot(sizes, counts / power, ".", color=BLUE)
    constant.set(xlabel="the parameter l", ylabel="reads divided by l^(log 3)", ylim=(0, 3.2))
    figure.legend(loc="outside lower center", ncols=3, frameon=False)


def stage(axes: Axes, row: int, title: str, role: str, example: str, colour: str) -> None:
    """One box of a chain that runs downwards, with its example on the right."""
    top = -row
    axes.add_patch(
        FancyBboxPatch((0.1, top - 0.7), 3.7, 0.66, "round,pad=0.04", fc=colour, ec="0.3")
    )
    axes.text(1.95, top - 0.22, title, ha="center", va="center", weight="bold", size=11)
    axes.text(1.95, top - 0.52, role, ha="center", va="center")
    axes.text(4.1, top - 0.37, textwrap.fill(example, 58), va="center", family="monospace")
    if row:
        arrow = {"arrowstyle": "-|>", "color": "0.3", "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", (1.95, top), (1.95, top + 0.26), arrowprops=arrow)


def claim(figure: Figure) -> None:
    """The way of one inequality from its text to the kernel's verdict."""
    figure.set_size_inches(9, 5)
    text = "ln(x) <= x/e"
    certificate = prove(text).certificate
    content = json.loads(certificate.data)
    verdict = verify(certificate)
    formula = json.dumps(content["claim"]["goal"], ensure_ascii=False)
    laws = [step["law"] for step in content["evidence"]["proofs"][0]["steps"] if "law" in step]
    parts = ", ".join(f'"{key}": …' for key in content)
    stages = [
        ("Your text", "a formula, a construction or a table", f'prove "{text}"', "white"),
        ("Translation", "turns the text into an exact claim", formula, PALE_GREY),
        (
            "Search (not trusted)",
            "looks for evidence, and may err",
            f"finds a proof by the {laws[0]} law",
            PALE_GREY,
        ),
        ("Certificate", "one file, with the claim and its evidence", f"{{{parts}}}", PALE_BLUE),
        (
            "Kernel (trusted)",
            "checks the evidence, with no solver",
            "accepts each step, in exact arithmetic",
            PALE_GREEN,
        ),
        (
            "Verdict",
            "the claim in words: is it what you meant?",
            f"{verdict.status}: {verdict.message}",
            "white",
        ),
    ]
    axes = figure.subplots()
    for row, (title, role, example, colour) in enumerate(stages):
        stage(axes, row, title, role, example, colour)
    axes.set(xlim=(0, 10), ylim=(0.15 - len(stages), 0.1))
    axes.set_axis_off()


def report(path: Path) -> None:
    """The top of the report for examples/intersections.py, as far as its graph."""
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if browser is None:
        print(f"{path.name} was not made, since it needs Chromium.", file=sys.stderr)
        return
    example = Path(__file__).resolve().parents[2] / "examples/intersections.py"
    with TemporaryDirectory() as scratch:
        audit(paper=runpy.run_path(str(example))["paper"]).save(scratch)
        flags = ["headless", "hide-scrollbars", "window-size=860,1010", f"screenshot={path}"]
        flags += ["disable-background-networking", "disable-component-update", "disable-gpu"]
        flags.append(f"user-data-dir={scratch}/profile")
        if os.geteuid() == 0:  # Chromium's sandbox does not start for root
            flags.append("no-sandbox")
        command = [browser, *(f"--{flag}" for flag in flags), Path(scratch, "report.html").as_uri()]
        subprocess.run(command, check=True, capture_output=True, timeout=120)


PICTURES = {
    "claim.svg": claim,
    "networks.svg": networks,
    "reads.svg": reads,
    "shattered.svg": shattered,
}


def main(folder: Path) -> None:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        for name, draw in PICTURES.items():
            figure = Figure(figsize=(9, 4.4), layout="constrained")
            draw(figure)
            figure.savefig(folder / name, metadata={"Date": None, "Creator": None})
    report(folder / "report.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)

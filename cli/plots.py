"""Plots. The floats here are for drawing only."""

import io
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..proofs.runtime.files import write_atomically
from ..symbolic.errors import InputError

FORMATS = ("png", "svg", "pdf")
MAX_COORDINATE = 10**100


def check_path(path: Path | None) -> None:
    if path is not None and path.suffix[1:].lower() not in FORMATS:
        raise InputError("--plot takes a file name that ends in .png, .svg or .pdf")


def _axes() -> Any:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(7.5, 4.2), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _floats(numbers: Sequence[int]) -> list[float]:
    if max(numbers) > MAX_COORDINATE:
        raise InputError("--plot draws numbers up to 10^100")
    return [float(number) for number in numbers]


def read_ratios(ls: Sequence[int], ratios: Sequence[str], best: str) -> Any:
    axes = _axes()
    for level, label, colour in (
        (3.0, "the paper's constant, 3", "tab:red"),
        (float(best), f"the best constant, {best[:7]}…", "tab:green"),
        (1.0, "the lower limit, 1", "tab:gray"),
    ):
        axes.axhline(level, color=colour, linestyle="--", linewidth=1)
        axes.text(0.01, level + 0.03, label, color=colour, transform=axes.get_yaxis_transform())
    axes.plot(_floats(ls), [float(Fraction(ratio)) for ratio in ratios], ".-", markersize=3)
    axes.set_xscale("log", base=2)
    axes.set(xlabel="$l$", ylabel=r"$T(l)\,/\,l^{\log 3}$", ylim=(0.8, 3.25))
    return axes.figure


def bands(swept: str, results: Sequence[Any]) -> Any:
    """Our bounds inside the paper's, against the swept parameter."""
    axes = _axes()

    def column(name: str) -> list[float]:
        return _floats([max(1, getattr(result, name)) for result in results])

    for prefix, label, colour in (
        ("paper_", "the paper", "0.85"),
        ("", "shatterproof", "tab:blue"),
    ):
        low, high = column(f"{prefix}lower"), column(f"{prefix}upper")
        axes.fill_between(column(swept), low, high, color=colour, label=label)
    axes.set(xlabel=swept, ylabel="VC dimension", yscale="log")
    axes.legend(loc="lower right")
    return axes.figure


def render(figure: Any, form: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=form, dpi=150)
    return buffer.getvalue()


def save(figure: Any, path: Path) -> None:
    write_atomically(path, render(figure, path.suffix[1:].lower()))

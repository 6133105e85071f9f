"""Drawing with matplotlib. The floats here are for the eye alone."""

import io
from collections.abc import Callable, Sequence
from typing import Any

from ...symbolic.errors import InputError

Drawing = Callable[[Any], None]  # it draws on axes


def drawn(draw: Drawing, form: str) -> bytes:
    from matplotlib.figure import Figure

    figure, buffer = Figure(figsize=(7.5, 4.2), layout="constrained"), io.BytesIO()
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    draw(axes)
    figure.savefig(buffer, format=form, dpi=150)
    return buffer.getvalue()


def floats(numbers: Sequence[Any]) -> list[float]:
    if max(numbers) > 10**100:
        raise InputError("a plot draws numbers up to 10^100")
    return [float(number) for number in numbers]

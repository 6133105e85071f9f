"""The audit as one HTML page that loads nothing."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from sympy import mathml

from .. import proofs
from ..proofs.auditing.runner import Audit, Finding
from . import plots

COLUMN, ROW, BOX_WIDTH, BOX_HEIGHT = 205, 44, 170, 30


def _typeset(formula: Any) -> Markup:
    # The formulas are the project's own, so their markup is safe.
    return Markup(f'<math display="block">{mathml(formula, printer="presentation")}</math>')


def _graph(steps: Sequence[Finding]) -> dict[str, Any]:
    """Boxes in columns, each to the right of the steps that it depends on."""
    columns: dict[str, int] = {}
    places: dict[str, tuple[int, int]] = {}
    filled = Counter[int]()
    edges = []
    for step in steps:
        parents = [name for name in (step.repair or step).depends if name in columns]
        column = columns[step.id] = max((columns[name] + 1 for name in parents), default=0)
        # Level with its lowest parent, so that no line has to cross a box on the way.
        row = max([filled[column], *(places[name][1] // ROW for name in parents)])
        filled[column] = row + 1
        x, y = places[step.id] = column * COLUMN + 2, row * ROW + 2
        for name in parents:
            (left, top), middle = places[name], BOX_HEIGHT // 2
            bend = x - COLUMN + BOX_WIDTH
            edges.append(
                f"M{left + BOX_WIDTH} {top + middle}H{bend}"
                f"C{x} {top + middle} {bend} {y + middle} {x} {y + middle}"
            )
    return {
        "places": places,
        "edges": edges,
        "box": (BOX_WIDTH, BOX_HEIGHT),
        "width": max(filled) * COLUMN + BOX_WIDTH + 4,
        "height": max(filled.values()) * ROW,
    }


def page(audit: Audit) -> str:
    ls = range(1, 257)
    ratios = [proofs.audit_reads(l).ratio for l in ls]
    plot = plots.render(plots.read_ratios(ls, ratios, proofs.best_constant()[0]), "svg")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["typeset"] = _typeset
    template = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        audit=audit, graph=_graph(audit.steps), plot=b64encode(plot).decode()
    )

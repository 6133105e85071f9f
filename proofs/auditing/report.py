"""An audit as one HTML page that loads nothing."""

from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from ..runtime.drawing import Drawing, drawn
from ..runtime.user_code import running, source_file
from .findings import Finding
from .paper import Paper
from .typesetting import typeset

ROW, BOX_HEIGHT, LANE, LETTER = 30, 24, 12, 8


def _graph(steps: Sequence[Finding]) -> dict[str, object]:
    """One column of boxes. The edges run in lanes to its left, so none can pass behind a box."""
    rows = {step.id: row for row, step in enumerate(steps)}
    links = [
        (rows[name], rows[step.id])
        for step in steps
        for name in (*step.final.using, *step.final.depends)
        if name in rows
    ]
    lanes: list[set[int]] = []  # for each, the rows that its edges span
    placed = []
    for source, target in sorted(links, key=lambda link: abs(link[0] - link[1])):
        span = set(range(min(source, target), max(source, target) + 1))
        lane = next((i for i, taken in enumerate(lanes) if not taken & span), len(lanes))
        lanes += [set()] * (lane == len(lanes))
        lanes[lane] |= span
        placed.append((lane, source, target))
    left, box = LANE * len(lanes) + 14, LETTER * max(map(len, rows)) + 16
    edges = [
        f"M{left} {ROW * source + 19}H{left - 12 - LANE * lane}V{ROW * target + 9}"
        f"H{left}m-5 -3l5 3l-5 3"
        for lane, source, target in placed
    ]
    return {
        "edges": edges,
        "left": left,
        "box": (box, BOX_HEIGHT),
        "row": ROW,
        "width": left + box + 150,
    }


def _image(draw: Drawing) -> str:
    with running(source_file(draw)):
        return b64encode(drawn(draw, "svg")).decode()


def page(
    paper: Paper, summary: str, steps: Sequence[Finding], unlisted: Sequence[tuple[str, str]] = ()
) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["typeset"] = typeset
    template = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        paper=paper,
        summary=summary.replace("`lean`", "--lean"),
        steps=steps,
        unlisted=unlisted,
        quantities=[own.in_words() for own in paper.context.theory.quantities.values()],
        added={step.id for step in paper.additions},
        graph=_graph(steps),
        figures={text: _image(draw) for text, draw in paper.figures.items()},
    )

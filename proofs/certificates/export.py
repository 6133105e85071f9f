"""A certificate's claim, restated for another checker."""

from dataclasses import replace

from ...smt.queries import labelling_query, template_query
from ...symbolic.errors import InputError
from ..lean.source import lean_source
from .reading import read_contents
from .writing import Source


def export(certificate: Source, to: str) -> str:
    """The text for another checker: `to` is "smt2" or "lean".

    Our kernel's verdict is not asked for, so that the other checker's is independent of it.
    """
    if to not in ("smt2", "lean"):
        raise InputError(f'cannot export to "{to}"; use "smt2" or "lean"')
    contents = read_contents(certificate)
    if to == "lean":
        return lean_source(contents)
    points, neurons = contents.points, contents.neurons
    if contents.kind in ("vcdim", "construction-fails"):
        raise InputError(f"a certificate of kind {contents.kind} cannot be exported")
    if contents.kind == "shatters" and contents.template is not None:
        return template_query(contents.template, points, neurons)
    table = None if contents.kind == "unrealisable" else contents.table or ()
    refuted = neurons if contents.kind == "unrealisable" else None
    if contents.kind == "fewest-reads" and neurons.reads is None:
        raise InputError("a claim of fewest reads needs a number of reads")
    if contents.kind == "fewest-reads" and neurons.reads:
        refuted = replace(neurons, reads=neurons.reads - 1)
    return labelling_query(points, contents.labels, neurons, table, refuted)

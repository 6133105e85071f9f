"""The neuron that a certificate gives for one labelling."""

from dataclasses import dataclass

from ...symbolic.constructions.template import instantiate
from ...symbolic.errors import InputError
from ...symbolic.neuron import Neuron
from ...symbolic.points import Labels
from .. import kernel
from ..result import Fact, Result
from .reading import read_contents
from .verify import verify
from .writing import Source, bytes_of


@dataclass(frozen=True, kw_only=True)
class Witness(Result):
    """A neuron that realises `labels`. `unexpanded` is its form before multiplying out."""

    labels: str | None = None
    neuron: Neuron | None = None
    reads: int | None = None
    formula: str | None = None
    unexpanded: str | None = None


def witness(
    certificate: Source,
    labels: Labels | None = None,
    *,
    latex: bool = False,
    unexpanded: bool = False,
    budget: int = kernel.DEFAULT_BUDGET,
) -> Witness:
    """Verify a certificate, then read off its neuron for a labelling."""
    try:
        data = bytes_of(certificate)
    except kernel.Unreadable as error:
        return Witness(status="error", message=str(error))
    if not (verdict := verify(data, budget=budget)):
        return Witness(status=verdict.status, message=verdict.message)
    contents = read_contents(data)
    if contents.kind in ("unrealisable", "construction-fails"):
        raise InputError(f"a certificate of kind {contents.kind} has no witness")
    labels = contents.points.checked_labels((contents.labels or "") if labels is None else labels)
    if contents.labels not in (None, labels):
        raise InputError("this certificate is about one labelling; leave --labels out")
    if contents.template is not None:
        neuron = instantiate(contents.template, labels)
    else:
        neuron = next(n for n in contents.table or () if contents.points.labelling(n) == labels)
    formula = neuron.latex() if latex else str(neuron)
    facts: list[Fact] = [("neuron", formula if latex else neuron)]
    blocks = None
    if unexpanded and contents.template is not None:
        from ...symbolic.constructions import expansion

        blocks = expansion.unexpanded(contents.template, labels, latex)
        facts.insert(0, ("before expansion", blocks))
    return Witness(
        status="ok",
        message=f"A read-{neuron.reads} neuron with {kernel.plural(len(neuron.terms), 'term')} "
        "realises the labelling.",
        facts=tuple(facts),
        labels=labels,
        neuron=neuron,
        reads=neuron.reads,
        formula=formula,
        unexpanded=blocks,
    )

"""The paper, put together from its two sections and our sharper results."""

from ... import Paper
from . import quantities as q
from .lower import LOWER
from .notation import QUANTITIES, SMALL_CLASSES
from .sharper import SHARPER
from .upper import UPPER

paper = Paper(
    "VC Dimension Bounds for Higher-Order Neurons",
    UPPER + LOWER,
    source="Michael Schmitt, NeuroCOLT report NC-TR-00-068. The findings concern the report, not "
    "the conference version.",
    main=[step.id for step in UPPER + LOWER if step.id.endswith(".statement")],
    additions=SHARPER,
    quantities=QUANTITIES,
    examples=[SMALL_CLASSES],
    figures={
        "The terms that the Theorem 6 neuron really expands to, as a multiple of the power of l in "
        "the paper's bound.": q.draw_term_counts
    },
)

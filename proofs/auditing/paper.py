"""A paper: steps, each of which is its statement, and what they rest on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from graphlib import CycleError, TopologicalSorter

from ...symbolic.errors import InputError
from ..runtime.drawing import Drawing
from ..statements.basic import Statements, as_list


@dataclass(frozen=True)
class Step:
    """One statement or several, all of which must hold. The prose is never checked.

    `repair` is what to say instead if the statement is refuted. `depends` names steps, meaning
    their repaired forms where they have one. `slip` marks a fault that is one of wording alone.

    >>> from shatterproof.proofs import Inequality
    >>> Step("double", Inequality("2*x^2 >= x^2"), depends="square").depends
    ('square',)
    """

    id: str
    statement: Statements
    _: KW_ONLY
    repair: Statements = ()
    depends: Sequence[str] = ()
    caption: str = ""
    repair_caption: str = ""
    place: str = ""
    fault: str | None = None
    slip: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not self.id.strip() or len(self.id) > 80:
            raise InputError(f"a step's id must be text of 1 to 80 characters, not {self.id!r:.60}")
        if not as_list(self.statement):
            raise InputError(f"the step {self.id} has no statement")
        as_list(self.repair)
        names = [self.depends] if isinstance(self.depends, str) else self.depends
        object.__setattr__(self, "depends", tuple(dict.fromkeys(names)))


@dataclass(frozen=True)
class Paper:
    """`additions` are steps that are not the paper's own, and are counted apart.

    `main` names the steps that are its main results. `figures` maps captions to functions that
    draw on matplotlib's axes.

    >>> from shatterproof.proofs import Assumed
    >>> theorem = Step("theorem", Assumed("Its proof"), depends=["lemma"])
    >>> paper = Paper("A note", [theorem, Step("lemma", Assumed("Sauer's lemma"))])
    >>> [step.id for step in paper.in_order()]
    ['lemma', 'theorem']
    """

    title: str
    steps: Sequence[Step]
    _: KW_ONLY
    source: str = ""
    main: Sequence[str] = ()
    additions: Sequence[Step] = ()
    figures: Mapping[str, Drawing] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("steps", "additions"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        main = [self.main] if isinstance(self.main, str) else self.main
        object.__setattr__(self, "main", tuple(dict.fromkeys(main)))
        every = [*self.steps, *self.additions]
        if not self.steps or not all(isinstance(step, Step) for step in every):
            raise InputError("a paper needs a list of steps, each made by Step(id, statement)")
        ids = Counter(step.id for step in every)
        if max(ids.values()) > 1:
            raise InputError(f"two steps have the id {ids.most_common(1)[0][0]}")
        for owner, names in [("main", self.main), *((step.id, step.depends) for step in every)]:
            if unknown := [name for name in names if name not in ids]:
                raise InputError(f"{owner} names {unknown[0]}, which is not the id of a step")
        self.in_order()

    def by_id(self) -> dict[str, Step]:
        """The steps and then the additions, under their ids."""
        return {step.id: step for step in (*self.steps, *self.additions)}

    def in_order(self) -> list[Step]:
        """Each step after those that it depends on."""
        steps = self.by_id()
        try:
            order = list(
                TopologicalSorter({x: step.depends for x, step in steps.items()}).static_order()
            )
        except CycleError as error:
            raise InputError(f"steps depend on each other: {' → '.join(error.args[1])}") from None
        return [steps[name] for name in order]

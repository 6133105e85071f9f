"""Examining a step's own statements. Nothing here looks at the verdicts on what it rests on."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...symbolic.analysis.terms import Implication
from ...symbolic.errors import InputError, Undecided
from ..certificates.export import export
from ..lean import checks
from ..result import Certificate
from ..statements.basic import Evidence, Lean, Statement, Statements, Wording
from ..statements.links import Linked
from .forms import in_force, inequality_of, premise_names
from .paper import Paper
from .steps import Step
from .theorems import whole_argument

_FOLDERS = {"inequality": "inequalities", "counterexample": "inequalities"}
_FOLDERS |= {"family-shatters": "families", "family-fails": "families", "argument": "arguments"}
_FOLDERS |= {"family-bounds": "bounds"}


@dataclass(frozen=True)
class Examined:
    """Statements that must all hold, each with its evidence, and the files of that evidence."""

    parts: tuple[tuple[Wording, Evidence], ...]
    files: Mapping[str, bytes]
    using: tuple[str, ...] = ()  # the ids of the steps that were put to the kernel as premises
    uses: tuple[str, ...] = ()  # each use in words, with its values


@dataclass(frozen=True)
class Examination:
    """A step as it is printed, and its repair if it has one and is refuted."""

    id: str
    printed: Examined
    repair: Examined | None = None


def _by_lean(steps: Sequence[Step], folder: Path) -> dict[int, Evidence]:
    projects = defaultdict(list)
    for step in steps:
        for item in (*in_force(step.statement, True), *in_force(step.repair, True)):
            if isinstance(item, Lean):
                projects[item.module, Path(item.project)].append(item)
    confirmed = "Lean confirms this type, from its standard axioms alone."
    return {
        id(item): Evidence("undecided", f"Lean does not confirm it: {fault}")
        if fault
        else Evidence("proved", confirmed, "Lean")
        for place, items in projects.items()
        for item, fault in zip(
            items, checks.confirm([i.assertion for i in items], folder, *place), strict=True
        )
    }


class Examiner:
    """Examines a paper's steps, each after those that it uses. Given a folder, it first asks Lean.

    >>> from shatterproof.proofs import Assumed
    >>> step = Step("sauer", Assumed("Sauer's lemma"))
    >>> examination = Examiner(Paper("A note", [step]), [step], None).examine(step)
    >>> [evidence.status for _, evidence in examination.printed.parts]
    ['assumed']
    """

    def __init__(self, paper: Paper, steps: Sequence[Step], lean_folder: Path | None) -> None:
        self._paper, self._lean = paper, lean_folder is not None
        # By identity, so that a statement which steps share is examined once.
        self._known = _by_lean(steps, lean_folder) if lean_folder else {}
        self._file_count = 0
        self._repaired: set[str] = set()
        # What later steps can use, under the names that certificates give it.
        self._premises: dict[str, Implication] = {}
        self._proofs: dict[str, tuple[Implication, Certificate]] = {}

    def examine(self, step: Step) -> Examination:
        """The evidence for the step, and for its repair where that is needed."""
        try:
            printed = self._examined(step, step.statement)
            if step.repair and any(evidence.status == "refuted" for _, evidence in printed.parts):
                self._repaired.add(step.id)
                return Examination(step.id, printed, self._examined(step, step.repair))
        except InputError as error:
            raise InputError(f"in the step {step.id}: {error}") from None
        return Examination(step.id, printed)

    def _examined(self, step: Step, statements: Statements) -> Examined:
        written = list(in_force(statements, self._lean))
        bound = self._paper.context.bound(step, statements, self._lean, self._repaired)
        parts = [
            (own.wording(), self._evidence(own) if own is source else _evidence_for(own))
            for own, source in zip(bound, written, strict=True)
        ]
        files: dict[str, bytes] = {}
        for evidence in refutations_first(parts):
            for certificate in evidence.certificates:
                files |= self._files(step, certificate)
        for place, name in premise_names(step.id, written).items():
            self._remember(name, written[place], parts[place][1])
            if step.id in self._paper.main and (whole := self._theorem(name)) is not None:
                files |= self._files(step, whole, "theorems")
        citations = [x for own in bound if isinstance(own, Linked) for x in own.citations]
        checked = dict.fromkeys(own.step for own in citations if own.premise is not None)
        labels = dict.fromkeys(own.label for own in citations)
        return Examined(tuple(parts), files, tuple(checked), tuple(labels))

    def _evidence(self, statement: Statement) -> Evidence:
        if id(statement) not in self._known:
            self._known[id(statement)] = _evidence_for(statement)
        return self._known[id(statement)]

    def _remember(self, name: str, statement: Statement, evidence: Evidence) -> None:
        for known in (self._premises, self._proofs):
            known.pop(name, None)  # that of the step as printed
        if (own := inequality_of(statement)) is None:
            return
        if evidence.status == "proved":
            self._proofs[name] = own.claim, evidence.certificates[0]
        elif evidence.status in ("assumed", "checked"):
            self._premises[name] = own.claim

    def _theorem(self, name: str) -> Certificate | None:
        """Arithmetic alone needs none, as its own certificate is whole."""
        if name not in self._proofs or self._proofs[name][1].kind != "argument":
            return None
        try:
            return whole_argument(name, self._paper.context.theory, self._premises, self._proofs)
        except Undecided:  # too long to check at once; each link still has its certificate
            return None

    def _files(self, step: Step, certificate: Certificate, folder: str = "") -> dict[str, bytes]:
        name = re.sub(r"[^A-Za-z0-9.-]+", "_", step.id).lstrip(".-") or "step"
        stem = f"{name}.{self._file_count + 1}"
        folder = folder or _FOLDERS.get(certificate.kind, "certificates")
        files = {f"{folder}/{stem}.json": certificate.data}
        if certificate.kind == "shatters":
            files[f"queries/{stem}.smt2"] = export(certificate, "smt2").encode()
        self._file_count += len(files)
        return files


def _evidence_for(statement: Statement) -> Evidence:
    try:
        return statement.examine()
    except Undecided as reason:
        return Evidence("undecided", str(reason))
    except MemoryError:
        return Evidence("undecided", "Memory ran out.")


def refutations_first(parts: Sequence[tuple[Wording, Evidence]]) -> list[Evidence]:
    """The evidence, in the order in which a finding lists it.

    >>> parts = [((), Evidence("checked", "")), ((), Evidence("refuted", ""))]
    >>> [evidence.status for evidence in refutations_first(parts)]
    ['refuted', 'checked']
    """
    return sorted(
        (evidence for _, evidence in parts), key=lambda item: item.status not in ("refuted", "gap")
    )

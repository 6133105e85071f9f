"""Examining a step's own statements. Nothing here looks at what the step rests on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...symbolic.errors import InputError, Undecided
from ..certificates.export import export
from ..lean import checks
from ..result import Certificate
from ..statements.basic import Evidence, Lean, Statement, Statements, Wording, as_list
from .paper import Step

_FOLDERS = {"inequality": "inequalities", "counterexample": "inequalities"}
_FOLDERS |= {"family-shatters": "families", "family-fails": "families"}


@dataclass(frozen=True)
class Examined:
    """Statements that must all hold, each with its evidence, and the files of that evidence."""

    parts: tuple[tuple[Wording, Evidence], ...]
    files: Mapping[str, bytes]


@dataclass(frozen=True)
class Examination:
    """A step as it is printed, and its repair if it has one and is refuted."""

    id: str
    printed: Examined
    repair: Examined | None = None


def _in_force(statements: Statements, lean: bool) -> Iterator[Statement]:
    for statement in as_list(statements):
        if isinstance(statement, Lean) and not lean and statement.otherwise:
            yield from _in_force(statement.otherwise, lean)
            continue
        yield statement
        if isinstance(statement, Lean) and lean:
            yield from _in_force(statement.then, lean)


def _by_lean(steps: Sequence[Step], folder: Path) -> dict[int, Evidence]:
    projects = defaultdict(list)
    for step in steps:
        for item in (*_in_force(step.statement, True), *_in_force(step.repair, True)):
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
    """Examines these steps, in any order. Given a folder, it first asks Lean about all of them.

    >>> from shatterproof.proofs import Assumed
    >>> step = Step("sauer", Assumed("Sauer's lemma"))
    >>> [evidence.status for _, evidence in Examiner([step], None).examine(step).printed.parts]
    ['assumed']
    """

    def __init__(self, steps: Sequence[Step], lean_folder: Path | None) -> None:
        self._lean = lean_folder is not None
        # By identity, so that a statement which steps share is examined once.
        self._known = _by_lean(steps, lean_folder) if lean_folder else {}
        self._file_count = 0

    def examine(self, step: Step) -> Examination:
        """The evidence for the step, and for its repair where that is needed."""
        printed = self._examined(step, step.statement)
        if step.repair and any(evidence.status == "refuted" for _, evidence in printed.parts):
            return Examination(step.id, printed, self._examined(step, step.repair))
        return Examination(step.id, printed)

    def _examined(self, step: Step, statements: Statements) -> Examined:
        parts = [(s.wording(), self._evidence(step, s)) for s in _in_force(statements, self._lean)]
        files: dict[str, bytes] = {}
        for evidence in refutations_first(parts):
            for certificate in evidence.certificates:
                files |= self._files(step, certificate)
        return Examined(tuple(parts), files)

    def _evidence(self, step: Step, statement: Statement) -> Evidence:
        if id(statement) not in self._known:
            try:
                evidence = statement.examine()
            except InputError as error:
                raise InputError(f"in the step {step.id}: {error}") from None
            except Undecided as reason:
                evidence = Evidence("undecided", str(reason))
            except MemoryError:
                evidence = Evidence("undecided", "Memory ran out.")
            self._known[id(statement)] = evidence
        return self._known[id(statement)]

    def _files(self, step: Step, certificate: Certificate) -> dict[str, bytes]:
        name = re.sub(r"[^A-Za-z0-9.-]+", "_", step.id).lstrip(".-") or "step"
        stem = f"{name}.{self._file_count + 1}"
        files = {f"{_FOLDERS.get(certificate.kind, 'certificates')}/{stem}.json": certificate.data}
        if certificate.kind == "shatters":
            files[f"queries/{stem}.smt2"] = export(certificate, "smt2").encode()
        self._file_count += len(files)
        return files


def refutations_first(parts: Sequence[tuple[Wording, Evidence]]) -> list[Evidence]:
    """The evidence, in the order in which a finding lists it.

    >>> parts = [((), Evidence("checked", "")), ((), Evidence("refuted", ""))]
    >>> [evidence.status for evidence in refutations_first(parts)]
    ['refuted', 'checked']
    """
    return sorted((evidence for _, evidence in parts), key=lambda item: item.status != "refuted")

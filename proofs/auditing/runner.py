"""The audit: examine each step's statements, and let no step be stronger than what it rests on."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...symbolic.errors import InputError
from ...symbolic.notation import plural
from ..certificates.export import export
from ..certificates.kernels import Certificate, kernel_files
from ..lean import checks
from ..result import Listener, Progress, Result, Status
from ..runtime.files import PathLike, write_atomically
from .paper import Paper, Step
from .statements import Evidence, Lean, Statement, Statements, Verdict, Wording, as_list, plain_text

_STRENGTH: tuple[Verdict, ...] = ("refuted", "undecided", "checked", "proved", "assumed")
_FOLDERS = {"inequality": "inequalities", "counterexample": "inequalities"}
_FOLDERS |= {"family-shatters": "families", "family-fails": "families"}

RECHECK = """\
To re-check this audit without shatterproof, run these for the folders that are here:

    for f in certificates/*.json; do python3 kernel.py "$f"; done    # each prints "proved (...)"
    for f in inequalities/*.json; do python3 kernel_inequalities.py "$f"; done
    for f in families/*.json; do python3 kernel_families.py "$f"; done
    for f in queries/*.smt2; do z3 "$f"; done                        # each prints "unsat"

The kernels need Python 3.11 and nothing else; read them to see what they accept. Each prints the
statement that it checked. The kinds "counterexample", "construction-fails" and "family-fails" prove
that something is false. Of a range of constructions, the last has its certificate here.
audit.json says which files belong to which step. Computations, identities and Lean's theorems
have no file: run the audit again to check those.
"""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What the audit found about one step, or its repair. `claim` is what was checked."""

    id: str
    status: Verdict
    claim: str
    caption: str
    place: str
    evidence: tuple[str, ...]
    vouchers: tuple[str, ...]
    counterexample: Mapping[str, Any] | None
    depends: tuple[str, ...]
    trusts: tuple[str, ...]
    files: tuple[str, ...]
    fault: str | None = None
    repair: "Finding | None" = None
    parts: tuple[tuple[Wording, Evidence], ...] = field(default=(), repr=False)

    @property
    def final_status(self) -> Verdict:
        """The status of the step in the form that later steps use."""
        return self.repair.status if self.repair else self.status

    @property
    def holds(self) -> bool:
        return self.final_status not in ("refuted", "undecided")


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    title: str = ""
    steps: tuple[Finding, ...] = ()
    attachments: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    paper: Paper | None = field(default=None, repr=False, compare=False)

    def save(self, folder: PathLike) -> None:
        """Write the report, the findings, their certificates, and the means to re-check them."""
        from .report import page

        files = {
            **self.attachments,
            **kernel_files(),
            "README.txt": RECHECK.encode(),
            "audit.json": json.dumps(self.to_json(), indent=1).encode() + b"\n",
        }
        if self.paper is not None and self.steps:
            files["report.html"] = page(self.paper, self.message, self.steps).encode()
        for name, data in files.items():
            write_atomically(Path(folder, name), data)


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


class _Auditor:
    def __init__(self, known: dict[int, Evidence], lean: bool) -> None:
        self.known, self.lean = known, lean  # by identity, so a shared statement is examined once
        self.found: dict[str, Finding] = {}
        self.attachments: dict[str, bytes] = {}

    def run(self, step: Step) -> None:
        finding = self.examine(step, step.statement, step.caption)
        if finding.status == "refuted":
            finding = replace(
                finding, fault=step.fault or ("slip of wording" if step.slip else None)
            )
        if finding.status == "refuted" and step.repair:
            repair = self.examine(step, step.repair, step.repair_caption)
            finding = replace(finding, repair=repair, depends=(), trusts=())
        self.found[step.id] = finding

    def evidence(self, step: Step, statement: Statement) -> Evidence:
        if id(statement) not in self.known:
            try:
                self.known[id(statement)] = statement.examine()
            except InputError as error:
                raise InputError(f"in the step {step.id}: {error}") from None
        return self.known[id(statement)]

    def examine(self, step: Step, statements: Statements, caption: str) -> Finding:
        parts = [(s.wording(), self.evidence(step, s)) for s in _in_force(statements, self.lean)]
        evidence = sorted((item for _, item in parts), key=lambda item: item.status != "refuted")
        status = min((item.status for item in evidence), key=_STRENGTH.index)
        lines = [item.text for item in evidence]
        trusts = [plain_text(wording) for wording, item in parts if item.status == "assumed"]
        for premise in map(self.found.__getitem__, step.depends):
            trusts += (premise.repair or premise).trusts
            # A false premise leaves a claim unsupported. It does not refute it.
            support: Verdict = premise.final_status if premise.holds else "undecided"
            weaker = _STRENGTH.index(support) < _STRENGTH.index(status)
            if weaker and (status != "assumed" or not premise.holds):
                status = support
                lines.append(
                    f"It is no stronger than {premise.id}, which is {premise.final_status}."
                )
        vouchers = (item.voucher for item in evidence if item.voucher and status == "proved")
        return Finding(
            id=step.id,
            status=status,
            claim=" ".join(plain_text(wording) for wording, _ in parts),
            caption=str(caption),
            place=str(step.place),
            evidence=tuple(lines),
            vouchers=tuple(dict.fromkeys(vouchers)),
            counterexample=next((e.counterexample for e in evidence if e.counterexample), None),
            depends=tuple(step.depends),
            trusts=tuple(dict.fromkeys(trusts)),
            files=tuple(
                f for item in evidence for c in item.certificates for f in self.attach(step, c)
            ),
            parts=tuple(parts),
        )

    def attach(self, step: Step, certificate: Certificate) -> Iterator[str]:
        stem = (
            f"{re.sub(r'[^A-Za-z0-9.-]+', '_', step.id).lstrip('.-')}.{len(self.attachments) + 1}"
        )
        files = {f"{_FOLDERS.get(certificate.kind, 'certificates')}/{stem}.json": certificate.data}
        if certificate.kind == "shatters":
            files[f"queries/{stem}.smt2"] = export(certificate, "smt2").encode()
        self.attachments |= files
        yield from files


def run_steps(
    paper: Paper, chosen: Sequence[str], strict: bool, lean_folder: Path | None, report: Listener
) -> Audit:
    needed, order = set(chosen), paper.in_order()
    for step in reversed(order):
        needed |= set(step.depends) if step.id in needed else set()
    steps = [step for step in order if step.id in needed]
    report(Progress("Lean builds the proofs" if lean_folder else "starting"))
    auditor = _Auditor(_by_lean(steps, lean_folder) if lean_folder else {}, lean_folder is not None)
    for done, step in enumerate(steps):
        report(Progress(step.id, done, len(steps)))
        auditor.run(step)
    findings = tuple(auditor.found[name] for name in chosen)
    message = _summary(paper, findings)
    statements = (item for step in steps for item in as_list(step.statement) + as_list(step.repair))
    if lean_folder is None and any(isinstance(item, Lean) for item in statements):
        message += (
            " Lean proofs for all parameters exist for some, and were not run; `lean` runs them."
        )
    files = {name for f in findings for part in (f, f.repair) if part for name in part.files}
    return Audit(
        status=_verdict(findings, strict),
        message=message,
        facts=tuple((item.id, f"{_status_text(item)}. {item.claim}") for item in findings),
        title=str(paper.title),
        steps=findings,
        attachments={name: data for name, data in auditor.attachments.items() if name in files},
    )


def _status_text(item: Finding) -> str:
    return f"refuted, repair {item.repair.status}" if item.repair else item.status


def _verdict(findings: Sequence[Finding], strict: bool) -> Status:
    weakest = min((item.final_status for item in findings), key=_STRENGTH.index)
    repaired = any(item.repair for item in findings)
    if strict and repaired:
        return "refuted"
    if weakest == "refuted" or weakest == "undecided":
        return weakest
    if weakest == "assumed" or repaired or any(item.status == "assumed" for item in findings):
        return "ok"
    return weakest


def _summary(paper: Paper, findings: Sequence[Finding]) -> str:
    words = {
        "proved": "proved for all parameters",
        "checked": "checked on a finite range",
        "assumed": "assumed",
        "slip": "with a slip of wording",
        "repaired": "refuted as printed, with a repair that holds",
        "refuted": "refuted with no repair that holds",
        "undecided": "undecided",
    }
    steps, added, sentences = paper.by_id(), {step.id for step in paper.additions}, []
    if paper.main and {item.id for item in findings if item.holds}.issuperset(paper.main):
        sentences.append("The paper's main results stand.")
    for extra, opening in ((False, "Of {} of the paper"), (True, "Of {} beyond the paper")):
        counts = Counter(
            ("slip" if steps[item.id].slip else "repaired")
            if item.repair and item.holds
            else item.final_status
            for item in findings
            if (item.id in added) == extra
        )
        if tally := "; ".join(
            f"{counts[key]} {text}" for key, text in words.items() if counts[key]
        ):
            sentences.append(f"{opening.format(plural(counts.total(), 'step'))}: {tally}.")
    if trusts := {text for item in findings for text in (item.repair or item).trusts}:
        sentences.append(f"Taken on trust: {plural(len(trusts), 'assumption')}.")
    return " ".join(sentences)

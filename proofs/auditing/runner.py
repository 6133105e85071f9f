"""The audit: run each step's check, and let no step be stronger than what it rests on."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...symbolic.errors import InputError
from ...symbolic.notation import plural
from ..certificates.export import export
from ..certificates.kernels import kernel_files
from ..lean import checks
from ..papers.schmitt import lower, sharper, upper
from ..papers.schmitt.theorems import TYPES
from ..result import Listener, Progress, Result, Status, ignore
from ..runtime.deadline import with_deadline
from ..runtime.files import PathLike, write_atomically
from .evidence import Claim, Evidence, Step, inequality

STEPS = (*upper.STEPS, *lower.STEPS, *sharper.STEPS)
MAIN_RESULTS = [step.id for step in STEPS if step.id.endswith(".statement")]
_STRENGTH: tuple[Status, ...] = ("refuted", "undecided", "checked", "proved")

_NOT_RUN = " Lean proofs for all parameters exist for some, and were not run; `lean` runs them."

RECHECK = """\
To re-check this audit without shatterproof:

    for f in certificates/*.json; do python3 kernel.py "$f"; done    # each prints "proved (...)"
    for f in queries/*.smt2; do z3 "$f"; done                        # each prints "unsat"

kernel.py needs Python 3.11 and nothing else; read it to see what it accepts. A certificate of the
kind "construction-fails" proves a counterexample. A lemma's query names each fact that it assumes.
To see that those are satisfiable, delete the line marked "the goal": the answer becomes "sat".
audit.json says which files belong to which step.
"""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What the audit found about one claim."""

    id: str
    status: Status
    claim: str
    place: str
    evidence: tuple[str, ...]
    counterexample: dict[str, Any] | None
    depends: tuple[str, ...]
    trusts: tuple[str, ...]
    files: tuple[str, ...]
    fault: str | None = None
    repair: "Finding | None" = None
    formula: Any = field(default=None, repr=False)  # a sympy expression

    @property
    def final_status(self) -> Status:
        """The status of the claim in the form that later steps use."""
        return self.repair.status if self.repair else self.status


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    steps: tuple[Finding, ...] = ()
    attachments: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    def save(self, folder: PathLike) -> None:
        """Write the findings, their certificates and queries, and the means to re-check them."""
        files = {
            **self.attachments,
            **kernel_files(),
            "README.txt": RECHECK.encode(),
            "audit.json": json.dumps(self.to_json(), indent=1).encode() + b"\n",
        }
        for name, data in files.items():
            write_atomically(Path(folder, name), data)


def audit(
    *prefixes: str,
    strict: bool = False,
    lean: bool = False,
    timeout: float | None = None,
    progress: Listener = ignore,
) -> Audit:
    """Check the steps whose ids begin with one of the prefixes, or all of them.

    The result is a success if each holds or has a repair that holds; with `strict`, only if
    none is refuted. `lean` builds the Lean proofs, and counts them as evidence.
    """
    for prefix in prefixes:
        if not any(step.id.startswith(prefix) for step in STEPS):
            known = ", ".join(dict.fromkeys(step.id.partition(".")[0] for step in STEPS))
            raise InputError(f'no step begins with "{prefix}"; try {known}')
    chosen = [step.id for step in STEPS if step.id.startswith(prefixes or "")]
    unfinished = Audit(status="undecided", message="The audit is incomplete.")
    if lean:
        checks.require_lean()
    with TemporaryDirectory() as folder:

        def work(report: Listener) -> Audit:
            report(Progress("Lean builds the proofs" if lean else "starting"))
            return run_steps(STEPS, chosen, strict, report, _lean(Path(folder)) if lean else None)

        return with_deadline(work, timeout, progress, unfinished)


def _lean(folder: Path) -> dict[str, Evidence]:
    faults = checks.confirm([checks.Assertion(t, f"@{name}") for name, t in TYPES.items()], folder)
    return {
        name: Evidence("undecided", f"not accepted; {fault}")
        if fault
        else Evidence("proved", f"Lean confirms its type, {checks.one_term(kind)}")
        for (name, kind), fault in zip(TYPES.items(), faults, strict=True)
    }


def run_steps(
    steps: Sequence[Step],
    chosen: Sequence[str],
    strict: bool = False,
    report: Listener = ignore,
    lean: Mapping[str, Evidence] | None = None,
) -> Audit:
    by_id = {step.id: step for step in steps}
    found: dict[str, Finding] = {}
    attachments: dict[str, bytes] = {}

    def finding(name: str) -> Finding:
        if name not in found:
            step = by_id[name]
            result = examine(step, step.claim)
            if result.status == "refuted" and step.repair is not None:
                result = replace(result, fault=step.fault, repair=examine(step, step.repair))
            found[name] = result
        return found[name]

    def examine(step: Step, claim: Claim) -> Finding:
        evidence = list(claim.check())
        if claim.lean is not None and lean is None:
            text = f"A Lean proof for all parameters exists (`{claim.lean}`), and was not run."
            evidence.append(Evidence("proved", text, cross_check=True))
        elif claim.lean is not None and lean is not None:
            evidence = [replace(item, cross_check=True) for item in evidence]
            own = lean[claim.lean]
            evidence.append(replace(own, text=f"Lean theorem `{claim.lean}`: {own.text}"))
            evidence += [inequality(*step) for step in claim.after_lean]
            claim = replace(claim, depends=claim.lean_depends, trusts=())
        decisive = [
            item.status
            for item in evidence
            if not item.cross_check or item.status in ("refuted", "undecided")
        ]
        status: Status = min(decisive, key=_STRENGTH.index, default="undecided")
        lines = [item.text for item in evidence]
        for name in claim.depends:
            # A false premise leaves a claim unsupported. It does not refute it.
            support: Status = max(finding(name).final_status, "undecided", key=_STRENGTH.index)
            if _STRENGTH.index(support) < _STRENGTH.index(status):
                status = support
                lines.append(
                    f"It is no stronger than {name}, which is {finding(name).final_status}."
                )
        files = {
            path: data
            for item in evidence
            for name, content in item.files.items()
            for path, data in _attachments(step.id, name, content).items()
        }
        attachments.update(files)
        return Finding(
            id=step.id,
            status=status,
            claim=claim.text,
            place=step.place,
            evidence=tuple(lines),
            counterexample=next((e.counterexample for e in evidence if e.counterexample), None),
            depends=claim.depends,
            trusts=claim.trusts,
            files=tuple(files),
            formula=claim.formula,
        )

    for done, name in enumerate(chosen):
        report(Progress(name, done, len(chosen)))
        finding(name)
    in_lean = any(by_id[name].claim.lean for name in found)
    findings = tuple(found[name] for name in chosen)
    return Audit(
        status=_verdict(findings, strict),
        message=_summary(findings) + (_NOT_RUN if lean is None and in_lean else ""),
        facts=tuple((item.id, f"{_status_text(item)}. {item.claim}") for item in findings),
        steps=findings,
        attachments=attachments,
    )


def _attachments(step: str, name: str, data: bytes) -> dict[str, bytes]:
    if name.endswith(".smt2"):
        return {f"queries/{step}.{name}": data}
    if json.loads(data)["format"] > 1:
        return {f"inequalities/{step}.{name}": data}
    files = {f"certificates/{step}.{name}": data}
    if json.loads(data)["claim"]["kind"] == "shatters":
        files[f"queries/{step}.{name.removesuffix('.json')}.smt2"] = export(data, "smt2").encode()
    return files


def _status_text(item: Finding) -> str:
    return f"refuted, repair {item.repair.status}" if item.repair else item.status


def _verdict(findings: Sequence[Finding], strict: bool) -> Status:
    weakest = min((item.final_status for item in findings), key=_STRENGTH.index)
    if not any(item.repair for item in findings):
        return weakest
    if strict:
        return "refuted"
    return weakest if weakest in ("refuted", "undecided") else "ok"


def _summary(findings: Sequence[Finding]) -> str:
    holding = {item.id for item in findings if item.final_status in ("checked", "proved")}
    counts = Counter(
        "repaired" if item.repair and item.id in holding else item.final_status for item in findings
    )
    words = {
        "proved": "proved for all parameters",
        "checked": "checked on a finite range",
        "repaired": "refuted as printed, with a repair that holds",
        "refuted": "refuted with no repair that holds",
        "undecided": "undecided",
    }
    tally = "; ".join(f"{counts[key]} {text}" for key, text in words.items() if counts[key])
    opening = "The paper's main results stand. " if holding.issuperset(MAIN_RESULTS) else ""
    return f"{opening}Of {plural(len(findings), 'step')}: {tally}."

"""Steps, claims, and the ways of finding evidence for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from ...smt.lemmas import prove
from ...symbolic.analysis.balls import TooClose
from ...symbolic.analysis.laws import Law
from ...symbolic.constructions.template import Construction
from ..questions.certify import certify
from ..questions.prove import prove as prove_inequality
from ..result import Status

Case = dict[str, Any]


@dataclass(frozen=True)
class Evidence:
    """One finding. One that is only a `cross_check` can refute a claim but does not weaken it."""

    status: Status
    text: str
    counterexample: Case | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)
    cross_check: bool = False


@dataclass(frozen=True)
class Claim:
    """A statement. `depends` names steps, meaning their repaired forms where they have one."""

    text: str
    check: Callable[[], Sequence[Evidence]]
    formula: Any = None
    depends: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()
    lean: str | None = None  # the theorem that proves it for all parameters
    lean_depends: tuple[str, ...] = ()  # the steps that are needed beside that theorem
    after_lean: tuple[tuple[str, ...], ...] = ()  # goals with givens, from its type to the claim


@dataclass(frozen=True)
class Step:
    """A claim as printed, with what to say instead if the check refutes it."""

    id: str
    place: str
    claim: Claim
    fault: str | None = None
    repair: Claim | None = None


WORDING = "slip of wording"
SIDE_CONDITION = "missing side condition"
DEFINITION = "wrong definition"


def grid(**ranges: Iterable[Any]) -> list[Case]:
    """Every combination of values, the last name varying fastest."""
    return [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]


def case_text(case: Case) -> str:
    return ", ".join(f"{name} = {value}" for name, value in case.items())


def search(what: str, cases: Iterable[Case], fault: Callable[..., str | None]) -> Evidence:
    """Try the cases in order. `fault` says what is wrong with one, in exact terms, if anything."""
    count = 0
    for case in cases:
        count += 1
        try:
            if (wrong := fault(**case)) is not None:
                return Evidence("refuted", f"At {case_text(case)}: {wrong}.", case)
        except TooClose as reason:
            return Evidence("undecided", f"{what}: {reason}.")
    return Evidence("checked" if count else "undecided", f"{what}: holds in all {count} cases.")


def lemma(
    name: str, what: str, goal: Any, hypotheses: Sequence[Any] = (), facts: Sequence[Law] = ()
) -> Evidence:
    """A z3 proof for all parameters, from assumptions that z3 has found satisfiable."""
    attempt = prove(goal, hypotheses, facts)
    files = {f"{name}.smt2": f"; unsat proves that {what}\n{attempt.query}".encode()}
    if attempt.failure is not None:
        return Evidence("undecided", f"z3 did not prove that {what}: {attempt.failure}.")
    used = ", ".join(dict.fromkeys(fact.name for fact in facts))
    return Evidence(
        "proved", f"z3 proves that {what}" + (f" (from: {used})." if used else "."), files=files
    )


def inequality(goal: str, *given: str) -> Evidence:
    result = prove_inequality(goal, given)
    files = {"inequality.json": result.certificate.data} if result.certificate else {}
    return Evidence(result.status, result.message, files=files)


def certified(build: Callable[..., Construction], **ranges: range) -> Evidence:
    """Certify a construction on a grid, and keep the last certificate."""
    files = {}
    for case in grid(**ranges):
        result = certify(build(**case))
        if result.certificate is None:
            return Evidence("undecided", f"At {case_text(case)}: {result.message}")
        stem = str(result.construction).replace(" ", "_").replace("=", "")
        files = {f"{stem}.json": result.certificate.data}
        if not result:
            text = f"At {case_text(case)}, labels {result.labels}: {result.message}"
            return Evidence("refuted", text, case | {"labels": result.labels}, files)
    span = ", ".join(f"{r[0]} ≤ {name} ≤ {r[-1]}" for name, r in ranges.items())
    return Evidence(
        "checked", f"z3 and the kernel certify every labelling for {span}.", None, files
    )

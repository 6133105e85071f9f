"""Running the kernel on a certificate. This module loads neither sympy nor z3."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from ...symbolic.errors import InputError
from ...symbolic.exact import whole
from .. import kernel
from ..result import Listener, Result, Status, ignore
from .writing import Source, bytes_of


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """The kernel's verdict. `kind` and `work` are set if it accepted the certificate."""

    kind: str | None = None
    work: int | None = None
    lean: bool = False


def verify(
    certificate: Source,
    *,
    budget: int = kernel.DEFAULT_BUDGET,
    lean: bool = False,
    timeout: float | None = None,
) -> Verification:
    """Check a certificate, given as a path, as bytes or as a `Certificate`.

    With `lean`, Lean must prove the claim too.
    """
    budget = whole("budget", budget)
    try:
        data = bytes_of(certificate)
    except kernel.Failure as failure:
        return _failed(failure)
    if not lean and timeout is None:
        return _by_kernel(data, budget)
    # Imported here so that a plain check starts quickly.
    from tempfile import TemporaryDirectory

    from ..runtime.deadline import with_deadline

    with TemporaryDirectory() as folder:

        def work(report: Listener) -> Verification:
            verdict = _by_kernel(data, budget)
            return _by_lean(data, verdict, Path(folder)) if lean and verdict else verdict

        unfinished = Verification(status="undecided", message="The check is incomplete.")
        return with_deadline(work, timeout, ignore, unfinished)


def _failed(failure: kernel.Failure) -> Verification:
    return Verification(status=cast(Status, failure.status), message=str(failure))


def _by_kernel(data: bytes, budget: int) -> Verification:
    try:
        theorem = kernel.check(data, budget)
    except kernel.Failure as failure:
        return _failed(failure)
    return Verification(
        status="proved",
        message=theorem.statement,
        facts=(("kind", theorem.kind),),
        kind=theorem.kind,
        work=theorem.work,
    )


def _by_lean(data: bytes, verdict: Verification, folder: Path) -> Verification:
    from ..lean import checks
    from .export import export

    try:
        checks.require_lean()
        checks.check_export(export(data, "lean"), folder)
    except InputError as error:
        return Verification(status="error", message=str(error))
    except checks.NotAccepted as reason:
        return Verification(status="undecided", message=f"The kernel accepts it, but {reason}")
    fact = ("Lean", "proved the same claim, from its standard axioms alone")
    return replace(verdict, lean=True, facts=(*verdict.facts, fact))

"""Statements about all values of their parameters. Each words itself, and finds its evidence."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from ...symbolic.analysis.terms import Implication, Relation
from ...symbolic.errors import InputError
from ...symbolic.formulas.implications import read_implication
from ...symbolic.notation import assignments
from ..lean import checks
from ..lean.source import PROJECT
from ..result import Certificate, ignore

Verdict = Literal["refuted", "undecided", "checked", "proved", "assumed"]


@dataclass(frozen=True)
class Code:
    """Text that is shown as it is, in a fixed font."""

    text: str


# A statement as it is shown: prose, relations, code and sympy's expressions.
Wording = tuple[Any, ...]


@dataclass(frozen=True)
class Evidence:
    status: Verdict
    text: str
    voucher: str | None = None  # for `proved`: who says so
    counterexample: Mapping[str, Any] | None = None
    certificates: Sequence[Certificate] = ()

    def warning_of(self, warnings: Sequence[str]) -> "Evidence":
        """The same evidence, with other readings of the statement's formulas at its end."""
        return replace(self, text=" ".join([self.text, *(f"Warning: {w}." for w in warnings)]))


class Statement(ABC):
    @abstractmethod
    def wording(self) -> Wording:
        """Made from the very fields that `examine` checks."""

    @abstractmethod
    def examine(self) -> Evidence: ...


Statements = Statement | Sequence[Statement]


def as_list(statements: Statements) -> list[Statement]:
    listed: list[Any] = list(statements) if isinstance(statements, list | tuple) else [statements]
    for item in listed:
        if not isinstance(item, Statement):
            raise InputError(f"expected a statement, such as Inequality(...), not {item!r:.60}")
    return listed


def plain_text(wording: Wording) -> str:
    return "".join(
        part.written() if isinstance(part, Relation) else str(getattr(part, "text", part))
        for part in wording
    )


def joined(items: Sequence[Any], word: str = " and ") -> list[Any]:
    return [part for item in items for part in (word, item)][1:]


def _scope(opening: str, claim: Implication) -> Wording:
    reals = [name for name in claim.variables if name not in claim.integers]
    kinds = [
        f"{kind} {', '.join(x)}" for kind, x in (("real", reals), ("integer", claim.integers)) if x
    ]
    given = [" with ", *joined(claim.given)] if claim.given else []
    start = f"{opening} {' and '.join(kinds)}" if kinds else "As numbers"
    added = [" (so ", *joined(claim.added_conditions), ")"] if claim.added_conditions else []
    return start, *given, ", where defined", *added, ": ", *joined(claim.goal), "."


def decided(claim: Implication, hints: Sequence[Any] = ()) -> Evidence:
    from ..questions.prove import decide

    result = decide(claim, hints, False, ignore)
    if result.certificate is None:
        return Evidence("undecided", result.message.replace("`hints`", "The argument hints"))
    if result.point is not None:
        text = f"It fails at {assignments(result.point) or 'once'}."
        return Evidence("refuted", text, None, result.point, [result.certificate])
    text = "The kernel accepts a derivation. " + " ".join(map(str.strip, result.proof or ()))
    return Evidence("proved", text, "the kernel for inequalities", None, [result.certificate])


class Inequality(Statement):
    """The goal holds wherever the givens do and every term is defined, as for `prove`."""

    def __init__(self, goal: Any, given: Any = (), integers: Any = (), hints: Any = ()) -> None:
        self.claim, self.hints, self.warnings = read_implication(goal, given, integers, hints)

    def wording(self) -> Wording:
        return _scope("For all", self.claim)

    def examine(self) -> Evidence:
        return decided(self.claim, self.hints).warning_of(self.warnings)


class Possible(Inequality):
    """The goal holds at some point where the givens do. Refuting this refutes a claim of Ω or O."""

    def wording(self) -> Wording:
        return _scope("For some", self.claim)

    def examine(self) -> Evidence:
        return self._evidence().warning_of(self.warnings)

    def _evidence(self) -> Evidence:
        *others, last = self.claim.goal
        contrary = replace(self.claim, given=(*self.claim.given, *others), goal=(last.negated(),))
        found = decided(contrary, self.hints)
        if found.status == "refuted":
            text = f"It holds at {assignments(found.counterexample or {})}."
            return Evidence("proved", text, "the kernel for inequalities", None, found.certificates)
        if found.status == "proved":
            text = f"At every such point, {last.negated().written()}. {found.text}"
            return Evidence("refuted", text, None, None, found.certificates)
        return found


@dataclass(frozen=True)
class Assumed(Statement):
    """A result that is taken on trust. Every step that rests on it says so."""

    claim: str
    source: str | None = None

    def wording(self) -> Wording:
        return (f"{self.claim} [{self.source}]" if self.source else str(self.claim),)

    def examine(self) -> Evidence:
        return Evidence("assumed", "Taken on trust.")


@dataclass(frozen=True)
class Lean(Statement):
    """A theorem of a Lake project has this type. By default the project is shatterproof's own.

    Where Lean is run, the statements in `then` join it. Elsewhere, `otherwise` takes its place.
    """

    theorem: str
    type: str
    then: Statements = ()
    otherwise: Statements = ()
    project: Path | str = PROJECT
    module: str = "Shatterproof"
    assertion: checks.Assertion = field(init=False, repr=False)

    def __post_init__(self) -> None:
        for name in (self.theorem, self.module):
            if not all(part.rstrip("'").isidentifier() for part in name.split(".")):
                raise InputError(f'"{name[:40]}" is not a name in Lean')
        as_list(self.then), as_list(self.otherwise)
        own = checks.Assertion(checks.one_term(self.type), f"@{self.theorem}")
        object.__setattr__(self, "assertion", own)

    def wording(self) -> Wording:
        return "In Lean, ", Code(f"{self.theorem} : {self.assertion.type}")

    def examine(self) -> Evidence:
        """Without Lean. The runner asks Lean about all of a paper's theorems at once."""
        return Evidence("undecided", "Lean was not run; `lean` runs it.")

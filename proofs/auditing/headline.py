"""The headline of an audit. It is a verdict too, so it claims no more than the findings do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ...symbolic.notation import plural
from ..result import Status
from .findings import Finding
from .paper import Paper
from .strength import weakest

_WORDS = {
    "proved": "proved for all parameters",
    "checked": "checked on a finite range",
    "assumed": "assumed",
    "refuted": "refuted",
    "gap": "left with a gap",
    "undecided": "undecided",
}
_NAMED = 3  # gaps, which the reader has to find
_PARTLY = "partly assumed"
_SLIP = "with a slip of wording"
_REPAIRED = "refuted as printed, with a repair that holds"
_UNREPAIRED = "refuted with no repair that holds"
_TALLY_ORDER = (
    _WORDS["proved"],
    _WORDS["checked"],
    _PARTLY,
    "assumed",
    _SLIP,
    _REPAIRED,
    f"refuted as printed, with a repair that is {_PARTLY}",
    "refuted as printed, with a repair that is assumed",
    "refuted as printed, with a repair that is undecided",
    "refuted as printed, with a repair that is left with a gap",
    _UNREPAIRED,
    _WORDS["gap"],
    "undecided",
)


def overall_status(findings: Sequence[Finding], strict: bool, complete: bool) -> Status:
    """The status of a whole audit. One that was cut short can be refuted, and is never a success.

    >>> overall_status([], strict=False, complete=False)
    'undecided'
    """
    repaired = any(item.repair for item in findings)
    if strict and repaired:
        return "refuted"
    status = weakest(["proved" if complete else "undecided", *(f.final_status for f in findings)])
    if status == "gap":  # the step may still be true
        return "undecided"
    if status == "refuted" or status == "undecided":
        return status
    return "ok" if status == "assumed" or repaired else status


def headline(paper: Paper, chosen: Sequence[str], found: Mapping[str, Finding]) -> str:
    """The chosen steps in a few sentences. `found` also holds the steps that they rest on.

    >>> from shatterproof.proofs import Assumed, Step
    >>> headline(Paper("Open", [Step("a", Assumed("P = NP"))], main=["a"]), ["a"], {})
    "The paper's main result is not examined."
    """
    findings = [found[name] for name in chosen if name in found]
    sentences = []
    if paper.main and set(chosen).issuperset(paper.main):
        sentences.append(_main_results([found.get(name) for name in paper.main]))
    if gaps := [item.id for item in found.values() if item.final_status == "gap"]:
        more = f", and {len(gaps) - _NAMED} more" if len(gaps) > _NAMED else ""
        sentences.append(f"{'Gaps' if gaps[1:] else 'A gap'} in: {', '.join(gaps[:_NAMED])}{more}.")
    sentences += _tallies(paper, findings)
    if trusts := {text for item in findings for text in item.final.trusts}:
        sentences.append(f"Taken on trust: {plural(len(trusts), 'assumption')}.")
    if links := sum(len(_needed_links(paper, item.final)) for item in found.values()):
        sentences.append(f"Checked by a kernel: {plural(links, 'link')} between steps.")
    if links := sum(len(item.final.depends) for item in found.values()):
        sentences.append(f"Recorded and not checked: {plural(links, 'link')} between steps.")
    return " ".join(sentences)


def _needed_links(paper: Paper, finding: Finding) -> set[str]:
    """The steps that its proof uses. No kernel has checked a use that was not needed."""
    taken = {label for _, evidence in finding.parts for label in evidence.taken}
    needed = {use.step for use in paper.context.steps[finding.id].uses if str(use) in taken}
    return needed.intersection(finding.using) if finding.own_status == "proved" else set()


def _main_results(results: Sequence[Finding | None]) -> str:
    if len(results) == 1:
        return f"The paper's main result {predicate(results[0], many=False)}."
    alike: dict[str, list[Finding | None]] = {}
    for result in results:
        alike.setdefault(predicate(result, many=False), []).append(result)
    clauses = (f"{len(x)} {predicate(x[0], many=len(x) > 1)}" for x in alike.values())
    return f"Of the paper's {len(results)} main results, {'; '.join(clauses)}."


def predicate(result: Finding | None, many: bool) -> str:
    """What may be said of a main result.

    >>> predicate(None, many=True)
    'are not examined'
    """
    be, hold = ("are", "hold") if many else ("is", "holds")
    if result is None:
        return f"{be} not examined"
    words = _words(result.final)
    established = result.final_status in ("proved", "checked")
    if established and result.final.trusts:
        words += ", under assumptions"
    if result.repair is None:
        return f"{be} {words}"
    if established:
        return f"{be} false as printed, and {hold} only as repaired ({words})"
    return f"{be} false as printed, with a repair that is {words}"


def _words(finding: Finding) -> str:
    return _PARTLY if finding.partly_assumed else _WORDS[finding.status]


def _tallies(paper: Paper, findings: Sequence[Finding]) -> Iterator[str]:
    steps, added = paper.by_id(), {step.id for step in paper.additions}
    own = [item for item in findings if item.id not in added]
    others = [item for item in findings if item.id in added]
    for group, whose in ((own, "of the paper"), (others, "beyond the paper")):
        counts = Counter(_kind(item, steps[item.id].slip) for item in group)
        if tally := "; ".join(f"{counts[x]} {x}" for x in sorted(counts, key=_TALLY_ORDER.index)):
            yield f"Of {plural(len(group), 'step')} {whose}: {tally}."


def _kind(finding: Finding, slip: bool) -> str:
    if finding.final_status == "refuted":
        return _UNREPAIRED
    if finding.repair is None:
        return _words(finding)
    if finding.repair.status in ("proved", "checked"):
        return _SLIP if slip else _REPAIRED
    return f"refuted as printed, with a repair that is {_words(finding.repair)}"

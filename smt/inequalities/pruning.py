"""Cutting a proof down to the steps that it needs."""

from collections.abc import Callable

from .protocol import Json


def cited(proof: Json) -> set[str]:
    return {name for summand in proof["sum"] for name in summand[1:]}


def _needed(proof: Json, dropped: set[int]) -> tuple[Json, set[str | None]]:
    """The proof without the steps that nothing cites, and the names that it cites."""
    names: set[str | None] = {*cited(proof)}
    steps: list[Json] = []
    for step in reversed(proof["steps"]):
        if id(step) in dropped or ("positive" not in step and step["name"] not in names):
            continue
        if "proof" in step:
            inner, more = _needed(step["proof"], dropped)
            step, names = step | {"proof": inner}, names | more
        names |= {step.get("positive"), *step.get("from", ())}
        steps.insert(0, step)
    return {"steps": steps, "sum": proof["sum"]}, names


def _signs(proof: Json) -> list[Json]:
    inner = (_signs(step["proof"]) if "proof" in step else [step] for step in proof["steps"])
    return [step for steps in inner for step in steps if "positive" in step]


def pruned(proof: Json, accepts: Callable[[Json], bool]) -> Json:
    """A step that declares a sign is cited by none, so only a trial shows that it can go."""
    best, dropped = _needed(proof, set())[0], set[int]()
    for step in _signs(best)[::-1][:20]:
        if accepts(shorter := _needed(proof, dropped | {id(step)})[0]):
            best, dropped = shorter, dropped | {id(step)}
    return best

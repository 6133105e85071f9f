"""One certificate for a main result: its own proof, after those of all the steps beneath it."""

import json
from collections.abc import Mapping

from ...symbolic.analysis.terms import Implication
from ...symbolic.analysis.theories import Theory
from ..certificates.kernels import Json
from ..certificates.writing import seal
from ..claims import ArgumentClaim
from ..result import Certificate


def whole_argument(
    name: str,
    theory: Theory,
    statements: Mapping[str, Implication],
    proofs: Mapping[str, Certificate],
) -> Certificate:
    """A statement that has no proof in `proofs` is a premise of the claim, and is printed there."""
    lemmas: dict[str, Json] = {}
    premises: dict[str, Implication] = {}
    pending = [name]
    while pending:  # not by recursion, as a chain of steps may be long
        own = pending[-1]
        if own in proofs and own not in lemmas:
            lemma, cited = _lemma(own, proofs[own])
            if missing := [x for x in cited if x not in lemmas and x not in premises]:
                pending += reversed(missing)
                continue
            lemmas[own] = lemma
        elif own not in proofs:
            premises[own] = statements[own]
        pending.pop()
    listed = list(lemmas.values())
    claim = ArgumentClaim.about(theory, premises, statements[name], listed)
    return seal(claim, {"rule": "links", "lemmas": listed})


def _lemma(name: str, certificate: Certificate) -> tuple[Json, list[str]]:
    """The certificate as a lemma of this name, and the names of the statements that it uses."""
    document = json.loads(certificate.data)
    claim, evidence = document["claim"], document["evidence"]
    if certificate.kind == "argument":
        return evidence["lemmas"][-1] | {"name": name}, [own["name"] for own in claim["premises"]]
    statement = {key: value for key, value in claim.items() if key != "kind"}
    step = {"arithmetic": statement, "evidence": evidence, "at": {x: x for x in claim["variables"]}}
    return {"name": name, "statement": statement, "steps": [step]}, []

"""An audit's folder. It holds one audit's files, whole, and no other file in it is touched."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ...symbolic.errors import InputError
from ..certificates.kernels import kernel_files
from ..files import PathLike, write_together
from .filing import stem_of

RECHECK = """\
To re-check this audit without shatterproof, run these for the folders that are here:

    for f in certificates/*.json; do python3 kernel.py "$f"; done    # each prints "proved (...)"
    for f in inequalities/*.json; do python3 kernel_inequalities.py "$f"; done
    for f in theorems/*.json arguments/*.json; do python3 kernel_arguments.py "$f"; done
    for f in families/*.json; do python3 kernel_families.py "$f"; done
    for f in bounds/*.json; do python3 kernel_family_bounds.py "$f"; done
    for f in queries/*.smt2; do z3 "$f"; done                        # each prints "unsat"

Keep all the files kernel*.py together in one folder, since they import each other. They need
Python 3.11 and nothing else; read them to see what they accept. Each command prints the statement
that it checked. The kinds "counterexample", "construction-fails" and "family-fails" prove that
something is false. Of a range of constructions, the last has its certificate here.
A file in theorems/ holds the whole argument for a main result, from the premises that it prints.
audit.json says which files belong to which step. Computations, identities and Lean's theorems
have no file: run the audit again to check those.
"""

_SUBFOLDERS = (
    "arguments",
    "bounds",
    "certificates",
    "families",
    "inequalities",
    "queries",
    "theorems",
)
_EVIDENCE = re.compile(rf"(?:{'|'.join(_SUBFOLDERS)})/[\w.=+-]+\.(?:json|smt2)")
MAX_OFFERED = 20_000_000  # bytes of one file; a larger proof is searched for again


def check_folder(folder: PathLike, evidence: Iterable[str] = ()) -> None:
    """Refuse a folder in which an audit would overwrite a file that no audit wrote.

    >>> check_folder("a folder that is not there yet")
    """
    if _earlier_evidence(Path(folder)) is not None:
        return
    fixed = _fixed_files()
    for name in ("audit.json", "report.html", *fixed, *evidence):
        path = Path(folder, name)
        if path.is_file() and path.read_bytes() != fixed.get(name):
            raise InputError(
                f"the audit would overwrite {path}, which is not part of an earlier audit; "
                "move it, or choose another folder"
            )


def write_folder(
    folder: PathLike,
    findings: Mapping[str, object],
    page: str | None,
    evidence: Mapping[str, bytes],
) -> None:
    """Put an audit in the place of any earlier one. If that fails, the earlier one stays whole."""
    check_folder(folder, evidence)
    files = {**evidence, **_fixed_files()}
    if page is not None:
        files["report.html"] = page.encode()
    files["audit.json"] = json.dumps(findings, indent=1).encode() + b"\n"
    earlier = _earlier_evidence(Path(folder)) or []
    write_together(folder, files, removing=["report.html", *earlier])
    for name in {Path(name).parent for name in earlier}:
        with suppress(OSError):  # it still holds files
            Path(folder, name).rmdir()


def earlier_proofs(folder: PathLike) -> dict[str, list[bytes]]:
    """The files that may spare a search, by their stems. Nothing in them is looked at here.

    >>> earlier_proofs("a folder that is not there yet")
    {}
    """
    found: dict[str, list[bytes]] = {}
    for name in ("arguments", "inequalities"):
        with suppress(OSError):
            for path in sorted(Path(folder, name).glob("*.json")):
                with suppress(OSError):
                    if path.is_file() and path.stat().st_size <= MAX_OFFERED:
                        found.setdefault(stem_of(path.name), []).append(path.read_bytes())
    return found


def _fixed_files() -> dict[str, bytes]:
    return {**kernel_files(), "README.txt": RECHECK.encode()}


def _earlier_evidence(folder: Path) -> list[str] | None:
    """The files that the folder's audit.json lists, or `None` if the folder holds no audit."""
    try:
        steps = json.loads((folder / "audit.json").read_bytes())["steps"]
        forms = [form for step in steps for form in (step, step["repair"]) if form]
        # The list may have been edited, so only names of the shape that we write count.
        return [name for form in forms for name in form["files"] if _EVIDENCE.fullmatch(name)]
    except (OSError, ValueError, LookupError, TypeError):
        return None

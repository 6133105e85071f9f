"""Running Lean. Its exit code alone proves nothing: `sorry` and `#exit` both exit 0."""

import re
import shutil
import subprocess
from collections.abc import Collection
from pathlib import Path

from ...symbolic.errors import InputError
from .source import PROJECT, THEOREM

# `sorryAx` is not among these, and nor is the axiom behind `native_decide`.
ALLOWED_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
MEGABYTES = 8_000
STACK_KILOBYTES = 1_000_000


class NotAccepted(Exception):
    """Lean did not prove the theorem."""


def require_lean() -> None:
    if not all(map(shutil.which, ("lean", "lake", "leanchecker"))):
        raise InputError(
            "`lean` needs Lean 4.33 on PATH. Install it with `micromamba create -y -p ~/lean4 -c "
            "conda-forge lean4=4.33`, and add ~/lean4/bin to PATH"
        )


def _run(folder: Path, *command: str) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    output = done.stdout + done.stderr
    if done.returncode != 0 or "warning" in output:
        complaints = [line for line in output.splitlines() if re.search("error|warning", line)]
        first = (complaints or output.splitlines() or [f"exit code {done.returncode}"])[0]
        raise NotAccepted(f"`{' '.join(command[:2])}` failed: {first[:200]}")
    return output


def _require_proved(output: str, theorems: Collection[str]) -> None:
    for theorem in theorems:
        answer = r"(?:does not depend on any axioms|depends on axioms: \[(.*?)\])"
        reports = re.findall(f"^'{re.escape(theorem)}' {answer}", output, re.MULTILINE | re.DOTALL)
        if len(reports) != 1:
            raise NotAccepted(f"Lean did not list the axioms of {theorem}")
        if extra := set(re.findall(r"[^\s,]+", reports[0])) - ALLOWED_AXIOMS:
            raise NotAccepted(f"{theorem} rests on {', '.join(sorted(extra))}")


def check_export(source: str, folder: Path) -> None:
    """Have Lean prove an exported certificate's theorem, in an empty folder."""
    (folder / "Certificate.lean").write_text(source, encoding="utf-8")
    limits = f"--memory={MEGABYTES}", f"--tstack={STACK_KILOBYTES}"
    _require_proved(_run(folder, "lean", "Certificate.lean", *limits), [THEOREM])


def check_project(theorems: Collection[str], folder: Path, project: Path = PROJECT) -> None:
    """Build a copy of the proofs in an empty folder, and check what the theorems rest on."""
    shutil.copytree(project, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".lake"))
    _run(folder, "lake", "build")
    # An option in a source file can switch Lean's kernel off. This replays everything through it.
    _run(folder, "lake", "env", "leanchecker", "Shatterproof")
    questions = "".join(f"#print axioms {theorem}\n" for theorem in theorems)
    (folder / "Axioms.lean").write_text(f"import Shatterproof\n{questions}", encoding="utf-8")
    _require_proved(_run(folder, "lake", "env", "lean", "Axioms.lean"), theorems)

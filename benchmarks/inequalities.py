"""Put lemmas to `prove`, with no hints, and to cvc5.

    python benchmarks/inequalities.py [LEMMAS.tsv]

The columns are name, holds, given (between semicolons), goal and integers. cvc5 has `exp`, so a
logarithm is a new variable whose exponential is the argument. Each attempt has 5 s, after imports.
"""

import csv
import sys
import time
from pathlib import Path

import cvc5

from shatterproof.proofs import Result, prove
from shatterproof.proofs.runtime.deadline import with_deadline
from shatterproof.smt.smtlib import real
from shatterproof.symbolic.formulas.implications import read_implication

SECONDS = 5
REWRITES = {
    "neg": lambda a: ("-", 0, a),
    "log2": lambda a: ("/", ("ln", a), ("ln", 2)),
    "ceil": lambda a: ("neg", ("floor", ("neg", a))),
}


def encoded(term, lines: list[str], logarithms: dict) -> str:
    if not isinstance(term, tuple):
        return "(exp 1.0)" if term == "e" else f"v_{term}" if isinstance(term, str) else real(term)
    operation, *parts = term
    if operation in REWRITES:
        return encoded(REWRITES[operation](*parts), lines, logarithms)
    if operation == "^" and parts[1] not in range(1, 9):
        return encoded(("exp", ("*", parts[1], ("ln", parts[0]))), lines, logarithms)
    texts = [encoded(part, lines, logarithms) for part in parts]
    if operation == "ln" and term not in logarithms:
        name = logarithms[term] = f"ln{len(logarithms)}"
        lines.append(f"(declare-const {name} Real)(assert (= (exp {name}) {texts[0]}))")
    if operation == "^":
        return f"(* 1.0 {' '.join(texts[:1] * parts[1])})"
    if operation == "floor":
        return f"(to_real (to_int {texts[0]}))"
    return logarithms.get(term) or f"({operation} {' '.join(texts)})"


def by_cvc5(goal: str, given: list[str], integers: list[str]) -> Result:
    claim = read_implication(goal, given, integers).claim
    lines = ["(set-logic ALL)", *(f"(declare-const v_{x} Real)" for x in claim.variables)]
    lines += [f"(assert (is_int v_{x}))" for x in claim.integers]
    logarithms: dict = {}
    for a, sign, b in (*claim.given, claim.goal[0].negated()):
        sides = [encoded(side, lines, logarithms) for side in (a, b)]
        lines.append(f"(assert ({sign} {' '.join(sides)}))")
    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, "\n".join([*lines, "(check-sat)"]), "")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer += command.invoke(solver, parser.getSymbolManager())
    status = {"unsat": "proved", "sat": "refuted"}.get(answer.strip(), "undecided")
    return Result(status=status, message="")


def main(path: Path) -> None:
    unfinished = Result(status="undecided", message="")
    with path.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            lemma = row["goal"], row["given"].split(";"), (row["integers"] or "").split()
            line = f"{row['name']:22}{row['holds']:4}"
            for name, method in (("prove", prove), ("cvc5", by_cvc5)):
                start = time.perf_counter()
                result = with_deadline(
                    lambda _, method=method, lemma=lemma: method(*lemma), SECONDS, print, unfinished
                )
                line += f"  {name} {result.status:10}{time.perf_counter() - start:4.1f} s"
            print(line, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("lemmas.tsv"))

"""The kernel for inequalities, against forgeries and against arb's ball arithmetic."""

import ast
import json
import operator
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from pathlib import Path

import forging
import pytest
from flint import arb, ctx, fmpq
from forging import changed, encode

from shatterproof.proofs import kernel, kernel_enclosures, kernel_laws, kernel_terms
from shatterproof.proofs import kernel_inequalities as inequalities
from shatterproof.proofs.kernel_algebra import Algebra
from shatterproof.proofs.kernel_derivations import Derivation
from shatterproof.proofs.kernel_terms import Vocabulary

XY = Vocabulary(["x", "y"])
STORED = Path(__file__).parent.parent / "certificates"
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
OPERATORS |= {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "=", ast.NotEq: "!=", ast.GtE: ">=", ast.Gt: ">"}


def tree(text):
    """A term or a relation, from Python's notation with ^ for powers. '1/2' is a fraction."""

    def convert(node):
        match node:
            case ast.Constant(value) | ast.Name(value) | ast.UnaryOp(_, ast.Constant(value)):
                return -value if isinstance(node, ast.UnaryOp) else value
            case ast.UnaryOp(_, operand):
                return ["neg", convert(operand)]
            case ast.BinOp(left, sign, right):
                return [OPERATORS[type(sign)], convert(left), convert(right)]
            case ast.Compare(left, [sign], [right]):
                return [convert(left), OPERATORS[type(sign)], convert(right)]
        return [node.func.id, *map(convert, node.args)]

    return convert(ast.parse(text.replace("^", "**").replace(" = ", " == "), mode="eval").body)


def trees(text):
    return [tree(part.strip()) for part in text.split(";") if part]


def claim(kind, goal, given, integers):
    listed = {"variables": ["x", "y"], "integers": list(integers)}
    return {"kind": kind, **listed, "given": trees(given), "goal": trees(goal)}


def proof(steps, *summands):
    return {"steps": list(steps), "sum": list(summands)}


def inequality(goal, given, steps, *summands, integers=""):
    evidence = {"rule": "derivation", "proofs": [proof(steps, *summands)]}
    return {"format": 2, "claim": claim("inequality", goal, given, integers), "evidence": evidence}


def counterexample(goal, given="", x=0, y=0, integers=""):
    stated = claim("counterexample", goal, given, integers) | {"point": {"x": x, "y": y}}
    return {"format": 2, "claim": stated, "evidence": {"rule": "evaluation"}}


def law(name, terms, *cited):
    return {"name": "law", "law": name, "terms": trees(terms), "from": list(cited)}


def by_law(name, terms, given, goal, integers="xy"):
    """The law's conclusion from its premises. An equation's goal is its left side ≥ its right."""
    step = law(name, terms, *(f"given {i + 1}" for i in range(len(trees(given)))))
    return inequality(goal, given, [step], [1, "law"], [1, "contrary"], integers=integers)


def identity(left, right, given=""):
    steps = [{"positive": f"given {i + 1}"} for i in range(len(trees(given)))]
    return inequality(f"{left} >= {right}", given, steps, [1, "contrary"])


def started(stated):
    work = kernel.Work(10**6)
    return Derivation(kernel_terms.read_claim(stated, work), work)


def verdict(document, budget=30_000_000):
    try:
        return "proved", inequalities.check(encode(document), budget).statement
    except kernel.Failure as failure:
        return failure.status, str(failure)


T = "((x - 1)/(x + 1))"
LAWS = [
    ("tangent", "x", "x > 0", "ln(x) <= x - 1"),
    ("series below", "x; 0", "x >= 1", "ln(x) >= 0"),
    ("series below", "x; 2", "x >= 1", f"ln(x) >= 2*({T} + {T}^3/3)"),
    ("series above", "x; 1", "x >= 1", f"ln(x) <= 2*({T} + {T}^3/3*(x + 1)^2/(4*x))"),
    ("exp series", "x; 3", "", "exp(x) >= 1 + x + x^2/2 + x^3/6"),
    ("ln rises", "x; y", "x >= y; y > 0", "ln(x) >= ln(y)"),
    ("ln rises strictly", "x; y", "x > y; y > 0", "ln(x) > ln(y)"),
    ("square", "x - y", "", "x^2 + y^2 >= 2*x*y"),
    ("floor below", "x/2", "", "floor(x/2) <= x/2"),
    ("floor above", "x/2", "", "floor(x/2) > x/2 - 1"),
    ("integers", "x^2; floor(y/2)", "x^2 > floor(y/2)", "x^2 >= floor(y/2) + 1"),
    ("max left", "x; y", "x >= y", "max(x, y) >= x"),
    ("max right", "x; y", "x <= y", "max(x, y) >= y"),
    ("power of zero", "x; y", "x = 0; y > 0", "x^y >= 0"),
    ("equal", "x; y", "x >= y; x <= y", "x >= y"),
    ("unequal", "x; y", "x >= y; x != y", "x > y"),
]
IDENTITIES = [
    ("ln(12*x^2/y)", "2*ln(2) + ln(3) + 2*ln(x) - ln(y)", "x > 0; y > 0"),
    ("(x^2 - y^2)/(x - y)", "x + y", "x > y"),
    ("sqrt(x + 1)^2 + log2(8)", "x + 4", "x + 1 > 0"),
    ("x^y*e^x", "exp(y*ln(x) + x)", "x > 0"),
    ("x/x + x^-2*x^2 + ln(x*x)", "2 + 2*ln(-x)", "x < 0"),
    ("min(x, y) + max(x, y) + ceil(x) + floor(-x) + floor('-1/2')", "x + y - 1", ""),
    ("ln(exp(x)) + ln(101^2) + 0^0", "x + 2*ln(101) + 1", ""),
]
# If x ≤ 0 then x ≤ 1, by way of a lemma.
LEMMA = {"name": "a", "show": tree("x < 1"), "proof": proof([], [1, "a"], [1, "given 1"], [1])}
GOOD = inequality("x <= 1", "x <= 0", [LEMMA], [1, "a"], [1, "contrary"])
SAMPLES = [
    *(json.loads(path.read_bytes()) for path in sorted(STORED.glob("format2/*.json"))),
    *(by_law(*row) for row in LAWS),
    *(identity(*row) for row in IDENTITIES),
    GOOD,
    counterexample("sqrt(x)^y > ceil(exp(y)); min(x, y) < 9", "log2(x) = 3; y != 0", 8, "1/2"),
]
SAMPLES = [item for item in SAMPLES if item["claim"]["kind"] in ("inequality", "counterexample")]


# The oracle. It shares no code with the kernel.


class Undefined(Exception):
    pass


def ball(number):
    return arb(fmpq(*Fraction(number).as_integer_ratio()))


def power(a, b):
    if (a < 0 and not b.contains_integer()) or (a == 0 and b < 0):
        raise Undefined
    if b.is_exact() and b.is_integer():
        return a ** b.unique_fmpz() if abs(b) < 10**6 else arb("nan")
    return arb(0) if a == 0 and b > 0 else (b * a.log()).exp()


FUNCTIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
FUNCTIONS |= {"^": power, "neg": operator.neg, "ln": arb.log, "log2": lambda a: a.log_base(2)}
FUNCTIONS |= {name: getattr(arb, name) for name in ("sqrt", "exp", "floor", "ceil", "min", "max")}
COMPARE = {"<": operator.lt, "<=": operator.le, "=": operator.eq}
COMPARE |= {">=": operator.ge, ">": operator.gt, "!=": operator.ne}
NEGATED = dict(zip(COMPARE, [*COMPARE][3:] + [*COMPARE][:3], strict=True))


def value(term, point):
    """A ball around the term. Raises Undefined if it surely is, ArithmeticError if it may be."""
    if not isinstance(term, list):
        return arb.const_e() if term == "e" else ball(point.get(term, term))
    name, *parts = term[0], *(value(part, point) for part in term[1:])
    last = parts[-1]
    if {"/": last == 0, "ln": last <= 0, "log2": last <= 0, "sqrt": last < 0}.get(name):
        raise Undefined
    if not (result := FUNCTIONS[name](*parts)).is_finite():
        raise ArithmeticError
    return result


def truths(relations, point):
    """For each relation True or False, or None if the balls do not tell."""
    sides = [(value(a, point), sign, value(b, point)) for a, sign, b in relations]
    return [COMPARE[s](a, b) or (False if COMPARE[NEGATED[s]](a, b) else None) for a, s, b in sides]


VALUES = [-3, -2, -1, 0, 1, 2, 3, 8, 40, "1/2", "-1/2", "3/2", "1/8", "-7/3"]


def check_against_oracle(data, chance, budget=300_000):
    """Whether the kernel accepts the file. If it does, arb must find nothing against the claim."""
    try:
        inequalities.check(data, budget)
    except kernel.Failure:
        return False
    stated = json.loads(data)["claim"]
    if stated["kind"] == "counterexample":
        with ctx.workprec(300), suppress(ArithmeticError):
            assert False not in truths(stated["given"], stated["point"]), data
            assert not all(truths(stated["goal"], stated["point"])), data
        return True
    for _ in range(30):
        point = {
            x: chance.choice(VALUES[:9] if x in stated["integers"] else VALUES)
            for x in stated["variables"]
        }
        with ctx.workprec(300), suppress(ArithmeticError, Undefined):
            if all(truths(stated["given"], point)):
                assert False not in truths(stated["goal"], point), (data, point)
    return True


def random_term(chance, depth):
    if depth == 0 or chance.random() < 0.15:
        return chance.choice(["x", "y", "x", "y", "e", 2, *chance.sample(VALUES, 3)])
    name = chance.choice([*FUNCTIONS, *"+-*/^", "ln"])
    count = 2 if name in (*"+-*/^", "min", "max") else 1
    return [name, *(random_term(chance, depth - 1) for _ in range(count))]


def mutated(document, chance):
    if chance.random() < 0.3:
        return forging.mutated(document, chance)
    leaves = [pair for pair in forging.places(document) if not isinstance(pair[1], dict | list)]
    path, old = chance.choice(leaves[2:])
    kin = next((list(group) for group in (COMPARE, FUNCTIONS) if old in group), None)
    return changed(document, path, chance.choice(kin) if kin else random_term(chance, 1))


def polynomial_value(polynomial, atoms, point):
    def atom(place):
        kind, name, operands, base = atoms[place]
        if kind in ("variable", "ln"):
            return ball(point[name]) if kind == "variable" else atom(base).log()
        inner = [polynomial_value(part, atoms, point) for part in operands]
        return inner[0] if kind == "named" else FUNCTIONS[name or kind](*inner)

    def product(monomial):
        return reduce(operator.mul, (power(atom(x), ball(k)) for x, k in monomial), arb(1))

    return sum((ball(c) * product(m) for m, c in polynomial.items()), arb(0))


def check_random_term(chance):
    """A term's enclosure, normal form and text must all agree with arb at a random point."""
    listed, point = random_term(chance, 3), {x: chance.choice(VALUES) for x in "xy"}
    work = kernel.Work(300_000)
    term = kernel_terms.read_term(listed, XY, work)
    numbers = {x: kernel.read_number(number, work) for x, number in point.items()}
    algebra = Algebra(Vocabulary(), work)
    with ctx.workprec(600), suppress(ArithmeticError, kernel.Exhausted):
        try:
            bits = chance.choice([64, 256])
            _, ends = kernel_enclosures.evaluate(term, numbers, bits, Algebra(Vocabulary(), work))
        except (kernel.Rejected, kernel_enclosures.Unsure):
            return
        true = value(listed, point)
        assert all(type(end) in (int, Fraction) for end in ends), (listed, point)
        assert not ball(ends[0]) > true and not ball(ends[1]) < true, (listed, point)
        assert value(tree(kernel_terms.text(term)), point).overlaps(true), listed
        for _, part in forging.places([listed]):
            if chance.random() < 0.5 and (isinstance(part, list) or part in ("x", "y")):
                known = part if value(part, point) > 0 else ["neg", part]
                if value(known, point) > 0:
                    known = kernel_terms.read_term(known, XY, work)
                    algebra.learn_positive(algebra.normal(known))
        normal = polynomial_value(algebra.normal(term), algebra.atoms, point)
        assert normal.overlaps(true), (listed, point)


# Valid certificates


def test_samples_are_accepted_and_true():
    assert {row[0] for row in LAWS} == set(kernel_laws.LAWS)
    for document in SAMPLES:
        assert check_against_oracle(encode(document), random.Random(0), 10**6), document


def test_statements():
    defined = "wherever every term is defined"
    assert verdict(GOOD)[1] == f"For all real x, y with x <= 0, {defined}: x <= 1."
    refuted = counterexample("ln(x)/2 > sqrt(y); x^-1 < y^'-1/2' + x^'1/2'", "x > 0", 1, "1/4", "x")
    assert verdict(refuted)[1] == (
        f"It is false that, for all real y and integer x with x > 0, {defined} "
        "(so y >= 0 and x != 0 and y > 0 and x >= 0): "
        "ln(x)/2 > sqrt(y) and x^(-1) < y^(-1/2) + x^(1/2). It fails at x = 1, y = 1/4."
    )
    closed = changed(changed(counterexample("e < 2"), "claim.variables", []), "claim.point", {})
    assert verdict(closed)[1] == f"It is false that, as numbers, {defined}: e < 2."


@pytest.mark.parametrize(
    "text",
    ["x - (y - 1)", "x/(y*2)", "(x^y)^2", "x^(y^2)", "(-x)^2", "-x^2", "(-2)^x", "-(x + y)"],
)
def test_text_keeps_the_brackets_that_matter(text):
    term = kernel_terms.read_term(tree(text), XY, kernel.Work(1000))
    assert kernel_terms.text(term) == text


@pytest.mark.parametrize(
    ("term", "facts"),
    [
        ("log2(sqrt(x))/y + ln(sqrt(x))", "x >= 0 and sqrt(x) > 0 and y != 0"),
        ("x^'1/2' + y^'-1/2' + x^-1", "x >= 0 and y > 0 and x != 0"),
        ("x^0 + x^1 + x^y + x*-1 + x*'1/2' + exp(x)", ""),
    ],
)
def test_domain_facts(term, facts):
    state = started(claim("inequality", f"0 < {term}", "", ""))
    assert kernel_terms.words([f for name, f in state.facts.items() if "domain" in name]) == facts


@pytest.mark.parametrize("sign", COMPARE)
@pytest.mark.parametrize("x", [-1, 0, 1])
def test_signs(sign, x):
    status, _ = verdict(counterexample(f"x {sign} 0", x=x))
    assert status == ("rejected" if COMPARE[sign](x, 0) else "proved")
    assert COMPARE[kernel_terms.OPPOSITE[sign]](x, 0) != COMPARE[sign](x, 0)


# Forgeries


@pytest.mark.parametrize("row", LAWS, ids=lambda row: row[0])
def test_law_gives_no_more_than_its_conclusion(row):
    state = started(by_law(*row)["claim"])
    conclusion = state.instance(by_law(*row)["evidence"]["proofs"][0]["steps"][0])
    equation = row[0] in ("max left", "max right", "power of zero", "equal")
    assert conclusion[1] == ("=" if equation else tree(row[3])[1])


@pytest.mark.parametrize("row", [row for row in LAWS if row[2]], ids=lambda row: row[0])
def test_each_premise_is_needed(row):
    valid = by_law(*row)
    complaint = ("rejected", f"a premise of the law {row[0]} is not shown")
    for index, (left, sign, right) in enumerate(valid["claim"]["given"]):
        allowed = [x for x in (-1, 0, 1) if COMPARE[sign](x, 0)]
        weaker = [s for s in COMPARE if any(COMPARE[s](x, 0) for x in {-1, 0, 1} - set(allowed))]
        shifted = [left, sign, ["+", right, 1 if sign == "<=" else -1]]
        for fact in [shifted, *([left, other, right] for other in weaker)]:
            assert verdict(changed(valid, f"claim.given.{index}", fact)) == complaint
        for cited in (None, ...):
            assert verdict(changed(valid, f"{STEP}.from.{index}", cited)) == complaint


STEP = "evidence.proofs.0.steps.0"
SUM = "evidence.proofs.0.sum"
POSITIVE = {"positive": "given 1"}
# A lemma that learns x > 0 from its own supposition, and expands x/x with that.
INNER = proof([{"positive": "a"}], [tree("x/x"), "a"], [1, "given 1"])
SCOPED = {"name": "a", "show": tree("x <= 0"), "proof": INNER}
NAMING = changed(LEMMA, "proof.steps", [law("square", "x")])


def number(text):
    return inequality(text, "", [{"name": "a", "number": tree(text)}], [1, "a"], [1, "contrary"])


FORGERIES = {
    "unknown operation": [changed(GOOD, "claim.goal.0.0", t) for t in (["sin", 1], [], [[], 1])],
    "wrong number of operands": [changed(GOOD, "claim.goal.0.0", ["ln", 1, 2])],
    "a relation is": [changed(GOOD, "claim.goal.0.1", sign) for sign in ("==", [], ...)],
    "not an integer or a fraction": [
        *(changed(GOOD, "claim.goal.0.0", term) for term in ("z", True, None, {}, "1/0")),
        number("x < 1"),
    ],
    "cannot be a variable": [
        changed(GOOD, "claim.variables.1", name) for name in ("e", "ln", "2", "a b", "y" * 41, [])
    ],
    "declared twice": [changed(GOOD, "claim.variables.1", "x")],
    "not among the variables": [changed(GOOD, "claim.integers", ["z"])],
    "no goal": [changed(changed(GOOD, "claim.goal", []), "evidence.proofs", [])],
    "unknown key": [
        *(changed(GOOD, f"{path}.point", {}) for path in ("claim", "evidence", STEP)),
        changed(identity("x", "x", "x > 0"), f"{STEP}.name", "a"),
        changed(counterexample("x > 0"), "claim.point.z", 0),
    ],
    "lacks the key": [changed(counterexample("x > 0"), "claim.point.y", ...)],
    '"rule"': [changed(item, "evidence.rule", "trust") for item in (GOOD, counterexample("x > 0"))],
    "each goal needs": [changed(GOOD, "claim.goal", trees("x <= 1; x <= -1"))],
    "a step must": [changed(GOOD, STEP, []), changed(GOOD, f"{STEP}.name", [])],
    "no fact is": [
        changed(GOOD, f"{SUM}.0.1", []),
        inequality("x^2 >= 0", "x <= 0", [NAMING], [1, "law"], [1, "contrary"]),
    ],
    "only a strict": [inequality("x > 0", f"x {s} 0", [POSITIVE]) for s in (">=", "<=", "=", "!=")],
    "it is false that": [number("ln(2) < '69/100'"), number("log2(8) < 3")],
    "unknown law": [by_law("wish", "x", "", "x > 0"), by_law([], "x", "", "x > 0")],
    "wrong number of terms": [by_law("square", "x; y", "", "x > 0")],
    "0 to 20 terms": [
        by_law("series below", f"x; {n}", "x >= 1", "x > 0") for n in ("-1", "21", "'1/2'", "y")
    ],
    "must be odd": [by_law("exp series", f"x; {n}", "", "x > 0") for n in (-1, 0, 2, 21, "y")],
    "a premise": [
        by_law("integers", "x; y", "x > y", "x >= y + 1", integers="x"),
        by_law("integers", "x; y", "x > y", "x >= y + 1", integers="y"),
        *(by_law("integers", f"{a}; 0", f"{a} > 0", f"{a} >= 1") for a in ("x/2", "e", "ln(x)")),
        *(
            inequality(
                f"{a} >= 1", "x > 0", [POSITIVE, law("integers", f"{a}; 0", None)], integers="x"
            )
            for a in ("1/x", "sqrt(x)")
        ),
        by_law("tangent", "-x", "x > 0", "ln(-x) <= -x - 1"),
        inequality("x > 0", "", [law("series below", "'1/2'; 1", None)]),
        inequality("x > 0", "", [law("tangent", "-1", None)]),
    ],
    "starts with a multiplier": [changed(GOOD, f"{SUM}.0", [])],
    "not shown to be positive": [
        inequality("x >= 0", "x <= 0", [], [-1, "given 1"], [1, "contrary"]),
        inequality("x > 1", "", [], [0]),
        inequality("x > 1", "", [], [tree("x^2")]),
        inequality("x > 1", "x <= 0", [SCOPED], ["x"], [1, "given 1"]),
        inequality("x > 1", "x <= 0", [SCOPED], [tree("x/x")]),
        inequality("x > 1", "x > 0", [POSITIVE], [tree("ln(x)")]),
        inequality("x > 1", "x + 1 > 0", [POSITIVE], [tree("ln(x + 1)")]),
        inequality("x > 1", "x^2 > 0", [POSITIVE], ["x"]),
        inequality("x > 1", "x*y > 0", [POSITIVE], ["x"]),
        inequality("x > 1", "x + y > 0", [POSITIVE], ["x"]),
        inequality("x > 1", "x < 0", [POSITIVE], ["x"]),
    ],
    "cannot use !=": [inequality("x = 0", "x <= 0", [], [1, "contrary"], [1, "given 1"], [1])],
    "no strict inequality": [
        inequality("x > 1", "", []),
        inequality("x > 0", "x >= 0", [], [1, "given 1"], [1, "contrary"]),
        inequality("x > 1", "x = x", [], [1, "given 1"]),
        inequality("x > 1", "x > 0; y >= y", [], [1, "given 1", "given 2"]),
    ],
    "does not cancel": [
        changed(GOOD, f"{STEP}.proof.sum.2", [2]),
        changed(
            changed(GOOD, "claim.goal", trees("x <= 1; x <= -1")),
            "evidence.proofs",
            GOOD["evidence"]["proofs"] * 2,
        ),
        identity("x/x", "1"),
        identity("sqrt(x^2)", "x"),
        identity("ln(x*y)", "ln(x) + ln(y)"),
        identity("ln(x^2)", "2*ln(x)", "x < 0"),
        identity("exp(ln(x))", "x"),
        identity("exp(ln(x)^2)", "x", "x > 0"),
        identity("exp(y*ln(x))", "x", "x > 0"),
        identity("floor(x)", "ln(x)"),
        identity("floor(x/2)", "floor(x/3)"),
        identity("x^y", "y^x"),
        identity("ln(10303)", "2*ln(101)"),
    ],
    "a fraction's value": [counterexample("x > 1", x="1/2", integers="x")],
    "breaks a given": [counterexample("x > 1", "x = 0; y > 0")],
    "the goal holds": [counterexample("x >= 0; sqrt(2)^2 = 2")],
    "a divisor is 0": [counterexample(goal) for goal in ("x > 1; 1/x > 0", "x^-1 > 1")],
    "argument is not positive": [counterexample("ln(x) > 1", x=x) for x in (0, -1)],
    "a power is not shown": [
        counterexample(f"{term} > 9") for term in ("sqrt(-1)", "0^'-1/2'", "(-2)^e", "0^-e")
    ],
    "do not decide": [counterexample("sqrt(3 + 2*sqrt(2)) != 1 + sqrt(2)")],
}


@pytest.mark.parametrize("complaint", FORGERIES)
def test_forgery_is_rejected(complaint):
    for document in FORGERIES[complaint]:
        status, message = verdict(document)
        assert status == "rejected" and complaint in message, (message, document)


def test_a_lemma_leaves_no_normal_form_behind():
    state = started(GOOD["claim"])
    inner, quotient = state.supposing_not("a", ("x", "<=", 0)), ("/", "x", "x")
    inner.apply({"positive": "a"})
    assert inner.normal(quotient) == {(): 1} != state.normal(quotient)


# Against the oracle


def test_random_terms():
    chance = random.Random(0)
    for _ in range(600):
        check_random_term(chance)


def test_mutants_that_are_accepted_are_true():
    chance = random.Random(0)
    files = (encode(mutated(chance.choice(SAMPLES), chance)) for _ in range(1000))
    assert sum(check_against_oracle(data, chance) for data in files) > 30


@pytest.mark.parametrize("bits", [4, 8, 64, 256])
def test_bounds_round_outwards(bits):
    """Few bits make a rounding in the wrong direction show."""
    chance = random.Random(bits)
    for _ in range(150):
        x = Fraction(chance.randint(1, 10 ** chance.randint(0, 3)), chance.randint(1, 300))
        with ctx.workprec(1000):
            for bound, at, true in [
                (kernel_enclosures.ln_bound, x, ball(x).log()),
                (kernel_enclosures.exp_bound, x, ball(x).exp()),
                (kernel_enclosures.exp_bound, -x, ball(-x).exp()),
                (kernel_enclosures.shortened, -x, ball(-x)),
            ]:
                low, high = (ball(bound(at, bits, up)) for up in (False, True))
                assert not low > true and not high < true
                assert bits < 64 or high - low < (1 + abs(true)) * arb(2) ** (20 - bits)


@pytest.mark.parametrize("name", [*"+-*/^", "max", "floor", "ln", "exp"])
def test_wide_intervals_hold_every_value(name):
    chance = random.Random(0)
    for _ in range(150):
        a, b = (sorted(Fraction(chance.randint(-6, 6), 2) for _ in range(3)) for _ in "ab")
        b = a if kernel_terms.OPERATIONS[name].arity == 1 else chance.choice([b, b[:1] * 3])
        try:
            ends = ((*a[::2],), (*b[::2],))[: kernel_terms.OPERATIONS[name].arity]
            low, high = kernel_enclosures.enclose(name, ends, 64, kernel.Work(10**6))
        except (kernel.Rejected, kernel_enclosures.Unsure):
            continue
        for x, y in ((x, y) for x in a for y in b):
            true = value([name, x, y][: 1 + kernel_terms.OPERATIONS[name].arity], {})
            assert not ball(low) > true and not ball(high) < true, (a, b)


# Standing alone, and limits


def test_runs_alone(tmp_path):
    for path in Path(kernel.__file__).parent.glob("kernel*.py"):
        shutil.copy(path, tmp_path)
    (tmp_path / "forged.json").write_bytes(encode(identity("x/x", "1")))
    for file, certificate, code, said in [
        ("kernel_inequalities.py", STORED / "format2/inequality.json", 0, "proved (inequality)"),
        ("kernel_inequalities.py", "forged.json", 1, "rejected: a sum does not cancel"),
        ("kernel_inequalities.py", STORED / "format1/realises.json", 2, "by kernel.py"),
        ("kernel.py", STORED / "format2/counterexample.json", 2, "by kernel_inequalities.py"),
    ]:
        command = [sys.executable, "-I", "-S", file, certificate]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == code and said in done.stdout + done.stderr


def test_a_condition_that_is_never_met_is_printed():
    vacuous = inequality("1 < 0*ln(0)", "", [], [1, "domain 1"])
    assert "(so 0 > 0): 1 < 0*ln(0)." in verdict(vacuous)[1]


@pytest.mark.parametrize("goal", ["(-1)^log2(8) > 0", "sqrt('1/4') != '1/2'"])
def test_exact_values_settle_what_enclosures_cannot(goal):
    assert verdict(counterexample(goal))[0] == "proved"


def test_a_missing_file_is_not_a_rejection(tmp_path):
    shutil.copy(inequalities.__file__, tmp_path)
    command = [sys.executable, "-I", "kernel_inequalities.py", STORED / "format2/inequality.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "one folder" in done.stderr


def test_an_operation_that_is_only_listed_gets_no_meaning(monkeypatch):
    monkeypatch.setitem(kernel_terms.OPERATIONS, "sin", kernel_terms.Operation(1))
    for document in (number("sin(1) > 2"), counterexample("sin(x) < 2"), identity("sin(x)", "0")):
        assert verdict(document) == ("rejected", 'there is no rule for the operation "sin"')


@pytest.mark.parametrize("name", kernel_terms.OPERATIONS)
def test_each_operation_is_read_written_enclosed_and_normalised(name):
    listed = [name, "5/2", 2][: 1 + kernel_terms.OPERATIONS[name].arity]
    algebra = Algebra(Vocabulary(), kernel.Work(10**6))
    term, true = kernel_terms.read_term(listed, XY, algebra.work), value(listed, {})
    _, (low, high) = kernel_enclosures.evaluate(term, {}, 64, algebra)
    assert not ball(low) > true and not ball(high) < true and high - low < Fraction(1, 10**9)
    assert polynomial_value(algebra.normal(term), algebra.atoms, {}).overlaps(true)
    assert value(tree(kernel_terms.text(term)), {}).overlaps(true)


def nested(name, depth, *others):
    return reduce(lambda term, _: [name, *others, term], range(depth), "x")


def with_term(document, term):
    return changed(document, "claim.goal.0.0", term)


@pytest.mark.parametrize("document", [identity("x", "0"), counterexample("x < 0", x=3)])
def test_huge_work_is_refused(document):
    for term in [
        tree("9^9^9^9"),
        tree("(x + y + 1)^1000000000"),
        tree("x^(2^50)"),
        ["exp", ["^", 10, 4000]],
    ]:
        assert verdict(with_term(document, term), 300_000)[0] == "undecided"
    assert verdict(with_term(document, nested("neg", 101)))[0] == "error"
    assert (
        verdict(changed(document, "claim.variables", [f"x{i}" for i in range(101)]))[0] == "error"
    )
    for term in (nested("min", 100, "y"), nested("/", 100, "x"), nested("^", 100, 2)):
        verdict(with_term(changed(document, "claim.goal.0.2", 10**9), term), 300_000)


def test_deep_proofs_are_refused():
    deep = reduce(lambda p, _: proof([LEMMA | {"proof": p}]), range(102), proof([]))
    assert verdict(changed(GOOD, "evidence.proofs.0", deep)) == (
        "error",
        "the depth of proofs is past the limit of 100",
    )


def test_powers_of_zero_are_charged():
    assert verdict(identity("0^(2^10000)", "0"), 100_000)[0] == "undecided"


def test_colliding_monomials_are_charged():
    """Python gives -1 and -2 one hash, and so too all of these monomials."""

    def spent(exponents):
        algebra = Algebra(Vocabulary(), kernel.Work(10**8))
        reduce(algebra.times, ({((x, k),): 1 for k in exponents} for x in range(8)))
        return algebra.work.spent

    assert spent([-1, -2]) > 10 * spent([1, 2])

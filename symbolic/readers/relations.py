"""Inequalities as people type them. The text becomes a tree as it stands, and is never run."""

import re
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from ..analysis.terms import FUNCTIONS, Relation, Term
from ..errors import InputError
from ..exact import exact
from .formulas import normalised, parse_number

MAX_LENGTH = 5_000
MAX_DEPTH = 60

_TOKEN = re.compile(
    r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[^\W\d]\w*|\*\*|[<>=!]=|=[<>]|\S"
)
_SPELLINGS = {"**": "^", "÷": "/", "==": "=", "≠": "!=", "ceiling": "ceil", "log_2": "log2"}
_SPELLINGS |= {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "Min": "min", "Max": "max"}
_BRACKETS = {"(": (")", None), "⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil")}
_NO_NAMES = {"pi", "π", "inf", "oo", "infinity", "nan", "neg", "log", "lg", *FUNCTIONS}


def checked_name(name: str) -> str:
    if not name.isidentifier() or len(name) > 40 or name in _NO_NAMES or name == "e":
        advice = "; the constant e is sympy.E" if name == "e" else ""
        raise InputError(f'"{name[:40]}" cannot be the name of a variable{advice}')
    return name


def parse_relations(text: str, defined: str | None = None) -> list[Relation]:
    """The links of a chain.

    >>> [relation.written() for relation in parse_relations("0 < x² ≤ 2^-n")]
    ['0 < x^2', 'x^2 <= 2^(-n)']
    """
    found = parse_term_or_relations(text, defined)
    if not isinstance(found, list):
        raise InputError(f'"{text[:60]}" is no relation; it needs one of < <= = != >= >')
    return found


def parse_term_or_relations(text: str, defined: str | None = None) -> Term | list[Relation]:
    """`defined` names a further function, which the caller gives a meaning."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"the formula is past the limit of {MAX_LENGTH:,} characters")
    parser = _Parser(text, defined)
    sides, signs = [parser.sum(0)], []
    while sign := parser.take("<", "<=", "=", "!=", ">=", ">"):
        signs.append(sign)
        sides.append(parser.sum(0))
    parser.expect("")
    for side in sides:
        check_depth(side)
    if "!=" in signs and len(signs) > 1:
        raise InputError("a chain with != can be read in two ways; give its links one by one")
    return [Relation(a, s, b) for s, (a, b) in zip(signs, pairwise(sides), strict=True)] or sides[0]


def check_depth(term: Term, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"the formula is past the limit of {MAX_DEPTH} nested operations")
    for part in term[1:] if isinstance(term, tuple) else ():
        check_depth(part, depth + 1)


class _Parser:
    def __init__(self, text: str, defined: str | None) -> None:
        self.defined = defined
        self.text = normalised(text).strip()
        found = [(_SPELLINGS.get(m[0], m[0]), m.end()) for m in _TOKEN.finditer(self.text)]
        self.tokens = [("", len(self.text)), *reversed(found)]

    def take(self, *signs: str) -> str | None:
        return self.tokens.pop()[0] if self.tokens[-1][0] in signs else None

    def expect(self, sign: str) -> None:
        if self.take(sign) is None:
            raise self.surprise()

    def surprise(self) -> InputError:
        token, end = self.tokens[-1]
        if not token:
            return InputError(f'the formula "{self.text[-40:]}" ends too early')
        advice = "; write * for a product" if token[0].isalnum() or token in _BRACKETS else ""
        if token in (",", ";", "and", "&", "=>"):
            advice = "; give each relation on its own, and write >= with the > first"
        return InputError(
            f'unexpected "{token[:20]}" at the end of "{self.text[:end][-30:]}"{advice}'
        )

    def sum(self, depth: int) -> Term:
        term = self.product(depth)
        while sign := self.take("+", "-"):
            term = sign, term, self.product(depth)
        return term

    def product(self, depth: int) -> Term:
        term = self.power(depth)
        while sign := self.take("*", "/"):
            other = self.power(depth)
            plain = sign == "/" and type(term) is type(other) is int and other
            term = exact(Fraction(term, other)) if plain else (sign, term, other)
        return term

    def power(self, depth: int) -> Term:
        check_depth(0, depth)
        if sign := self.take("+", "-"):
            term = self.power(depth + 1)
            return (
                term if sign == "+" else ("neg", term) if isinstance(term, tuple | str) else -term
            )
        base = self.atom(depth)
        return ("^", base, self.power(depth + 1)) if self.take("^") else base

    def atom(self, depth: int) -> Term:
        if opening := self.take(*_BRACKETS):
            inner, (closing, function) = self.sum(depth + 1), _BRACKETS[opening]
            self.expect(closing)
            return (function, inner) if function else inner
        token = self.tokens[-1][0]
        number = parse_number(token)
        if number is None and not token.isidentifier():
            raise self.surprise()
        self.tokens.pop()
        if number is not None:
            return number
        if token in ("log", "lg"):
            raise InputError(f"{token} needs a base: write ln or log2, or ln(x)/ln(b) for base b")
        if token in FUNCTIONS or (self.tokens[-1][0] == "(" and token != "e"):
            return self.call(token, depth)
        return token if token == "e" else checked_name(token)

    def call(self, name: str, depth: int) -> Term:
        if name not in (*FUNCTIONS, self.defined):
            raise InputError(
                f"{name[:40]} is not one of the functions {', '.join(FUNCTIONS)}; for a product, "
                f"write {name[:40]}*(…)"
            )
        if not self.take("("):
            raise InputError(f"write {name}(…), with brackets")
        parts = [self.sum(depth + 1)]
        while self.take(","):
            parts.append(self.sum(depth + 1))
        self.expect(")")
        if name == self.defined:
            return name, *parts
        if (len(parts) > 1) != (name in ("min", "max")):
            raise InputError(f"{name} takes {'one argument' if len(parts) > 1 else 'two or more'}")
        return reduce(lambda a, b: (name, a, b), parts) if len(parts) > 1 else (name, parts[0])

"""Polynomials and numbers as people type them. The text is parsed and never run."""

import re
from fractions import Fraction

from ..errors import InputError
from ..exact import Number, exact
from ..neuron import ONE, Monomial, Neuron, times
from .lexer import DECIMAL, Cursor, tokens
from .names import check_spellings

MAX_LENGTH = 100_000
MAX_DEPTH = 50
MAX_PRODUCTS = 200_000  # powers multiplied or added while expanding
MAX_EXPONENT = 1_000
MAX_DIGITS = 1_000

_LARGEST = 10**MAX_DIGITS
# Before a bracket or an operand these are functions, with or without a space between.
_FUNCTIONS = {
    *("exp", "log", "ln", "log2", "log10", "sqrt", "abs", "sin", "cos", "tan", "sinh", "cosh"),
    *("tanh", "relu", "max", "min", "floor", "ceil", "pow", "sum", "prod", "softplus", "logit"),
}


def parse_number(text: str) -> Number | None:
    """An integer, a decimal or a fraction, read exactly; `None` if the text is none of them.

    >>> parse_number("0.1"), parse_number("-3/6"), parse_number("1e3"), parse_number("nan")
    (Fraction(1, 10), Fraction(-1, 2), 1000, None)
    """
    text = text.strip().replace("−", "-")
    if not re.fullmatch(rf"[-+]?(?:[0-9]+/0*[1-9][0-9]*|{DECIMAL})", text[: MAX_DIGITS + 1]):
        return None
    _, _, exponent = text.lower().partition("e")
    if len(text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise InputError(f"a number is past the limit of {MAX_DIGITS:,} digits")
    return exact(Fraction(text))


def parse_polynomials(text: str) -> list[Neuron]:
    """Expand polynomials that are separated by commas. Every name is a variable.

    >>> [str(p) for p in parse_polynomials("2x (y + 1/2), (a - 1)**2")]
    ['x + 2*x*y', '1 - 2*a + a^2']
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"the formula is past the limit of {MAX_LENGTH:,} characters")
    check_spellings(tokens(text))
    parser = _Parser(text)
    polynomials = [parser.sum(0)]
    while parser.take(","):
        polynomials.append(parser.sum(0))
    parser.expect("")
    return polynomials


class _Parser(Cursor):
    """Recursive descent: a sum of products of signed powers."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.products = 0

    def expect(self, sign: str) -> None:
        if self.take(sign) is not None:
            return
        if self.is_at("~"):
            raise InputError(
                "this is one of R's formulas. Write the polynomial with its weights: for "
                'y ~ a*b + I(x^2), that is "w0 + w1*a + w2*b + w3*a*b + w4*x^2"'
            )
        raise self.surprise()

    def sum(self, depth: int) -> Neuron:
        if depth > MAX_DEPTH:
            raise InputError(f"brackets are nested past the limit of {MAX_DEPTH}")
        terms = list(self.product(depth).terms)
        while self.is_at("+", "-"):
            terms += self.product(depth).terms  # which reads the sign
        return self.collect(terms)

    def product(self, depth: int) -> Neuron:
        result = self.signed_power(depth)
        while True:
            if self.take("/"):
                divisor = dict(self.signed_power(depth).terms)
                if list(divisor) != [()]:
                    raise InputError("a polynomial can be divided only by a number other than 0")
                result = self.multiply(result, Neuron((((), 1 / Fraction(divisor[()])),)))
            elif self.take("*") or self.next.kind in ("name", "quoted") or self.is_at("("):
                result = self.multiply(result, self.signed_power(depth))
            else:
                return result

    def signed_power(self, depth: int) -> Neuron:
        result = ONE
        while sign := self.take("+", "-"):
            result = Neuron((((), result.terms[0][1] * (-1 if sign == "-" else 1)),))
        base, exponent = self.atom(depth), 1
        if self.take("^", "**"):
            closing = {"(": ")", "{": "}"}.get(self.take("(", "{") or "")
            kind, text = self.next.kind, self.next.text
            if not (kind == "number" and text.isdigit() and len(text) < 9):
                raise InputError(f"an exponent must be an integer from 0 to {MAX_EXPONENT:,}")
            exponent = int(self.advance().text)
            if closing:
                self.expect(closing)
        if exponent > MAX_EXPONENT:
            raise InputError(f"an exponent is past the limit of {MAX_EXPONENT:,}")
        for _ in range(exponent):
            result = self.multiply(result, base)
        return result

    def atom(self, depth: int) -> Neuron:
        if self.take("("):
            inner = self.sum(depth + 1)
            self.expect(")")
            return inner
        if self.next.kind == "sign":
            raise self.surprise()
        kind, text, _, end = self.advance()
        if kind == "number":
            return Neuron.collect([((), parse_number(text) or 0)])
        following = self.next
        applied = text.lower() in _FUNCTIONS and (following.kind != "sign" or self.is_at("("))
        if kind == "name" and (applied or self.text[end : end + 1] == "("):
            raise InputError(
                f"functions such as {text}(…) are not polynomials; for a product, write {text}*(…)"
            )
        return Neuron(((((text, 1),), 1),))

    def multiply(self, first: Neuron, second: Neuron) -> Neuron:
        longest = max((len(monomial) for monomial, _ in first.terms + second.terms), default=0)
        self.products += (1 + len(first.terms) * len(second.terms)) * (1 + longest // 8)
        if self.products > MAX_PRODUCTS:
            raise InputError(f"expanding the formula is past the limit of {MAX_PRODUCTS:,} steps")
        pairs = ((a, b) for a in first.terms for b in second.terms)
        return self.collect([(times(a[0], b[0]), a[1] * b[1]) for a, b in pairs])

    @staticmethod
    def collect(terms: list[tuple[Monomial, Number]]) -> Neuron:
        weights: dict[Monomial, Number] = {}
        for monomial, weight in terms:
            total = weights[monomial] = weights.get(monomial, 0) + weight
            if max(map(abs, total.as_integer_ratio())) > _LARGEST:
                raise InputError(f"a coefficient is past the limit of {MAX_DIGITS:,} digits")
        result = Neuron.collect(weights.items())
        if result.degree > MAX_EXPONENT:
            raise InputError(f"an exponent is past the limit of {MAX_EXPONENT:,}")
        return result

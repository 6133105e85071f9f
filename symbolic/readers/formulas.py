"""Polynomials and numbers as people type them. The text is parsed and never run."""

import re
import unicodedata
from fractions import Fraction

from ..errors import InputError
from ..exact import Number, exact
from ..neuron import ONE, Monomial, Neuron, times

MAX_LENGTH = 100_000
MAX_DEPTH = 50
MAX_PRODUCTS = 200_000  # powers multiplied or added while expanding
MAX_EXPONENT = 1_000
MAX_DIGITS = 1_000

_LARGEST = 10**MAX_DIGITS
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(
    rf"\s*(?:(?P<number>{_DECIMAL})"
    r"|(?P<name>[^\W\d]\w*(?:\[[0-9, ]+\]|(?<=_)\{\w+\})?)"
    r'|"(?P<quoted>[^"]+)"'
    r"|(?P<sign>\*\*|\S))"
)
# Before a bracket or an operand these are functions, with or without a space between.
_FUNCTIONS = {
    *("exp", "log", "ln", "log2", "log10", "sqrt", "abs", "sin", "cos", "tan", "sinh", "cosh"),
    *("tanh", "relu", "max", "min", "floor", "ceil", "pow", "sum", "prod", "softplus", "logit"),
}
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]+")
_SIGNS = str.maketrans("−–·⋅×∗", "--****")


def normalised(text: str) -> str:
    """Typeset signs, superscripts and subscripts in their plain forms."""
    return unicodedata.normalize("NFKC", _SUPERSCRIPTS.sub(r"^\g<0> ", text)).translate(_SIGNS)


def parse_number(text: str) -> Number | None:
    """An integer, a decimal or a fraction, read exactly; `None` if the text is none of them.

    >>> parse_number("0.1"), parse_number("-3/6"), parse_number("1e3"), parse_number("nan")
    (Fraction(1, 10), Fraction(-1, 2), 1000, None)
    """
    text = text.strip().replace("−", "-")
    if not re.fullmatch(rf"[-+]?(?:[0-9]+/0*[1-9][0-9]*|{_DECIMAL})", text[: MAX_DIGITS + 1]):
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
    parser = _Parser(text)
    polynomials = [parser.sum(0)]
    while parser.take(","):
        polynomials.append(parser.sum(0))
    parser.expect("")
    return polynomials


class _Parser:
    """Recursive descent: a sum of products of signed powers."""

    def __init__(self, text: str) -> None:
        # Quoted names stay as they are, so that they can match a table's columns.
        pieces = re.split('("[^"]*")', text.translate(str.maketrans("“”", '""')))
        pieces[::2] = map(normalised, pieces[::2])
        self.text = "".join(pieces).rstrip()
        self.tokens = [
            (str(m.lastgroup), m[str(m.lastgroup)], m.end()) for m in _TOKEN.finditer(self.text)
        ]
        self.tokens = [("sign", "", len(self.text)), *reversed(self.tokens)]
        self.products = 0

    def take(self, *signs: str) -> str | None:
        kind, text, _ = self.tokens[-1]
        return self.tokens.pop()[1] if kind == "sign" and text in signs else None

    def expect(self, sign: str) -> None:
        if self.take(sign) is None:
            raise self.surprise()

    def surprise(self) -> InputError:
        _, text, end = self.tokens[-1]
        if not text:
            return InputError("the formula ends too early")
        if text == "~":
            return InputError(
                "this is one of R's formulas. Write the polynomial with its weights: for "
                'y ~ a*b + I(x^2), that is "w0 + w1*a + w2*b + w3*a*b + w4*x^2"'
            )
        return InputError(f'unexpected "{text[:20]}" at the end of "{self.text[:end][-30:]}"')

    def sum(self, depth: int) -> Neuron:
        if depth > MAX_DEPTH:
            raise InputError(f"brackets are nested past the limit of {MAX_DEPTH}")
        terms = list(self.product(depth).terms)
        while self.tokens[-1][:2] in (("sign", "+"), ("sign", "-")):
            terms += self.product(depth).terms  # which reads the sign
        return self.collect(terms)

    def product(self, depth: int) -> Neuron:
        result = self.signed_power(depth)
        while True:
            kind, text, _ = self.tokens[-1]
            if self.take("/"):
                divisor = dict(self.signed_power(depth).terms)
                if list(divisor) != [()]:
                    raise InputError("a polynomial can be divided only by a number other than 0")
                result = self.multiply(result, Neuron((((), 1 / Fraction(divisor[()])),)))
            elif self.take("*") or kind in ("name", "quoted") or text == "(":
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
            kind, text, _ = self.tokens[-1]
            if not (kind == "number" and text.isdigit() and len(text) < 9):
                raise InputError(f"an exponent must be an integer from 0 to {MAX_EXPONENT:,}")
            exponent = int(self.tokens.pop()[1])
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
        kind, text, end = self.tokens[-1]
        if kind == "sign":
            raise self.surprise()
        self.tokens.pop()
        if kind == "number":
            return Neuron.collect([((), parse_number(text) or 0)])
        applied = text.lower() in _FUNCTIONS and (
            self.tokens[-1][0] != "sign" or self.tokens[-1][1] == "("
        )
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

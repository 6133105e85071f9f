"""Exact numbers."""

from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational

from .errors import InputError

Number = int | Fraction


def exact(value: object) -> Number:
    """An `int` or a `Fraction` equal to a Python, numpy or sympy rational.

    >>> exact(Fraction(6, 3)), exact(Fraction(1, 3))
    (2, Fraction(1, 3))
    """
    if type(value) is int:
        return value
    if not isinstance(value, Rational):
        raise InputError(
            f"{value!r} is not an integer or a fraction; write Rational(1, 3) or Fraction(1, 3), "
            "not a float"
        )
    numerator, denominator = int(value.numerator), int(value.denominator)
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def whole(name: str, value: object, least: int = 1, most: int | None = None) -> int:
    """The parameter as an `int` in its range, or an error that names it."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be an integer of at least {least}, not {value}")
    if most is not None and int(value) > most:
        limit = f"{most:,}" if most < 10**9 else f"{Decimal(most):.0e}"
        raise InputError(f"{name} is past the limit of {limit}")
    return int(value)


def number_text(number: Number) -> str:
    """Like `str`, which refuses integers of more than 4,300 digits."""
    numerator = f"{Decimal(number.numerator):f}"
    return numerator if number.denominator == 1 else f"{numerator}/{Decimal(number.denominator):f}"


def json_number(number: Number) -> int | str:
    """A number in a form that no JSON reader rounds.

    >>> json_number(7), json_number(2**60), json_number(Fraction(-1, 2))
    (7, '1152921504606846976', '-1/2')
    """
    if number.denominator == 1 and abs(number.numerator) <= 2**53:
        return number.numerator
    return number_text(number)

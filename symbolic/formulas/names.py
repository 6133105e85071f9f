"""The one check on names that users give, and the one way in which we make names up."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import count, pairwise

from ..analysis.operations import CONSTANTS, OPERATIONS
from ..errors import InputError
from .lexer import Token, tokens

MAX_NAME = 40

# Other spellings of the language's functions.
FUNCTION_SPELLINGS = {"ceiling": "ceil", "log_2": "log2", "Min": "min", "Max": "max"}
CONSTANT_SPELLINGS = {"π": "pi"}

_RESERVED = {
    *("inf", "oo", "infinity", "nan", "log", "lg"),
    *CONSTANTS,
    *(name for name, row in OPERATIONS.items() if row.reserved),
    *FUNCTION_SPELLINGS,
    *CONSTANT_SPELLINGS,
}
# Cyrillic and Greek letters that are drawn like Latin ones.
_AS_DRAWN = str.maketrans(
    "аеорсухіјѕАВЕКМНОРСТХ" + "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "ℯⅇ",
    "aeopcyxijsABEKMHOPCTX" + "oABEZHIKMNOPTYX" + "ee",
)
_FUNCTION_AND_ARGUMENT = re.compile(r"(ln|log2|log|sqrt|exp)(\w+)")


def checked_name(name: object) -> str:
    """The name as a formula means it, if a formula can use it for a variable.

    >>> checked_name("x₁"), checked_name("ℓ")
    ('x1', 'ℓ')
    >>> checked_name("e")
    Traceback (most recent call last):
    shatterproof.symbolic.errors.InputError: "e" cannot be the name of a variable: it is the \
constant 2.718…, which sympy calls sympy.E
    """
    found = tokens(name) if isinstance(name, str) and len(name) <= MAX_NAME else []
    meant = found[0].text if len(found) == 1 and found[0].kind == "name" else ""
    drawn = meant.translate(_AS_DRAWN)
    if drawn in CONSTANTS:
        reason = f"it is {CONSTANTS[drawn].description}"
    elif drawn in _RESERVED:
        reason = "the language of formulas has that word"
    elif not meant.isidentifier() or len(meant) > MAX_NAME:
        reason = f"a name has up to {MAX_NAME} letters, digits and _, and no digit comes first"
    else:
        return meant
    raise InputError(f'"{str(name)[:MAX_NAME]}" cannot be the name of a variable: {reason}')


def checked_names(names: Iterable[object]) -> list[str]:
    """Like `checked_name`, for names that must stay apart.

    >>> checked_names(["n", "x₁"])
    ['n', 'x1']
    """
    given = list(names)
    meant = [checked_name(name) for name in given]
    check_spellings(tokens(str(name))[0] for name in given)
    return meant


def names_of_keywords(
    keywords: Iterable[str], formulas: Iterable[object], defined: Iterable[str] = ()
) -> dict[str, str]:
    """Each keyword argument, under the name that it has in the formulas.

    Python turns the keyword ℓ into l, so l names the formulas' ℓ unless they have an l too, or
    ℓ is `defined` in another way. A keyword that no formula mentions can clash with nothing.

    >>> names_of_keywords(["l", "e"], ["ℓ <= 3"])
    {'ℓ': 'l', 'e': 'e'}
    """
    used = {token.text for text in formulas for token in tokens(str(text))} - set(defined)
    names: dict[str, str] = {}
    for keyword in keywords:
        folded = unicodedata.normalize("NFKC", keyword)
        alike = [name for name in used if unicodedata.normalize("NFKC", name) == folded]
        name = checked_name(alike[0] if len(alike) == 1 else keyword) if alike else keyword
        if names.setdefault(name, keyword) != keyword:
            raise InputError(f"{names[name]} and {keyword} are two values for the name {name}")
    return names


def fresh_name(stem: str, taken: Container[str]) -> str:
    """A name of our own, which is none of the user's.

    >>> fresh_name("T", {"T", "T_1"})
    'T_2'
    """
    numbered = (f"{stem[: MAX_NAME - 10]}_{number}" for number in count(1))
    return next(name for name in numbered if name not in taken and name not in _RESERVED)


def check_spellings(found: Iterable[Token]) -> None:
    """Refuse two names that look the same. We cannot know if they are one variable or two."""
    first_typed: dict[str, str] = {}
    for token in found:
        if token.kind == "name" and token.text not in _RESERVED:
            other = first_typed.setdefault(token.text.translate(_AS_DRAWN), token.typed)
            if other != token.typed:
                raise InputError(
                    f"the names {other} and {token.typed} look alike, but are written with "
                    f"different characters ({other!a} and {token.typed!a}); spell one variable in "
                    "one way, and give two variables clearly different names"
                )


def other_readings(texts: Iterable[object]) -> tuple[str, ...]:
    """Check the spellings in one statement's formulas, and warn of what they may have meant.

    >>> other_readings(["ln2 < 1"])
    ('ln2 is read as a variable; for the function, write ln(2)',)
    """
    found = [token for text in texts if isinstance(text, str) for token in tokens(text)]
    check_spellings(found)
    names = {token.text for token in found if token.kind == "name"}
    applied = {token.text for token, following in pairwise(found) if following.text == "("}
    plain = [token for token in found if token.text not in applied]
    warnings = (warning for token in plain for warning in _doubts(token, names))
    return tuple(dict.fromkeys(warnings))


def _doubts(token: Token, names: set[str]) -> Iterator[str]:
    text = token.text
    if token.kind == "number":
        # Nobody writes 1e for e, so 1e-3 is in no doubt.
        if (parts := re.fullmatch(r"(.+)e([-+])(.+)", text)) and parts[1] != "1":
            times, sign, rest = parts.groups()
            yield (
                f"{text} is read as {times}*10^({sign}{rest}); with the constant e, write "
                f"{times}*e {sign} {rest}"
            )
    elif token.kind != "name" or text in _RESERVED:
        return
    elif text in ("E", "Pi", "PI"):
        yield f"{text} is read as a variable; the constant is {text.lower()}"
    elif (call := _FUNCTION_AND_ARGUMENT.fullmatch(text)) and (
        call[2].isdigit() or len(call[2]) == 1 or call[2] in names
    ):
        function = "ln" if call[1] == "log" else call[1]
        yield f"{text} is read as a variable; for the function, write {function}({call[2]})"
    elif len(text) > 1 and set(text) <= names | CONSTANTS.keys():
        yield f"{text} is read as one variable; for the product, write {'*'.join(text)}"

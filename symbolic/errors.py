"""The ways in which a question gets no verdict."""


class InputError(ValueError):
    """The caller's input is wrong or past a limit. The message says how.

    It names an argument in backticks, as `one_hot`. The command line shows that as its option.

    >>> from shatterproof.symbolic import PointSet
    >>> try:
    ...     PointSet(["x"], [])
    ... except InputError as error:
    ...     print(error)
    there are no points
    """


class Undecided(Exception):
    """A solver gave no answer, or a kernel's budget ran out. It says nothing about the claim.

    >>> try:
    ...     raise Undecided("z3 gave no answer")
    ... except Undecided as reason:
    ...     print(f"undecided: {reason}")
    undecided: z3 gave no answer
    """


class Mistranslation(RuntimeError):
    """What we built differs from what the user wrote. It is our fault, and never a verdict."""

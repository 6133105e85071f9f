"""The ways in which a question gets no verdict."""


class InputError(ValueError):
    """The caller's input is wrong or past a limit. The message says how.

    It names an argument in backticks, as `one_hot`. The command line shows that as its option.
    """


class Undecided(Exception):
    """A solver gave no answer, or a kernel's budget ran out."""


class Mistranslation(RuntimeError):
    """What we built differs from what the user wrote. It is our fault, and never a verdict."""

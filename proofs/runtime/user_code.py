"""Calling a user's function. Its faults are the user's to mend, so each is told with its place."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import TypeVar

from ...symbolic.errors import InputError, Mistranslation, Undecided

T = TypeVar("T")


@contextmanager
def running(path: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # stdout is for results alone
            yield
    except (Mistranslation, Undecided, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        if isinstance(error, InputError) and re.match(r"\S+\.py(, line \d+)?: ", str(error)):
            raise  # it has its place
        place = f"{path}, line {frames[-1].lineno}" if frames else path
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{place}: {kind}{error}") from None


def source_file(function: Callable[..., object]) -> str:
    """The file that defines a function, or failing that its name.

    >>> source_file(abs)
    '<built-in function abs>'
    """
    return getattr(getattr(function, "__code__", None), "co_filename", repr(function))


def called(function: Callable[..., T], arguments: Mapping[str, object]) -> T:
    with running(source_file(function)):
        return function(**arguments)

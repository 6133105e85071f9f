"""Hard deadlines. Solvers do not always honour their own, so the work runs in a child process."""

import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import TypeVar, cast

from ...symbolic.errors import InputError
from ..result import Listener, Progress, Result

R = TypeVar("R", bound=Result)

_QUIET_SECONDS = 0.1  # between two reports of mere progress


def with_deadline(
    work: Callable[[Listener], R], timeout: float | None, listener: Listener, unfinished: R
) -> R:
    """Run `work`. If time runs out, kill it and return its last partial answer, or `unfinished`.

    With no timeout it runs in this process. With one, even an infinite one, Ctrl-C also stops it
    at once, whatever a solver is doing.
    """
    if timeout is None:
        return work(listener)
    if not timeout >= 0:
        raise InputError(f"timeout must be 0 seconds or more, not {timeout}")
    deadline = time.monotonic() + timeout
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(work, sender))
    try:
        child.start()
        sender.close()
        while (left := deadline - time.monotonic()) > 0:
            if not receiver.poll(min(left, 60)):
                continue
            try:
                message = receiver.recv()
            except EOFError:
                raise RuntimeError("the working process died without an answer") from None
            if isinstance(message, BaseException):
                raise message
            if not isinstance(message, Progress):
                return cast(R, message)
            if message.partial is not None:
                unfinished = cast(R, message.partial)
            listener(message)
        return replace(
            unfinished, status="undecided", message=f"Time ran out. {unfinished.message}"
        )
    finally:
        if child.pid is not None:
            child.kill()
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)  # the workers that it started
            child.join()
        receiver.close()


def _serve(work: Callable[[Listener], Result], sender: Connection) -> None:
    os.setpgid(0, 0)
    gc.freeze()  # the collector need not scan what the parent imported
    threading.Thread(target=_die_with_parent, daemon=True).start()
    last = 0.0

    def report(progress: Progress) -> None:
        nonlocal last
        if progress.partial is not None or not progress.done or time.monotonic() > last:
            last = time.monotonic() + _QUIET_SECONDS
            sender.send(progress)

    try:
        sender.send(work(report))
    except (InputError, MemoryError) as error:
        sender.send(error)
    except BaseException as fault:
        error_copy = RuntimeError(repr(fault))
        error_copy.add_note(traceback.format_exc())
        sender.send(error_copy)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os.killpg(0, signal.SIGKILL)

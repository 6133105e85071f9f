"""Starting processes that end when their parent does, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Windows has no `ForkContext`
    from multiprocessing.context import ForkContext, SpawnContext


def start_context() -> "ForkContext | SpawnContext":
    """`fork`, which is quick, unless the platform lacks it or the program chose another method."""
    # A worker of a Pool may have no children, lest they outlive it. Ours never do.
    multiprocessing.current_process().daemon = False
    # The default comes first. Any library may have fixed it, so it shows no choice.
    methods = multiprocessing.get_all_start_methods()
    chosen = multiprocessing.get_start_method(allow_none=True)
    if "fork" in methods and chosen in (None, "fork", methods[0]):
        return multiprocessing.get_context("fork")
    return multiprocessing.get_context("spawn")


def follow_parent() -> None:
    """In a child: end when the parent has ended."""
    threading.Thread(target=_end_after_parent, daemon=True).start()


def lead_group() -> None:
    """In a child: let `kill_group` reach all that it starts, such as Lean."""
    if sys.platform != "win32":
        os.setpgid(0, 0)


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # it leads none, or all have ended
            os.killpg(leader, signal.SIGKILL)


def _end_after_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        kill_group(os.getpid())
        os._exit(1)

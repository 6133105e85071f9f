"""Writing files so that a reader sees the old content or the new, and never half."""

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..symbolic.errors import InputError

PathLike = str | os.PathLike[str]


def _draft(folder: Path) -> Path:
    return folder / f".{os.urandom(8).hex()}.part"


def check_writable(path: PathLike) -> None:
    """Fail now if writing this file, or into this folder, would fail later. Nothing is left."""
    target = Path(path)
    try:
        if target.exists() and not (target.is_file() or target.is_dir()):
            return  # opening a pipe would disturb its reader
        target = Path(os.path.realpath(target))
        start = target.parent if target.is_file() else target
        draft = _draft(next(place for place in (start, *start.parents) if place.exists()))
        try:
            draft.write_bytes(b"\n")  # an empty file fits on a full disk
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_atomically(path: PathLike, data: bytes) -> None:
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a pipe or a device must not be replaced
            target.write_bytes(data)
            return
        target = target.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft(target.parent)
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_together(
    folder: PathLike, files: Mapping[str, bytes], removing: Iterable[str] = ()
) -> None:
    """Write all these files into a folder and remove those others, or else change no file.

    Everything is written aside first, so that only renames are left, and those can be undone.
    """
    root = Path(folder)
    aside = _draft(root)
    try:
        try:
            aside.mkdir(parents=True)
            moves = []
            for number, name in enumerate(dict.fromkeys([*files, *removing])):
                if (root / name).is_file():
                    moves.append((root / name, aside / f"old{number}"))
            for number, (name, data) in enumerate(files.items()):
                (aside / f"new{number}").write_bytes(data)
                moves.append((aside / f"new{number}", root / name))
            _move_all(moves)
        finally:
            shutil.rmtree(aside, ignore_errors=True)
    except OSError as error:
        place = error.filename2 or folder
        raise InputError(f"cannot write {place}: {error.strerror}") from None


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(exist_ok=True)
            source.replace(target)
            done.append((source, target))
    except BaseException:  # Ctrl-C too
        for source, target in reversed(done):
            target.replace(source)
        raise

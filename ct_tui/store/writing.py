"""Replace a file beside an agent that takes no locks."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ct_tui.errors import FileError
from ct_tui.store.reading import cause_of

T = TypeVar("T")

_SHARING_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6)
# Windows cannot rename over a file that we hold open.
_CAN_HOLD_OPEN = os.name == "posix"
_LOCK_SECONDS = 15


class Conflict(Exception):
    """The file was not what we planned against. It is left as its other writer made it."""


def swap(target: Path, expected: bytes | None, wanted: bytes | None) -> None:
    """Turn the file from `expected` into `wanted`, where None means no file."""
    try:
        if wanted is None:
            if (late := _when_unchanged(target, expected, target.unlink)) is not None:
                save(target, late)
                raise Conflict
            return
        with _staged(target, wanted) as temporary:
            late = _when_unchanged(target, expected, lambda: os.replace(temporary, target))
        if late is not None and expected is not None:
            _carry_over(target, expected, late)
    except OSError as error:
        raise FileError("cannot-write", path=target, cause=cause_of(error)) from error


def _when_unchanged(target: Path, expected: bytes | None, act: Callable[[], object]) -> bytes | None:
    """Compare last, then act. Returns what the old file came to hold, if it was written to in between."""

    def attempt() -> bytes | None:
        if expected is None:
            if target.exists():
                raise Conflict
            act()
            return None
        try:
            old = target.open("rb")
        except FileNotFoundError as error:
            raise Conflict from error
        with old:
            if old.read() != expected or not os.path.samestat(os.fstat(old.fileno()), target.stat()):
                raise Conflict
            if not _CAN_HOLD_OPEN:
                old.close()
            act()
            if old.closed:
                return None
            old.seek(0)
            return None if (held := old.read()) == expected else held

    return _patiently(attempt)


def _patiently(attempt: Callable[[], T]) -> T:
    """On Windows an editor, indexer or virus scanner may hold the file for a moment."""
    for wait in _SHARING_WAITS:
        try:
            return attempt()
        except PermissionError:
            time.sleep(wait)
    return attempt()


def _carry_over(target: Path, expected: bytes, late: bytes) -> None:
    if late.startswith(expected):
        with target.open("ab") as file:
            file.write(late[len(expected) :])
        return
    # It was rewritten in place. That writer's version goes back, and the decision is made again.
    save(target, late)
    raise Conflict


@contextmanager
def _staged(target: Path, data: bytes, sync: bool = True) -> Iterator[Path]:
    # Our lock makes one fixed name safe, and the next write clears what a crash left.
    temporary = target.with_name(f".{target.name}.ct-tui.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError):
                _copy_ownership(target.stat(), temporary)
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)


def _copy_ownership(status: os.stat_result, temporary: Path) -> None:
    # Network and WSL drives may have neither modes nor owners.
    with suppress(PermissionError):
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(temporary, status.st_uid, status.st_gid)


def save(target: Path, data: bytes, sync: bool = True) -> None:
    """Write a whole file at once, whatever it held."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _staged(target, data, sync) as temporary:
            rename(temporary, target)
    except OSError as error:
        raise FileError("cannot-write", path=target, cause=cause_of(error)) from error


def rename(source: Path, target: Path) -> None:
    _patiently(lambda: os.replace(source, target))


def missing_folders(path: Path) -> list[Path]:
    """The folders that writing this file would create, outermost first."""
    return [folder for folder in reversed(path.parents) if not os.path.lexists(folder)]


def make_folders(folders: list[Path]) -> None:
    for folder in folders:
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise FileError("cannot-write", path=folder, cause=cause_of(error)) from error


def remove_empty_folders(folders: list[Path]) -> None:
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def locked(state: Path) -> Iterator[None]:
    """One lock for each user, since projects share the global files."""
    from filelock import FileLock, Timeout

    lock = FileLock(state / "lock", timeout=_LOCK_SECONDS)
    try:
        state.mkdir(parents=True, exist_ok=True)
        lock.acquire(poll_interval=0.01)
    except Timeout as error:
        raise FileError("locked", path=state / "lock") from error
    except OSError as error:
        raise FileError("cannot-write", path=state, cause=cause_of(error)) from error
    try:
        yield
    finally:
        lock.release()

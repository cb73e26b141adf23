"""Replace a file beside an agent that takes no locks."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ct_tui.model.errors import FileError
from ct_tui.store.reading import cause_of

T = TypeVar("T")

_SHARING_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6)
# Windows cannot rename over a file that we hold open.
_CAN_HOLD_OPEN = os.name == "posix"
_LOCK_SECONDS = 15
_SAVE_SECONDS = 2.5


class Conflict(Exception):
    """The file was not what we planned against. It is left as its other writer made it."""


def swap(target: Path, expected: bytes | None, wanted: bytes | None) -> None:
    """Turn the file from `expected` into `wanted`, where None means no file."""
    try:
        if wanted is None:
            _when_unchanged(target, expected, target.unlink)
            return
        with _staged(target, wanted) as temporary:
            _when_unchanged(target, expected, lambda: os.replace(temporary, target))
    except OSError as error:
        raise FileError("cannot-write", path=target, cause=cause_of(error)) from error


def _when_unchanged(target: Path, expected: bytes | None, act: Callable[[], object]) -> None:
    """Compare last, then act, then look at the old file once more."""

    def attempt() -> None:
        if expected is None:
            if target.exists():
                raise Conflict
            act()
            return
        try:
            old = target.open("rb")
        except FileNotFoundError as error:
            raise Conflict from error
        with old, _linked(target) as link:
            if old.read() != expected or not os.path.samestat(os.fstat(old.fileno()), target.stat()):
                raise Conflict
            if not _CAN_HOLD_OPEN:
                old.close()
            act()
            if not old.closed:
                old.seek(0)
                _carry_over(target, expected, old.read(), link)

    _patiently(attempt)


@contextmanager
def _linked(target: Path) -> Iterator[Path | None]:
    """A second name for the file, by which it can be put back. None on a drive without hard links."""
    link = target.with_name(f".{target.name}.ct-tui.old")
    link.unlink(missing_ok=True)
    try:
        os.link(target, link)
    except FileNotFoundError as error:
        raise Conflict from error
    except OSError:
        yield None
        return
    try:
        yield link
    finally:
        link.unlink(missing_ok=True)


def wait_while_empty(path: Path) -> None:
    """A program that saves in place truncates first, so a file that has just become empty may be in mid-save."""
    with suppress(OSError):
        while not (status := path.stat()).st_size and 0 <= time.time() - status.st_mtime < _SAVE_SECONDS:
            time.sleep(0.01)


def _patiently(attempt: Callable[[], T]) -> T:
    """On Windows an editor, indexer or virus scanner may hold the file for a moment."""
    for wait in _SHARING_WAITS:
        try:
            return attempt()
        except PermissionError:
            time.sleep(wait)
    return attempt()


def _carry_over(target: Path, expected: bytes, late: bytes, link: Path | None) -> None:
    if late == expected:
        return
    if late.startswith(expected) and target.exists():
        with target.open("ab") as file:
            file.write(late[len(expected) :])
    elif link:
        # Its writer may not have finished, so the file itself goes back, and never a copy of its bytes.
        os.replace(link, target)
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

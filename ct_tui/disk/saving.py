"""Write whole files, make folders, and take our lock."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ct_tui.disk.access import OWNER_ONLY, OWNER_ONLY_FOLDER, copy_access, set_mode
from ct_tui.disk.reading import cause_of
from ct_tui.model.errors import FileError, Refused

T = TypeVar("T")

_SHARING_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6)
_LOCK_SECONDS = 15
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EINVAL)


def patiently(attempt: Callable[[], T]) -> T:
    """Try again for about a second on a PermissionError. On Windows a scanner or editor may hold a file briefly."""
    for wait in _SHARING_WAITS:
        try:
            return attempt()
        except PermissionError:
            time.sleep(wait)
    return attempt()


def temporary_for(target: Path) -> Path:
    """The temporary name for a file. Our lock makes a fixed name safe, and the next run can clear what a crash left."""
    return target.with_name(f".{target.name}.ct-tui.tmp")


@contextmanager
def staged(target: Path, data: bytes, sync: bool = True, mode: int | None = None) -> Iterator[Path]:
    """A file that is ready to take the target's place. It has this mode, or else the target's own access."""
    temporary = temporary_for(target)
    is_new = not os.path.exists(target)
    # Closed from the start, since whoever opens it now can read all that is written later.
    at_first = 0o666 if is_new and mode is None else OWNER_ONLY
    try:
        temporary.unlink(missing_ok=True)
        temporary.touch(at_first, exist_ok=False)
        with temporary.open("r+b") as file:
            if mode is not None:
                set_mode(temporary, mode)
            elif not is_new:
                copy_access(target, temporary)
            file.write(data)
            file.flush()
            if sync:
                with _if_the_drive_can():
                    os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)


@contextmanager
def _if_the_drive_can() -> Iterator[None]:
    """Pass over the error of a call that the drive does not support. Network and WSL drives may have no way to sync."""
    try:
        yield
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


def save(target: Path, data: bytes, sync: bool = True) -> None:
    """Write one of our own files at once, whatever it held."""
    try:
        _make_private_folder(target.parent)
        with staged(target, data, sync, OWNER_ONLY) as temporary:
            rename(temporary, target)
    except OSError as error:
        raise FileError("cannot-write", path=target, cause=cause_of(error)) from error


def _make_private_folder(folder: Path) -> None:
    """Make a folder and its missing parents for the owner alone, since ours hold text from private files."""
    for missing in missing_folders(folder / "file"):
        missing.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)


def rename(source: Path, target: Path) -> None:
    patiently(lambda: os.replace(source, target))


def missing_folders(path: Path) -> list[Path]:
    """The folders that writing this file would create, outermost first."""
    return [folder for folder in reversed(path.parents) if not os.path.lexists(folder)]


def make_folders(folders: list[Path], closed: Path) -> None:
    """Make these folders, in order. A folder at or under `closed` is for the owner alone."""
    for folder in folders:
        try:
            folder.mkdir(OWNER_ONLY_FOLDER if folder.is_relative_to(closed) else 0o777, exist_ok=True)
        except OSError as error:
            raise FileError("cannot-write", path=folder, cause=cause_of(error)) from error


def remove_empty_folders(folders: list[Path]) -> None:
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()


def remove_own_folder(folder: Path) -> None:
    """Remove a folder inside our state folder, with the files in it."""
    if folder.exists():
        for path in list(folder.iterdir()):
            path.unlink()
        folder.rmdir()


@contextmanager
def locked(state: Path) -> Iterator[None]:
    """Hold our lock. There is one for each user, since projects share the global files."""
    from filelock import FileLock, Timeout

    lock = FileLock(state / "lock", timeout=_LOCK_SECONDS)
    try:
        _make_private_folder(state)
        lock.acquire(poll_interval=0.01)
    except Timeout as error:
        raise FileError("locked", path=state / "lock") from error
    except OSError as error:
        raise FileError("cannot-write", path=state, cause=cause_of(error)) from error
    try:
        yield
    finally:
        lock.release()


def change_link(link: Path, leads_to: str, is_wanted: bool) -> None:
    """Make or remove a symbolic link, and never touch what it leads to."""
    try:
        if is_wanted:
            os.symlink(leads_to, link)
        elif os.readlink(link) == leads_to:
            link.unlink()
        else:
            raise Refused("file-changed", path=link)
    except OSError as error:
        raise FileError("cannot-write", path=link, cause=cause_of(error)) from error

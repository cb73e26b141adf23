"""Read files that someone else may be writing."""

import os
import stat
from pathlib import Path
from typing import BinaryIO

from ct_tui.model.errors import FileError

LIMIT_MIB = 32
_TRIES = 5
_CHUNK = 1 << 18

Signature = tuple[int, int, int, int]


def signature(status: os.stat_result) -> Signature:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def read_bytes(path: Path, limit_mib: int = LIMIT_MIB) -> bytes | None:
    """The file's bytes once it holds still, or None when there is no file."""
    return read_with_status(path, limit_mib=limit_mib)[0]


def read_with_status(
    path: Path, known: bytes | None = None, limit_mib: int = LIMIT_MIB
) -> tuple[bytes | None, os.stat_result | None]:
    """A file's bytes and status. Bytes that equal `known` are that very object, so that a large file is not copied."""
    try:
        for _ in range(_TRIES):
            before = os.stat(path)
            if not stat.S_ISREG(before.st_mode):
                raise FileError("not-a-file", path=path)
            if before.st_size > limit_mib << 20:
                raise FileError("too-large", path=path, limit=limit_mib)
            with open(path, "rb", buffering=0) as file:
                if known is not None and len(known) == before.st_size and grown_by(file, known) == b"":
                    data = known
                else:
                    file.seek(0)
                    data = file.read()
            after = os.stat(path)
            if signature(after) == signature(before):
                break
    except (FileNotFoundError, NotADirectoryError):
        return None, None
    except OSError as error:
        raise FileError("cannot-read", path=path, cause=cause_of(error)) from error
    return data, after


def grown_by(file: BinaryIO, start: bytes) -> bytes | None:
    """What the file holds after these bytes, or None if it does not begin with them."""
    file.seek(0)
    offset = 0
    while offset < len(start):
        chunk = file.read(min(_CHUNK, len(start) - offset))
        if not chunk or not start.startswith(chunk, offset):
            return None
        offset += len(chunk)
    return file.read()


def decode(path: Path | str, data: bytes) -> str:
    """A file's UTF-8 text with any BOM and line endings left in, so that encoding it again gives the same bytes."""
    if b"\n" not in data and data.count(b"\r") > 1:
        raise FileError("cr-line-endings", path=path)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise FileError("not-utf8", path=path, line=data.count(b"\n", 0, error.start) + 1) from error


def read_text(path: Path, limit_mib: int = LIMIT_MIB) -> str | None:
    data = read_bytes(path, limit_mib)
    return None if data is None else decode(path, data)


def cause_of(error: OSError) -> str:
    return error.strerror or str(error) or type(error).__name__


def exists(path: Path) -> bool:
    return os.path.exists(path)


def real_place(path: Path) -> str:
    """A spelling of the path that is equal for all the names and links that lead to one file or folder."""
    return os.path.normcase(os.path.realpath(path))


def same_place(a: Path, b: Path) -> bool:
    return real_place(a) == real_place(b)

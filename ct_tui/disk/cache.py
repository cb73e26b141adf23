"""What is slow to work out, kept between runs in one SQLite file for each project. Losing it costs only time."""

import io
import os
import pickle
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from ct_tui.disk.locations import user_path
from ct_tui.disk.walking import Walker

T = TypeVar("T")

MOST_PROJECTS = 20
_WAIT_SECONDS = 0.05
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")
_PLAIN_TYPES = {"array": ("array", "_array_reconstructor"), "datetime": ("date",)}


def cache_dir() -> Path:
    if moved := os.environ.get("CT_TUI_CACHE_DIR"):
        return user_path(moved)
    from platformdirs import user_cache_path

    return user_cache_path("ct-tui", appauthor=False)


class Cache:
    """One project's cache. A file that is damaged, foreign, read-only or locked counts as empty, never as an error."""

    def __init__(self, folder: Path, project: Path) -> None:
        self.path = folder / f"{blake2b(os.fsencode(project.absolute()), digest_size=10).hexdigest()}.sqlite"
        self._held: dict[str, tuple[bytes, Any]] = {}
        self._building: dict[str, RLock] = {}

    def remember(self, name: str, key: bytes, build: Callable[[T | None], T]) -> T:
        """What was built under this key. If the key has changed, `build` gets the outdated value to reuse parts of."""
        with self._building.setdefault(name, RLock()):
            known: tuple[bytes, T] | None = self._held.get(name) or self.load(name)
            if not known or known[0] != key:
                outdated = known[1] if known else None
                known = (key, build(outdated))
                # Once a run: the dashboard would otherwise write megabytes after every decision.
                if name not in self._held:
                    self.save(name, known)
            self._held[name] = known
            return known[1]

    def apart(self, part: str) -> "CachePart":
        return CachePart(self, part)

    def load(self, name: str) -> Any:
        """The value saved under this name. None if it is damaged, or if other code than this saved it."""
        with (
            suppress(sqlite3.Error, OSError, pickle.UnpicklingError, UnicodeError),
            closing(self._connect()) as database,
        ):
            query = "SELECT checksum, value FROM kept WHERE name = ? AND code = ? AND typeof(value) = 'blob'"
            for checksum, value in database.execute(query, (name, code_version())).fetchall():
                if checksum == self._checksum(name, value):
                    return _OwnTypesOnly(io.BytesIO(value)).load()
        return None

    def save(self, name: str, value: object) -> None:
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        with suppress(sqlite3.Error, OSError, UnicodeError):
            # Closed to others, since the cache holds lines of the user's orders.
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._insert(name, data)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                    raise
                self.path.unlink()
                self._insert(name, data)
            self._prune()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=_WAIT_SECONDS)

    def _checksum(self, name: str, data: bytes) -> int:
        return crc32(data, crc32(f"{self.path.name} {name}".encode()))

    def _insert(self, name: str, data: bytes) -> None:
        with closing(self._connect()) as database, database:
            # A power cut may damage the file, which the checksum then shows.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS kept (name TEXT PRIMARY KEY, code, checksum, value)")
            database.execute("DELETE FROM kept WHERE code IS NOT ?", (code_version(),))
            row = name, code_version(), self._checksum(name, data), data
            database.execute("REPLACE INTO kept (name, code, checksum, value) VALUES (?, ?, ?, ?)", row)

    def _prune(self) -> None:
        ours = self.path.parent.glob("[0-9a-f]" * len(self.path.stem) + ".sqlite")
        for path in sorted(ours, key=os.path.getmtime)[:-MOST_PROJECTS]:
            path.unlink()


class CachePart(NamedTuple):
    """A part of a cache with names of its own, for values whose names the cache already has another use for."""

    cache: Cache
    part: str

    def remember(self, name: str, key: bytes, build: Callable[[T | None], T]) -> T:
        return self.cache.remember(f"{self.part} {name}", key, build)


class _OwnTypesOnly(pickle.Unpickler):
    """Loads only plain values and our classes that hold them, since a pickle can name any function to call."""

    def find_class(self, module: str, name: str) -> Any:
        if name in _PLAIN_TYPES.get(module, ()) or (module.startswith("pathlib") and name.endswith("Path")):
            return super().find_class(module, name)
        if module.startswith("ct_tui.") and name.isidentifier():
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name}")


@cache
def code_version() -> bytes:
    """A hash of our source files' times and sizes. Unlike a version number, it changes with any upgrade or edit."""
    package = Path(__file__).parents[1]
    sources = ((item.path, item.stat()) for item in Walker(("__pycache__",)).find(package, "**/*.py"))
    stamps = sorted((path, status.st_mtime_ns, status.st_size) for path, status in sources)
    return blake2b(ascii(stamps).encode(), digest_size=16).digest()

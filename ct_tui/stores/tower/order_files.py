"""Load a project's work orders, bugs, plans and decisions, reading again only what changed."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.cache import Cache
from ct_tui.disk.reading import read_text, signature
from ct_tui.disk.walking import markdown_files
from ct_tui.model.errors import FileError, UsageError
from ct_tui.model.ids import canonical_order, is_order, leading_id
from ct_tui.model.pace import paced
from ct_tui.model.paths import Roots
from ct_tui.model.snapshot import Notice
from ct_tui.stores.tower.grammar.orders import TOWER_NOTES, Order, read_orders

LIMIT_MIB = 4
# Some file systems keep times to two seconds, so a younger file may change without its stats changing.
SETTLED_NS = 2_500_000_000
_STRAY_NULS = 0.05


class _Read(NamedTuple):
    stamp: int | None  # None if the file's stats do not vouch for what was read
    digest: bytes
    orders: tuple[Order, ...]
    notices: tuple[Notice, ...]


class OrderReader:
    def __init__(self, folder: Path, cache: Cache) -> None:
        self.folder = folder
        self._cache = cache
        self._read: dict[str, _Read] = {}
        self._other_files: list[str] = []  # in the folder, and no evidence
        self._problems: list[Notice] = []
        self._is_first = True

    @property
    def orders(self) -> list[Order]:
        return [order for read in self._read.values() for order in read.orders]

    @property
    def notices(self) -> list[Notice]:
        return self._problems + [notice for read in self._read.values() for notice in read.notices]

    def stamps(self) -> dict[str, int | None] | None:
        """`stamps_in` for the folder, with the orders as they were last read. None until it could be listed."""
        if self._is_first or self._problems:
            return None
        stamps = {path: read.stamp for path, read in self._read.items()}
        return stamps | {path: settled_stamp(Path(path)) for path in self._other_files}

    def refresh(self) -> bool:
        """Read the orders that have changed, and say whether any had."""
        before = (self._cache.load("orders") or {}) if self._is_first else self._read
        found = {}
        other_files = []
        problems = []
        try:
            for item in paced(markdown_files(self.folder)):
                known = before.get(item.path)
                if known or _is_evidence(item):
                    found[item.path] = _load(item, known)
                else:
                    other_files.append(item.path)
        except FileError as error:
            problems.append(Notice(error.reason, self.folder))
        differing = [] if found == before else [path for path in found | before if found.get(path) != before.get(path)]
        if differing and self._is_first:
            self._cache.save("orders", found)
        changed = problems != self._problems or any(
            _has_changed(before.get(path), found.get(path)) for path in differing
        )
        self._read = found
        self._other_files = other_files
        self._problems = problems
        self._is_first = False
        return changed


def _has_changed(old: _Read | None, new: _Read | None) -> bool:
    """Whether a file came, went or says something else. A new stamp alone is no change."""
    if old is None or new is None:
        return True
    return (old.digest, old.orders, old.notices) != (new.digest, new.orders, new.notices)


def stamps_in(folder: Path) -> dict[str, int | None]:
    """The stamp of each Markdown file under a folder, by its path."""
    return {item.path: settled_stamp(item) for item in paced(markdown_files(folder))}


def settled_stamp(item: os.DirEntry[str] | Path) -> int | None:
    """A number that changes whenever the file does, or None while it is too young to promise that."""
    try:
        status = item.stat()
    except OSError:
        return None
    now = time.time_ns()
    is_settled = abs(now - status.st_mtime_ns) > SETTLED_NS and abs(now - status.st_ctime_ns) > SETTLED_NS
    return hash(signature(status)) if is_settled else None


def _load(item: os.DirEntry[str], known: _Read | None) -> _Read:
    """What an order's file holds. It is parsed only if its stamp and its text both differ from those known."""
    stamp = settled_stamp(item)
    if known and stamp and known.stamp == stamp:
        return known
    path = Path(item.path)
    try:
        text = read_order_text(path)
    except FileError as error:
        # No stamp, since the cause may pass. The file is still this order's, so it is not reported missing as well.
        notice = Notice(error.reason, path, error.reason.values.get("line"))
        if known and known.notices == (notice,):
            return known
        return _Read(stamp=None, digest=b"", orders=tuple(read_orders(path, "")), notices=(notice,))
    digest = blake2b(text.encode(), digest_size=16).digest()
    if known and known.digest == digest:
        return known._replace(stamp=stamp)
    orders = read_orders(path, text)
    problems = [order.metadata.problem for order in orders]
    notices = tuple(Notice(problem, path, 1) for problem in problems if problem)
    return _Read(stamp, digest, tuple(orders), notices)


def read_order_text(path: Path) -> str:
    text = read_text(path, LIMIT_MIB)
    if text is None:
        raise FileError("no-such-file", path=path)
    if text.count("\0") > len(text) * _STRAY_NULS:
        raise FileError("binary", path=path)
    return text


def _is_evidence(item: os.DirEntry[str]) -> bool:
    if item.name in TOWER_NOTES or leading_id(item.name):
        return True
    return "decision" in item.name or Path(item.path).parent.name == "decisions"


def order_ids(folder: Path) -> set[str]:
    ids = (leading_id(item.name) for item in markdown_files(folder))
    return set(filter(None, ids))


def read_draft(given: str, roots: Roots) -> str:
    """The text of the file with this name, or of the work order with this id; otherwise the words themselves."""
    given = given.strip()
    for path in (os.path.expanduser(given), os.path.join(roots.folder, given)):
        if os.path.isfile(path):
            return read_text(Path(path)) or ""
    if given.lower().endswith(".md") and len(given.split()) == 1:
        raise FileError("no-such-file", path=Path(given))
    for typed in (given, given.upper()):
        if typed and leading_id(typed) == typed:
            return read_order_text(_file_of_order(typed, roots))
    return given


def _file_of_order(order_id: str, roots: Roots) -> Path:
    own = canonical_order(order_id, roots.prefix)
    spellings = {own, f"{roots.prefix}-{own}"}
    for item in markdown_files(roots.folder):
        if leading_id(item.name) in spellings:
            return Path(item.path)
    raise UsageError("no-such-order", order=order_id)


def order_names(folder: Path, prefix: str) -> dict[str, str]:
    """What each file's name says after its id."""
    named = ((leading_id(item.name), item.name) for item in markdown_files(folder))
    return {canonical_order(found, prefix): name[len(found) : -len(".md")] for found, name in named if found}


def recent_orders(folder: Path, limit: int) -> Iterator[tuple[str, Callable[[], str]]]:
    """The latest orders, each as a version that changes whenever its text does, and a function that reads it."""
    items = {item.name: item for item in markdown_files(folder)}
    names = filter(_names_an_order, sorted(items, reverse=True))
    for name in islice(names, limit):
        item = items[name]
        read = partial(_text_if_readable, item.path)
        stamp = settled_stamp(item)
        version = f"{item.path} {stamp}" if stamp else read()
        yield version, read


def _names_an_order(file_name: str) -> bool:
    found = leading_id(file_name)
    return bool(found and is_order(found))


def _text_if_readable(path: str) -> str:
    with suppress(FileError):
        return read_order_text(Path(path))
    return ""


def all_texts(folder: Path) -> Iterator[tuple[Path, str]]:
    """Every readable Markdown file under a folder."""
    for item in markdown_files(folder):
        with suppress(FileError):
            yield Path(item.path), read_text(Path(item.path)) or ""


def modified_on(path: Path) -> date | None:
    try:
        return date.fromtimestamp(path.stat().st_mtime)
    except (OSError, ValueError):
        return None

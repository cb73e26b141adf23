"""Load a project's work orders, bugs, plans and decisions, reading again only what changed."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.ids import is_order, leading_id
from ct_tui.markdown.orders import TOWER_NOTES, Order, read_orders
from ct_tui.model.errors import FileError, UsageError
from ct_tui.model.names import canonical_order
from ct_tui.model.snapshot import Notice, Roots
from ct_tui.store.reading import markdown_files, read_text, signature

LIMIT_MIB = 4
# Some file systems keep times to two seconds, so a younger file may change without its stats changing.
_SETTLED_NS = 2_500_000_000
_STRAY_NULS = 0.05


class _Read(NamedTuple):
    stamp: int | None
    digest: int
    orders: tuple[Order, ...]
    notices: tuple[Notice, ...]


class OrderLoader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[str, _Read] = {}
        self._problems: list[Notice] = []

    @property
    def orders(self) -> list[Order]:
        return [order for read in self._read.values() for order in read.orders]

    @property
    def notices(self) -> list[Notice]:
        return self._problems + [notice for read in self._read.values() for notice in read.notices]

    def refresh(self) -> bool:
        """Whether anything changed."""
        found, changed, self._problems = {}, False, []
        try:
            for item in markdown_files(self.folder, deep=True):
                known = self._read.get(item.path)
                if known or _is_evidence(item):
                    found[item.path] = self._load(item, known)
                    changed = changed or not known or known[1:] != found[item.path][1:]
        except FileError as error:
            self._problems.append(Notice(error.reason, self.folder))
        changed = changed or found.keys() != self._read.keys()
        self._read = found
        return changed

    def _load(self, item: os.DirEntry[str], known: _Read | None) -> _Read:
        stamp = None
        with suppress(OSError):
            status = item.stat()
            stamp = hash(signature(status)) if abs(time.time_ns() - status.st_mtime_ns) > _SETTLED_NS else None
        if known and stamp and known.stamp == stamp:
            return known
        path = Path(item.path)
        try:
            text = read_order_text(path)
        except FileError as error:
            # The file is still this order's, so that it is not reported missing as well.
            notice = Notice(error.reason, path, error.reason.values.get("line"))
            if known and known.notices == (notice,):
                return known._replace(stamp=stamp)
            return _Read(stamp, 0, tuple(read_orders(path, "")), (notice,))
        if known and known.digest == hash(text):
            return known._replace(stamp=stamp)
        orders = read_orders(path, text)
        problems = [order.metadata.problem for order in orders]
        return _Read(stamp, hash(text), tuple(orders), tuple(Notice(each, path, 1) for each in problems if each))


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
    return {found for item in markdown_files(folder, deep=True) if (found := leading_id(item.name))}


def read_draft(given: str, roots: Roots) -> str:
    """The text of the file with this name, or of the work order with this id; otherwise the words themselves."""
    given, folder = given.strip(), roots.folder
    for path in (os.path.expanduser(given), os.path.join(folder, given)):
        if os.path.isfile(path):
            return read_text(Path(path)) or ""
    if given.lower().endswith(".md") and len(given.split()) == 1:
        raise FileError("no-such-file", path=Path(given))
    if order_id := next((typed for typed in (given, given.upper()) if leading_id(typed) == typed), None):
        spellings = {(own := canonical_order(order_id, roots.prefix)), f"{roots.prefix}-{own}"}
        named = (item.path for item in markdown_files(folder, deep=True) if leading_id(item.name) in spellings)
        if not (found := next(named, None)):
            raise UsageError("no-such-order", order=order_id)
        return read_order_text(Path(found))
    return given


def recent_order_texts(folder: Path, limit: int) -> Iterator[str]:
    paths = {item.name: item.path for item in markdown_files(folder, deep=True)}
    names = sorted(name for name in paths if (found := leading_id(name)) and is_order(found))
    for name in names[-limit:]:
        with suppress(FileError):
            yield read_order_text(Path(paths[name]))


def all_texts(folder: Path) -> Iterator[tuple[Path, str]]:
    """Every readable Markdown file under a folder."""
    for item in markdown_files(folder, deep=True):
        with suppress(FileError):
            yield Path(item.path), read_text(Path(item.path)) or ""


def folder_stamp(folder: Path) -> int:
    """Changes when any Markdown file under the folder does."""
    try:
        return hash(tuple((item.path, signature(item.stat())) for item in markdown_files(folder, deep=True)))
    except (OSError, FileError):
        return time.time_ns()


def modified_on(path: Path) -> date | None:
    try:
        return date.fromtimestamp(path.stat().st_mtime)
    except (OSError, ValueError):
        return None

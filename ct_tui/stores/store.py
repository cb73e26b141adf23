"""What ct-tui asks of a place where an agent keeps lessons.

To add one, subclass `agents.shapes.AgentStore` in a module of its own, and list it in `table.py`. That class does all
of this from a profile and a few file patterns. Implement `Store` itself only for files that no pattern can find.
"""

import os
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol

from ct_tui.disk.sync_copies import original_of
from ct_tui.model.errors import because
from ct_tui.model.profile import Profile
from ct_tui.model.snapshot import Document, Notice


class Listing(NamedTuple):
    paths: list[Path]  # in the order in which their entries are shown. A file that does not exist is passed over
    problems: list[Notice]  # such as a folder that cannot be read


class Store(Protocol):
    """A store is made for each project that is opened, from its `Roots`. Making it must not touch the disk."""

    @property
    def profile(self) -> Profile:
        """Which decisions the store takes, when it is read, where its verdicts are kept, and what its evidence is."""

    def files(self) -> Listing:
        """List the files to read. This runs at every start, reload and decision, so it opens none of them.

        Returns:
            The files, and a notice for each thing that was wrong.

        Raises:
            Nothing. Trouble is a notice, so that the other stores still load.
        """

    def owns(self, path: Path) -> bool:
        """Say whether a file is the store's. Only such a file is ever written, or named by a record.

        Args:
            path: Absolute, with links not followed. The file need not exist, so the name alone decides.

        Raises:
            Nothing.
        """

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        """Read one file's text. This is pure, and is also given old versions and the result of a planned edit.

        Args:
            path: A file that the store owns.
            text: As it is on disk, with any BOM and its own line endings. An entry's text is an exact slice of it.
            previous: The file's last document, if any. Its unchanged entries may be reused.

        Returns:
            A document with the store's profile, its entries in file order, and a notice for what was not understood.

        Raises:
            Nothing, whatever the text.
        """


def listing_of(
    found: Iterable[os.DirEntry[str]], is_a_store: Callable[[Iterable[str]], bool] = lambda names: True
) -> Listing:
    """These files without the second copies that sync tools leave, of each folder whose names pass the test."""
    by_folder: dict[str, dict[str, None]] = {}
    for item in found:
        by_folder.setdefault(item.path[: -len(item.name)], {})[item.name] = None
    listing = Listing([], [])
    for folder, names in by_folder.items():
        if not is_a_store(names):
            continue
        for name in names:
            if original := original_of(name, names):
                listing.problems.append(second_copy(_path(folder, name), original))
            else:
                listing.paths.append(_path(folder, name))
    return listing


@lru_cache(maxsize=1 << 14)
def _path(folder: str, name: str) -> Path:
    """A remembered path. Making and hashing one costs more than its file's stats, at every reload."""
    return Path(folder, name)


def second_copy(path: Path, original: str) -> Notice:
    return Notice(because("sync-conflict", path=path, original=original), path)

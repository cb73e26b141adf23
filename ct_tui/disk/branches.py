"""Ask git whether text that is missing here only belongs to another branch."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.locations import checkout_of
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Document

# A lock that is older was left by a git that crashed.
_CHECKOUT_SECONDS = 30
_VERSIONS_KEPT = 16

Holds = Callable[[Document | None], bool]


class _Branches(NamedTuple):
    """Where a repository's branches stand, and whether git is at work in it."""

    head: str = ""
    unmerged: tuple[tuple[str, str], ...] = ()  # each branch's name and commit
    is_busy: bool = False


def _git(root: Path, *arguments: str, feed: str = "", exit_1_is_no: bool = False) -> str:
    from ct_tui.disk.git import run_git  # `status` seldom runs git

    return run_git(root, *arguments, feed=os.fsencode(feed), exit_1_is_no=exit_1_is_no).decode(errors="replace")


class OtherBranches:
    """Looks for text on other branches. What was read from commits is kept, and `forget` drops where branches stood."""

    def __init__(self, parse: Callable[[Path, str], Document]) -> None:
        self._parse = parse
        self._branches: dict[Path, _Branches] = {}
        self._roots: dict[Path, Path | None] = {}
        self._blobs = lru_cache(maxsize=None)(self._find_blobs)
        self._merge_base = lru_cache(maxsize=None)(self._find_merge_base)
        self._version = lru_cache(_VERSIONS_KEPT)(self._read_version)

    def forget(self) -> None:
        self._branches = {}
        self._roots = {}

    def is_switching(self, path: Path) -> bool:
        """Whether git is at work on the checkout, whose files may then belong to two branches."""
        root = self._root_of(path)
        return root is not None and self._branches_of(root).is_busy

    def holding(self, path: Path, holds: Holds) -> str | None:
        """A local branch whose version of the file `holds` the text, which this branch's history never had.

        None also where git fails, so that the text is then reported as missing.
        """
        with suppress(FileError):
            return self._holding(path, holds)
        return None

    def _holding(self, path: Path, holds: Holds) -> str | None:
        root = self._root_of(path)
        if root is None:
            return None
        branches = self._branches_of(root)
        if not branches.unmerged:
            return None

        def holds_at(blob: str) -> bool:
            return holds(self._version(root, path, blob) if blob else None)

        commits = [commit for _, commit in branches.unmerged]
        here, *others = self._blobs(root, path, (branches.head, *commits))
        if holds_at(here):  # as after a squash merge, which leaves the branch unmerged
            return None
        holders = {blob for blob in set(others) if holds_at(blob)}
        for (name, commit), blob in zip(branches.unmerged, others, strict=True):
            if blob in holders:
                base = self._merge_base(root, branches.head, commit)
                if not base or not holds_at(self._blobs(root, path, (base,))[0]):
                    return name
        return None

    def _root_of(self, path: Path) -> Path | None:
        if path not in self._roots:
            self._roots[path] = checkout_of(Path(os.path.realpath(path)).parent)
        return self._roots[path]

    def _branches_of(self, root: Path) -> _Branches:
        if root not in self._branches:
            self._branches[root] = _read_branches(root)
        return self._branches[root]

    def _find_blobs(self, root: Path, path: Path, commits: tuple[str, ...]) -> list[str]:
        """The file's blob in each commit, or an empty name where it has none."""
        name = Path(os.path.realpath(path)).relative_to(root).as_posix()
        asked = "".join(f"{commit}:{name}\n" for commit in commits)
        lines = _git(root, "cat-file", "--batch-check=%(objectname) %(objecttype)", feed=asked).splitlines()
        blobs = [line.removesuffix(" blob") if line.endswith(" blob") else "" for line in lines]
        return blobs if len(blobs) == len(commits) else [""] * len(commits)

    def _find_merge_base(self, root: Path, one: str, other: str) -> str:
        return _git(root, "merge-base", one, other, exit_1_is_no=True).strip()

    def _read_version(self, root: Path, path: Path, blob: str) -> Document:
        return self._parse(path, _git(root, "cat-file", "blob", blob))


def _read_branches(root: Path) -> _Branches:
    try:
        head, _, lock = _git(root, "rev-parse", "HEAD", "--git-path", "index.lock").strip().partition("\n")
    except FileError:
        return _Branches()
    is_busy = False
    with suppress(OSError):
        is_busy = time.time() - (root / lock).stat().st_mtime < _CHECKOUT_SECONDS
    layout = "--format=%(refname:short) %(objectname)"
    try:
        listed = _git(root, "for-each-ref", f"--no-merged={head}", layout, "refs/heads")
    except FileError:
        return _Branches(head, is_busy=is_busy)
    pairs = (line.rpartition(" ") for line in listed.splitlines())
    return _Branches(head, tuple((name, commit) for name, _, commit in pairs), is_busy)

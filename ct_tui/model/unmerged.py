"""A file that git has left in conflict."""

from pathlib import Path
from typing import NamedTuple

from ct_tui.model.errors import Reason


class Stages(NamedTuple):
    """The versions of a file that git's index holds during a merge. None where that commit lacks the file."""

    base: str | None = None
    ours: str | None = None
    theirs: str | None = None


class UnmergedFile(NamedTuple):
    path: Path
    text: str  # as it is on disk
    stages: Stages
    only_our_block: bool = False  # the rest of the file is the person's
    problem: Reason | None = None  # why it could not be read


class MergeState(NamedTuple):
    """All that git lists as unmerged."""

    ours: tuple[UnmergedFile, ...] = ()
    others: tuple[Path, ...] = ()

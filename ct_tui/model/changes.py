"""What changes on disk. The journal stores these, so a new field needs a default and none is renamed."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from ct_tui.model.entry import Layer


class Gap(NamedTuple):
    """The place that a cut left, by the text around it."""

    above: str
    below: str
    nth: int = 0  # which of the places that read so
    twins_left: int = 0  # how many texts that read as the one that was cut stayed in the file


class Edit(NamedTuple):
    """Turns `before` into `after`, where None means absent. Edits find their place by text, never by offset.

    An `entry` is replaced where it stands. A `block` is added, or replaced if it is no entry. A `cut` takes out an
    entry or block, whoever wrote it, and its inverse fills the same gap. A `file` is made, replaced or removed whole.
    """

    path: Path
    unit: Literal["entry", "block", "cut", "file"]
    before: str | None
    after: str | None
    twin: int = 0  # which of the entries that read as `before` or `after`; a new block is the last
    section: str = ""  # where a block goes; empty for the end of the file
    lead: str = ""  # what we put before and after the text, so that undo can take it away
    trail: str = ""
    skeleton: str = ""  # what a missing file starts as
    gap: Gap | None = None

    def inverse(self) -> "Edit":
        return self._replace(before=self.after, after=self.before)


class Mark(NamedTuple):
    """An entry as it was last reviewed or skipped."""

    text: str
    skipped: bool = False
    evidence: str = ""  # a digest of its evidence when it was skipped
    earlier: tuple[int, ...] = ()  # digests of its text before our decisions


class Remark(NamedTuple):
    """A change to what we remember of an entry."""

    layer: Layer
    key: str
    before: Mark | None
    after: Mark | None

    def inverse(self) -> "Remark":
        return self._replace(before=self.after, after=self.before)


class FileChange(NamedTuple):
    path: Path
    before: str | None
    after: str | None


class WholeCopy(NamedTuple):
    number: int
    time: datetime
    path: Path  # of the file that it is a copy of
    size: int
    rescued: bool  # it may be the only copy of someone's save
    location: Path
    size_when_kept: int  # differs from `size` once a late write has reached the copy


class LossCause(StrEnum):
    """Each is the code of the notice that reports it, and is stored."""

    FILE_SHRANK = "file-shrank"
    FILE_GONE = "file-gone"
    ERASED = "entries-erased"
    LATE_WRITE = "late-write"


WHOLE_FILE_CAUSES = (LossCause.FILE_SHRANK, LossCause.FILE_GONE)


class LostText(NamedTuple):
    """An entry, rule, section or whole file that another program took away, with all that putting it back needs."""

    path: Path
    text: str
    entry_id: str = ""  # empty for text that is no entry
    section: str = ""
    cause: LossCause = LossCause.ERASED
    copy: int | None = None  # the number of the whole copy that holds it
    is_whole_file: bool = False
    has_twin: bool = False  # another entry had its id already, so finding the id taken is no news
    continues: str = ""  # for lines that were appended to an entry: that entry's id

    @property
    def name(self) -> str:
        return self.entry_id or (self.path.name if self.is_whole_file else f"“{self._opening}”")

    @property
    def _opening(self) -> str:
        line = self.text.strip("\ufeff \r\n").partition("\n")[0].strip("#-*>| \r")
        return line if len(line) <= 40 else f"{line[:39]}…"

"""What changes on disk. The journal stores these, so a new field needs a default and none is renamed."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from ct_tui.model.entry import Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.losses import LostText
from ct_tui.model.paths import LOCAL_RULES_FILE

MERGED = "merged"  # as the section of a whole file's edit: it is `resolve`'s, and so may write over git's markers
IN_BLOCK = "marked-block"  # as an edit's section: its text is one line of our block in somebody else's file


class Gap(NamedTuple):
    """The place that a cut left, by the text around it."""

    above: str
    below: str
    nth: int = 0  # which of the places that read so
    twins_left: int = 0  # how many doubles of the text that was cut stayed in the file. The name is stored


class Edit(NamedTuple):
    """Turns `before` into `after`, where None means absent. Edits find their place by text, never by offset.

    An `entry` is replaced where it stands. A `block` is added, or replaced if it is no entry. A `cut` takes out an
    entry or block, whoever wrote it, and its inverse fills the same gap. A `file` is made, replaced or removed whole.
    """

    path: Path
    unit: Literal["entry", "block", "cut", "file"]
    before: str | None
    after: str | None
    twin: int = 0  # which of the doubles that read as `before` or `after`; a new block is the last. The name is stored
    section: str = ""  # where a block goes; empty for the end of the file
    lead: str = ""  # what we put before and after the text, so that undo can take it away
    trail: str = ""
    skeleton: str = ""  # what a missing file starts as
    gap: Gap | None = None
    link: str = ""  # for a file that is a link: where it leads. Only the link is removed, or made again
    mode: int | None = None  # to give the file; for one that is removed, what it had

    def inverse(self) -> "Edit":
        return self._replace(before=self.after, after=self.before)


class ReviewedText(NamedTuple):
    """An entry's text as it was last reviewed or skipped."""

    text: str
    skipped: bool = False
    evidence: str = ""  # a digest of its evidence when it was skipped
    earlier: tuple[int, ...] = ()  # digests of its text before our decisions
    approved: str = ""  # its text when last approved, where it has been skipped, or changed and counted, since


class ReviewedTextChange(NamedTuple):
    """A change to the stored text that an entry is compared with, to tell whether it has changed since its review."""

    layer: Layer
    key: str
    before: ReviewedText | None
    after: ReviewedText | None

    def inverse(self) -> "ReviewedTextChange":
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


class Operation(NamedTuple):
    """One write in the journal. It is stored whole: a new field needs a default, and none is renamed."""

    number: int
    time: datetime
    project: Path
    verb: str
    refs: tuple[str, ...]
    edits: tuple[Edit, ...]
    remarks: tuple[ReviewedTextChange, ...]  # the stored name of a plan's `remembered`
    folders: tuple[Path, ...] = ()  # those it created
    target: int | None = None  # the operation that an undo or redo is about
    settled: tuple[LostText, ...] = ()
    reopened: tuple[LostText, ...] = ()
    version: Literal[1] = 1


def spoken_verb(verb: str, edits: Iterable[Edit]) -> str:
    """The person's verb for a write. The journal stores publishing under `promote`, or `confirm` with a rule."""
    writes_a_rule = any(edit.section == IN_BLOCK or edit.path.name == LOCAL_RULES_FILE for edit in edits)
    return "publish" if verb in ("promote", "confirm") and writes_a_rule else verb


def describe(operation: Operation) -> Reason:
    """An operation in the person's words."""
    verb = spoken_verb(operation.verb, operation.edits)
    return because("operation", verb=because(f"verb-{verb}"), refs=list(operation.refs))


class Logged(NamedTuple):
    """An operation in the journal, and whether it has since been undone."""

    operation: Operation
    undone: bool

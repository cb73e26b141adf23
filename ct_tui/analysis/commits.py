"""The commit that added a lesson, as its evidence."""

from typing import NamedTuple

from ct_tui.analysis.passages import Passage
from ct_tui.model.errors import Reason
from ct_tui.model.history import Commit


class CommitEvidence(NamedTuple):
    commit: Commit
    files: tuple[str, ...]  # what it changed beside lessons
    text: str  # the diff of those
    passages: tuple[Passage, ...] = ()
    problem: Reason | None = None  # why it proves nothing

    @property
    def id(self) -> str:
        return self.commit.name

    @property
    def caption(self) -> str:
        return f"{self.commit.short_name} · {self.commit.subject}"

    @property
    def line(self) -> int:
        return self.passages[0].line if self.passages else 1

    @property
    def path(self) -> None:
        return None

    @property
    def can_be_opened(self) -> bool:
        return bool(self.files)

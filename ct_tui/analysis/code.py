"""The code that a lesson names, as evidence of whether it still holds."""

from pathlib import Path
from typing import NamedTuple

from ct_tui.analysis.passages import Passage
from ct_tui.model.errors import Reason
from ct_tui.model.history import Commit


class CodeEvidence(NamedTuple):
    """A name that a lesson uses: where it stands today, or the commit that removed it.

    `problem` says why nothing could be checked.
    """

    id: str  # the name
    path: Path | None = None
    passages: tuple[Passage, ...] = ()
    is_gone: bool = False
    commit: Commit | None = None
    problem: Reason | None = None

    @property
    def caption(self) -> str:
        return f"{self.id} · {self.path.name}" if self.path else self.id

    @property
    def line(self) -> int:
        return self.passages[0].line if self.passages else 1

    @property
    def text(self) -> None:
        return None

    @property
    def can_be_opened(self) -> bool:
        return self.path is not None

"""What every kind of evidence has. Each kind is a type of its own, and a lesson may have several."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol, TypeVar

from ct_tui.analysis.passages import Passage

Kind = TypeVar("Kind")


class Evidence(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def caption(self) -> str:
        """The title of this evidence in the reader."""

    @property
    def passages(self) -> tuple[Passage, ...]:
        """The words of this evidence on the lesson's subject, best first."""

    @property
    def line(self) -> int:
        """The line at which to open this evidence."""

    @property
    def path(self) -> Path | None:
        """The file to open."""

    @property
    def text(self) -> str | None:
        """What to open, where that is no file."""

    @property
    def can_be_opened(self) -> bool: ...


def of_kind(kind: type[Kind], items: Iterable[Evidence] | None) -> list[Kind]:
    return [item for item in items or () if isinstance(item, kind)]

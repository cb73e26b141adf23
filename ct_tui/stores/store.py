"""What ct-tui asks of a place where an agent keeps lessons."""

from pathlib import Path
from typing import NamedTuple, Protocol

from ct_tui.model.snapshot import Document, Notice


class Listing(NamedTuple):
    paths: list[Path]  # which need not exist
    problems: list[Notice]


class Store(Protocol):
    """Its documents' entries say the rest: what may be decided about them, and where their evidence comes from."""

    def files(self) -> Listing: ...

    def owns(self, path: Path) -> bool:
        """Whether a file at this path would be one of the store's, whether or not it exists."""

    def parse(self, path: Path, text: str, previous: Document | None) -> Document: ...

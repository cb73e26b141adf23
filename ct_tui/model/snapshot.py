"""A project's files: where they are, and what they held at one moment."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ct_tui.model.entry import LEARNINGS_FILE, RETIRED_FILE, Entry, Kind, Layer
from ct_tui.model.errors import Reason, UsageError


class Notice(NamedTuple):
    """Something in a file that could not be read or understood."""

    reason: Reason
    path: Path
    line: int | None = None
    unreadable: bool = False


class Section(NamedTuple):
    name: str  # empty when it is not one of CT's
    start: int
    end: int


class Document:
    """One file's text and what was read from it."""

    def __init__(
        self,
        path: Path,
        layer: Layer,
        text: str,
        entries: tuple[Entry, ...] = (),
        sections: tuple[Section, ...] = (),
        notices: tuple[Notice, ...] = (),
    ) -> None:
        self.path, self.layer, self.text = path, layer, text
        self.entries, self.sections, self.notices = entries, sections, notices
        self._twins: dict[tuple[str | None, ...], list[Entry]] = {}

    @cached_property
    def by_text(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(entry.text, []).append(entry)
        return groups

    @cached_property
    def by_id(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(entry.id, []).append(entry)
        return groups

    def reading_as(self, *texts: str | None) -> list[Entry]:
        """The entries with any of these texts, in file order."""
        if texts not in self._twins:
            found = (entry for text in texts for entry in self.by_text.get(text or "", ()))
            self._twins[texts] = sorted(found, key=lambda entry: entry.place.start)
        return self._twins[texts]


class Roots(NamedTuple):
    name: str
    folder: Path
    global_dir: Path
    prefix: str = ""  # of the project's own orders: with `LB`, `LB-T0001` is `T0001`

    @property
    def learnings(self) -> Path:
        return self.folder / LEARNINGS_FILE

    @property
    def retired(self) -> Path:
        """Where `archive` keeps retired entries. The tower does not load it."""
        return self.folder / "_archive" / RETIRED_FILE

    @property
    def local_rules(self) -> Path:
        return self.folder / "_local-rules.md"

    @property
    def registry(self) -> Path:
        return self.global_dir / "project-registry.md"

    def root(self, layer: Layer) -> Path:
        return self.folder if layer is Layer.PROJECT else self.global_dir

    def shelf(self, name: str, layer: Layer) -> Path:
        """The folder of playbooks, workflows or the like; the project's has an underscore."""
        return self.folder / f"_{name}" if layer is Layer.PROJECT else self.global_dir / name


class Snapshot:
    """Both layers at one moment."""

    def __init__(self, documents: dict[Path, Document], entries: list[Entry], notices: list[Notice]) -> None:
        self.documents, self.entries, self.notices = documents, entries, notices

    @cached_property
    def by_ref(self) -> dict[str, Entry]:
        return {entry.ref: entry for entry in self.entries}

    @cached_property
    def _by_id(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            # An older playbook that shares a lesson's id goes by its file's name.
            name = entry.id if entry.kind is not Kind.PLAYBOOK else entry.ref.rpartition("#")[0] or entry.ref
            groups.setdefault(name.casefold(), []).append(entry)
        return groups

    def with_id(self, entry_id: str) -> list[Entry]:
        return self._by_id.get(entry_id.casefold(), [])

    def active(self, *kinds: Kind) -> Iterator[Entry]:
        return (entry for entry in self.entries if entry.kind in kinds and entry.is_active)

    def resolve(self, ref: str) -> Entry:
        for typed in (ref.strip(), normalize("NFKC", ref).strip()):
            entry_id, _, number = typed.rpartition("#")
            twins = self.with_id(entry_id) if number.isdecimal() and len(number) < 10 else []
            numbered = twins and twins[int(number) - 1 : int(number)]
            found = self.with_id(typed) or [entry for entry in numbered if entry.ref.casefold() == typed.casefold()]
            if len(found) > 1:
                raise UsageError("ambiguous-ref", ref=ref, refs=[entry.ref for entry in found])
            if found:
                return found[0]
        raise UsageError("unknown-ref", ref=ref)

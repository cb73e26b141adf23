"""What a project's files held at one moment: each as a document, and all their entries together."""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Reason, UsageError
from ct_tui.model.lazy import lazy
from ct_tui.model.profile import NO_STORE, Profile

MERGE_CONFLICT = "merge-conflict"


class Notice(NamedTuple):
    """Something in a file that could not be read or understood."""

    reason: Reason
    path: Path
    line: int | None = None
    unreadable: bool = False
    is_minor: bool = False  # never an error, whatever it is about

    @property
    def is_conflict(self) -> bool:
        return self.reason.code == MERGE_CONFLICT


class Section(NamedTuple):
    name: str  # empty when it is not one of CT's
    start: int
    end: int


class Document:
    """One file's text and what was read from it."""

    profile = NO_STORE  # of the store that it belongs to
    has_loose_structure = False  # taking a lesson out may leave its heading to read as a lesson of its own

    def __init__(
        self,
        path: Path,
        layer: Layer,
        text: str,
        entries: tuple[Entry, ...] = (),
        sections: tuple[Section, ...] = (),
        notices: tuple[Notice, ...] = (),
    ) -> None:
        self.path = path
        self.layer = layer
        self.text = text
        self.entries = entries
        self.sections = sections
        self.notices = notices
        self._doubles: dict[tuple[str | None, ...], list[Entry]] = {}

    def heading_for(self, section: str, block: str) -> str | None:
        """The heading to write above this block if the file lacks its section. None where sections have no names."""
        return None

    def place_for(self, section: str, block: str) -> tuple[int, str] | None:
        """Where to add this block and what to put before it, for a file whose sections are not CT's."""
        return None

    @lazy
    def by_text(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(entry.text, []).append(entry)
        return groups

    @lazy
    def by_id(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(entry.id, []).append(entry)
        return groups

    def reading_as(self, *texts: str | None) -> list[Entry]:
        """The entries with any of these texts, in file order."""
        if texts not in self._doubles:
            found = (entry for text in texts for entry in self.by_text.get(text or "", ()))
            self._doubles[texts] = sorted(found, key=lambda entry: entry.place.start)
        return self._doubles[texts]


class Snapshot:
    """Every entry and notice of the project and of the global layer, as read at one moment."""

    def __init__(
        self,
        documents: dict[Path, Document],
        entries: list[Entry],
        notices: list[Notice],
        vanished: Sequence[Entry] = (),
    ) -> None:
        self.documents = documents
        self.entries = entries
        self.notices = notices
        # Confirmed lessons that their agent has dropped. They can be named, and are not listed.
        self.vanished = vanished
        self._narrowed: dict[frozenset[Profile], Snapshot] = {}

    def of_stores(self, is_wanted: Callable[[Profile], bool]) -> "Snapshot":
        """This snapshot with only the entries of the stores that pass the test."""
        wanted = frozenset(filter(is_wanted, self.profiles))
        if wanted == self.profiles:
            return self  # and never kept, since a snapshot that held itself would outlive its use
        if wanted not in self._narrowed:
            entries = [entry for entry in self.entries if entry.profile in wanted]
            self._narrowed[wanted] = Snapshot(self.documents, entries, self.notices)
        return self._narrowed[wanted]

    @property
    def citing_orders(self) -> "Snapshot":
        return self.of_stores(lambda profile: profile.cites_orders)

    @lazy
    def profiles(self) -> frozenset[Profile]:
        """The profiles of the stores that have an entry."""
        return frozenset({id(entry.profile): entry.profile for entry in self.entries}.values())

    @lazy
    def conflicts(self) -> dict[Path, Notice]:
        """The notice of each file that has git's conflict markers."""
        return {notice.path: notice for notice in self.notices if notice.is_conflict}

    def conflict_of(self, entry: Entry) -> Notice | None:
        """The conflict in the entry's file or in its record. Until that is mended, neither says what holds."""
        if not self.conflicts:
            return None
        if entry.conflicted_record:
            return self.conflicts.get(entry.conflicted_record)
        return self.conflicts.get(entry.path)

    def is_in_conflict(self, entry: Entry, unmerged: Collection[Path] = ()) -> bool:
        """Whether the entry's file or record has markers, or is one of these files that git has not merged."""
        if self.conflict_of(entry):
            return True
        return bool(unmerged) and (entry.path in unmerged or entry.written_at[0] in unmerged)

    @lazy
    def global_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_towers_global]

    @lazy
    def by_ref(self) -> dict[str, Entry]:
        return {entry.ref: entry for entry in (*self.entries, *self.vanished)}

    @lazy
    def _by_id(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in (*self.entries, *self.vanished):
            name = entry.id
            if entry.kind is Kind.PLAYBOOK:
                # An older playbook that shares a lesson's id goes by its file's name.
                name = entry.ref.rpartition("#")[0] or entry.ref
            group = groups.setdefault(name.casefold(), [])
            # CT's entries come first, and keep an id such as `P4` though another agent's lesson has it too.
            if not group or group[0].profile.has_short_ids == entry.profile.has_short_ids:
                group.append(entry)
        return groups

    @lazy
    def by_global_id(self) -> dict[str, list[Entry]]:
        """The lessons that say that they have a copy in the global layer, by that copy's id."""
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            if name := entry.global_id:
                groups.setdefault(name, []).append(entry)
        return groups

    def with_id(self, entry_id: str) -> list[Entry]:
        return self._by_id.get(entry_id.casefold(), [])

    def active(self, *kinds: Kind) -> Iterator[Entry]:
        return (entry for entry in self.entries if entry.kind in kinds and entry.is_active)

    def resolve(self, ref: str) -> Entry:
        """The one entry that a typed ref means, in any case and also in full-width letters."""
        for typed in (ref.strip(), normalize("NFKC", ref).strip()):
            found = self.with_id(typed) or self._with_numbered_ref(typed)
            # A project's playbook keeps the bare id beside its global copy.
            exact = [entry for entry in found if entry.ref.casefold() == typed.casefold()]
            found = exact or found
            if len(found) > 1:
                raise UsageError("ambiguous-ref", ref=ref, refs=[entry.ref for entry in found])
            if found:
                return found[0]
        raise UsageError("unknown-ref", ref=ref)

    def _with_numbered_ref(self, typed: str) -> list[Entry]:
        """The entries that a ref such as `P4#2` means: those with that very ref, or else the second namesake."""
        entry_id, _, number = typed.rpartition("#")
        if entry_id:
            by_ref = [entry for name, entry in self.by_ref.items() if name.casefold() == typed.casefold()]
            if by_ref:
                return by_ref
        if not number.isdecimal() or len(number) >= 10:
            return []
        namesakes = self.with_id(entry_id)
        return namesakes[int(number) - 1 : int(number)] if len(namesakes) > 1 else []


def has_markers(document: Document | None) -> bool:
    return document is not None and any(notice.is_conflict for notice in document.notices)


def is_blank(document: Document | None) -> bool:
    return document is None or not document.text.strip("\ufeff \t\r\n")

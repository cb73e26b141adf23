"""What ct-tui knows about a project's learnings. NamedTuples, because importing dataclasses slows every command."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import date as Date
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ct_tui.errors import Reason, UsageError


class Tier(StrEnum):
    OBSERVED = "observed"
    TENTATIVE = "tentative"
    RELIABLE = "reliable"
    RULE = "rule"

    @property
    def symbol(self) -> str:
        return SYMBOLS[self]


SYMBOLS = dict(zip(Tier, "🔵🟡🟢⭐", strict=True))
_RANKS: dict[Tier | None, int] = {None: 0} | {tier: place for place, tier in enumerate(Tier, 1)}


def rank(tier: Tier | None) -> int:
    """Tiers in order, with unrated lowest."""
    return _RANKS[tier]


class State(StrEnum):
    ACTIVE = "active"
    DORMANT = "dormant"
    DEPRECATED = "deprecated"
    WITHDRAWN = "withdrawn"


class Layer(StrEnum):
    PROJECT = "project"
    GLOBAL = "global"


class Zone(StrEnum):
    STRATEGIC = "strategic"
    TACTICAL = "tactical"
    EPISODIC = "episodic"


class Kind(StrEnum):
    PATTERN = "pattern"
    ANTI_PATTERN = "anti-pattern"
    SEQUENCE = "sequence"
    EPISODE = "episode"
    PLAYBOOK = "playbook"
    WORKFLOW = "workflow"
    QUESTION = "question"


LESSON_KINDS = frozenset({Kind.PATTERN, Kind.ANTI_PATTERN, Kind.SEQUENCE})
TIERLESS_KINDS = frozenset({Kind.EPISODE, Kind.QUESTION})
FOUR_FIELDS = ("trigger", "pattern", "action", "example")


class Sharing(StrEnum):
    CANDIDATE = "candidate"
    PROMOTED = "promoted"
    PROJECT = "project"


class Field(NamedTuple):
    """A labelled part of an entry. Offsets are into the entry's text."""

    label: str
    meaning: str | None
    value: str
    style: str  # bullet, plain, heading, quote or yaml
    start: int
    value_start: int
    end: int

    @property
    def first_line(self) -> str:
        return self.value.partition("\n")[0].rstrip()


class Review(NamedTuple):
    """One of our review lines."""

    day: Date | None
    event: str
    subject: str = ""
    detail: str = ""
    reached: Tier | None = None  # the new tier, if it changed


class Use(NamedTuple):
    """A row of a playbook's history."""

    project: str
    order: str


class Run(NamedTuple):
    """A row of a workflow card's history. None is unknown, never zero."""

    number: int
    is_backtest: bool
    order: str
    day: Date | None
    recall: float | None
    false_positives: float | None
    adoption: float | None
    overturned: float | None
    tokens_per_subtask: float | None


class Place(NamedTuple):
    """Where an entry stands. Offsets are into the file's text."""

    path: Path
    layer: Layer
    start: int
    line: int
    section: str
    ref: str


class Entry(ABC):
    """A lesson, episode, question, playbook or workflow card."""

    place: Place
    text: str
    eol: str
    id: str
    kind: Kind

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def fields(self) -> tuple[Field, ...]: ...

    @property
    @abstractmethod
    def date(self) -> Date | None: ...

    @property
    @abstractmethod
    def tier(self) -> Tier | None:
        """None when unrated. A retired entry keeps its earlier tier."""

    @property
    @abstractmethod
    def state(self) -> State: ...

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def sharing(self) -> Sharing | None: ...

    @property
    @abstractmethod
    def global_id(self) -> str | None: ...

    @property
    @abstractmethod
    def tags(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def reviews(self) -> tuple[Review, ...]: ...

    @property
    @abstractmethod
    def source_orders(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def source_projects(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def citations(self) -> tuple[str, ...]:
        """Every order, bug, plan and decision that the text names."""

    @property
    @abstractmethod
    def prose(self) -> str:
        """The text without labels and bookkeeping, which a decision leaves the same."""

    @cached_property
    def prose_digest(self) -> int:
        return hash(self.prose)

    @property
    def ref(self) -> str:
        return self.place.ref

    @property
    def path(self) -> Path:
        return self.place.path

    @property
    def layer(self) -> Layer:
        return self.place.layer

    @cached_property
    def key(self) -> str:
        """Names the entry within its layer across edits, even when an id is reused later."""
        twin = self.ref.partition("#")[2]
        return f"{self.path.name}:{self.id}" + (f"#{twin}" if twin not in ("", "1") else "")

    @property
    def zone(self) -> Zone | None:
        return Zone.EPISODIC if self.kind is Kind.EPISODE else _SECTION_ZONES.get(self.place.section)

    @property
    def is_lesson(self) -> bool:
        return self.kind in LESSON_KINDS

    @property
    def is_active(self) -> bool:
        return self.state is State.ACTIVE

    @property
    def confirmed(self) -> bool:
        return bool(self.events("confirmed"))

    def field(self, meaning: str) -> Field | None:
        return next((field for field in self.fields if field.meaning == meaning), None)

    def value(self, meaning: str) -> str:
        return next((field.value for field in self.fields if field.meaning == meaning and field.value), "")

    def events(self, *events: str) -> list[Review]:
        return [review for review in self.reviews if review.event in events]


_SECTION_ZONES = {
    "strategic": Zone.STRATEGIC,
    "sequences": Zone.STRATEGIC,
    "tactical": Zone.TACTICAL,
    "episodic": Zone.EPISODIC,
}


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

    @cached_property
    def by_text(self) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(entry.text, []).append(entry)
        return groups


class Roots(NamedTuple):
    name: str
    folder: Path
    global_dir: Path

    @property
    def learnings(self) -> Path:
        return self.folder / "_learnings.md"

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
            groups.setdefault(entry.id.casefold(), []).append(entry)
        return groups

    def with_id(self, entry_id: str) -> list[Entry]:
        return self._by_id.get(entry_id.casefold(), [])

    def active(self, *kinds: Kind) -> Iterator[Entry]:
        return (entry for entry in self.entries if entry.kind in kinds and entry.is_active)

    def resolve(self, ref: str) -> Entry:
        from unicodedata import normalize

        for typed in (ref.strip(), normalize("NFKC", ref).strip()):
            found = self.with_id(typed) or [
                entry for entry in self.with_id(typed.rpartition("#")[0]) if entry.ref.casefold() == typed.casefold()
            ]
            if len(found) > 1:
                raise UsageError("ambiguous-ref", ref=ref, refs=[entry.ref for entry in found])
            if found:
                return found[0]
        raise UsageError("unknown-ref", ref=ref)

"""An entry and its parts. NamedTuples, because importing dataclasses slows every command."""

import re
from abc import ABC, abstractmethod
from datetime import date as Date
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple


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
LEARNINGS_FILE, RETIRED_FILE = "_learnings.md", "_learnings-retired.md"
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


class ReviewLine(NamedTuple):
    """One of our review lines."""

    day: Date | None
    event: str
    subject: str = ""
    detail: str = ""
    reached: Tier | None = None  # the new tier, if it changed
    left: Tier | None = None  # and the one before; None if that was unrated


_VERDICT = (
    r"(?i)([❌✗✘]|失[敗败]|[不未部][分]?(?:成功|完成|通[過过])|中止|取消|放[棄弃]"
    r"|fail|unsuccess|not |partial|abort|cancel)"
    r"|[✅✓✔]|成功|完成|通[過过]|succe|pass|done|\bok\b"
)


class Use(NamedTuple):
    """A row of a playbook's history."""

    project: str
    order: str
    result: str = ""

    @property
    def failed(self) -> bool:
        """Whether the run fell short. The first verdict counts: `成功（重試前失敗）` is a success."""
        verdict = re.search(_VERDICT, self.result)
        return bool(verdict and verdict[1])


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
    tokens: float | None
    tokens_per_subtask: float | None


class Place(NamedTuple):
    """Where an entry stands. Offsets are into the file's text."""

    path: Path
    layer: Layer
    start: int
    line: int
    section: str
    ref: str
    prefix: str = ""  # of the project's own orders; empty in the global layer


class Entry(ABC):
    """A lesson, episode, question, playbook or workflow card."""

    place: Place
    text: str
    eol: str
    id: str
    kind: Kind
    is_whole_file = False  # the file holds this entry and nothing else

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
    def reviews(self) -> tuple[ReviewLine, ...]: ...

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
        """Names the entry within its layer across edits and archiving, even when an id is reused later."""
        twin = self.ref.partition("#")[2]
        name = LEARNINGS_FILE if self.is_archived else self.path.name
        return f"{name}:{self.id}" + (f"#{twin}" if twin not in ("", "1") else "")

    @property
    def zone(self) -> Zone | None:
        return Zone.EPISODIC if self.kind is Kind.EPISODE else _SECTION_ZONES.get(self.place.section)

    @property
    def is_archived(self) -> bool:
        return self.layer is Layer.PROJECT and self.path.name == RETIRED_FILE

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

    def events(self, *events: str) -> list[ReviewLine]:
        return [review for review in self.reviews if review.event in events]


_SECTION_ZONES = {
    "strategic": Zone.STRATEGIC,
    "sequences": Zone.STRATEGIC,
    "tactical": Zone.TACTICAL,
    "episodic": Zone.EPISODIC,
}

"""An entry and its parts. NamedTuples, because importing dataclasses slows every command."""

from abc import ABC, abstractmethod
from datetime import date as Date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.history import Commit
from ct_tui.model.lazy import lazy
from ct_tui.model.profile import Profile, WhenRead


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
    """A number by which tiers compare: 0 for unrated, up to 4 for ⭐."""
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
GLOBAL_ID = r"(?:GP|GA|GSEQ|TG|TL)\d+"  # the pattern of an id in the global layer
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
    remark: str = ""  # in brackets between the label and its colon
    indent: int = 0  # what the value's first line lost, if it stands below the label

    @property
    def full_label(self) -> str:
        return self.label + (" " if self.remark.startswith("(") else "") + self.remark

    @property
    def first_line(self) -> str:
        return self.value.partition("\n")[0].rstrip()


class Event(StrEnum):
    """What one of our review lines records. `entries.reviews` has the words that are written for each."""

    UNRECORDED = ""  # for a retirement that the tower wrote into the status, with no line of ours
    CONFIRMED = "confirmed"
    VERIFIED = "verified"
    VERIFIED_IN_PROJECT = "verified-project"
    PROMOTED = "promoted"
    DEMOTED = "demoted"
    REJECTED = "rejected"
    PUT_TO_SLEEP = "slept"
    RESTORED = "restored"
    MERGED_INTO = "merged"
    MERGED_FROM = "absorbed"
    GATE_OVERRIDDEN = "overridden"
    COPIED_FROM = "copied"
    COPIED_TO_GLOBAL = "shared"
    KEPT_IN_PROJECT = "kept"
    ADDED_TO_RULES = "ruled"
    PUBLISHED = "published"
    UNPUBLISHED = "unpublished"
    MADE_PLAYBOOK = "playbook"
    MADE_WORKFLOW = "workflow"
    HELPED = "helped"
    FAILED = "failed"
    WITHDRAWN = "withdrawn"
    SUPERSEDED_BY = "superseded"
    SUPERSEDES = "supersedes"
    DISTINCT_FROM = "distinct"
    STOOD_BESIDE = "stood-beside"
    RENUMBERED = "renumbered"
    RETIRED_WITH_ORIGIN = "origin-retired"
    PROJECT_LEFT = "project-left"
    SHORTENED = "shortened"
    STORY_BACK = "story-back"


class ReviewLine(NamedTuple):
    """A line that we add to an entry to record a decision, such as `2026-12-25 confirmed (🔵 → 🟡)`."""

    day: Date | None
    event: Event
    subject: str = ""
    detail: str = ""
    reached: Tier | None = None  # the new tier, if it changed
    left: Tier | None = None  # and the one before; None if that was unrated

    @property
    def names(self) -> list[str]:
        """The entries that this line names. In a rejection or a withdrawal, one word comes before them."""
        listed = self.subject
        if self.event in (Event.REJECTED, Event.WITHDRAWN):
            listed = listed.partition(" ")[2]
        if not listed:
            return []
        return list(dict.fromkeys([listed, *listed.split(", ")]))


class Place(NamedTuple):
    """Where an entry stands. Offsets are into the file's text."""

    path: Path
    layer: Layer
    start: int
    line: int
    section: str
    ref: str
    prefix: str = ""  # of the project's own orders; empty in the global layer
    headings: tuple[str, ...] = ()  # those above it that say something, such as `Windows only`, outermost first
    footnotes: tuple[str, ...] = ()  # the definitions in its journal, if it may refer to one


class Entry(ABC):
    """A lesson, episode, question, playbook or workflow card."""

    place: Place
    text: str
    eol: str
    id: str
    kind: Kind
    is_whole_file = False  # the file holds this entry and nothing else
    profile: Profile  # of its store
    is_in_store = True  # false once its text has left the agent's file, and only our record has it
    commit: Commit | None = None  # the one that added another agent's lesson, once git has been asked
    # For another agent's lesson: the files that it was published to, and that do not have its line now.
    gone_from: frozenset[str] = frozenset()
    conflicted_record: Path | None = None  # its record, if git's conflict markers keep that from being read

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
        """The entry's confidence, or None when it is unrated. A retired entry keeps its earlier tier."""

    @property
    @abstractmethod
    def state(self) -> State: ...

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def reviews(self) -> tuple[ReviewLine, ...]: ...

    @property
    def sharing(self) -> Sharing | None:
        return None

    @property
    def global_id(self) -> str | None:
        """The id of the entry's copy in the global layer."""
        return None

    @property
    def tags(self) -> tuple[str, ...]:
        return ()

    @property
    def source_orders(self) -> tuple[str, ...]:
        return ()

    @property
    def source_projects(self) -> tuple[str, ...]:
        return ()

    @property
    def citations(self) -> tuple[str, ...]:
        """Every order, bug, plan and decision that the text names."""
        return ()

    @property
    @abstractmethod
    def prose(self) -> str:
        """The text without labels and bookkeeping, which a decision leaves the same."""

    @property
    @abstractmethod
    def written_title(self) -> str:
        """The title that the entry's author gave it. Empty where we made one from its text."""

    @property
    @abstractmethod
    def stated_wording(self) -> str:
        """What stands under `Approved rule`, whoever wrote it. `entries.approval` says whether it counts."""

    @property
    @abstractmethod
    def own_words(self) -> str:
        """What a person approves: all that the entry says, without its id, status, count, markers and review lines."""

    @property
    def reader(self) -> str:
        """The one agent that reads the entry, such as a subagent. Empty where any agent of the project may."""
        return ""

    @property
    def kept_in(self) -> str:
        """The entry's journal or folder of lessons, from the project's root. Empty for one outside the project."""
        return ""

    @property
    def has_two_verdicts(self) -> bool:
        """Whether the entry's status stands twice and differs, as after a merge that kept both sides."""
        return False

    @property
    def hook(self) -> str:
        """What the index line of a memory says of it, if that is not just its title."""
        return ""

    @property
    def has_a_new_hook(self) -> bool:
        return False

    @property
    def former_ids(self) -> tuple[str, ...]:
        """The ids that the entry had before its agent renamed it."""
        return ()

    @property
    def story_digest(self) -> str:
        """The digest by which a shortened lesson's story is found. Empty for any other entry."""
        return ""

    @property
    def whole(self) -> "Entry":
        """The entry with any story back in its text. It is for reading: edits and confirms go by the entry itself."""
        return self

    @property
    def is_shortened(self) -> bool:
        return bool(self.story_digest)

    @property
    def lacks_its_story(self) -> bool:
        return self.is_shortened and self.whole is self

    @property
    def substance(self) -> str:
        """The text that must stay the same for the entry to count as unchanged."""
        return self.text

    @property
    def substances(self) -> list[str]:
        """The texts that an edit of another entry in its file must leave as they are."""
        return [self.substance]

    @property
    def reviewed_substance(self) -> str | None:
        """The entry's `substance` as it was last reviewed, where its own record keeps that."""
        return None

    @property
    def store(self) -> str:
        return self.profile.name

    @property
    def when_read(self) -> WhenRead:
        return self.profile.when_read

    @property
    def written_at(self) -> tuple[Path, int]:
        """The file and the line where the entry's text is."""
        return self.path, self.place.line

    def answers_to(self, name: str) -> bool:
        """Whether a review line that has this name means this entry."""
        return name.partition("#")[0] == self.id

    @property
    def ref(self) -> str:
        return self.place.ref

    @property
    def path(self) -> Path:
        return self.place.path

    @property
    def layer(self) -> Layer:
        return self.place.layer

    @lazy
    def key(self) -> str:
        """Names the entry within its layer across edits and archiving, even when an id is reused later."""
        key = f"{self._home_file}:{self.id}"
        number_among_namesakes = self.ref.partition("#")[2]
        if number_among_namesakes in ("", "1"):
            return key
        return f"{key}#{number_among_namesakes}"

    @property
    def _home_file(self) -> str:
        return self.path.name

    @property
    def zone(self) -> Zone | None:
        return Zone.EPISODIC if self.kind is Kind.EPISODE else _SECTION_ZONES.get(self.place.section)

    @property
    def is_archived(self) -> bool:
        """Whether the entry was moved to a file that the agent does not load."""
        return False

    @property
    def is_towers_global(self) -> bool:
        """Whether the entry is in CT's global layer, where projects are counted and an unused lesson falls asleep."""
        return self.layer is Layer.GLOBAL and self.profile.heeds_tiers

    @property
    def is_lesson(self) -> bool:
        return self.kind in LESSON_KINDS

    @property
    def is_active(self) -> bool:
        return self.state is State.ACTIVE

    @property
    def confirmed(self) -> bool:
        return bool(self.reviews_of(Event.CONFIRMED))

    def field(self, meaning: str) -> Field | None:
        return next((field for field in self.fields if field.meaning == meaning), None)

    def value(self, meaning: str) -> str:
        return next((field.value for field in self.fields if field.meaning == meaning and field.value), "")

    def reviews_of(self, *events: Event) -> list[ReviewLine]:
        if not self.reviews:  # true of most entries, and asked of each many times
            return []
        return [review for review in self.reviews if review.event in events]


_SECTION_ZONES = {
    "strategic": Zone.STRATEGIC,
    "sequences": Zone.STRATEGIC,
    "tactical": Zone.TACTICAL,
    "episodic": Zone.EPISODIC,
}

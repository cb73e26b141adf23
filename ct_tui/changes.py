"""From what a person decided to what changes on disk."""

from pathlib import Path
from typing import Literal, NamedTuple

from ct_tui.errors import Reason
from ct_tui.model import Entry, Layer, Zone

QUESTIONS = ("trigger", "if-then", "recognise")
TARGETS = ("playbook", "skill", "global", "rules", "workflow")


class Draft(NamedTuple):
    """The four fields of a lesson, and which of the three questions were not answered yes."""

    trigger: str = ""
    pattern: str = ""
    action: str = ""
    example: str = ""
    unanswered: tuple[str, ...] = QUESTIONS
    zone: Zone = Zone.TACTICAL

    @property
    def fields(self) -> dict[str, str]:
        return {"trigger": self.trigger, "pattern": self.pattern, "action": self.action, "example": self.example}


class Decision(NamedTuple):
    """A verb, the entries as the person saw them, and whatever else that verb needs."""

    verb: str
    entries: tuple[Entry, ...] = ()
    text: str = ""  # a reason, sighting, question, answer, name or path
    detail: str = ""  # a correction, assumption or override reason
    orders: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()
    into: Entry | None = None
    target: str = ""
    layer: Layer = Layer.PROJECT
    prefix: str = ""
    figures: dict[str, int] | None = None
    draft: Draft = Draft()
    deliberate: bool = True  # false for a held or double-tapped key
    insist: bool = False


class Edit(NamedTuple):
    """Turns `before` into `after`, where None means absent. Edits find their place by text, never by offset."""

    path: Path
    unit: Literal["entry", "block", "file"]
    before: str | None
    after: str | None
    twin: int = 0  # which of the entries that read as `before` or `after`
    section: str = ""  # where a block goes; empty for the end of the file
    lead: str = ""  # what we put before and after the text, so that undo can take it away
    trail: str = ""
    skeleton: str = ""  # what a missing file starts as

    def inverse(self) -> "Edit":
        return self._replace(before=self.after, after=self.before)


class Mark(NamedTuple):
    """An entry as it was last reviewed or skipped."""

    text: str
    skipped: bool = False
    evidence: str = ""  # a digest of its evidence when it was skipped
    earlier: tuple[int, ...] = ()  # digests of its text before our decisions


class Remark(NamedTuple):
    """A change to what we remember of an entry."""

    layer: Layer
    key: str
    before: Mark | None
    after: Mark | None

    def inverse(self) -> "Remark":
        return self._replace(before=self.after, after=self.before)


class Plan(NamedTuple):
    outcomes: tuple[Reason, ...] = ()
    edits: tuple[Edit, ...] = ()
    remarks: tuple[Remark, ...] = ()
    needs_consent: bool = False
    similar: Entry | None = None  # an entry that the person may prefer to add to
    subject: str = ""  # the id of the entry that it creates

    @property
    def creates_global(self) -> bool:
        return any(outcome.code == "creates-global" for outcome in self.outcomes)

    @staticmethod
    def of(plans: "list[Plan]") -> "Plan":
        return Plan(
            tuple(outcome for plan in plans for outcome in plan.outcomes),
            tuple(edit for plan in plans for edit in plan.edits),
            tuple(remark for plan in plans for remark in plan.remarks),
            any(plan.needs_consent for plan in plans),
            next((plan.similar for plan in plans if plan.similar), None),
            next((plan.subject for plan in plans if plan.subject), ""),
        )


class FileChange(NamedTuple):
    path: Path
    before: str | None
    after: str | None


class Result(NamedTuple):
    """A plan, what it does to each file, and its number in the journal once it is done."""

    plan: Plan
    files: tuple[FileChange, ...] = ()
    operation: int | None = None

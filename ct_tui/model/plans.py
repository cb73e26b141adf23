"""What a decision means to do, and what came of it."""

from typing import NamedTuple

from ct_tui.model.changes import Edit, FileChange, Remark
from ct_tui.model.entry import Entry, Layer, Zone
from ct_tui.model.errors import Reason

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


class Result(NamedTuple):
    """A plan, what it does to each file, and its number in the journal once it is done."""

    plan: Plan
    files: tuple[FileChange, ...] = ()
    operation: int | None = None

"""What a decision means to do, what it must ask first, and what came of it."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from ct_tui.model.changes import Edit, FileChange, ReviewedTextChange
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Zone
from ct_tui.model.errors import Reason, because
from ct_tui.model.losses import LostText

THREE_CHECKS = ("trigger", "if-then", "recognise")


class Target(StrEnum):
    """Where a promotion takes an entry."""

    VALIDATE = "validate"
    CARD = "card"  # a workflow card's next tier
    PLAYBOOK = "playbook"
    SKILL = "skill"
    GLOBAL = "global"
    RULES = "rules"
    AGENTS = "agents"
    CLAUDE = "claude"
    WORKFLOW = "workflow"


class Effect(StrEnum):
    """What a lesson did in one work order."""

    AGAIN = "again"
    HELPED = "helped"
    FAILED = "failed"


class Draft(NamedTuple):
    """The four fields of a lesson, and which of the three questions were not answered yes."""

    trigger: str = ""
    pattern: str = ""
    action: str = ""
    example: str = ""
    unanswered: tuple[str, ...] = THREE_CHECKS
    zone: Zone | None = None  # Tactical unless the person says

    @property
    def fields(self) -> dict[str, str]:
        return {"trigger": self.trigger, "pattern": self.pattern, "action": self.action, "example": self.example}


class Request(Protocol):
    """One decision, with its entries as the person saw them. `workspace.decisions` names them all."""

    # The context is an `actions.context.Context`, which this layer may not import.
    def plan(self, context: Any, /) -> "Plan | Inquiry": ...


class Option(NamedTuple):
    """Something that the person can ask for instead: a request, or one that still needs their text."""

    label: Reason
    request: Request | None = None
    from_text: Callable[[str], Request] | None = None
    initial: str = ""  # what their text starts as
    note: Reason | None = None
    is_ready: bool = True  # false when the note says what is missing
    wording_for: Entry | None = None  # the lesson whose rule the text is, so that its sentences can be picked
    is_your_rule: bool = False  # the dashboard asks for all that goes with the rule, in place of `from_text`
    publishes_to: Destination | None = None  # the file that is then chosen at first
    is_for_all: bool = False  # it clears every item of a finding at once
    number: int | None = None  # its digit, if it has the same one in every menu

    @property
    def is_multiline(self) -> bool:
        return "\n" in self.initial


class Group(NamedTuple):
    """Lessons that may be one, for a person to settle."""

    members: tuple[Entry, ...]  # the one to stay comes first
    judged: frozenset[str]
    readers: dict[str, Reason]  # by ref


class RuleAnswer(NamedTuple):
    """A person's rule for a lesson, and what else to do with it."""

    words: str
    to: Destination | None = None  # a file to publish to, besides those that hold its line
    shortens: bool = False


class RuleForm(NamedTuple):
    """What a person can choose from when they give a lesson its rule."""

    lesson: Entry
    start: RuleAnswer
    request: Callable[[RuleAnswer], Request]
    places: tuple[Destination, ...] = ()
    published: tuple[tuple[str, str], ...] = ()  # a file's name, and a rule there that would be replaced
    story_tokens: int = 0  # what archiving the story would save; 0 if it cannot be archived


class Inquiry(NamedTuple):
    """What must be answered before there is a plan. Where nobody can be asked, its reason is the refusal."""

    reason: Reason
    entries: tuple[Entry, ...]  # what to look at while answering
    options: tuple[Option, ...]
    shows_change: bool = False  # the answer depends on how the first entry has changed since its review
    earlier: str | None = None  # its text then, if this machine or its record has it
    group: Group | None = None  # what to settle, in place of any options
    form: RuleForm | None = None  # what to fill in, in place of any options
    has_default: bool = True  # false where the first option would remove a lesson on a guess


class Plan(NamedTuple):
    outcomes: tuple[Reason, ...] = ()
    edits: tuple[Edit, ...] = ()
    remembered: tuple[ReviewedTextChange, ...] = ()
    needs_consent: bool = False
    similar: Entry | None = None  # an entry that the person may prefer to add to, or to compare with
    subject: str = ""  # the id of the entry that it creates
    refs: tuple[str, ...] = ()  # what the journal says it was about
    options: tuple[Option, ...] = ()  # offered beside the preview
    if_declined: Option | None = None  # what a no leaves behind
    settles: tuple[LostText, ...] = ()  # the losses that it mends or accepts
    reopens: tuple[LostText, ...] = ()  # those that count again, when a mend is undone
    for_every_project: bool = False  # it writes a file that every project loads, which no held key may approve

    @staticmethod
    def of(parts: "Iterable[Plan]") -> "Plan":
        """One plan that does all that the parts do. Where it has room for one value, the first part's wins."""
        plans = list(parts)
        return Plan(
            outcomes=tuple(outcome for plan in plans for outcome in plan.outcomes),
            edits=tuple(edit for plan in plans for edit in plan.edits),
            remembered=tuple(change for plan in plans for change in plan.remembered),
            needs_consent=any(plan.needs_consent for plan in plans),
            similar=next((plan.similar for plan in plans if plan.similar), None),
            subject=next((plan.subject for plan in plans if plan.subject), ""),
            refs=tuple(dict.fromkeys(ref for plan in plans for ref in plan.refs)),
            options=tuple(option for plan in plans for option in plan.options),
            if_declined=next((plan.if_declined for plan in plans if plan.if_declined), None),
            settles=tuple(lost for plan in plans for lost in plan.settles),
            reopens=tuple(lost for plan in plans for lost in plan.reopens),
            for_every_project=any(plan.for_every_project for plan in plans),
        )

    def about(self, *entries: Entry) -> "Plan":
        return self._replace(refs=tuple(entry.ref for entry in entries))


class Proposal(NamedTuple):
    """A request, and what it would do to the files as they were when it was proposed."""

    request: Request
    plan: Plan

    @property
    def needs_consent(self) -> bool:
        return self.plan.needs_consent

    @property
    def options(self) -> tuple[Option, ...]:
        if self.plan.if_declined:
            return (*self.plan.options, self.plan.if_declined)
        return tuple(self.plan.options)


class Result(NamedTuple):
    """A plan, what it does to each file, and its number in the journal once it is done."""

    plan: Plan
    files: tuple[FileChange, ...] = ()
    operation: int | None = None


class Check(NamedTuple):
    met: bool
    reason: Reason


def check(met: object, code: str, /, **values: Any) -> Check:
    return Check(bool(met), because(code, **values))


def unmet(checks: list[Check]) -> list[Reason]:
    return [reason for met, reason in checks if not met]

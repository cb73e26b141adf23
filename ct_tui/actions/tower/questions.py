"""Open a question about an assumption, and record its decision."""

from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import require_active, require_text
from ct_tui.actions.tower import new_entries
from ct_tui.entries.editing import set_field
from ct_tui.markdown.escape import inline
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.plans import Plan
from ct_tui.model.profile import Decision
from ct_tui.rules.standing import is_decided


@dataclass(frozen=True)
class AskQuestion:
    text: str
    assumption: str = ""
    links: tuple[Entry, ...] = ()

    def plan(self, context: Context) -> Plan:
        text = require_text(self.text, "question")
        links = context.allowing(Decision.QUESTION, self.links)
        house = new_entries.house_style(context, text)
        entry_id = new_entries.next_id(context, house, Kind.QUESTION)
        fields = [("assumption", self.assumption), ("evidence", ", ".join(e.id for e in links)), ("status", "open")]
        plan = new_entries.adding(context, house, entry_id, "questions", text, fields)
        refs = tuple(link.ref for link in links) or plan.refs
        return plan._replace(outcomes=(because("asked", ref=entry_id),), refs=refs)


@dataclass(frozen=True)
class DecideQuestion:
    question: Entry
    answer: str

    def plan(self, context: Context) -> Plan:
        entry = context.current(self.question)
        answer = inline(require_text(self.answer, "decision"))
        if entry.kind is not Kind.QUESTION:
            raise UsageError("questions-only", ref=entry.ref)
        if is_decided(entry):
            raise Refused("already-decided", ref=entry.ref)
        decided = set_field(require_active(entry), "status", "decided")
        decided = set_field(decided, "decision", f"{answer} ({context.today})")
        return as_verdict(context, entry, decided, because("decided", ref=entry.ref)).about(entry)

"""Turn an episode into a pattern. The episode stays, tagged with the new id."""

from dataclasses import dataclass, replace

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import require_active
from ct_tui.actions.tower import new_entries
from ct_tui.entries.editing import set_field, style_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.titles import first_clause
from ct_tui.markdown.escape import one_line
from ct_tui.model.entry import Entry, Kind, Tier, Zone
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Draft, Inquiry, Option, Plan
from ct_tui.model.profile import Decision
from ct_tui.rules.standing import distilled_into

# Only these labels state an if-then. The others that are read as a pattern describe one event.
_IF_THEN_LABELS = ("pattern", "模式", "模式描述")


def offered_draft(entry: Entry) -> Draft:
    """What the episode already says, to start from. Its story is the example, never the pattern."""
    episode = _waiting(entry)
    fields = [field for field in episode.fields if field.meaning == "pattern" and field.value]
    if_then = next((field.value for field in fields if field.label.casefold() in _IF_THEN_LABELS), "")
    story = next((field.value for field in fields if field.value != if_then), "")
    example = episode.value("example") or story or episode.value("summary") or episode.title
    return Draft(episode.value("trigger"), if_then, episode.value("action"), example)


@dataclass(frozen=True)
class Distill:
    episode: Entry
    draft: Draft
    title: str = ""
    note_failure: bool = False  # if it does not qualify, say so in the episode

    def plan(self, context: Context) -> Plan | Inquiry:
        episode = _waiting(context.allowing(Decision.WRITE, [self.episode])[0])
        offered = offered_draft(episode).fields
        fields = {name: one_line(text) or offered[name] for name, text in self.draft.fields.items()}
        draft = Draft(**fields, unanswered=self.draft.unanswered, zone=self.draft.zone)
        if new_entries.qualifies(draft):
            return self._distilled(context, episode, draft).about(episode)
        if not self.note_failure:
            note = Option(because("option-note-failure"), replace(self, note_failure=True))
            return Inquiry(because("cannot-distill", ref=episode.ref, why=new_entries.shortfall(draft)), (), (note,))
        failure = new_entries.failed_attempt(context, draft, style_of(episode).language)
        field = episode.field("attempt")
        attempts = f"{field.first_line}; {failure}" if field and field.first_line else failure
        noted = set_field(episode, "attempt", attempts)
        outcome = because("distill-failed", ref=episode.ref, why=failure)
        return as_verdict(context, episode, noted, outcome).about(episode)

    def _distilled(self, context: Context, episode: MarkdownEntry, draft: Draft) -> Plan:
        house = new_entries.house_style(context, "".join(draft.fields.values()))
        zone = draft.zone or Zone.TACTICAL
        source = f"{new_entries.source_value(context, episode.source_orders)} ({episode.id})"
        fields = [*draft.fields.items(), ("source", source), ("count", "1"), ("status", Tier.OBSERVED.symbol)]
        entry_id = new_entries.next_id(context, house, Kind.PATTERN)
        title = one_line(self.title) or first_clause(draft.action)
        added = new_entries.adding(context, house, entry_id, house.section(Kind.PATTERN, zone), title, fields)
        tagged = set_field(episode, "tag", f"已 distill 移至 {entry_id}")
        outcome = because("distilled", ref=episode.ref, into=entry_id, zone=zone)
        return Plan.of([added, as_verdict(context, episode, tagged, outcome)])


def _waiting(entry: Entry) -> MarkdownEntry:
    episode = require_active(entry)
    if entry.kind is not Kind.EPISODE:
        raise Refused("episodes-only", ref=entry.ref)
    if into := distilled_into(entry):
        raise Refused("already-distilled", ref=entry.ref, into=into)
    return episode

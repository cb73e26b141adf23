"""Make a 🔵 workflow card of a lesson. No script is written or run."""

from dataclasses import dataclass, replace

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import cautions, creation_notice, file_stem, other_layer, require_one_name
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import require_lesson
from ct_tui.actions.tower import templates
from ct_tui.entries.editing import as_seen_from, noted
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.invisible import visible
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan
from ct_tui.model.profile import Decision
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard


@dataclass(frozen=True)
class MakeCard:
    entries: tuple[Entry, ...]
    name: str = ""
    layer: Layer = Layer.PROJECT
    is_tool: bool = False  # else it is for dispatching work

    def plan(self, context: Context) -> Plan | Inquiry:
        entries = [require_lesson(entry) for entry in context.allowing(Decision.PROMOTE, self.entries)]
        require_one_name(self.name, entries)
        rename = Option(because("option-rename"), from_text=lambda typed: replace(self, name=typed), initial=self.name)
        plans = []
        for entry in entries:
            for line in entry.reviews_of(Event.MADE_WORKFLOW):
                if context.snapshot.with_id(line.subject):
                    raise Refused("has-card", ref=entry.ref, card=line.subject)
            stem = file_stem(self.name, entry.title, f"{entry.id}-workflow")
            path = context.roots.workflows(self.layer) / f"{stem}.md"
            edits: tuple[Edit, ...] = ()
            namesakes = context.snapshot.with_id(stem)
            if not namesakes and not context.files.exists(path):
                name = one_line(self.name) or entry.title
                text = templates.card(name, as_seen_from(entry, path), self.layer, context.today, is_tool=self.is_tool)
                edits = (Edit(path, "file", None, visible(text)),)
            elif not any(isinstance(card, WorkflowCard) and card.labelled("來源") == entry.ref for card in namesakes):
                return Inquiry(because("name-taken", path=path), (entry,), (rename,))
            plans.append(Plan((because("card-made", ref=entry.ref, card=stem), *creation_notice(context, path)), edits))
            review = ReviewLine(context.today, Event.MADE_WORKFLOW, stem)
            plans.append(as_verdict(context, entry, noted(entry, review)))
        layer = other_layer(self.layer)
        purpose = "dispatch" if self.is_tool else "tool"
        options = [rename] if len(entries) == 1 else []
        options.append(Option(because("option-layer", layer=layer), replace(self, layer=layer)))
        options.append(Option(because(f"option-{purpose}"), replace(self, is_tool=not self.is_tool)))
        asked = Plan((*cautions(entries), because("card-or-playbook")), needs_consent=True, options=tuple(options))
        return Plan.of([*plans, asked]).about(*entries)

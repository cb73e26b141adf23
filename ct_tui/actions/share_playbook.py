"""Copy a project's playbook to the global layer, under the next number."""

import re
from dataclasses import dataclass, replace

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import creation_notice, file_stem, pass_gate
from ct_tui.actions.planning import as_verdict, marked_as_shared
from ct_tui.actions.requiring import require_rated
from ct_tui.actions.to_playbook import next_playbook_id, playbook_prefix, prefix_question
from ct_tui.entries.editing import noted, replace_value, with_new_tier, without_fields
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine, Tier
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Plan, Target
from ct_tui.rules.confidence import RECURRENCES_FOR_RELIABLE
from ct_tui.stores.ct.grammar.playbooks import Playbook


@dataclass(frozen=True)
class SharePlaybook:
    playbook: Entry
    prefix: str = ""  # for an older playbook, whose name has none

    def plan(self, context: Context) -> Plan | Inquiry:
        if not isinstance(playbook := require_rated(context.current(self.playbook)), Playbook):
            raise Refused("playbooks-only", ref=playbook.ref)
        pass_gate(playbook, Target.GLOBAL)
        origin = ReviewLine(context.today, Event.COPIED_FROM, f"{context.roots.name} / {playbook.id}")
        shelved = (each for each in context.snapshot.active(Kind.PLAYBOOK) if each.layer is Layer.GLOBAL)
        # One that names this as its origin only lacks the mark here, as after a crash between the two files.
        copy = next(
            (e for e in shelved if any(line.subject == origin.subject for line in e.reviews_of(Event.COPIED_FROM))),
            None,
        )
        own = re.match("GP-([A-Z]{2,4})-", playbook.id)
        if copy:
            global_id, plan = copy.id, Plan()
        elif prefix := playbook_prefix(context, self.prefix or (own[1] if own else "")):
            global_id = next_playbook_id(context, prefix)
            path = context.roots.playbooks(Layer.GLOBAL) / f"{global_id}-{file_stem('', playbook.title, 'playbook')}.md"
            plan = Plan(tuple(creation_notice(context, path)), (Edit(path, "file", None, _copy(playbook, origin)),))
        else:
            return prefix_question(lambda typed: replace(self, prefix=typed))
        outcome = because("shared", ref=playbook.ref, into=global_id)
        marking = as_verdict(context, playbook, marked_as_shared(context, playbook, global_id), outcome)
        return Plan.of([plan, marking])._replace(needs_consent=True).about(playbook)


def _copy(playbook: Playbook, origin: ReviewLine) -> str:
    copy = without_fields(playbook, "review", "sharing")
    if scope := next((field for field in copy.fields if field.label.casefold() in ("範圍", "scope")), None):
        copy = replace_value(copy, scope, "global")
    is_proven = len(copy.source_projects) >= RECURRENCES_FOR_RELIABLE
    return noted(with_new_tier(copy, Tier.RELIABLE if is_proven else Tier.TENTATIVE), origin).text

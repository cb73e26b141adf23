"""Copy a project's playbook to the global layer. It keeps its file's name, by which CT knows the two for one."""

from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import creation_notice, disputes, pass_gate
from ct_tui.actions.planning import as_verdict, confirmed_too, marked_as_shared
from ct_tui.actions.requiring import require_rated
from ct_tui.entries.editing import as_seen_from, noted, replace_value, with_new_tier, without_fields
from ct_tui.markdown.invisible import visible
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine, Tier
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan, Target
from ct_tui.rules.confidence import RECURRENCES_FOR_RELIABLE
from ct_tui.rules.copies import global_playbook
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.tower.grammar.playbooks import Playbook


@dataclass(frozen=True)
class SharePlaybook:
    playbook: Entry

    def plan(self, context: Context) -> Plan:
        playbook = require_rated(context.current(self.playbook))
        if not isinstance(playbook, Playbook):
            raise Refused("playbooks-only", ref=playbook.ref)
        pass_gate(playbook, Target.GLOBAL)
        path = context.roots.playbooks(Layer.GLOBAL) / playbook.path.name
        # A copy that is there already only lacks its mark here, as after a crash between the two files.
        if copy := global_playbook(playbook, context.snapshot, context.roots.name):
            plan = Plan()
        elif context.files.exists(path):
            raise Refused("global-name-taken", path=path)
        else:
            origin = ReviewLine(context.today, Event.COPIED_FROM, f"{context.roots.name} / {playbook.id}")
            text = visible(_copy(as_seen_from(playbook, path), origin))
            plan = Plan((*creation_notice(context, path), *disputes([playbook])), (Edit(path, "file", None, text),))
        global_id = copy.id if copy else playbook.id
        marked = marked_as_shared(context, playbook, global_id)
        outcomes = [because("shared", ref=playbook.ref, into=global_id), *confirmed_too(playbook, marked)]
        plan = Plan.of([plan, as_verdict(context, playbook, marked, *outcomes)])
        return plan._replace(needs_consent=True).about(playbook)


def _copy(playbook: Playbook, origin: ReviewLine) -> str:
    copy = without_fields(playbook, "review", "sharing")
    if scope := next((field for field in copy.fields if field.label.casefold() in ("範圍", "scope")), None):
        copy = replace_value(copy, scope, "global")
    if is_disputed(playbook):
        tier = Tier.OBSERVED
    elif len(copy.source_projects) >= RECURRENCES_FOR_RELIABLE:
        tier = Tier.RELIABLE
    else:
        tier = Tier.TENTATIVE
    return noted(with_new_tier(copy, tier), origin).text

"""Put back decisions that the tower overwrote from an old copy of the file."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.requiring import editable
from ct_tui.actions.revising import replacing
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.memory import mark_of, overwritten, was_overwritten


class Reapply(NamedTuple):
    entries: tuple[Entry, ...] = ()  # none means all that were overwritten

    def plan(self, context: Context) -> Plan:
        entries = self.entries or overwritten(context.snapshot, context.memory)
        plan = context.plan_each(entries, lambda entry: _reapply(context, entry))
        plan = plan if self.entries else Plan.of([plan, context.erased()])
        return plan if plan.outcomes else Plan((because("nothing-overwritten"),))


def _reapply(context: Context, entry: Entry) -> Plan:
    mark = mark_of(entry, context.memory)
    if mark is None or not was_overwritten(entry, mark):
        raise Refused("not-overwritten", ref=entry.ref)
    return replacing(context, entry, editable(entry).rewritten(mark.text), because("reapplied", ref=entry.ref))

"""Take entries out of the queue until their text or evidence changes. CT's files are not written."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.requiring import require_active
from ct_tui.model.changes import Mark, Remark
from ct_tui.model.entry import Entry
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan
from ct_tui.rules.memory import mark_of


class Skip(NamedTuple):
    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        return context.plan_each(self.entries, lambda entry: _skip(context, entry))


def _skip(context: Context, entry: Entry) -> Plan:
    mark = Mark(require_active(entry).text, skipped=True, evidence=context.orders.evidence().digest(entry))
    remark = Remark(entry.layer, entry.key, mark_of(entry, context.memory), mark)
    return Plan((because("skipped", ref=entry.ref),), remarks=(remark,))

"""Put a lesson that two projects learned apart in the global layer, for both. The other project is not written."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.to_global import CopyToGlobal
from ct_tui.actions.verify import Tick, Verify
from ct_tui.model.entry import Entry
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan, Question
from ct_tui.rules.copies import global_copy


class Share(NamedTuple):
    entry: Entry
    project: str
    theirs: Entry

    def plan(self, context: Context) -> Plan | Question:
        entry = context.current(self.entry)
        if copy := global_copy(entry, context.snapshot):
            planned: Plan | Question = Verify(copy, (Tick(project=self.project),)).plan(context)
        elif copy := global_copy(self.theirs, context.snapshot):
            planned = CopyToGlobal((entry,), into=copy).plan(context)
        else:
            planned = CopyToGlobal((entry,), also_from=f"{self.project} / {self.theirs.ref}").plan(context)
        if isinstance(planned, Question):
            return planned
        theirs = because("learned-there", project=self.project, ref=self.theirs.ref, title=self.theirs.title)
        return planned._replace(outcomes=(theirs, *planned.outcomes), needs_consent=True).about(entry)

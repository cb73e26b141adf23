"""Put a warning away until the entries concerned change. CT's files are not written."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.analysis.dismissals import concerns
from ct_tui.analysis.health import Finding
from ct_tui.model.changes import Mark, Remark
from ct_tui.model.entry import Layer
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan


class Dismiss(NamedTuple):
    findings: tuple[Finding, ...]
    refs: tuple[str, ...] = ()  # only these of a rolled-up finding

    def plan(self, context: Context) -> Plan:
        if error := next((finding for finding in self.findings if finding.is_error), None):
            raise Refused("dismiss-error", what=error.reason)
        chosen = [
            concern
            for finding in self.findings
            for concern in concerns(finding)
            if not self.refs or {item.ref for item in concern.items} & {*self.refs}
        ]
        if not chosen:
            raise Refused("no-such-warning")
        known = context.memory[Layer.PROJECT]
        marks = {concern.key: Mark(concern.state) for concern in chosen}
        remarks = tuple(Remark(Layer.PROJECT, key, known.get(key), mark) for key, mark in marks.items())
        refs = tuple(item.ref for concern in chosen for item in concern.items)
        return Plan((because("dismissed", n=len(chosen)),), remarks=remarks, refs=refs)

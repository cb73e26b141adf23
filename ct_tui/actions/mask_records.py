"""Mask the secrets that an earlier release left in the project's records."""

from dataclasses import dataclass
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.analysis.secret_health import ExposedRecord, exposed_records
from ct_tui.markdown.scan import eol_near
from ct_tui.model.changes import Edit
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan
from ct_tui.stores.agents.grammar.record import write_record


@dataclass(frozen=True)
class MaskRecords:
    only: Path | None = None  # one record, in place of all

    def plan(self, context: Context) -> Plan:
        exposed = exposed_records(context.snapshot, context.files.shared_records())
        return Plan.of(_masking(each) for each in exposed if self.only in (None, each.document.path))


def _masking(exposed: ExposedRecord) -> Plan:
    document = exposed.document
    text = write_record(exposed.masked).replace("\n", eol_near(document.text, 0))
    edit = Edit(document.path, "file", document.text, text)
    outcome = because("record-masked", path=document.path)
    return Plan((outcome,), (edit,), needs_consent=True, refs=(exposed.masked.lesson_id,))

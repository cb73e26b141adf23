"""When and why an entry left service."""

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.status import retirement_remark
from ct_tui.model.entry import Entry, ReviewLine


def retirement(entry: Entry) -> ReviewLine:
    """Our last review line if it retired the entry, else whatever the tower wrote in the status."""
    last = entry.events("rejected", "slept", "withdrawn", "merged", "superseded", "origin-retired", "restored")[-1:]
    if last and last[0].event != "restored":
        return last[0]
    remark = retirement_remark(entry.value("status").partition("\n")[0])
    return ReviewLine(first_date(remark), "", detail=remark)

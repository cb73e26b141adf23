"""Entries and evidence as JSON. A released key is never removed or renamed."""

from ct_tui.analysis.evidence import Evidence
from ct_tui.model.entry import Entry
from ct_tui.rules.confidence import recurrences, supported_tier


def entry_json(entry: Entry) -> dict[str, object]:
    return {
        "ref": entry.ref,
        "id": entry.id,
        "title": entry.title,
        "path": entry.path,
        "line": entry.place.line,
        "date": entry.date,
        "kind": entry.kind,
        "tier": entry.tier,
        "supported_tier": supported_tier(entry),
        "state": entry.state,
        "layer": entry.layer,
        "zone": entry.zone,
        "count": entry.count,
        "recurrences": recurrences(entry),
        "confirmed": entry.confirmed,
        "sharing": entry.sharing,
        "global_id": entry.global_id,
        "tags": entry.tags,
    }


def evidence_json(item: Evidence) -> dict[str, object]:
    metadata = item.order.metadata if item.order else None
    return {
        "id": item.id,
        "path": item.path,
        "line": item.line if item.order else None,
        "title": metadata and metadata.title,
        "status": (metadata and metadata.status) or None,
        "quote": item.quote,
        "passages": [passage._asdict() for passage in item.passages],
        "mention": item.mention,
        "incident": item.incident,
        "problem": item.problem and item.problem.code,
        "counted": item.counted,
        "relation": item.relation,
    }

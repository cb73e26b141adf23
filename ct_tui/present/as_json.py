"""Entries and evidence as JSON. A released key is never removed or renamed."""

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.commits import CommitEvidence
from ct_tui.analysis.evidence import Evidence
from ct_tui.analysis.matching import Match
from ct_tui.analysis.tower.orders import OrderEvidence
from ct_tui.analysis.tower.signs import linked_entries
from ct_tui.entries.approval import wording_of
from ct_tui.entries.one_line import ready_line
from ct_tui.entries.rule import abridged, rule_of
from ct_tui.markdown.language import tokens
from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.plans import Effect
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import rest_of_rule
from ct_tui.rules.confidence import recurrences, supported_tier
from ct_tui.rules.pairs import superseded_by
from ct_tui.rules.standing import is_decided
from ct_tui.rules.track_record import effect_in, is_disputed, ticks_of


def entry_json(entry: Entry, project: str) -> dict[str, object]:
    ticks = ticks_of(entry)
    record = {}
    for effect in Effect:
        record[effect.value] = [tick.order or tick.project for tick in ticks if tick.effect is effect]
    return {
        "ref": entry.ref,
        "id": entry.id,
        "title": without_secrets(entry.title),
        "path": entry.path,
        "line": entry.place.line,
        "date": entry.date,
        "kind": entry.kind,
        "tier": entry.tier,
        "supported_tier": supported_tier(entry),
        "state": entry.state,
        "layer": entry.layer,
        "store": entry.store,
        "zone": entry.zone,
        "count": entry.count,
        "recurrences": recurrences(entry),
        "confirmed": entry.confirmed,
        "headings": entry.place.headings,
        "wording": wording_of(entry) or None,
        "ready_line": ready_line(entry),
        "tokens": tokens(entry.text) if entry.is_in_store and not entry.is_archived else 0,
        "shortened": entry.is_shortened,
        "sharing": entry.sharing,
        "global_id": entry.global_id,
        "tags": entry.tags,
        "record": record,
        "disputed": is_disputed(entry),
        "superseded_by": superseded_by(entry),
        "project": project if entry.layer is Layer.PROJECT else None,
    }


def question_json(question: Entry, snapshot: Snapshot, project: str) -> dict[str, object]:
    return entry_json(question, project) | {
        "status": "decided" if is_decided(question) else "open",
        "assumption": question.value("assumption") or None,
        "decision": question.value("decision") or None,
        "links": [entry.ref for entry in linked_entries(question, snapshot)],
    }


def evidence_json(item: Evidence, entry: Entry, project: str) -> dict[str, object]:
    """One piece of evidence as JSON. Every kind of evidence has the keys that an order has."""
    found: dict[str, object] = dict.fromkeys(("title", "status", "incident", "problem", "outcome")) | {
        "id": item.id,
        "path": item.path,
        "line": item.line,
        "quote": item.passages[0].text if item.passages else "",
        "passages": [passage._asdict() for passage in item.passages],
        "mention": "",
        "counted": False,
    }
    if isinstance(item, CommitEvidence):
        found |= {"relation": "added", "title": item.commit.subject, "date": item.commit.day, "files": item.files}
        found["problem"] = item.problem.code if item.problem else None
    elif isinstance(item, OrderEvidence):
        found |= {
            "relation": item.relation,
            "mention": item.mention,
            "incident": item.incident,
            "counted": item.counted,
            "problem": item.problem.code if item.problem else None,
            "outcome": effect_in(item.id, entry, project),
        }
        if item.order:
            found |= {"title": item.order.metadata.title, "status": item.order.metadata.status or None}
        else:
            found["line"] = None
    return found


def code_json(items: list[CodeEvidence]) -> dict[str, object]:
    gone = [item for item in items if item.is_gone]
    return {
        "gone": [{"name": item.id, "commit": item.commit.name if item.commit else None} for item in gone],
        "code": [{"name": item.id, "path": item.path, "line": item.line} for item in items if item.path],
        "code_not_checked": next((item.problem.code for item in items if item.problem), None),
    }


def match_json(found: Match, project: str) -> dict[str, object]:
    entry, use, score, terms = found
    rule = rule_of(entry)
    action, is_cut = abridged(rule)
    if is_cut:
        action += f"\n\n({rest_of_rule(entry, Translator('en', how_to=str))})"
    matched = {"use": use, "score": score, "terms": terms, "trigger": rule.trigger, "action": action}
    return entry_json(entry, project) | matched

"""Give an entry the next free id. It notes its old one, and work orders are never rewritten."""

from collections.abc import Iterator
from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.moving import archived, noting_archive, rekeyed
from ct_tui.actions.numbering import unused_ids
from ct_tui.actions.requiring import editable
from ct_tui.actions.revising import annotating, noted
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.file_entry import FileEntry
from ct_tui.markdown.ids import split_id
from ct_tui.markdown.reviews import read_review
from ct_tui.markdown.revise import replace_value
from ct_tui.model.changes import Remark
from ct_tui.model.entry import Entry, ReviewLine
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.memory import mark_of

_NAMING_ANOTHER = ("merged", "absorbed", "superseded", "supersedes", "distinct")


class Renumber(NamedTuple):
    entry: Entry

    def plan(self, context: Context) -> Plan:
        entry = editable(context.current(self.entry))
        prefix, digits = split_id(entry.id.rstrip("abcdefghijklmnopqrstuvwxyz"))
        new_id = next(unused_ids(context, prefix, entry.layer, len(digits)))
        renamed = noted(_with_id(entry, new_id), ReviewLine(context.today, "renumbered", entry.ref))
        plan = annotating(context, entry, renamed, because("renumbered", ref=entry.ref, id=new_id))
        if entry.is_archived:
            ids = [new_id if each.place.start == entry.place.start else each.id for each in archived(context)]
            plan = plan._replace(edits=plan.edits + noting_archive(context, ids))

        old = mark_of(entry, context.memory)
        mark = plan.remarks[0].after if plan.remarks else old
        remarks = {entry.key: Remark(entry.layer, entry.key, old, None)}
        twins = [twin for twin in context.snapshot.with_id(entry.id) if twin.ref != entry.ref]
        remarks |= {remark.key: remark for remark in rekeyed(context, twins)}
        moved = Remark(entry.layer, f"{entry.key.rpartition(':')[0]}:{new_id}", None, mark)
        plan = plan._replace(remarks=(*remarks.values(), moved), subject=new_id)
        return Plan.of([*_following(context, entry, new_id), plan]).about(entry)


def _following(context: Context, entry: Entry, new_id: str) -> Iterator[Plan]:
    """Our own review lines that name the entry would otherwise come to mean its twin."""
    names = {entry.ref, entry.ref.removesuffix("#1")}
    for other in (editable(e) for e in context.snapshot.entries if entry.id in e.text and e.layer is entry.layer):
        changed = other
        for field in reversed([field for field in other.fields if field.meaning == "review"]):
            line = read_review(field.first_line)
            if line and line.event in _NAMING_ANOTHER and line.subject in names and other.ref != entry.ref:
                changed = replace_value(changed, field, field.first_line.replace(line.subject, new_id, 1))
        if changed is not other:
            yield annotating(context, other, changed)


def _with_id(entry: MarkdownEntry, new_id: str) -> MarkdownEntry:
    if isinstance(entry, FileEntry):
        written = next((f for f in entry.fields if f.style == "yaml" and f.label.casefold() == "id"), None)
        if written is None or not entry.is_lesson:
            raise Refused("id-in-file-name", ref=entry.ref, path=entry.path)
        return replace_value(entry, written, written.first_line.replace(entry.id, new_id, 1))
    if entry.id not in entry.heading:
        raise Refused("id-not-written", ref=entry.ref)
    return entry.rewritten(entry.text.replace(entry.id, new_id, 1))

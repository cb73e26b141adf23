"""Give an entry the next free id. It notes its old one, and work orders are never rewritten."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation
from ct_tui.actions.requiring import editable
from ct_tui.actions.retire_copies import copies_in_force
from ct_tui.actions.tower.archive import archived, noting_archive, rekeyed
from ct_tui.actions.tower.new_entries import unused_ids
from ct_tui.entries.editing import noted, replace_value
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.file_entry import FileEntry
from ct_tui.entries.reviews import read_review
from ct_tui.model.changes import ReviewedTextChange
from ct_tui.model.entry import Entry, Event, ReviewLine
from ct_tui.model.errors import Refused, because
from ct_tui.model.ids import split_id
from ct_tui.model.plans import Plan
from ct_tui.model.profile import Decision
from ct_tui.rules.changed import last_reviewed
from ct_tui.rules.origins import link_from

_NAMING_ANOTHER = (
    Event.REJECTED,
    Event.WITHDRAWN,
    Event.STOOD_BESIDE,
    Event.MERGED_INTO,
    Event.MERGED_FROM,
    Event.SUPERSEDED_BY,
    Event.SUPERSEDES,
    Event.DISTINCT_FROM,
)


@dataclass(frozen=True)
class Renumber:
    entry: Entry

    def plan(self, context: Context) -> Plan:
        entry = editable(context.allowing(Decision.RENUMBER, [self.entry])[0])
        prefix, digits = split_id(entry.id.rstrip(ascii_lowercase))
        new_id = next(unused_ids(context, prefix, entry.layer, len(digits)))
        renamed = noted(_with_id(entry, new_id), ReviewLine(context.today, Event.RENUMBERED, entry.ref))
        plan = as_annotation(context, entry, renamed, because("renumbered", ref=entry.ref, id=new_id))
        if entry.is_archived:
            ids = [new_id if each.place.start == entry.place.start else each.id for each in archived(context)]
            plan = plan._replace(edits=plan.edits + noting_archive(context, ids))

        old = last_reviewed(entry, context.reviewed)
        last = plan.remembered[0].after if plan.remembered else old
        changes = {entry.key: ReviewedTextChange(entry.layer, entry.key, old, None)}
        namesakes = [other for other in context.snapshot.with_id(entry.id) if other.ref != entry.ref]
        changes |= {change.key: change for change in rekeyed(context, namesakes)}
        file_key = entry.key.rpartition(":")[0]
        moved = ReviewedTextChange(entry.layer, f"{file_key}:{new_id}", None, last)
        plan = plan._replace(remembered=(*changes.values(), moved), subject=new_id)
        return Plan.of([*_in_copies(context, entry, new_id), *_following(context, entry, new_id), plan]).about(entry)


def _following(context: Context, entry: Entry, new_id: str) -> Iterator[Plan]:
    """Put the new id in our review lines that name the entry, which would otherwise come to mean its namesake."""
    names = {entry.ref, entry.ref.removesuffix("#1")}

    def renamed(name: re.Match[str]) -> str:
        return new_id if name[0] in names else name[0]

    for each in context.snapshot.entries:
        if entry.id not in each.text or each.layer is not entry.layer or each.ref == entry.ref:
            continue
        other = editable(each)
        changed = other
        reviews = [field for field in other.fields if field.meaning == "review"]
        for field in reversed(reviews):  # from the end, so that the offsets of the others hold
            line = read_review(field.first_line)
            if line and line.event in _NAMING_ANOTHER and names.intersection(line.names):
                subject = re.sub(r"[^\s,]+", renamed, line.subject)
                changed = replace_value(changed, field, field.first_line.replace(line.subject, subject, 1))
        if changed is not other:
            yield as_annotation(context, other, changed)


def _in_copies(context: Context, entry: Entry, new_id: str) -> Iterator[Plan]:
    """Put the new id in the entry's rules, global copy, playbooks and workflow cards."""
    # The id as a whole word, with any namesake's number: "P7" or "P7#2", but not in "GP7" or "P70".
    old_id = rf"(?<![\w-]){re.escape(entry.id)}(?:#\d+)?(?![\w-])"
    copies = [copy for copy in copies_in_force(context, entry) if copy.origin is entry]
    for in_file in copies:
        if file := in_file.file:
            yield Plan(edits=(file.edit(in_file.rule, file.renumbered(in_file.rule, new_id)),))
    entries = [copy.entry for copy in copies if copy.entry]
    for line in entry.reviews_of(Event.MADE_WORKFLOW):
        entries += context.snapshot.with_id(line.subject)
    for copy in map(editable, entries):
        link = link_from(entry, copy, context.roots.name)
        if copy.is_lesson:
            naming = (f for f in copy.fields if f.meaning == "review" and link and read_review(f.first_line) == link)
        else:
            naming = (f for f in copy.fields if f.meaning in ("origin", "source") and re.search(old_id, f.first_line))
        if field := next(naming, None):
            value = re.sub(old_id, new_id, field.first_line, count=1)
            yield as_annotation(context, copy, replace_value(copy, field, value))


def _with_id(entry: MarkdownEntry, new_id: str) -> MarkdownEntry:
    if isinstance(entry, FileEntry):
        written = next((f for f in entry.fields if f.style == "yaml" and f.label.casefold() == "id"), None)
        if written is None or not entry.is_lesson:
            raise Refused("id-in-file-name", ref=entry.ref, path=entry.path)
        return replace_value(entry, written, written.first_line.replace(entry.id, new_id, 1))
    if entry.id not in entry.heading:
        raise Refused("id-not-written", ref=entry.ref)
    return entry.rewritten(entry.text.replace(entry.id, new_id, 1))

"""Bring retired entries back to their earlier tier."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation
from ct_tui.actions.recording import A_PRIVATE_LESSON
from ct_tui.actions.requiring import editable
from ct_tui.actions.store_text import put_back
from ct_tui.actions.tower.archive import archived, moving_file, noting_archive, section_in, taking_out
from ct_tui.entries.editing import (
    as_seen_from,
    noted,
    set_field,
    unretired,
    with_new_tier,
    without_reviews,
)
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.language import simplified
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, Kind, ReviewLine
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.origins import names_of_project
from ct_tui.rules.standing import FILED, WAITING, retirement, tag_of
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.tower.grammar.house_style import THREE_ZONES

# What the other entry noted, when this one was retired in its favour.
_NOTED_AS = {Event.MERGED_INTO: Event.MERGED_FROM, Event.SUPERSEDED_BY: Event.SUPERSEDES}


@dataclass(frozen=True)
class Restore:
    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        entries = context.all_current(self.entries)
        revised = {entry.ref: _restored(context, entry) for entry in entries}
        for entry in entries:
            for heir, note in _notes_about(context, entry):
                revised[heir.ref] = _without_note(revised.get(heir.ref, editable(heir)), note)
        leaving = [entry for entry in entries if entry.is_archived]
        returning = (revised[entry.ref] for entry in entries)
        edits = [put_back(context, [lesson for lesson in returning if isinstance(lesson, AgentLesson)])]
        for ref, new in revised.items():
            plan = as_annotation(context, old := context.snapshot.by_ref[ref], new)
            edits.append(plan._replace(edits=()) if old in leaving else plan)
        if lessons := [entry for entry in leaving if not entry.is_whole_file]:
            edits.append(_out_of_the_archive(context, lessons, revised))
        for playbook in (entry for entry in leaving if entry.is_whole_file):
            home = context.roots.playbooks(playbook.layer)
            edits.append(Plan(edits=moving_file(context, playbook, revised[playbook.ref], home)))
        outcomes = (because("restored", ref=entry.ref, tier=_as_what(entry)) for entry in entries)
        return Plan.of([Plan((*outcomes, *_left_retired(context, entries))), *edits]).about(*entries)


def _as_what(entry: Entry) -> object:
    if not entry.profile.heeds_tiers:
        return because("as-kept" if entry.confirmed else "as-unreviewed")
    return entry.tier or ("📜" if entry.kind is Kind.EPISODE else "○")


def _without_note(heir: MarkdownEntry, note: ReviewLine) -> MarkdownEntry:
    """The tier that the note gave goes with it, unless a later decision rests on that tier."""
    if note.reached and note.left and note == heir.reviews[-1] and heir.tier is note.reached:
        heir = with_new_tier(heir, note.left)
    left = [note]  # two private lessons leave lines that read alike, and only one goes
    return without_reviews(heir, lambda line: line in left and bool(left.pop()))


def _left_retired(context: Context, entries: list[Entry]) -> list[Reason]:
    origins = {
        f"{name} / {entry.ref}" for entry in entries for name in names_of_project(context.snapshot, context.roots.name)
    }
    retired = (e for e in context.snapshot.entries if not e.is_active and e not in entries)
    refs = [
        e.ref for e in retired if (why := retirement(e)).event is Event.RETIRED_WITH_ORIGIN and why.subject in origins
    ]
    return [because("copies-stay-retired", refs=refs)] if refs else []


def _out_of_the_archive(context: Context, entries: list[Entry], revised: dict[str, MarkdownEntry]) -> Plan:
    """Written to `_learnings.md` before they are taken out, so that a crash between the two loses nothing."""
    path, home = context.roots.learnings, context.files.document(context.roots.learnings)
    back = (
        Edit(
            path,
            "block",
            None,
            as_seen_from(revised[e.ref], path).text,
            section=section_in(home, e.place.section, e.text),
            skeleton=THREE_ZONES,
        )
        for e in entries
    )
    starts = {entry.place.start for entry in entries}
    note = noting_archive(context, [each.id for each in archived(context) if each.place.start not in starts])
    return Plan(edits=(*back, *note, *(taking_out(context, entry) for entry in entries)))


def _restored(context: Context, entry: Entry) -> MarkdownEntry:
    restored = editable(entry)
    if entry.is_active and entry.is_in_store and not entry.is_archived:
        raise Refused("already-active", ref=entry.ref)
    if isinstance(restored, AgentLesson) and (home := context.files.moved_to(restored)):
        restored = restored.in_file(home)
    restored = unretired(restored)
    if entry.kind is Kind.EPISODE:
        restored = set_field(restored, "tag", _unfiled(restored))
    if not restored.is_active:
        raise Refused("unsafe-edit", path=entry.path)
    return noted(restored, ReviewLine(context.today, Event.RESTORED))


def _unfiled(episode: MarkdownEntry) -> str:
    earlier = re.sub(rf"(?i)^(?:{FILED}|{simplified(FILED)}|archived)(?:，原 )?", "", tag_of(episode))
    return earlier or WAITING


def _notes_about(context: Context, entry: Entry) -> Iterator[tuple[Entry, ReviewLine]]:
    """The line in which another entry took over this one's leads or its place. It stops being true."""
    why = retirement(entry)
    if why.event not in _NOTED_AS:
        return
    is_unnamed = why.subject == A_PRIVATE_LESSON
    for heir in context.snapshot.entries if is_unnamed else context.snapshot.with_id(why.subject.partition("#")[0]):
        notes = heir.reviews_of(_NOTED_AS[why.event])
        named = [note for note in notes if entry.answers_to(note.subject.removeprefix(f"{context.roots.name} / "))]
        if notes and not named and context.files.is_private(entry):
            named = [note for note in notes if note.subject.endswith(A_PRIVATE_LESSON) and note.day == why.day][-1:]
        yield from ((heir, note) for note in named)

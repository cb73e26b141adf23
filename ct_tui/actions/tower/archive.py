"""Move retired entries, whole, to a file that the tower does not load."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.requiring import editable
from ct_tui.entries.editing import as_seen_from, style_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.language import Language, language_of, tokens
from ct_tui.markdown.splicing import TOP
from ct_tui.model.changes import Edit, ReviewedTextChange
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.model.profile import Decision
from ct_tui.model.snapshot import Document
from ct_tui.rules.changed import last_reviewed
from ct_tui.rules.cost import can_be_archived, is_session_evidence
from ct_tui.stores.tower.grammar.archive import find_note, left_in_the_archive, write_note
from ct_tui.stores.tower.grammar.learnings import SECTION_HEADINGS

_NEW_FILE = "# Retired learnings\n"


@dataclass(frozen=True)
class Archive:
    entries: tuple[Entry, ...] = ()  # none means all that can be

    def plan(self, context: Context) -> Plan:
        entries = context.allowing(Decision.ARCHIVE, self.entries) or list(
            filter(can_be_archived, context.snapshot.entries)
        )
        if not entries:
            return Plan((because("nothing-to-archive"),))
        for entry in entries:
            _require_movable(entry)
        lessons = [entry for entry in entries if not entry.is_whole_file]
        plans = [_archive_playbook(context, entry) for entry in entries if entry.is_whole_file]
        plans += [_archive_lessons(context, lessons)] if lessons else []
        return Plan.of(plans)._replace(needs_consent=True).about(*entries)


def _archive_lessons(context: Context, entries: list[Entry]) -> Plan:
    path, destination = context.roots.retired, context.files.document(context.roots.retired)
    already_there = {entry.place.start: old.text for old, entry in doubles_in_archive(context).items()}
    copies = []
    # Those without a section go first, before any heading is added that they would fall under.
    for entry in sorted(entries, key=lambda entry: entry.place.section in SECTION_HEADINGS):
        text = as_seen_from(editable(entry), path).text
        if (old := already_there.get(entry.place.start)) is None:
            section = section_in(destination, entry.place.section, text)
            copies.append(Edit(path, "block", None, text, section=section, skeleton=_NEW_FILE))
        elif old != text:
            copies.append(Edit(path, "entry", old, text))
    note = noting_archive(context, [entry.id for entry in (*archived(context), *entries)])
    cuts = [taking_out(context, entry) for entry in entries]
    saved = sum(tokens(edit.before or "") - tokens(edit.after or "") for edit in (*cuts, *note))
    outcome = because("archived", refs=[entry.ref for entry in entries], path=path, tokens=f"{max(saved, 0):,}")
    changes = []
    for entry_id in {entry.id for entry in entries}:
        twins = context.snapshot.with_id(entry_id)
        changes += rekeyed(context, sorted(twins, key=lambda e: (e in entries, e.path != context.roots.learnings)))
    return Plan((outcome,), (*copies, *cuts, *note), tuple(changes))


def _archive_playbook(context: Context, playbook: Entry) -> Plan:
    folder = context.roots.archived_playbooks(playbook.layer)
    outcome = because("playbook-archived", ref=playbook.ref, path=folder)
    return Plan((outcome,), moving_file(context, playbook, editable(playbook), folder))


def moving_file(context: Context, entry: Entry, revised: MarkdownEntry, folder: Path) -> tuple[Edit, ...]:
    """The edits that move a playbook's file. The new one is written first, so that a crash loses nothing."""
    path = folder / entry.path.name
    text, existing = as_seen_from(revised, path).text, context.files.document(path)
    if existing and existing.text != text:
        raise Refused("file-in-the-way", ref=entry.ref, path=path)
    return *(() if existing else (Edit(path, "file", None, text),)), Edit(entry.path, "file", entry.text, None)


def _require_movable(entry: Entry) -> None:
    if entry.is_active:
        raise Refused("archive-active", ref=entry.ref)
    if entry.is_archived:
        raise Refused("already-archived", ref=entry.ref)
    if is_session_evidence(entry):
        raise Refused("archive-session-evidence", ref=entry.ref)
    if not can_be_archived(entry) and entry.kind is not Kind.PLAYBOOK:
        raise Refused("archive-history" if entry.place.section == "history" else "archive-elsewhere", ref=entry.ref)


def archived(context: Context) -> tuple[Entry, ...]:
    document, doubled = context.files.document(context.roots.retired), doubles_in_archive(context)
    return tuple(entry for entry in document.entries if entry not in doubled) if document else ()


def doubles_in_archive(context: Context) -> dict[Entry, Entry]:
    return left_in_the_archive(*map(context.files.document, (context.roots.learnings, context.roots.retired)))


def noting_archive(context: Context, ids: Sequence[str]) -> tuple[Edit, ...]:
    """The edit that makes the learnings' note about the archive name exactly these ids."""
    path = context.roots.learnings
    if (document := context.files.document(path)) is None:
        return ()
    old = find_note(document)
    used = Counter(style_of(editable(entry)).language for entry in document.entries[:40])
    language = language_of(old) if old else max(Language, key=used.__getitem__)
    new = write_note(ids, language) if ids else None
    return () if old == new else (Edit(path, "block" if new else "cut", old, new, section=TOP),)


def taking_out(context: Context, entry: Entry) -> Edit:
    twins = context.snapshot.documents[entry.path].by_text[entry.text]
    return Edit(entry.path, "cut", entry.text, None, twin=[twin.place.start for twin in twins].index(entry.place.start))


def section_in(destination: Document | None, section: str, text: str) -> str:
    """Where an entry that stood in this section keeps its zone, or its lack of one, in another file."""
    if section in SECTION_HEADINGS:
        return section
    last = destination.sections[-1] if destination and destination.sections else None
    would_join_one = destination and last and last.name and last.end == len(destination.text)
    return TOP if would_join_one and not text.lstrip().startswith("## ") else ""


def rekeyed(context: Context, twins: Sequence[Entry]) -> list[ReviewedTextChange]:
    """Move the reviewed texts of entries that share an id, which are stored by position, to this new order."""
    keys = [entry.key.partition("#")[0] + (f"#{n}" if n > 1 else "") for n, entry in enumerate(twins, 1)]
    moves = [(entry, key) for entry, key in zip(twins, keys, strict=True) if key != entry.key]
    texts = {(entry.layer, entry.key): None for entry, _ in moves}
    moved = texts | {(entry.layer, key): last_reviewed(entry, context.reviewed) for entry, key in moves}
    return [
        ReviewedTextChange(layer, key, context.reviewed[layer].get(key), last) for (layer, key), last in moved.items()
    ]

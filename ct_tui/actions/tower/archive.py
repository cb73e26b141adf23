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
from ct_tui.model.changes import Edit, ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Entry, Kind, Layer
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
        entries = context.allowing(Decision.ARCHIVE, self.entries)
        if not entries:
            entries = [entry for entry in context.snapshot.entries if can_be_archived(entry)]
        if not entries:
            return Plan((because("nothing-to-archive"),))
        for entry in entries:
            _require_movable(entry)
        lessons = [entry for entry in entries if not entry.is_whole_file]
        plans = [_archive_playbook(context, entry) for entry in entries if entry.is_whole_file]
        if lessons:
            plans.append(_archive_lessons(context, lessons))
        return Plan.of(plans)._replace(needs_consent=True).about(*entries)


def require_as_private(context: Context, destination: Path) -> None:
    """Refuse to move text from learnings that git ignores into a file that it would commit."""
    learnings = context.roots.learnings
    if context.files.is_ignored(learnings) and not context.files.is_ignored(destination):
        raise Refused("archive-not-ignored", path=destination, source=learnings)


def _archive_lessons(context: Context, entries: list[Entry]) -> Plan:
    """Copy lessons to the archive, cut them from their file, and bring its note about the archive up to date."""
    path = context.roots.retired
    require_as_private(context, path)
    destination = context.files.document(path)
    already_there = {entry.place.start: old.text for old, entry in doubles_in_archive(context).items()}
    copies = []
    # Lessons without a section go first, before any heading is added that they would fall under.
    for entry in sorted(entries, key=lambda entry: entry.place.section in SECTION_HEADINGS):
        text = as_seen_from(editable(entry), path).text
        old = already_there.get(entry.place.start)
        if old is None:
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
        namesakes = context.snapshot.with_id(entry_id)
        in_new_order = sorted(namesakes, key=lambda each: (each in entries, each.path != context.roots.learnings))
        changes += rekeyed(context, in_new_order)
    return Plan((outcome,), (*copies, *cuts, *note), tuple(changes))


def _archive_playbook(context: Context, playbook: Entry) -> Plan:
    folder = context.roots.archived_playbooks(playbook.layer)
    outcome = because("playbook-archived", ref=playbook.ref, path=folder)
    return Plan((outcome,), moving_file(context, playbook, editable(playbook), folder))


def moving_file(context: Context, entry: Entry, revised: MarkdownEntry, folder: Path) -> tuple[Edit, ...]:
    """The edits that move a playbook's file. The new one is written first, so that a crash loses nothing."""
    path = folder / entry.path.name
    text = as_seen_from(revised, path).text
    existing = context.files.document(path)
    if existing and existing.text != text:
        raise Refused("file-in-the-way", ref=entry.ref, path=path)
    removal = Edit(entry.path, "file", entry.text, None)
    if existing:
        return (removal,)
    return Edit(path, "file", None, text), removal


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
    document = context.files.document(context.roots.retired)
    doubled = doubles_in_archive(context)
    return tuple(entry for entry in document.entries if entry not in doubled) if document else ()


def doubles_in_archive(context: Context) -> dict[Entry, Entry]:
    learnings = context.files.document(context.roots.learnings)
    archive = context.files.document(context.roots.retired)
    return left_in_the_archive(learnings, archive)


def noting_archive(context: Context, ids: Sequence[str]) -> tuple[Edit, ...]:
    """The edit that makes the learnings' note about the archive name exactly these ids."""
    path = context.roots.learnings
    document = context.files.document(path)
    if document is None:
        return ()
    old = find_note(document)
    language = language_of(old) if old else language_of_lessons(document)
    new = write_note(ids, language) if ids else None
    if old == new:
        return ()
    return (Edit(path, "block" if new else "cut", old, new, section=TOP),)


def language_of_lessons(document: Document) -> Language:
    used = Counter(style_of(editable(entry)).language for entry in document.entries[:40])
    return max(Language, key=used.__getitem__)


def taking_out(context: Context, entry: Entry) -> Edit:
    doubles = context.snapshot.documents[entry.path].by_text[entry.text]
    starts = [double.place.start for double in doubles]
    # `twin` is a stored name. It says which of the doubles is meant.
    return Edit(entry.path, "cut", entry.text, None, twin=starts.index(entry.place.start))


def section_in(destination: Document | None, section: str, text: str) -> str:
    """Where an entry that stood in this section keeps its zone, or its lack of one, in another file."""
    if section in SECTION_HEADINGS:
        return section
    if not destination or not destination.sections:
        return ""
    last = destination.sections[-1]
    would_join_one = last.name and last.end == len(destination.text)
    return TOP if would_join_one and not text.lstrip().startswith("## ") else ""


def rekeyed(context: Context, namesakes: Sequence[Entry]) -> list[ReviewedTextChange]:
    """Move the reviewed texts of entries that share an id, which are stored by position, to this new order."""
    moves = []
    for number, entry in enumerate(namesakes, 1):
        key = entry.key.partition("#")[0]
        if number > 1:
            key += f"#{number}"
        if key != entry.key:
            moves.append((entry, key))
    # Every old key is emptied first, since another of the namesakes may move into it.
    texts: dict[tuple[Layer, str], ReviewedText | None] = {(entry.layer, entry.key): None for entry, _ in moves}
    for entry, key in moves:
        texts[entry.layer, key] = last_reviewed(entry, context.reviewed)
    changes = []
    for (layer, key), text in texts.items():
        changes.append(ReviewedTextChange(layer, key, context.reviewed[layer].get(key), text))
    return changes

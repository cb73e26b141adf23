"""What the decisions that move or rename an entry share: the archive's note, and what we remember by id."""

from collections import Counter
from collections.abc import Sequence

from ct_tui.actions.context import Context
from ct_tui.actions.requiring import editable
from ct_tui.markdown.archive_note import find_note, write_note
from ct_tui.markdown.language import Language, language_of
from ct_tui.markdown.revise import style_of
from ct_tui.markdown.splice import SECTION_HEADINGS, TOP
from ct_tui.model.changes import Edit, Remark
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Document
from ct_tui.rules.archiving import left_in_the_archive
from ct_tui.rules.memory import mark_of


def archived(context: Context) -> tuple[Entry, ...]:
    document, doubled = context.files.document(context.roots.retired), doubles_in_archive(context)
    return tuple(entry for entry in document.entries if entry not in doubled) if document else ()


def doubles_in_archive(context: Context) -> dict[Entry, Entry]:
    return left_in_the_archive(*map(context.files.document, (context.roots.learnings, context.roots.retired)))


def noting_archive(context: Context, ids: Sequence[str]) -> tuple[Edit, ...]:
    """Makes the note in `_learnings.md` name exactly these."""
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


def rekeyed(context: Context, twins: Sequence[Entry]) -> list[Remark]:
    """Entries that share an id are remembered by their order. These are all of one id, in their new order."""
    keys = [entry.key.partition("#")[0] + (f"#{n}" if n > 1 else "") for n, entry in enumerate(twins, 1)]
    moves = [(entry, key) for entry, key in zip(twins, keys, strict=True) if key != entry.key]
    marks = {(entry.layer, entry.key): None for entry, _ in moves}
    moved = marks | {(entry.layer, key): mark_of(entry, context.memory) for entry, key in moves}
    return [Remark(layer, key, context.memory[layer].get(key), mark) for (layer, key), mark in moved.items()]

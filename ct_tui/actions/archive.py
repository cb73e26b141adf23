"""Move retired entries, whole, to a file that the tower does not load."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.moving import archived, doubles_in_archive, noting_archive, rekeyed, section_in, taking_out
from ct_tui.markdown.splice import SECTION_HEADINGS
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.cost import can_be_archived, tokens

_NEW_FILE = "# Retired learnings\n"


class Archive(NamedTuple):
    entries: tuple[Entry, ...] = ()  # none means all that can be

    def plan(self, context: Context) -> Plan:
        entries = context.all_current(self.entries) or list(filter(can_be_archived, context.snapshot.entries))
        if not entries:
            return Plan((because("nothing-to-archive"),))
        for entry in entries:
            _require_movable(entry)
        path, destination = context.roots.retired, context.files.document(context.roots.retired)
        # Those without a section go first, before any heading is added that they would fall under.
        ordered = sorted(entries, key=lambda entry: entry.place.section in SECTION_HEADINGS)
        already_there = {entry.place.start: old.text for old, entry in doubles_in_archive(context).items()}
        copies = []
        for entry in ordered:
            if (old := already_there.get(entry.place.start)) is None:
                section = section_in(destination, entry.place.section, entry.text)
                copies.append(Edit(path, "block", None, entry.text, section=section, skeleton=_NEW_FILE))
            elif old != entry.text:
                copies.append(Edit(path, "entry", old, entry.text))
        note = noting_archive(context, [entry.id for entry in (*archived(context), *entries)])
        cuts = [taking_out(context, entry) for entry in entries]
        saved = sum(tokens(edit.before or "") - tokens(edit.after or "") for edit in (*cuts, *note))
        outcome = because("archived", refs=[entry.ref for entry in entries], path=path, tokens=f"{max(saved, 0):,}")
        remarks = []
        for entry_id in {entry.id for entry in entries}:
            twins = context.snapshot.with_id(entry_id)
            remarks += rekeyed(
                context, sorted(twins, key=lambda e: (e.path != context.roots.learnings) + (e in entries))
            )
        return Plan((outcome,), (*copies, *cuts, *note), tuple(remarks), needs_consent=True).about(*entries)


def _require_movable(entry: Entry) -> None:
    if entry.is_active:
        raise Refused("archive-active", ref=entry.ref)
    if entry.is_archived:
        raise Refused("already-archived", ref=entry.ref)
    if not can_be_archived(entry):
        raise Refused("archive-history" if entry.place.section == "history" else "archive-elsewhere", ref=entry.ref)

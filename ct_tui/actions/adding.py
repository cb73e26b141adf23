"""Make any Markdown file of the project one of its journals, or stop reading it.

The project's list is for every clone. A file that git ignores is on a list of this machine, since its name is private.
"""

from dataclasses import dataclass
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.markdown.marked_block import find_block
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.stores.agents.grammar.journal_list import lists, with_listed, without_listed


@dataclass(frozen=True)
class AddJournal:
    """Put a file on a list of journals.

    Adding a file again moves its name to the other list, if git has begun or ceased to ignore it.
    """

    path: Path

    def plan(self, context: Context) -> Plan:
        if why := context.files.why_no_journal(self.path):
            raise Refused(why.code, **why.values)
        name = self.path.relative_to(context.roots.project).as_posix()
        is_private = context.files.is_private_file(self.path)
        list_path = context.files.journal_list(is_private)
        before = _text_of(context, list_path)
        off_the_other = _unlisting(context, context.files.journal_list(not is_private), name)
        is_read = any(context.files.is_one_file(self.path, path) for path in context.snapshot.documents)
        is_listed = lists(before or "", name)
        needs_no_listing = is_listed or (is_read and name != context.roots.opened)
        if needs_no_listing and not off_the_other:
            return Plan((because("journal-read-already", path=self.path),))
        document = context.files.document(self.path)
        if document and find_block(self.path, document.text):
            raise Refused("journal-instructs", path=self.path)
        listing = () if is_listed else (Edit(list_path, "file", before, with_listed(before or "", name)),)
        outcome = because("journal-added-here" if is_private else "journal-added", path=self.path, list=list_path)
        return Plan((outcome,), (*listing, *off_the_other), refs=(name,))


@dataclass(frozen=True)
class RemoveJournal:
    path: Path

    def plan(self, context: Context) -> Plan:
        is_inside = context.roots.project in self.path.parents
        name = self.path.relative_to(context.roots.project).as_posix() if is_inside else ""
        edits = _unlisting(context, context.files.journal_list(is_private=False), name)
        edits += _unlisting(context, context.files.journal_list(is_private=True), name)
        if not edits:
            raise Refused("journal-not-listed", path=self.path)
        return Plan((because("journal-removed", path=self.path),), edits, refs=(name,))


def _text_of(context: Context, list_path: Path) -> str | None:
    document = context.files.document(list_path)
    return document.text if document else None


def _unlisting(context: Context, list_path: Path, name: str) -> tuple[Edit, ...]:
    before = _text_of(context, list_path)
    if before is None or not lists(before, name):
        return ()
    return (Edit(list_path, "file", before, without_listed(before, name)),)

"""Make any Markdown file of the project one of its journals, on every clone, or stop reading it."""

from dataclasses import dataclass
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.markdown.marked_block import find_block
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.stores.agents.grammar.journal_list import listed_in, with_listed, without_listed


@dataclass(frozen=True)
class AddJournal:
    path: Path

    def plan(self, context: Context) -> Plan:
        list_path, before = _the_list(context)
        if why := context.files.why_no_journal(self.path):
            raise Refused(why.code, **why.values)
        name = self.path.relative_to(context.roots.project).as_posix()
        is_read = any(context.files.is_one_file(self.path, path) for path in context.snapshot.documents)
        if _lists(before, name) or (is_read and name != context.roots.opened):
            return Plan((because("journal-read-already", path=self.path),))
        if (document := context.files.document(self.path)) and find_block(self.path, document.text):
            raise Refused("journal-instructs", path=self.path)
        edit = Edit(list_path, "file", before, with_listed(before or "", name))
        return Plan((because("journal-added", path=self.path, list=list_path),), (edit,), refs=(name,))


@dataclass(frozen=True)
class RemoveJournal:
    path: Path

    def plan(self, context: Context) -> Plan:
        list_path, before = _the_list(context)
        is_inside = context.roots.project in self.path.parents
        name = self.path.relative_to(context.roots.project).as_posix() if is_inside else ""
        if before is None or not _lists(before, name):
            raise Refused("journal-not-listed", path=self.path)
        edit = Edit(list_path, "file", before, without_listed(before, name))
        return Plan((because("journal-removed", path=self.path),), (edit,), refs=(name,))


def _the_list(context: Context) -> tuple[Path, str | None]:
    document = context.files.document(path := context.files.journal_list())
    return path, document.text if document else None


def _lists(text: str | None, name: str) -> bool:
    return any(each.casefold() == name.casefold() for each, _ in listed_in(text or ""))

"""Set a project up: its learnings file, the lines that have the tower call ct-tui, and its row in CT's registry."""

from dataclasses import dataclass
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import creation_notice
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.splicing import TABLE
from ct_tui.markdown.tables import REGISTRY_COLUMNS, empty_table, read_tables
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Layer
from ct_tui.model.errors import because
from ct_tui.model.identity import KnownProject
from ct_tui.model.plans import Plan
from ct_tui.rules.rules_files import LocalRules
from ct_tui.stores.tower.grammar.calls import are_current, calls, earlier_calls_in, find_calls
from ct_tui.stores.tower.grammar.house_style import THREE_ZONES


@dataclass(frozen=True)
class Init:
    rules: bool = False
    prefers_chinese: bool = False  # for a project whose files do not show a language yet
    asked_in: Path | None = None  # the folder where it was run
    update_calls: bool = False  # offer to replace the lines that an earlier release wrote

    def plan(self, context: Context) -> Plan:
        path = context.roots.learnings
        made = Plan((because("already-set-up", path=path),))
        if not context.files.exists(path):
            made = Plan((because("set-up", path=path),), (Edit(path, "file", None, THREE_ZONES),))
        project = context.roots.folder.parent
        if self.asked_in and project in self.asked_in.parents:
            made = Plan.of([Plan((because("project-above", path=str(project)),)), made])
        return Plan.of([made, self._calls(context)]) if self.rules else made

    def _calls(self, context: Context) -> Plan:
        """Add to the local rules the lines that have the tower call ct-tui, or say how those that are there stand."""
        path = context.roots.local_rules
        document = context.files.document(path)
        rules = document.text if document else ""
        section = find_calls(rules)
        wanted = calls(self._is_chinese(context, rules.replace(section, "")))
        if not section:
            edit = Edit(path, "block", None, wanted, skeleton=LocalRules.NEW_FILE)
            return Plan((because("calls-added", path=path),), (edit,))
        if earlier := earlier_calls_in(section):
            edit = Edit(path, "block", earlier, wanted)
            if self.update_calls:
                return Plan((because("calls-updated", path=path),), (edit,), needs_consent=True)
            return Plan((because("calls-outdated", path=path),))
        return Plan((because("calls-present" if are_current(section) else "calls-edited", path=path),))

    def _is_chinese(self, context: Context, rules: str) -> bool:
        """Whether the project writes Chinese, by its own rules and lessons (not global ones), else its orders."""
        titles = [entry.title for entry in context.snapshot.entries if entry.layer is Layer.PROJECT][:20]
        written = "".join([rules.replace(LocalRules.NEW_FILE.strip(), ""), *titles]).strip()
        if not written:
            orders = [order for order in context.orders.evidence().orders if order.is_order]
            written = "".join(order.metadata.title for order in orders[:20])
        return has_chinese(written) if written else self.prefers_chinese


@dataclass(frozen=True)
class RegisterProject:
    path: str

    def plan(self, context: Context) -> Plan:
        project, is_listed, orders = context.files.locate_project(self.path)
        if is_listed:
            return Plan((because("already-registered", name=project.name),))
        path = context.roots.registry
        header = empty_table(REGISTRY_COLUMNS)
        registry = context.files.document(path)
        tables = read_tables(registry.text if registry else "")
        values = {
            "name": project.name,
            "path": str(project.folder),
            "active": str(project.active or "—"),
            "prefix": context.files.project_prefix(project.folder) or "—",
            "orders": str(orders),
        }
        table = tables[0] if tables else read_tables(header)[0]
        row = table.row(REGISTRY_COLUMNS, values)
        if registry and not tables:
            edit = Edit(path, "block", None, f"{header}\n{row}")
        else:
            edit = Edit(path, "block", None, row, section=TABLE, skeleton=f"# Project Registry\n\n{header}\n")
        creates = creation_notice(context, path)
        return Plan((because("registered", name=project.name), *creates), (edit,), needs_consent=bool(creates))


@dataclass(frozen=True)
class UnregisterProject:
    """Take a project's rows out of CT's registry."""

    project: KnownProject

    def plan(self, context: Context) -> Plan:
        path = context.roots.registry
        rows = context.files.registry_lines(self.project)
        edits = tuple(Edit(path, "cut", row, None) for row in rows)
        return Plan((because("unregistered", name=self.project.name),), edits, refs=(self.project.name,))

"""Add a project to CT's registry."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import creation_notice
from ct_tui.markdown.splice import TABLE
from ct_tui.markdown.tables import REGISTRY_COLUMNS, empty_table, read_tables
from ct_tui.model.changes import Edit
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan


class RegisterProject(NamedTuple):
    path: str

    def plan(self, context: Context) -> Plan:
        project, is_listed, orders = context.files.locate_project(self.path)
        if is_listed:
            return Plan((because("already-registered", name=project.name),))
        path, header = context.roots.registry, empty_table(REGISTRY_COLUMNS)
        registry = context.files.document(path)
        tables = read_tables(registry.text if registry else "")
        values = {"name": project.name, "path": str(project.folder), "active": str(project.active or "—")}
        values["prefix"] = context.files.order_prefix(project.folder) or "—"
        row = (tables or read_tables(header))[0].row(REGISTRY_COLUMNS, values | {"orders": str(orders)})
        if registry and not tables:
            edit = Edit(path, "block", None, f"{header}\n{row}")
        else:
            edit = Edit(path, "block", None, row, section=TABLE, skeleton=f"# Project Registry\n\n{header}\n")
        creates = creation_notice(context, path)
        return Plan((because("registered", name=project.name), *creates), (edit,), needs_consent=bool(creates))

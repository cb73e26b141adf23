"""Apply the automatic proposals, and add a project to CT's registry."""

from ct_tui.actions.cards import demote
from ct_tui.actions.context import Context
from ct_tui.actions.rating import validate
from ct_tui.actions.retiring import sleep
from ct_tui.actions.revising import editable
from ct_tui.actions.sharing import creation_notice
from ct_tui.analysis.proposals import automatic_proposals
from ct_tui.markdown.revise import style_of
from ct_tui.markdown.splice import TABLE
from ct_tui.markdown.tables import REGISTRY_COLUMNS, empty_table, read_tables
from ct_tui.model.changes import Edit
from ct_tui.model.errors import because
from ct_tui.model.plans import Decision, Plan
from ct_tui.rules.dormancy import recent_projects
from ct_tui.rules.memory import has_changed, mark_of


def evolve(context: Context, decision: Decision) -> Plan:
    projects, plans = context.files.projects(), []
    names = ", ".join(project.name for project in recent_projects(projects) or [])
    for proposal in automatic_proposals(context.snapshot, projects):
        entry = proposal.entry
        assert entry is not None
        if proposal.code == "sleep":
            why = f"{names} 皆未觸發" if style_of(editable(entry)).chinese else f"untouched by {names}"
            plan = sleep(context, entry, Decision("sleep", text=why))
        else:
            plan = validate(context, entry) if proposal.code == "validate" else demote(context, entry, decision)
        # Nobody read the entry, so a change that awaits review goes on waiting.
        plans.append(plan._replace(remarks=()) if has_changed(entry, mark_of(entry, context.memory)) else plan)
    return Plan.of(plans) if plans else Plan((because("nothing-automatic"),))


def register(context: Context, decision: Decision) -> Plan:
    project, is_listed, orders = context.files.locate_project(decision.text)
    if is_listed:
        return Plan((because("already-registered", name=project.name),))
    path, header = context.roots.registry, empty_table(REGISTRY_COLUMNS)
    registry = context.files.document(path)
    tables = read_tables(registry.text if registry else "")
    values = {"name": project.name, "path": str(project.folder), "active": str(project.active or "—")}
    row = (tables or read_tables(header))[0].row(REGISTRY_COLUMNS, values | {"orders": str(orders)})
    if registry and not tables:
        edit = Edit(path, "block", None, f"{header}\n{row}")
    else:
        edit = Edit(path, "block", None, row, section=TABLE, skeleton=f"# Project Registry\n\n{header}\n")
    creates = creation_notice(context, path)
    return Plan((because("registered", name=project.name), *creates), (edit,), needs_consent=bool(creates))

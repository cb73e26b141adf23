"""Find the two entries that the person wants side by side."""

from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused
from ct_tui.present.entries import named
from ct_tui.present.lines import line
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog
from ct_tui.ui.flows.deciding import decide
from ct_tui.ui.project import OpenProject
from ct_tui.workspace.decisions import Compare


async def compare(project: OpenProject, current: Entry | None, partners: list[Entry]) -> None:
    """Two marked entries; else a marked one and the current; else the current and one of those like it."""
    if len(project.marks.present) > 2:
        raise Refused("merge-two")
    entry, *others = (project.marks.present | ({current.ref: current} if current else {})).values()
    if not (others := others[:1] or partners):
        analysis = await project.analysed()
        found = [each.other for each in analysis.comparisons(entry)] or [each.entry for each in analysis.similar(entry)]
        alike = map(project.current, found)
        others = [other for other in alike if other and other.is_lesson and other.is_active]
    if not others:
        raise Refused("merge-none", ref=entry.ref)
    choices = [Choice(other, line(*named(other, project.tr), clip=True)) for other in others]
    dialog = ChoiceDialog(project.tr("merge-with", ref=entry.ref), choices)
    if other := others[0] if len(others) == 1 else await project.app.ask(dialog):
        await decide(project, Compare(entry, other))

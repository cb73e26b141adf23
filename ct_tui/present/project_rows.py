"""The known projects as rows, and what is found across them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present.entries import named
from ct_tui.present.lines import Line, Span, line, muted, strong

if TYPE_CHECKING:
    from ct_tui.workspace.projects import Project, Visited


def project_lines(project: Project, tr: Translator, state: Span | None = None) -> tuple[Line, list[Line]]:
    note = Span(tr.reason(project.problem), "warn") if project.problem else muted(str(project.folder.parent))
    return line(strong(project.name), right=(state or muted(""),)), [line("  ", note, clip=not project.problem, hang=2)]


def visited_lines(visited: Visited, waiting: int | None, is_open: bool, tr: Translator) -> tuple[Line, list[Line]]:
    facts = [tr("project-open")] * is_open
    facts += [tr("project-waiting", n=waiting)] * (waiting is not None)
    state = Span(" · ".join(facts), "accent" if waiting else "muted")
    return project_lines(visited.project._replace(problem=visited.problem), tr, state)


def entry_of(project: str, entry: Entry, tr: Translator) -> Line:
    return line(*named(entry, tr), right=(muted(project),))

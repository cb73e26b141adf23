"""The known projects: when each was last active, and what waits there."""

from collections.abc import Iterator, Mapping

from ct_tui.messages import Translator
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.rules.dormancy import Project, recent_projects


def activity_lines(
    known: list[Project], tr: Translator, waiting: Mapping[str, int | None] | None = None
) -> Iterator[Line]:
    recent = recent_projects(known)
    column = max(width_of(project.name) for project in known) + 2
    for project in known:
        facts = [tr("project-waits", n=waiting[project.name])] if waiting else []
        facts += [tr("project-active", day=project.active)] + [tr("project-recent")] * (project in (recent or []))
        note = Span(tr.reason(project.problem), "warn") if project.problem else muted(" · ".join(facts))
        yield line(pad(project.name, column), note, hang=column)
    if recent is None:
        yield line(tr("dormancy-unknown"))

"""The known projects as rows, and what is found across them."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.identity import KnownProject
from ct_tui.present.entries import named
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.rules.tower.dormancy import recent_projects
from ct_tui.workspace.known_projects import Visited


def project_lines(project: KnownProject, tr: Translator, state: Span | None = None) -> tuple[Line, list[Line]]:
    note = Span(tr.reason(project.problem), "warn") if project.problem else muted(str(project.root))
    label = line(strong(project.name), right=(state or muted(""),))
    return label, [line("  ", note, clip=not project.problem, hang=2)]


def visited_lines(visited: Visited, waiting: int | None, is_open: bool, tr: Translator) -> tuple[Line, list[Line]]:
    facts = []
    if is_open:
        facts.append(tr("project-open"))
    if waiting is not None:
        facts.append(tr("project-waiting", n=waiting))
    state = Span(" · ".join(facts), "accent" if waiting else "muted")
    return project_lines(visited.project._replace(problem=visited.problem), tr, state)


def entry_of(project: str, entry: Entry, tr: Translator) -> Line:
    return line(*named(entry, tr), right=(muted(project),))


def activity_lines(
    known: list[KnownProject],
    tr: Translator,
    waiting: Mapping[Path, int | None] | None = None,
    has_dormancy: bool = True,
) -> Iterator[Line]:
    """A line for each known project: what waits there and when it was last active, or why it cannot be read."""
    recent = recent_projects(known) if has_dormancy else []
    is_dormancy_unknown = recent is None  # too few projects can be read
    column = max(width_of(project.name) for project in known) + 2
    for project in known:
        facts = []
        if waiting:
            facts.append(tr("project-waits", n=waiting[project.folder]))
        if project.active:
            facts.append(tr("project-active", day=project.active))
        if recent and project in recent:
            facts.append(tr("project-recent"))
        note = Span(tr.reason(project.problem), "warn") if project.problem else muted(" · ".join(facts))
        yield line(pad(project.name, column), note, hang=column)
    if is_dormancy_unknown:
        yield line(tr("dormancy-unknown"))

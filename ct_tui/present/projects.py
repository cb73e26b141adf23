"""The known projects, with what waits in each."""

from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.rules.dormancy import recent_projects
from ct_tui.workspace.projects import Visited


def project_lines(visited: list[Visited], tr: Translator) -> Iterator[Line]:
    recent = recent_projects([each.project for each in visited])
    column = max(width_of(each.project.name) for each in visited) + 2
    for each in visited:
        name = pad(each.project.name, column)
        if each.problem:
            yield line(name, Span(tr.reason(each.problem), "warn"), hang=column)
            continue
        facts = [tr("project-active", day=each.project.active)] + [tr("project-recent")] * (
            each.project in (recent or [])
        )
        yield line(name, tr("project-waits", n=each.waiting()), muted(f" · {' · '.join(facts)}"), hang=column)
    if recent is None:
        yield line(muted(f"{tr('dormancy')} · {tr('dormancy-unknown')}"))

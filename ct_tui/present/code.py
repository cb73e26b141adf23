"""The card's sections on the code that a lesson names."""

from collections.abc import Iterator

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.evidence import of_kind
from ct_tui.model.history import Commit
from ct_tui.present.facts import Facts
from ct_tui.present.lines import Line, Span, line, muted


def gone(facts: Facts) -> Iterator[Line]:
    """The names in a lesson that have left the code, and when. About half of such lessons hold, so none is judged."""
    tr = facts.tr
    by_commit: dict[Commit | None, list[str]] = {}
    for item in of_kind(CodeEvidence, facts.evidence):
        if item.is_gone:
            by_commit.setdefault(item.commit, []).append(item.id)
    for commit, names in by_commit.items():
        if commit is None:
            yield line(Span(f"! {tr('names-gone', names=names)}", "warn"), hang=2)
        else:
            said = tr("names-removed-in", names=names, commit=commit.short_name, day=commit.day)
            yield line(Span(f"! {said} ", "warn"), muted(commit.subject), hang=2)
    if by_commit and facts.waiting and facts.waiting.news.gone:
        yield line(Span(f"  {tr('still-true')}", "key"), hang=2)


def places(facts: Facts) -> Iterator[Line]:
    """Where the names that a lesson mentions stand in the code today. A file that is only itself is no news."""
    tr = facts.tr
    lines = []
    for number, item in enumerate(facts.evidence or ()):
        if not isinstance(item, CodeEvidence):
            continue
        if item.problem:
            yield line(muted(tr("code-not-checked", cause=item.problem)), hang=2)
        elif item.path and not item.path.as_posix().endswith(f"/{item.id}"):
            place = Span(f"{tr.value(item.path)}:{item.line}", "ref", f"evidence:{number}")
            lines.append(line(Span(item.id, "code"), "  ", place, hang=2))
    yield from facts.titled("in-the-code", lines)

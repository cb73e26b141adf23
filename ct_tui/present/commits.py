"""The card's section on the commit that added a lesson."""

from collections.abc import Iterator

from ct_tui.analysis.commits import CommitEvidence
from ct_tui.analysis.evidence import of_kind
from ct_tui.present.facts import Facts
from ct_tui.present.layout import restyled
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.orders import marked_terms

_DIFF_LINES = 2


def commit(facts: Facts) -> Iterator[Line]:
    """The commit that added the lesson, with the lines of its diff that say the most."""
    for item in of_kind(CommitEvidence, facts.evidence):
        spans = Span(f"{item.commit.short_name} ", "ref"), muted(f"{item.commit.day} "), Span(item.commit.subject)
        yield line(*(span._replace(link="evidence:0") for span in spans), hang=2)
        shown = item.passages[:_DIFF_LINES]
        for number, passage in enumerate(shown):
            if not number or passage.file != shown[number - 1].file:
                yield line(muted(f"  {passage.file}"), clip=True)
            code = restyled([Span(passage.text, "muted" if passage.loose else "")], marked_terms(passage), "term")
            yield line(Span("  ▏", "accent"), *code, hang=3, gutter=True)
        if not shown:
            why = facts.tr.reason(item.problem) if item.problem else facts.tr("commit-silent")
            yield line(muted(f"  {why}"), hang=2)
        files_shown = {passage.file for passage in shown}
        others = [name for name in item.files if name not in files_shown]
        if others and not item.problem:
            yield line(muted(f"  {facts.tr('commit-files', files=others)}"), clip=True)

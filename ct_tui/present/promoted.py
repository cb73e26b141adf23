"""What others promoted in a sprint, as it is told at the head of a review."""

from collections.abc import Iterator, Sequence

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present.entries import title
from ct_tui.present.lines import Line, Span, line, muted, strong


def promoted_lines(promoted: Sequence[Entry], tr: Translator, most: int | None = None) -> Iterator[Line]:
    """A line that counts the lessons, then their titles. With `most`, only so many, and each is cut to one row."""
    if not promoted:
        return
    is_brief = most is not None
    heading = [strong(tr("others-promoted", n=len(promoted)))]
    retired = sum(not entry.is_active for entry in promoted)
    if retired:
        heading.append(Span(tr("others-promoted-retired", n=retired), "warn"))
    yield line(*heading, clip=is_brief)
    shown = promoted[:most]
    for entry in shown:
        spans = list(_named(entry, tr))
        if not is_brief:
            spans.append(muted(f"  {entry.ref}"))
        row = line(*spans, hang=4, clip=is_brief)
        if entry is shown[-1] and len(shown) < len(promoted):
            more = tr("cut-short", n=len(promoted) - len(shown))
            row = row._replace(right=(muted(more),))
        yield row


def _named(entry: Entry, tr: Translator) -> Iterator[Span]:
    """A lesson's title, which leads to the lesson. That it is retired comes first, where no cut can hide it."""
    yield Span("  ")
    if not entry.is_active:
        yield Span(f"{tr('promoted-though-retired')} ", "warn")
    yield Span(title(entry, tr), link=f"entry:{entry.ref}")

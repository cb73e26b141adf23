"""What the core asks before it writes: an inquiry with its options, two entries to compare, or a preview."""

from collections.abc import Iterator, Mapping, Sequence

from ct_tui.entries.rule import rule_of
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.plans import Inquiry, Option, Result
from ct_tui.present import entries as show
from ct_tui.present.changed_lesson import only_changes
from ct_tui.present.diffs import patch_lines
from ct_tui.present.groups import small_differences
from ct_tui.present.layout import beside, shorten
from ct_tui.present.lines import BLANK, Line, Span, divider, line, muted, strong
from ct_tui.present.prose import inline_spans
from ct_tui.present.writes import is_caution

_GAP = 3
_LONGEST_TITLE = 48  # leaves room at 80 columns for the words around it


def called(entries: Sequence[Entry], tr: Translator) -> str:
    """What a dialog's title calls these entries: one by its title, and several by their count."""
    if len(entries) != 1:
        return tr("these-entries", n=len(entries))
    return tr("this-title", title=shorten(show.title(entries[0], tr), _LONGEST_TITLE))


def inquiry_intro(inquiry: Inquiry, tr: Translator) -> list[Line]:
    question = line(strong(tr.reason(inquiry.reason)))
    if len(inquiry.entries) <= 2:  # one is named in the title, and a pair is shown side by side
        return [question]
    names = [line(*show.named(entry, tr), clip=True) for entry in inquiry.entries[:3]]
    return [*names, question]


def option_lines(option: Option, tr: Translator) -> tuple[Line, list[Line]]:
    """An option's label, and its note if it has one."""
    sign = Span("" if option.is_ready else "✗ ", "warn")
    label = line(sign, tr.reason(option.label))
    if not option.note:
        return label, []
    style = "muted" if option.is_ready else "warn"
    return label, [line(Span(tr.reason(option.note), style))]


def side_by_side(entries: Sequence[Entry], tr: Translator, width: int) -> list[Line]:
    half = (width - _GAP) // 2
    columns = [(_column(entry, tr, half), half) for entry in entries]
    differences = small_differences(*entries)
    if differences:
        differences = [divider(tr("what-differs"), width), *differences, BLANK]
    return [*differences, *beside(columns, _GAP, "│")]


def _column(entry: Entry, tr: Translator, width: int) -> list[Line]:
    """One of two entries that are compared: its name, its rule, then the rest of its text."""
    facts: list[object] = [entry.date, show.home_of(entry, tr)]
    if entry.count > 1:
        facts.append(tr("times-seen", n=entry.count))
    rule = rule_of(entry)
    symbol, _, title = show.named(entry, tr)
    facts.append(entry.ref)
    return [
        line(symbol, title._replace(style="title"), hang=3),
        line(muted(" · ".join(tr.value(fact) for fact in facts if fact)), clip=True),
        *show.fields(entry, list(rule.fields), width),
        BLANK,
        *show.preamble(entry, width),
        *show.fields(entry, list(rule.left_out), width),
    ]


def preview_lines(preview: Result, options: Mapping[str, Option], tr: Translator) -> Iterator[Line]:
    """What a write would do, the keys of its other options, and its diff."""
    yield line(muted(tr("preview-intro")))
    for outcome in preview.plan.outcomes:
        yield line(Span(tr.reason(outcome), "warn" if is_caution(outcome) else "strong"))
    for option in options.values():
        if option.note:
            yield line(Span(tr.reason(option.note), "warn"))
    if options:
        keys = []
        for key, option in options.items():
            keys.append(Span(key, "key", link=key))
            keys.append(Span(f" {tr.reason(option.label)}   ", "muted", link=key))
        yield BLANK
        yield line(*keys)
    yield BLANK
    yield from patch_lines(preview.files, tr)


def group_preview_lines(preview: Result, verb: str, names: Sequence[Line], tr: Translator) -> Iterator[Line]:
    """What one decision on a whole group would do: its cautions, the members by name, and its diff."""
    yield line(strong(tr("preview-group", verb=tr(f"verb-{verb}"), n=len(names))))
    for outcome in filter(is_caution, preview.plan.outcomes):
        yield line(Span(tr.reason(outcome), "warn"))
    yield from names
    if preview.files:
        yield BLANK
        yield from patch_lines(preview.files, tr)


def change_lines(inquiry: Inquiry, tr: Translator, width: int) -> list[Line]:
    """How the lesson has changed since its review or, where nobody has the earlier text, all of it."""
    entry = inquiry.entries[0]
    if inquiry.earlier is None or inquiry.earlier == entry.substance:
        return lesson_in_view(entry, tr, width)
    return [divider(tr("what-changed"), width), *only_changes(entry, inquiry.earlier, tr, width)]


def lesson_in_view(lesson: Entry, tr: Translator, width: int) -> list[Line]:
    title = line(Span(show.headings(lesson), "label"), *inline_spans(lesson.title, "title"))
    return [divider(tr("the-lesson"), width), title, *show.whole_text(lesson, width)]

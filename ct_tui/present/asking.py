"""What the core asks before it writes: an inquiry with its options, two entries to compare, or a preview."""

from collections.abc import Iterator, Mapping, Sequence

from ct_tui.entries.one_line import as_list_item
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.language import tokens
from ct_tui.markdown.marked_block import label_of
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason
from ct_tui.model.plans import Inquiry, Option, Plan, Result
from ct_tui.present import entries as show
from ct_tui.present.diffs import patch_lines
from ct_tui.present.layout import beside
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.writes import is_caution
from ct_tui.rules.cost import is_a_paragraph

_GAP = 3


def inquiry_intro(inquiry: Inquiry, tr: Translator) -> list[Line]:
    named = (
        [line(*show.named(entry, tr), clip=True) for entry in inquiry.entries[:3]] if len(inquiry.entries) != 2 else []
    )
    return [*named, line(strong(tr.reason(inquiry.reason)))]


def option_lines(option: Option, tr: Translator) -> tuple[Line, list[Line]]:
    """An option's label, and its note if it has one."""
    notes = [line(Span(tr.reason(option.note), "muted" if option.is_ready else "warn"))] if option.note else []
    return line(Span(("✗ " if not option.is_ready else ""), "warn"), tr.reason(option.label)), notes


def side_by_side(entries: Sequence[Entry], tr: Translator, width: int) -> list[Line]:
    half, columns = (width - _GAP) // 2, []
    for entry in entries:
        facts = [entry.date, entry.layer, entry.count > 1 and tr("times-seen", n=entry.count)]
        rule = list(rule_of(entry).fields)
        lines = [line(*show.named(entry, tr), hang=3), line(muted(" · ".join(tr.value(f) for f in facts if f))), BLANK]
        lines += [*show.fields(entry, rule, half), BLANK, *show.preamble(entry, half)]
        columns.append(([*lines, *show.fields(entry, [f for f in entry.fields if f not in rule], half)], half))
    return beside(columns, _GAP, "│")


def preview_lines(preview: Result, options: Mapping[str, Option], tr: Translator) -> Iterator[Line]:
    """What a write would do, the keys of its other options, and its diff."""
    yield line(muted(tr("preview-intro")))
    for outcome in preview.plan.outcomes:
        yield line(Span(tr.reason(outcome), "warn" if is_caution(outcome) else "strong"))
    yield from (line(Span(tr.reason(option.note), "warn")) for option in options.values() if option.note)
    if options:
        keys = ((Span(key, "key", key), Span(f" {tr.reason(o.label)}   ", "muted", key)) for key, o in options.items())
        yield from (BLANK, line(*(span for pair in keys for span in pair)))
    yield from (BLANK, *patch_lines(preview.files, tr))


def _publishing(plan: Plan) -> Reason:
    return next(
        outcome for outcome in plan.outcomes if outcome.code in ("published", "republished", "already-published")
    )


def line_cost(plan: Plan, words: str, tr: Translator) -> list[Line]:
    """Under the words of a line that is being published: what it will cost, as they stand now."""
    label = label_of(_publishing(plan).values["line"])
    written = as_list_item(words, label)
    lines = [line(muted(tr("line-cost", label=label, tokens=tokens(written))))]
    return [*lines, line(Span(tr("line-is-long"), "warn"))] if is_a_paragraph(written) else lines


def publishing_notes(plan: Plan, tr: Translator) -> Iterator[Line]:
    """Who will load the line, and all else that publishing it would do."""
    for outcome in sorted(plan.outcomes, key=is_caution, reverse=True):
        if outcome.code not in ("published", "republished", "long-rule"):
            yield line(Span(tr.reason(outcome), "warn" if is_caution(outcome) else ""))

"""What each agent loads: as bars, as a list of files, and on a lesson's card."""

from collections.abc import Iterator, Sequence

from ct_tui.markdown.marked_block import line_with
from ct_tui.messages import Translator
from ct_tui.model.loading import TOWER, Extent
from ct_tui.present.facts import Facts
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.prose import inline_spans
from ct_tui.present.weight import HEAVIEST, heaviest_sentence
from ct_tui.rules.loading import AgentCost, agent_name, missed_by, readers_of
from ct_tui.rules.rules_files import PublishedRules
from ct_tui.rules.weight import Weight

# Neither fills its cell, so one agent's bar never touches the next. Their heights tell them apart without colour.
_LESSONS = Span("▆", "good")
_INSTRUCTIONS = Span("▂", "ref")
_BESIDE_A_BAR = 52  # cells for the total and the legend
_SHORTEST_SCALE = 10
_LONGEST_SCALE = 50
_MOST_HINDRANCES = 3
_SIGNS = {Extent.WHOLE: Span("✓", "good"), Extent.CUT: Span("✂", "warn"), Extent.NO: Span("✗", "warn")}


def bars(costs: Sequence[AgentCost], tower_weight: Weight | None, tr: Translator, width: int) -> Iterator[Line]:
    """One line for each agent in use, to one scale, and under it what does not reach that agent.

    The tower's line leads to its heaviest lessons.
    """
    used = [cost for cost in costs if cost.in_use]
    names = {cost.agent: tr.reason(agent_name(cost.agent)) for cost in used}
    column = max(map(width_of, names.values()), default=0) + 1
    cells = min(max(_SHORTEST_SCALE, width - column - _BESIDE_A_BAR), _LONGEST_SCALE)
    most = max((cost.tokens for cost in used), default=0) or 1
    room = _MOST_HINDRANCES
    for cost in used:
        lessons = sum(each.lessons for each in cost.files)
        instructions = cost.tokens - lessons
        bar = _bar(lessons, instructions, cells / most)
        legend = _legend(lessons, instructions, tr)
        gap = " " * (cells - sum(len(span.text) for span in bar))
        row = line(pad(names[cost.agent], column), *bar, gap, strong(f"{cost.tokens:>8,}  "), *legend, clip=True)
        if cost.agent == TOWER and tower_weight:
            yield row._replace(spans=tuple(span._replace(link=HEAVIEST) for span in row.spans))
            yield line("  ", Span(heaviest_sentence(tower_weight, tr), "key", HEAVIEST), hang=2)
        else:
            yield row
        hindered = [each.file for each in cost.files if each.file.is_hindered]
        for file in hindered[:room]:
            yield line("  ", _SIGNS[file.extent], Span(f" {file.path.name}: {tr.value(file.why)}", "warn"), hang=4)
        if len(hindered) > room:
            yield line(muted("  " + tr("more-hindered", n=len(hindered) - room)))
        room = max(0, room - len(hindered))


def _bar(lessons: int, instructions: int, cells_per_token: float) -> list[Span]:
    """A bar of two parts. A part that has any tokens gets a cell, so that the legend names nothing unseen."""
    least_for_lessons = min(lessons, 1)
    least_for_instructions = min(instructions, 1)
    size = max(round((lessons + instructions) * cells_per_token), least_for_lessons + least_for_instructions)
    for_lessons = max(round(lessons * cells_per_token), least_for_lessons)
    for_lessons = min(for_lessons, size - least_for_instructions)
    return [
        _LESSONS._replace(text=_LESSONS.text * for_lessons),
        _INSTRUCTIONS._replace(text=_INSTRUCTIONS.text * (size - for_lessons)),
    ]


def _legend(lessons: int, instructions: int, tr: Translator) -> list[Span]:
    spans = []
    if lessons:
        spans += [_LESSONS, muted(f" {tr('loads-lessons')} {lessons:,}  ")]
    if instructions:
        spans += [_INSTRUCTIONS, muted(f" {tr('loads-instructions')} {instructions:,}")]
    return spans or [muted(tr("loads-nothing"))]


def files_loaded(costs: Sequence[AgentCost], tr: Translator) -> Iterator[Line]:
    for cost in costs:
        if cost.in_use or cost.files:
            yield line(strong(total(cost, tr)), muted("" if cost.in_use else f"  ({tr('not-in-use')})"), hang=2)
            for file, tokens, _ in cost.files:
                why = f"  {tr.reason(file.why)}" if file.why else ""
                sign = muted("·") if file.is_on_demand else _SIGNS[file.extent]
                note = Span(why, "warn" if file.is_hindered else "muted")
                yield line(" ", sign, f"{tokens:>8,}  ", tr.value(file.path), note, hang=12)
            yield BLANK
    yield line(muted(tr("loads-method")))


def total(cost: AgentCost, tr: Translator) -> str:
    return tr("agent-total", agent=agent_name(cost.agent), tokens=f"{cost.tokens:,}")


def in_force(facts: Facts) -> Iterator[Span]:
    """The files in which a copy of the card's lesson is in force, and who loads them."""
    analysis = facts.analysis
    tr = facts.tr
    if analysis is None:
        return
    style = "muted" if facts.entry.is_active else "warn"
    for copy in analysis.copies(facts.entry):
        if isinstance(copy.file, PublishedRules):
            published = line_with(copy.rule, copy.file.path, copy.file.text)
            agents = [agent_name(each.agent) for each in readers_of(published, analysis.loads)]
            if agents:
                yield Span(tr("in-force-for", file=copy.file.name, agents=agents), style)
            else:
                yield Span(tr("in-force-for-none", file=copy.file.name), "warn")
        elif copy.file:
            yield Span(tr("in-force-in", file=copy.file.name), style)


def not_loaded(facts: Facts) -> Iterator[Line]:
    """The agents that miss the card's lesson, though it is published."""
    if facts.analysis is None or not facts.entry.is_active:
        return
    lines = []
    for copy in facts.analysis.copies(facts.entry):
        if isinstance(copy.file, PublishedRules):
            lines.append(line_with(copy.rule, copy.file.path, copy.file.text))
    if lines:
        for missed in missed_by(lines, facts.analysis.loads):
            yield line(Span(f"! {facts.tr.reason(missed.reason)}", "warn"), hang=2)


def twins(facts: Facts) -> Iterator[Line]:
    """The passages of instruction files that say what the card's lesson does, quoted where their words differ."""
    if facts.analysis is None:
        return
    style = "label" if facts.entry.is_active else "warn"
    for twin in facts.analysis.twins.of(facts.entry):
        said = facts.tr("twin-on-card", path=twin.path, line=twin.line)
        yield line(Span(f"≈ {said}", style, "command:twin"), hang=2)
        if twin.words not in facts.entry.whole.text:
            yield line(Span("  │ ", "faint"), *inline_spans(twin.words), hang=4, gutter=True)

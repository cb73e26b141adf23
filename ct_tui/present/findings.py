"""The Health tab's list: each finding, with what it concerns and what clears it."""

from collections.abc import Iterator, Sequence
from functools import partial

from ct_tui.analysis.health import Finding, FindingItem
from ct_tui.messages import Translator
from ct_tui.model.errors import because
from ct_tui.model.plans import Option
from ct_tui.present.analysis import costs, summary
from ct_tui.present.entries import linked, title
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.loading import bars, files_loaded
from ct_tui.present.notices import notice_text
from ct_tui.present.topics import Topic, TopicGroup
from ct_tui.present.weight import HEAVIEST, heaviest_card
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.decisions import Archive, Dismiss, remedies

COSTS = "costs"  # the last group, which is no finding
MENDED_BY_HAND = ("not-loaded", "still-said", "dead-link")
_LONGEST_UNROLLED = 5


def health_banner(findings: Sequence[Finding], analysis: Analysis, tr: Translator, width: int) -> Iterator[Line]:
    errors = [finding for finding in findings if finding.is_error]
    if not findings:
        verdict = Span("✓ " + summary(findings, errors, tr), "good")
    else:
        verdict = Span(summary(findings, errors, tr), "bad" if errors else "strong")
    picture = list(bars(analysis.agent_costs, analysis.tower_weight, tr, width))
    legend = (muted(tr("loads-legend")),) if picture else ()
    yield line(verdict, right=legend)
    yield from picture


def finding_groups(findings: Sequence[Finding], analysis: Analysis, tr: Translator) -> Iterator[TopicGroup]:
    """A group for each finding, though near-duplicates share one, and last what the files cost."""
    alike = [finding for finding in findings if finding.code == "near-duplicate"]
    for finding in findings:
        if finding.code != "near-duplicate":
            yield _finding_group(finding, analysis, tr)
        elif finding is alike[0]:
            heading = Span("! ", "warn"), strong(tr("health-near-duplicate"))
            yield TopicGroup(finding.code, heading, [_alike_topic(each, tr) for each in alike])
    if analysis.costs or any(agent.files for agent in analysis.loads.agents):
        yield _cost_group(analysis, tr)


def _finding_group(finding: Finding, analysis: Analysis, tr: Translator) -> TopicGroup:
    """A finding's heading, with a row for each of its items and notices."""
    name = finding.code
    if finding.code == "duplicate-id":
        name += f":{finding.refs[0]}"
    topics = [_item_topic(name, finding, item, analysis, tr) for item in finding.items]
    for notice in finding.notices:
        number = notice.line or 1
        label = line("  ", notice.path.name, muted(f":{number}"))
        alone = finding._replace(items=(), notices=(notice,))
        topic = _topic(f"{name}:{label.plain}", alone, None, [line(notice_text(notice, tr))], tr)
        topics.append(topic._replace(label=label, place=(notice.path, number)))
    sign = Span("✗ ", "bad") if finding.is_error else Span("! ", "warn")
    return TopicGroup(
        name=name,
        label=(sign, strong(tr(f"health-{finding.code}"))),
        topics=topics,
        whole=_topic(name, finding, None, [line(Span(" ".join(finding.refs), "ref"))], tr),
        starts_folded=len(topics) > _LONGEST_UNROLLED and not finding.is_error,
    )


def _cost_group(analysis: Analysis, tr: Translator) -> TopicGroup:
    archive = Option(because("key-archive-retired"), Archive()) if analysis.archivable_tokens else None
    label = line("  ", tr("loads-row"))
    topic = Topic(key=COSTS, entry=None, label=label, explain=partial(_costs, analysis, tr), remedy=archive)
    topics = [topic]
    if analysis.tower_weight:
        card = partial(heaviest_card, analysis.tower_weight, tr)
        topics.insert(0, Topic(key=HEAVIEST, entry=None, label=line("  ", tr("heaviest-row")), explain=card))
    return TopicGroup(COSTS, (muted("∑ "), strong(tr("cost-group"))), topics, is_counted=False)


def _alike_topic(finding: Finding, tr: Translator) -> Topic:
    """One row for lessons that are alike, since they are one thing to settle."""
    entries = [item.entry for item in finding.items if item.entry]
    first, *others = entries
    if first.profile.has_short_ids:
        names = Span(" ".join(finding.refs) + " ", "ref")
    else:
        names = muted(f"{tr('entries-count', n=len(entries))} · ")
    topic = _topic(f"{finding.code}:{first.ref}", finding, None, [linked(entry, tr) for entry in entries], tr)
    return topic._replace(entry=first, label=line("  ", names, title(first, tr)), partners=tuple(others))


def _item_topic(name: str, finding: Finding, item: FindingItem, analysis: Analysis, tr: Translator) -> Topic:
    """The row of one item of a finding. A missing entry is shown by the orders that cite it."""
    details = []
    if item.detail:
        details.append(line(Span(f"{item.ref} ", "ref"), tr.reason(item.detail), hang=2))
    place = item.place
    if finding.code == "missing-entry" and not item.entry:
        citing = analysis.index.citing.get(item.ref, [])
        for order in citing:
            details.append(line(Span(f"{order.id} ", "ref"), muted(f"“{order.mentions[item.ref].text}”"), hang=2))
        if citing:
            place = (citing[0].path, citing[0].mentions[item.ref].line)
    if item.entry and item.entry.ref == item.ref:
        key = name
        label = None
    else:
        key = f"{name}:{item.ref}"
        label = line("    ", Span(f"{item.ref} ", "ref"), muted(tr.value(item.detail)))
    topic = _topic(key, finding, item, details, tr)._replace(entry=item.entry, label=label, place=place)
    if "duplicate" not in finding.code:
        return topic
    return topic._replace(partners=tuple(each.entry for each in finding.items if each is not item and each.entry))


def _topic(key: str, finding: Finding, item: FindingItem | None, details: list[Line], tr: Translator) -> Topic:
    """A row that explains a finding, or one item of it, and offers its remedy and its dismissal."""
    options = remedies(finding, item)
    dismissal = next((option.request for option in options if isinstance(option.request, Dismiss)), None)
    remedy = next((option for option in options if not isinstance(option.request, Dismiss)), None)
    is_several = item is None and finding.size > 1

    def explain() -> Iterator[Line]:
        yield line(Span(tr.reason(finding.reason), "bad" if finding.is_error else "warn"))
        yield line(muted(tr(f"remedy-{finding.code}")))
        yield from details
        if remedy:
            yield line(Span(f"{tr.how_to('clear')} ", "key", "command:clear"), Span(tr.reason(remedy.label), "good"))
        elif item and item.place and finding.code in MENDED_BY_HAND:
            where = tr("edit-place", path=item.place[0], line=item.place[1])
            yield line(Span(f"{tr.how_to('clear')} ", "key", "command:clear"), Span(where, "good"))
        elif is_several:
            yield line(Span(f"{tr.how_to('unfold')} ", "key", "command:unfold"), Span(tr("one-by-one"), "good"))
        if dismissal:
            label = tr("dismiss-all", n=finding.size) if is_several else tr("option-dismiss")
            yield line(Span(f"{tr.how_to('dismiss')} ", "key", "command:dismiss"), label)

    return Topic(key=key, entry=None, label=None, explain=explain, remedy=remedy, dismissal=dismissal)


def _costs(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    yield from files_loaded(analysis.agent_costs, tr)
    yield BLANK
    yield from costs(analysis.costs, tr)
    if analysis.archivable_tokens:
        yield BLANK
        yield line(Span(tr("archive-saves", tokens=f"{analysis.archivable_tokens:,}"), "good"))

"""The Health tab's list: each finding, with what it concerns and what clears it."""

from collections.abc import Iterator, Sequence
from functools import partial

from ct_tui.analysis.health import Finding, FindingItem
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import because
from ct_tui.model.plans import Option
from ct_tui.present.analysis import costs, summary
from ct_tui.present.entries import title
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.loading import bars, files_loaded
from ct_tui.present.notices import notice_text
from ct_tui.present.topics import Members, Topic, TopicGroup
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
            yield _alike_group(alike, tr)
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
    heading = tr(f"health-{finding.code}")
    names = [_item_name(item, analysis, tr) for item in finding.items]
    names += [line(muted("· "), notice_text(notice, tr), hang=2) for notice in finding.notices]
    whole = _topic(name, finding, None, [], tr, names)
    return TopicGroup(
        name=name,
        label=(sign, strong(heading)),
        topics=topics,
        whole=whole._replace(members=Members(heading, finding.entries, names)),
        starts_folded=len(topics) > _LONGEST_UNROLLED and not finding.is_error,
    )


def _entry_name(entry: Entry, tr: Translator) -> Line:
    """An entry's title, which leads to it, and its id if that is one that people cite."""
    ref = (muted(entry.ref),) if entry.profile.has_short_ids else ()
    return line(muted("· "), Span(title(entry, tr), link=f"entry:{entry.ref}"), right=ref, clip=True)


def _item_name(item: FindingItem, analysis: Analysis, tr: Translator) -> Line:
    """One line for an item of a finding. An entry that was never written has no title, only words that cite it."""
    if item.entry and item.entry.ref == item.ref:
        return _entry_name(item.entry, tr)
    citing = analysis.index.citing.get(item.ref)
    if citing:
        return line(muted("· "), f"“{citing[0].mentions[item.ref].text}”", right=(muted(item.ref),))
    detail = tr.reason(item.detail) if item.detail else ""
    return line(muted("· "), item.ref, muted(f"  {detail}"), clip=True)


def _cost_group(analysis: Analysis, tr: Translator) -> TopicGroup:
    archive = Option(because("key-archive-retired"), Archive()) if analysis.archivable_tokens else None
    label = line("  ", tr("loads-row"))
    topic = Topic(key=COSTS, entry=None, label=label, explain=partial(_costs, analysis, tr), remedy=archive)
    topics = [topic]
    if analysis.tower_weight:
        card = partial(heaviest_card, analysis.tower_weight, tr)
        topics.insert(0, Topic(key=HEAVIEST, entry=None, label=line("  ", tr("heaviest-row")), explain=card))
    return TopicGroup(COSTS, (muted("∑ "), strong(tr("cost-group"))), topics, is_counted=False)


def _alike_group(alike: list[Finding], tr: Translator) -> TopicGroup:
    """The one group of all near-duplicates. Each set is settled by itself, so together they can only be dismissed."""
    heading = tr("health-near-duplicate")
    names = [_entry_name(entry, tr) for finding in alike for entry in finding.entries]
    keys = [_key_line("unfold", tr("one-by-one"), tr), _key_line("dismiss", tr("dismiss-all", n=len(alike)), tr)]
    whole = Topic(
        key="near-duplicate",
        entry=None,
        label=None,
        explain=partial(list, [*keys, BLANK, *names]),
        dismissal=Dismiss(tuple(alike)),
        members=Members(heading, (), names),
    )
    topics = [_alike_topic(finding, tr) for finding in alike]
    return TopicGroup(whole.key, (Span("! ", "warn"), strong(heading)), topics, whole)


def _alike_topic(finding: Finding, tr: Translator) -> Topic:
    """One row for lessons that are alike, since they are one thing to settle."""
    first, *others = finding.entries
    without_ids = finding._replace(reason=because("may-be-one", **finding.reason.values))
    names = [_entry_name(entry, tr) for entry in finding.entries]
    topic = _topic(f"{finding.code}:{first.ref}", without_ids, None, [], tr, names)
    label = line("  ", title(first, tr), right=(muted(f"×{len(names)} "),))
    return topic._replace(entry=first, label=label, partners=tuple(others))


def _item_topic(name: str, finding: Finding, item: FindingItem, analysis: Analysis, tr: Translator) -> Topic:
    """The row of one item of a finding. A missing entry is shown by the orders that cite it."""
    details = []
    is_its_entry = item.entry is not None and item.entry.ref == item.ref
    if item.detail and is_its_entry:
        details.append(line(tr.reason(item.detail), hang=2))
    elif item.detail:
        details.append(line(Span(f"{item.ref} ", "ref"), tr.reason(item.detail), hang=2))
    place = item.place
    if finding.code == "missing-entry" and not item.entry:
        citing = analysis.index.citing.get(item.ref, [])
        for order in citing:
            details.append(line(Span(f"{order.id} ", "ref"), muted(f"“{order.mentions[item.ref].text}”"), hang=2))
        if citing:
            place = (citing[0].path, citing[0].mentions[item.ref].line)
    if is_its_entry:
        key = name
        label = None
    else:
        key = f"{name}:{item.ref}"
        label = line("    ", Span(f"{item.ref} ", "ref"), muted(tr.value(item.detail)))
    topic = _topic(key, finding, item, details, tr)._replace(entry=item.entry, label=label, place=place)
    if "duplicate" not in finding.code:
        return topic
    return topic._replace(partners=tuple(each.entry for each in finding.items if each is not item and each.entry))


def _topic(
    key: str,
    finding: Finding,
    item: FindingItem | None,
    details: list[Line],
    tr: Translator,
    names: Sequence[Line] = (),
) -> Topic:
    """A row that explains a finding, or one item of it, and offers its remedy and its dismissal.

    A group's `names` come last, so that a long list hides no key.
    """
    options = remedies(finding, item)
    dismissal = next((option.request for option in options if isinstance(option.request, Dismiss)), None)
    remedy = next((option for option in options if not isinstance(option.request, Dismiss)), None)
    is_several = item is None and finding.size > 1

    def explain() -> Iterator[Line]:
        yield line(Span(tr.reason(finding.reason), "bad" if finding.is_error else "warn"))
        yield line(muted(tr(f"remedy-{finding.code}")))
        yield from details
        if remedy:
            yield _key_line("clear", tr.reason(remedy.label), tr)
        elif item and item.place and finding.code in MENDED_BY_HAND:
            yield _key_line("clear", tr("edit-place", path=item.place[0], line=item.place[1]), tr)
        elif is_several:
            yield _key_line("unfold", tr("one-by-one"), tr)
        if dismissal:
            yield _key_line("dismiss", tr("dismiss-all", n=finding.size) if is_several else tr("option-dismiss"), tr)
        if names:
            yield BLANK
            yield from names

    return Topic(key=key, entry=None, label=None, explain=explain, remedy=remedy, dismissal=dismissal)


def _key_line(command: str, label: str, tr: Translator) -> Line:
    key = Span(f"{tr.how_to(command)} ", "key", f"command:{command}")
    return line(key, Span(label, "" if command == "dismiss" else "good"))


def _costs(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    yield from files_loaded(analysis.agent_costs, tr)
    yield BLANK
    yield from costs(analysis.costs, tr)
    if analysis.archivable_tokens:
        yield BLANK
        yield line(Span(tr("archive-saves", tokens=f"{analysis.archivable_tokens:,}"), "good"))

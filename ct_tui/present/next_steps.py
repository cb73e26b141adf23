"""The Pipeline's list: each entry's next step with its gate, the suggestions of `evolve`, and three overviews."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from ct_tui.analysis.tower.suggestions import NEEDS_WORDS
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Sharing
from ct_tui.model.errors import Reason
from ct_tui.model.plans import Check, Request, Target
from ct_tui.model.snapshot import Snapshot
from ct_tui.present import analysis as show
from ct_tui.present.entries import checklist, named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.present.project_rows import activity_lines
from ct_tui.present.topics import Topic, TopicGroup, Unwritten
from ct_tui.rules.pipeline import Support, has_a_choice, next_steps, support_of
from ct_tui.rules.tower.dormancy import sleep_checks
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.decisions import ChooseTarget, CopyToGlobal, Promote, Restore, Sleep, Withdraw, request_for

_READY = ("withdraw", "supersede", "validate", "card", "publish", "playbook", "skill", "global", "share")
_READY_LATER = ("distill", "demote", "sleep", "wake")
_FROM_GATES = ("validate", "card", "playbook", "skill", "global")
_RANKED = (*_FROM_GATES, "publish", "share")
_UNCITED_SHOWN = 200
_LONGEST_UNROLLED = 5

_TopicsByGroup = dict[str, list[Topic]]


def step_groups(snapshot: Snapshot, project: str, analysis: Analysis | None, tr: Translator) -> Iterator[TopicGroup]:
    """The Pipeline's groups: steps that can be taken, reminders, overviews, then steps that are not ready."""
    topics = _gate_topics(snapshot, project, tr)
    if analysis:
        _add_suggestions(topics, analysis, tr)
    for code in topics:
        if code.removeprefix("not-") in _RANKED:
            topics[code] = _ranked(topics[code], analysis, tr)
    listed: set[str] = set()
    for code in (*_READY, *_READY_LATER):
        if code in topics:
            listed.update(topic.entry.ref for topic in topics[code] if topic.entry)
            yield TopicGroup(code, (Span(tr(f"proposal-{code}"), "reliable"),), topics[code])
    if analysis and analysis.reminders:
        yield _reminder_group(analysis, tr)
    if analysis and snapshot.entries:
        yield _overview_group(analysis, tr)
    for code in ("skill", "card", "validate"):
        label = strong(tr("not-ready")), muted(f" · {tr(f'target-{code}')}")
        waiting = [topic for topic in topics.get(f"not-{code}", []) if topic.entry and topic.entry.ref not in listed]
        yield TopicGroup(f"not-{code}", label, waiting, starts_folded=len(waiting) > _LONGEST_UNROLLED)


def _gate_topics(snapshot: Snapshot, project: str, tr: Translator) -> _TopicsByGroup:
    """Each entry's next step, under its target, or under `not-<target>` while its gate is unmet."""
    topics: _TopicsByGroup = {}
    for entry, target, checks in next_steps(snapshot, project):
        if target is Target.PLAYBOOK and has_a_choice(entry):
            continue  # it is listed under publishing, where the playbook is one of the choices
        group = target if all(check.met for check in checks) else f"not-{target}"
        explain = partial(_gate, target, checks, tr)
        topic = Topic(key=target, entry=entry, label=None, explain=explain, step=Promote((entry,), target))
        topics.setdefault(group, []).append(topic)
    return topics


def _add_suggestions(topics: _TopicsByGroup, analysis: Analysis, tr: Translator) -> None:
    """Add those suggestions of `evolve` that no gate has listed."""
    for each in analysis.suggestions:
        if each.code in (*_FROM_GATES, "verify"):
            continue
        if each.code == "publish" and each.entry and each.entry.sharing is Sharing.CANDIDATE:
            continue  # one step at a time
        if any(reason.code == NEEDS_WORDS for reason in each.evidence):
            explain = partial(_needs_words, each.evidence, tr)
        else:
            explain = partial(_gate, each.code, [Check(True, reason) for reason in each.evidence], tr)
        if each.entry is None:
            unwritten = Unwritten(each.sighting, each.orders)
            label = line("  ", each.sighting)
            topic = Topic(key=each.sighting, entry=None, label=label, explain=explain, step=unwritten)
        else:
            topic = Topic(key=each.code, entry=each.entry, label=None, explain=explain, step=request_for(each))
        topics.setdefault(each.code, []).append(topic)


def _ranked(topics: list[Topic], analysis: Analysis | None, tr: Translator) -> list[Topic]:
    """The candidates with the best evidence first, each showing its evidence."""
    weighed = []
    for topic in topics:
        if topic.entry is None:
            weighed.append((Support(), topic))
            continue
        naming = analysis.index.uses_of(topic.entry) if analysis else []
        support = support_of(topic.entry, naming_orders=len(naming))
        explain = partial(_with_support, topic.explain, support, tr)
        weighed.append((support, topic._replace(explain=explain, evidence=_in_brief(support, tr))))
    weighed.sort(key=lambda pair: pair[0], reverse=True)
    return [topic for _, topic in weighed]


def _in_brief(support: Support, tr: Translator) -> Span:
    """The strongest kind of evidence that a candidate has, for its row."""
    if support.recurrences:
        return Span(f"{tr('support-seen', n=support.recurrences)} ", "good")
    if support.naming_orders:
        return muted(f"{tr('support-cited', n=support.naming_orders)} ")
    return Span("")


def _with_support(explain: Callable[[], Iterable[Line]], support: Support, tr: Translator) -> Iterator[Line]:
    yield from explain()
    if support.recurrences:
        yield line(muted("· "), tr("support-seen", n=support.recurrences))
    if support.naming_orders:
        yield line(muted("· "), tr("support-orders", n=support.naming_orders), hang=2)


def _reminder_group(analysis: Analysis, tr: Translator) -> TopicGroup:
    said = [line("  ", tr.reason(reminder), hang=2) for reminder in analysis.reminders]
    topics = [Topic(key=each.plain, entry=None, label=each, explain=partial(list, [each])) for each in said]
    return TopicGroup("reminders", (strong(tr("reminders")),), topics)


def _overview_group(analysis: Analysis, tr: Translator) -> TopicGroup:
    names = ["uncited-heading", "calibration-heading"]
    if analysis.witnesses:
        names.insert(0, "dormancy")
    topics = [
        Topic(key=name, entry=None, label=line("  ", tr(name)), explain=partial(_overview, name, analysis, tr))
        for name in names
    ]
    return TopicGroup("overview", (strong(tr("overview")),), topics, is_counted=False)


def _gate(code: str, checks: list[Check], tr: Translator) -> Iterator[Line]:
    is_ready = all(check.met for check in checks)
    how = Span(f"  {tr('take-step')}", "good") if is_ready else muted(f"  {tr('not-ready').lower()}")
    yield line(Span(tr(f"proposal-{code}"), "heading"), how)
    yield from checklist(checks, tr)
    if code == "global" and is_ready:
        yield line(muted(tr("or-keep")))


def _needs_words(reasons: list[Reason], tr: Translator) -> Iterator[Line]:
    yield line(Span(tr("proposal-publish"), "heading"), Span(f"  {tr('take-step-with-words')}", "warn"))
    yield from (line(muted("· "), tr.reason(reason), hang=2) for reason in reasons)


def _overview(name: str, analysis: Analysis, tr: Translator) -> Iterator[Line]:
    if name == "uncited-heading":
        yield from show.uncited(analysis.uncited, tr, _UNCITED_SHOWN)
    elif name == "calibration-heading":
        yield from show.calibration(analysis.calibration, tr)
        yield line(muted(tr("calibration-method")))
    else:
        yield from _dormancy(analysis, tr)


def _dormancy(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    """When each project was last active, and how near each global lesson is to being put to sleep."""
    yield heading(tr("dormancy"))
    yield from activity_lines(analysis.projects, tr)
    if not analysis.recent_projects:
        return
    for entry in analysis.snapshot.global_entries:
        if entry.is_active and entry.is_lesson:
            yield BLANK
            yield line(*named(entry, tr), clip=True)
            for check in sleep_checks(entry, analysis.recent_projects):
                yield line(muted(f"   {tr.reason(check.reason)}"), hang=3)


def for_marked(step: Request, neighbours: Iterable[Topic], marked: Mapping[str, Entry]) -> Request:
    """The step for those marked entries that are due the very same one. A mark from elsewhere changes nothing."""
    if not isinstance(step, ChooseTarget | CopyToGlobal | Promote | Restore | Sleep | Withdraw):
        return step
    due = []
    for topic in neighbours:
        if topic.entry and topic.entry.ref in marked:
            for_this_entry = replace(step, entries=(topic.entry,))
            if topic.step == for_this_entry:
                due.append(marked[topic.entry.ref])
    return replace(step, entries=tuple(due)) if due else step

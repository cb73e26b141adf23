"""The Pipeline's list: each entry's next step with its gate, the suggestions of `evolve`, and three overviews."""

from collections.abc import Iterator
from functools import partial

from ct_tui.analysis.tower.suggestions import NEEDS_WORDS
from ct_tui.messages import Translator
from ct_tui.model.entry import Sharing
from ct_tui.model.errors import Reason
from ct_tui.model.plans import Check, Target
from ct_tui.model.snapshot import Snapshot
from ct_tui.present import analysis as show
from ct_tui.present.entries import checklist, named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.present.project_rows import activity_lines
from ct_tui.present.topics import Topic, TopicGroup, Unwritten
from ct_tui.rules.pipeline import has_a_choice, next_steps
from ct_tui.rules.tower.dormancy import sleep_checks
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.decisions import Promote, request_for

_READY = ("withdraw", "supersede", "validate", "card", "publish", "playbook", "skill", "global", "share")
_READY_LATER = ("distill", "demote", "sleep", "wake")
_FROM_GATES = ("validate", "card", "playbook", "skill", "global")
_UNCITED_SHOWN, _LONGEST_UNROLLED = 200, 5


def step_groups(snapshot: Snapshot, project: str, analysis: Analysis | None, tr: Translator) -> Iterator[TopicGroup]:
    topics: dict[str, list[Topic]] = {}
    for entry, target, checks in next_steps(snapshot, project):
        if target is Target.PLAYBOOK and has_a_choice(entry):
            continue  # it is listed under publishing, where the playbook is one of the choices
        group = target if all(check.met for check in checks) else f"not-{target}"
        topic = Topic(target, entry, None, partial(_gate, target, checks, tr), Promote((entry,), target))
        topics.setdefault(group, []).append(topic)
    for each in (s for s in (analysis.suggestions if analysis else []) if s.code not in (*_FROM_GATES, "verify")):
        explain = partial(_gate, each.code, [Check(True, reason) for reason in each.evidence], tr)
        if any(reason.code == NEEDS_WORDS for reason in each.evidence):
            explain = partial(_needs_words, each.evidence, tr)
        if each.code == "publish" and each.entry and each.entry.sharing is Sharing.CANDIDATE:
            continue  # one step at a time
        if each.entry is None:
            topic = Topic(
                each.sighting, None, line("  ", each.sighting), explain, Unwritten(each.sighting, each.orders)
            )
        else:
            topic = Topic(each.code, each.entry, None, explain, request_for(each))
        topics.setdefault(each.code, []).append(topic)

    for code in (code for code in (*_READY, *_READY_LATER) if code in topics):
        yield TopicGroup(code, (Span(tr(f"proposal-{code}"), "reliable"),), topics[code])
    if analysis and analysis.reminders:
        said = [line("  ", tr.reason(reminder), hang=2) for reminder in analysis.reminders]
        reminders = [Topic(each.plain, None, each, partial(list, [each])) for each in said]
        yield TopicGroup("reminders", (strong(tr("reminders")),), reminders)
    if analysis and snapshot.entries:
        names = (["dormancy"] if analysis.witnesses else []) + ["uncited-heading", "calibration-heading"]
        overviews = [Topic(n, None, line("  ", tr(n)), partial(_overview, n, analysis, tr)) for n in names]
        yield TopicGroup("overview", (strong(tr("overview")),), overviews, is_counted=False)
    listed = {t.entry.ref for code in (*_READY, *_READY_LATER) for t in topics.get(code, ()) if t.entry}
    for code in ("skill", "card", "validate"):
        label = strong(tr("not-ready")), muted(f" · {tr(f'target-{code}')}")
        waiting = [topic for topic in topics.get(f"not-{code}", []) if topic.entry and topic.entry.ref not in listed]
        yield TopicGroup(f"not-{code}", label, waiting, starts_folded=len(waiting) > _LONGEST_UNROLLED)


def _gate(code: str, checks: list[Check], tr: Translator) -> Iterator[Line]:
    is_ready = all(check.met for check in checks)
    how = Span(f"  {tr('take-step')}", "good") if is_ready else muted(f"  {tr('not-ready').lower()}")
    yield from (line(Span(tr(f"proposal-{code}"), "heading"), how), *checklist(checks, tr))
    if code == "global" and is_ready:
        yield line(muted(tr("or-keep")))


def _needs_words(reasons: list[Reason], tr: Translator) -> Iterator[Line]:
    yield line(Span(tr("proposal-publish"), "heading"), Span(f"  {tr('take-step-with-words')}", "warn"))
    yield from (line(muted("· "), tr.reason(reason), hang=2) for reason in reasons)


def _overview(name: str, analysis: Analysis, tr: Translator) -> Iterator[Line]:
    if name == "uncited-heading":
        yield from show.uncited(analysis.uncited, tr, _UNCITED_SHOWN)
    elif name == "calibration-heading":
        yield from (*show.calibration(analysis.calibration, tr), line(muted(tr("calibration-method"))))
    else:
        yield from (heading(tr("dormancy")), *activity_lines(analysis.projects, tr))
        shared = (e for e in analysis.snapshot.global_entries if e.is_active and e.is_lesson)
        for entry in shared if analysis.recent_projects else ():
            yield from (BLANK, line(*named(entry, tr), clip=True))
            checks = sleep_checks(entry, analysis.recent_projects or [])
            yield from (line(muted(f"   {tr.reason(check.reason)}"), hang=3) for check in checks)

"""What a decision must say of the agents' instruction files: who will get a line, and what else says the same."""

from collections.abc import Iterator, Sequence

from ct_tui.actions.context import Context
from ct_tui.analysis.load_health import moved_lines
from ct_tui.analysis.twins import Twin, TwinFinder
from ct_tui.entries.one_line import words_of
from ct_tui.markdown.marked_block import line_with, other_labels, with_rule_changed
from ct_tui.model.destinations import AGENTS_FILE
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.loading import CODEX, Loads
from ct_tui.model.plans import Plan
from ct_tui.rules.copies import unclaimed_rules
from ct_tui.rules.loading import agent_name, missed_by, published_lines, with_the_tower
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile


def _twin_finder(context: Context, loads: Loads, files: Sequence[RulesFile]) -> TwinFinder:
    by_hand = with_the_tower(loads, context.roots, context.snapshot, files).written_by_hand
    return TwinFinder(by_hand, context.orders.similarity(context.snapshot))


def still_said(context: Context, leaving: Sequence[Entry]) -> Plan:
    """Warn of each line in an instruction file that goes on saying what a retired lesson did."""
    loads = context.files.loads()
    files = context.files.rules_files()
    finder = _twin_finder(context, loads, files)
    outcomes = []
    for lesson in leaving:
        if twins := [because("twin-copy", twin=twin.name) for twin in finder.of(lesson)]:
            outcomes.append(because("still-in-force", ref=lesson.ref, copies=twins, then=because("twin-is-yours")))
    for lesson in leaving:
        if moved := [line.name for line in moved_lines(lesson, context.snapshot, loads, files)]:
            outcomes.append(because("still-in-force", ref=lesson.ref, copies=moved, then=because("line-moved")))
    for lesson in leaving:
        if not lesson.is_active:
            continue
        unclaimed = []
        for file in files:
            unclaimed += [file.copy_name(rule) for rule in unclaimed_rules(lesson, context.snapshot, file)]
        if unclaimed:
            outcomes.append(because("still-in-force", ref=lesson.ref, copies=unclaimed, then=because("line-unclaimed")))
    outcomes += _in_other_checkouts(context, leaving)
    return Plan(tuple(outcomes))


def _in_other_checkouts(context: Context, leaving: Sequence[Entry]) -> Iterator[Reason]:
    """The lessons' rules in the repository's other worktrees, which we never write."""
    elsewhere = context.files.rules_files_elsewhere()
    for lesson in leaving:
        names = []
        for file in elsewhere:
            for rule in _rules_for(lesson, file):
                names.append(because("copy-in-checkout", path=file.path, words=words_of(rule)))
        if names:
            yield because("still-in-force", ref=lesson.ref, copies=names, then=because("other-checkout"))


def _rules_for(lesson: Entry, file: RulesFile) -> list[str]:
    """The lesson's rule in another checkout's file. Its review line may be only in that checkout, so the id will do."""
    if rule := file.find(lesson):
        return [rule]
    return file.labelled(file.label_for(lesson)) if isinstance(file, PublishedRules) else []


def already_in(context: Context, file: LocalRules, lesson: Entry) -> list[Reason]:
    return [_already_said(lesson, twin) for twin in _twin_finder(context, Loads(), [file]).of(lesson)]


def _already_said(lesson: Entry, twin: Twin) -> Reason:
    return because("already-said", ref=lesson.ref, twin=twin.name)


def reach_of(context: Context, file: PublishedRules, lessons: Sequence[Entry], plan: Plan) -> Iterator[Reason]:
    """Say which agents will load the lessons' lines once the plan is carried out, and what already says the same."""
    text: str | None = file.text if context.files.exists(file.path) else None
    edits = [edit for edit in plan.edits if edit.path == file.path]
    for edit in edits:
        text = with_rule_changed(text, edit)[0]
    loads = context.files.loads({file.path: text or ""})
    rules = [edit.after for edit in edits if edit.after] or [file.find(lesson) for lesson in lessons]
    lines = [line_with(rule, file.path, text or "") for rule in rules]
    for rule, line in zip(rules, lines, strict=True):
        if sharing := other_labels(line, rule):
            yield because("line-joined", labels=sharing)
    written = [line for line in lines if line]
    readers = [agent for agent in loads.agents if any(map(agent.gets, written))]
    yield _loaded_by(file, [agent_name(agent.agent) for agent in readers])

    files = context.files.rules_files()
    others = [each for each in files if not context.files.is_one_file(each.path, file.path)]
    missed = {}
    for lesson in lessons:
        elsewhere = published_lines(lesson, others)
        for miss in missed_by([*written, *elsewhere], loads):
            missed[miss.agent] = miss
    for miss in missed.values():
        yield because("not-loaded", why=miss.reason)
    yield from _past_codex_limit(context, file, loads)
    finder = _twin_finder(context, loads, files)
    for lesson in lessons:
        for twin in finder.of(lesson):
            if twin.path == file.path or any(agent.gets(twin.text) for agent in readers):
                yield _already_said(lesson, twin)


def _loaded_by(file: PublishedRules, readers: Sequence[object]) -> Reason:
    names = list(readers)
    if file.destination.name == AGENTS_FILE:
        names.append(because("agents-unmeasured"))
    if not names:
        code = "loaded-by-none"
    elif file.layer is Layer.PROJECT:
        code = "loaded-by"
    else:
        code = "loaded-everywhere-by"
    return because(code, agents=names, path=file.path)


def _past_codex_limit(context: Context, file: PublishedRules, loads: Loads) -> Iterator[Reason]:
    for agent in loads.agents:
        if agent.agent != CODEX:
            continue
        for each in agent.files:
            if context.files.is_one_file(each.path, file.path) and each.why and each.why.code == "past-codex-limit":
                yield because("too-long", file=file.name, limit=each.why.values["kib"])

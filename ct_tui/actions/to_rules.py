"""What publishing and CT's local rules share: the way through their gate, and the rules of merged lessons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import pass_gate
from ct_tui.actions.planning import also_confirmed, as_annotation, confirmed_with_words
from ct_tui.actions.requiring import require_lesson
from ct_tui.actions.retire_copies import noting_removals, remove_rule
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.escape import one_line
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan, Target, unmet
from ct_tui.rules import pipeline
from ct_tui.rules.changed import approved_text, awaits_approval
from ct_tui.rules.copies import inherited_rules
from ct_tui.rules.rules_files import RulesFile
from ct_tui.rules.track_record import is_disputed

if TYPE_CHECKING:
    from ct_tui.actions.publish import Publish
    from ct_tui.actions.tower.to_local_rules import AddToRules


def code_gone(context: Context, lesson: Entry) -> list[Reason]:
    context.news.gather([lesson])
    names = context.news.all_of(lesson).gone
    return [because("code-gone", ref=lesson.ref, names=list(names))] if names else []


def replacing_inherited(context: Context, heir: Entry, files: Sequence[RulesFile]) -> Plan:
    """Take out the rules of the lessons that were merged into the heir, whose own rule now stands for them."""
    plans = []
    left: dict[Entry, list[RulesFile]] = {}  # the files that each merged lesson leaves, to be noted in one edit
    for file in files:
        for copy in inherited_rules(heir, context.snapshot, file):
            removal = remove_rule(context, copy, file)
            if removal.edits:
                removal = removal._replace(outcomes=(because("words-replaced", line=one_line(copy.rule)),))
            plans.append(removal)
            if copy.rule == file.find(copy.origin):
                left.setdefault(copy.origin, []).append(file)
    for origin, its_files in left.items():
        plans.append(as_annotation(context, origin, noting_removals(context, origin, its_files)))
    return Plan.of(plans)


def offer_to_confirm(context: Context, request: "AddToRules | Publish", target: Target) -> Inquiry | None:
    """The offer to confirm the lessons that lack only that, or to accept a change since review, before the copy."""
    lessons = [require_lesson(entry) for entry in context.all_current(request.entries)]
    changed = [lesson for lesson in lessons if awaits_approval(lesson, context.reviewed)]
    lacking = changed or [lesson for lesson in lessons if unmet(pipeline.gate(lesson, target))]
    if request.confirms or not lacking or any(is_disputed(each) or each.has_two_verdicts for each in lacking):
        return None
    if changed and len(lessons) > 1:  # each change has to be seen
        raise Refused("changed-since-review", ref=changed[0].ref)
    first = lacking[0]
    if changed:
        reason = because("changed-since-review", ref=first.ref)
        label = because("option-accept-change")
    else:
        reason = because("gate-closed", ref=first.ref, missing=unmet(pipeline.gate(first, target)))
        label = because("option-confirm-first", refs=[each.ref for each in lacking])
    option = Option(label, replace(request, confirms=True))
    earlier = approved_text(first, context.reviewed)
    return Inquiry(reason, (first,), (option,), shows_change=bool(changed), earlier=earlier)


def let_through(
    context: Context, entry: Entry, target: Target, confirms: bool, wording: str | None = None
) -> MarkdownEntry:
    """The lesson as it passes the target's gate, confirmed on the way if the person agreed. Refuses otherwise."""
    lesson = require_lesson(entry)
    is_changed = awaits_approval(lesson, context.reviewed)
    if is_changed and (not confirms or is_disputed(lesson)):
        raise Refused("changed-since-review", ref=lesson.ref)
    if wording is not None and not is_disputed(lesson):
        lesson = confirmed_with_words(context, lesson, wording)
    elif is_changed or (confirms and unmet(pipeline.gate(lesson, target))):
        lesson = also_confirmed(context, lesson)
    pass_gate(lesson, target)
    return lesson

"""Promotion within the pipeline: to 🟢, a playbook, a skill brief, a workflow card or the local rules."""

import re

from ct_tui.actions import templates
from ct_tui.actions.cards import raise_card
from ct_tui.actions.context import Context
from ct_tui.actions.rating import validate
from ct_tui.actions.revising import noted, replacing, require_lesson, require_rated, require_text, result_of
from ct_tui.actions.sharing import creation_notice, to_global
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.escape import one_line, slug
from ct_tui.markdown.file_entry import SKILL_NOTES, Playbook, WorkflowCard
from ct_tui.markdown.revise import add_to_section, replace_value, set_field
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Kind, Layer, ReviewLine, Use
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.plans import Decision, Plan
from ct_tui.rules import pipeline
from ct_tui.rules.checks import unmet
from ct_tui.rules.confidence import counted_orders
from ct_tui.rules.stages import is_trusted


def target_of(decision: Decision) -> str:
    """Where the entries go when the person did not say."""
    if decision.target or decision.into:
        return decision.target or "global"
    if decision.detail:
        return "playbook"
    targets = {pipeline.next_target(entry) for entry in decision.entries}
    if len(targets) > 1:
        raise Refused("mixed-stages", refs=[entry.ref for entry in decision.entries])
    return targets.pop()


def promote(context: Context, decision: Decision) -> Plan:
    entries = [require_rated(entry) for entry in decision.entries]
    target = target_of(decision)
    if decision.detail and target != "playbook":
        raise Refused("override-playbook-only")
    if decision.layer is Layer.GLOBAL and target in ("rules", "skill"):
        raise UsageError("layer-for-sheets")
    if target == "global":
        return to_global(context, decision)
    needs_action = entries if target in ("playbook", "workflow", "rules") else []
    gaps = (because("no-action", ref=e.ref) for e in needs_action if e.is_lesson and not templates.says_what_to_do(e))
    if target == "playbook":
        return Plan.of([_to_playbook(context, decision), Plan(tuple(gaps))])
    if decision.text and len(entries) > 1:
        raise UsageError("one-name")
    plans = []
    for entry in entries:
        if isinstance(entry, WorkflowCard) and target in ("card", "workflow"):
            plans.append(raise_card(context, entry, "promoted", decision.deliberate and len(entries) == 1))
        elif target == "validate":
            plans.append(validate(context, entry))
        else:
            plans.append(_TO_FILE[target](context, entry, decision)._replace(needs_consent=True))
    return Plan.of([*plans, Plan(tuple(gaps))])


def _pass_gate(entry: Entry, target: str) -> None:
    if missing := unmet(pipeline.gate(entry, target)):
        raise Refused("playbook-gate" if target == "playbook" else "gate-closed", ref=entry.ref, missing=missing)


def _stem(name: str, fallback: str, typed: bool) -> str:
    if typed and not slug(name):
        raise UsageError("bad-name", name=name)
    return slug(name) or slug(fallback)


def _to_playbook(context: Context, decision: Decision) -> Plan:
    entries, roots = [require_lesson(entry) for entry in decision.entries], context.roots
    override = require_text(decision.detail, "reason") if decision.detail else ""
    overridden = [entry for entry in entries if override and not is_trusted(entry)]
    for entry in entries:
        if entry not in overridden:
            _pass_gate(entry, "playbook")
        if (linked := pipeline.playbook_of(entry)) and context.snapshot.with_id(linked):
            raise Refused("has-playbook", ref=entry.ref, playbook=linked)

    playbooks = [entry for entry in context.snapshot.entries if entry.kind is Kind.PLAYBOOK]
    refs = [entry.ref for entry in entries]
    # A playbook that already names these entries only lacks its links, as after a crash between the two files.
    made = next((p for p in playbooks if p.is_active and pipeline.playbook_sources(p, roots.name) >= {*refs}), None)
    if made:
        playbook_id, plan = made.id, Plan((because("playbook-linked", refs=refs, playbook=made.id),))
    else:
        playbook_id = _playbook_id(context, decision, playbooks)
        name = one_line(decision.text) or entries[0].title or entries[0].id
        stem = _stem(name, entries[0].id, bool(decision.text))
        path = roots.shelf("playbooks", decision.layer) / f"{playbook_id}-{stem}.md"
        project = f"{roots.name} / " if decision.layer is Layer.GLOBAL else ""
        origin = f"{' + '.join(refs)}（from {project}{entries[0].path.name}）"
        uses = {use: result_of(context, use) for entry in entries for use in _uses(entry, roots.name)}
        text = templates.playbook(
            name, entries, uses, origin, decision.layer, context.today, override * bool(overridden)
        )
        outcomes = (because("playbook-made", refs=refs, playbook=playbook_id), *creation_notice(context, path))
        plan = Plan(outcomes, (Edit(path, "file", None, text),), needs_consent=True)
    links = []
    for entry in entries:
        event = ReviewLine(context.today, "playbook", playbook_id)
        if entry in overridden:
            event = ReviewLine(context.today, "overridden", detail=override)
        links.append(replacing(context, entry, noted(set_field(entry, "playbook", playbook_id), event)))
    return Plan.of([plan, *links])


def _uses(entry: Entry, project: str) -> list[Use]:
    if entry.layer is Layer.GLOBAL:
        return [Use(name, "") for name in entry.source_projects]
    return [Use(project, order) for order in counted_orders(entry)]


def _playbook_id(context: Context, decision: Decision, playbooks: list[Entry]) -> str:
    prefix = decision.prefix.strip().upper() or context.files.playbook_prefix()
    if not prefix:
        raise Refused("needs-prefix")
    if not re.fullmatch("[A-Z]{2,4}", prefix):
        raise UsageError("bad-prefix", prefix=prefix)
    # A playbook that cannot be read still holds its number.
    names = [playbook.id for playbook in playbooks] + [notice.path.name for notice in context.snapshot.notices]
    taken = (re.match(rf"(?i)GP-{prefix}-(\d{{1,9}})", name) for name in names)
    return f"GP-{prefix}-{max((int(found[1]) for found in taken if found), default=0) + 1:03}"


def _to_skill(context: Context, entry: MarkdownEntry, decision: Decision) -> Plan:
    if not isinstance(entry, Playbook):
        raise Refused("playbooks-only", ref=entry.ref)
    if entry.has_brief:
        raise Refused("has-brief", ref=entry.ref)
    _pass_gate(entry, "skill")
    stem = _stem(decision.text or entry.title, entry.id, bool(decision.text))
    path = context.roots.shelf("skill-briefs", Layer.PROJECT) / f"{stem}.md"
    sources = [
        e for ref in sorted(pipeline.playbook_sources(entry, context.roots.name)) for e in context.snapshot.with_id(ref)
    ]
    location = entry.path.relative_to(context.roots.root(entry.layer).parent).as_posix()
    edits: tuple[Edit, ...] = ()
    if (existing := context.files.document(path)) is None:
        edits = (Edit(path, "file", None, templates.brief(stem, entry, location, sources, context.today)),)
    elif f"playbook {entry.id}." not in existing.text:
        raise Refused("name-taken", path=path)
    marked = add_to_section(entry, SKILL_NOTES, f"- {context.today} skill brief：_skill-briefs/{path.name}")
    if flag := next((field for field in marked.fields if field.label == "Skill 候選"), None):
        marked = replace_value(marked, flag, "是")
    return Plan.of([Plan((because("brief-made", ref=entry.ref, path=path),), edits), replacing(context, entry, marked)])


def _to_workflow(context: Context, entry: MarkdownEntry, decision: Decision) -> Plan:
    require_lesson(entry)
    if made := [review.subject for review in entry.events("workflow") if context.snapshot.with_id(review.subject)]:
        raise Refused("has-card", ref=entry.ref, card=made[0])
    name = one_line(decision.text) or entry.title
    stem = _stem(name, f"{entry.id}-workflow", bool(decision.text))
    path = context.roots.shelf("workflows", decision.layer) / f"{stem}.md"
    edits: tuple[Edit, ...] = ()
    if not (namesakes := context.snapshot.with_id(stem)) and not context.files.exists(path):
        edits = (Edit(path, "file", None, templates.card(name, entry, decision.layer, context.today)),)
    elif not any(isinstance(card, WorkflowCard) and card.labelled("來源") == entry.ref for card in namesakes):
        raise Refused("name-taken", path=path)
    outcomes = (because("card-made", ref=entry.ref, card=stem), *creation_notice(context, path))
    marked = noted(entry, ReviewLine(context.today, "workflow", stem))
    return Plan.of([Plan(outcomes, edits), replacing(context, entry, marked)])


def _to_rules(context: Context, entry: MarkdownEntry, decision: Decision) -> Plan:
    _pass_gate(require_lesson(entry), "rules")
    path, marker = context.roots.local_rules, f"(learning {entry.ref})"
    rules = context.files.document(path)
    edits: tuple[Edit, ...] = ()
    if rules is None or marker not in rules.text:
        edits = (Edit(path, "block", None, templates.rule(entry, marker), skeleton="# Local Rules\n"),)
    elif entry.events("ruled"):
        raise Refused("has-rule", ref=entry.ref)
    marked = noted(entry, ReviewLine(context.today, "ruled"))
    return Plan.of([Plan((because("rule-made", ref=entry.ref),), edits), replacing(context, entry, marked)])


_TO_FILE = {"skill": _to_skill, "workflow": _to_workflow, "rules": _to_rules}

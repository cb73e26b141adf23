"""The one path of every decision: propose it, ask what the core asks, show what needs consent, and commit."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ct_tui.model.entry import Entry
from ct_tui.model.errors import CtError, Reason, Refused
from ct_tui.model.plans import Group, Inquiry, Option, Proposal, Request, Result, RuleAnswer, RuleForm
from ct_tui.present.asking import (
    called,
    change_lines,
    group_preview_lines,
    inquiry_intro,
    option_lines,
    preview_lines,
    side_by_side,
)
from ct_tui.present.entries import named
from ct_tui.present.lines import line, muted
from ct_tui.present.topics import Members
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog
from ct_tui.ui.dialogs.form import Answers, FormDialog, FormText
from ct_tui.ui.dialogs.group import GroupDialog
from ct_tui.ui.dialogs.reader import PreviewDialog, option_keys
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.decisions import VERBS, AskYourRule, Compare, CompareGroup, ConfirmOwnEdit


async def decide(project: OpenProject, request: Request) -> Result | None:
    """Take a request through to the files. Returns None if the person backed out, and raises a refusal."""
    verb = VERBS.get(type(request), "")
    answer = await project.write(partial(project.workspace.decide, request), verb)
    if isinstance(answer, Result):
        return answer
    return await _conclude(project, answer)


async def decide_option(project: OpenProject, option: Option) -> Result | None:
    proposed = await _follow(project, option)
    if proposed is None:
        return None
    return await _conclude(project, proposed)


async def decide_for_all(project: OpenProject, request: Request, members: Members) -> Result | None:
    """Decide on the members of a folded group, after one preview that names them, since none is in sight."""
    proposed = await _propose(project, request)
    while isinstance(proposed, Inquiry):
        if len(members.names) == 1:
            return await _conclude(project, proposed)
        option = await _ask(project, proposed)
        following = await _follow(project, option) if isinstance(option, Option) else None
        if following is None:
            return None
        proposed = following
    preview = await in_turn(partial(project.workspace.preview, proposed))
    lines = list(group_preview_lines(preview, VERBS[type(proposed.request)], members.names, project.tr))
    if not await project.app.ask(PreviewDialog(members.heading, lines, keys=[], plan=proposed.plan)):
        return None
    return await _commit(project, proposed, approved=True)


async def _conclude(project: OpenProject, proposed: Proposal | Inquiry) -> Result | None:
    """Ask and preview until there is a proposal to commit, and commit it. None if the person backs out."""
    while isinstance(proposed, Inquiry) or proposed.needs_consent or _your_rule_in(proposed):
        if isinstance(proposed, Inquiry) and proposed.group:
            return await _ask_about_group(project, proposed.reason, proposed.group)
        if isinstance(proposed, Inquiry) and proposed.form:
            return await _ask_for_rule(project, proposed.form)
        if isinstance(proposed, Inquiry):
            answer = await _ask(project, proposed)
        else:
            answer = _your_rule_in(proposed) or await _preview(project, proposed)
        if answer is None:
            return None
        if isinstance(answer, Proposal):
            return await _commit(project, answer, approved=True)
        if answer.is_your_rule:
            return await _ask_for_rule(project, await _rule_form(project, answer), _learned_there(proposed))
        if following := await _follow(project, answer):
            proposed = following
        elif isinstance(proposed, Inquiry) and len(proposed.options) == 1:
            return None  # the only option was backed out of, so there is nothing to ask again
    return await _commit(project, proposed, approved=False)


async def _propose(project: OpenProject, request: Request) -> Proposal | Inquiry:
    try:
        return await in_turn(partial(project.workspace.propose, request))
    except CtError:
        await project.reload()  # the entry may have changed, and is then shown as it is now
        raise


async def _commit(project: OpenProject, proposal: Proposal, approved: bool) -> Result:
    commit = partial(project.workspace.commit, proposal, approved=approved)
    return await project.write(commit, VERBS[type(proposal.request)])


async def _ask(project: OpenProject, inquiry: Inquiry) -> Option | Proposal | None:
    """Put an inquiry to the person, and return the option chosen. A lone option that takes text needs no choosing."""
    tr = project.tr
    if len(inquiry.options) == 1 and inquiry.options[0].from_text:
        only = inquiry.options[0]
        return only._replace(note=only.note or inquiry.reason)
    if inquiry.reason.code == "choose-target":
        return await _ask_for_target(project, inquiry)
    choices = [Choice(option, *option_lines(option, tr)) for option in inquiry.options]
    title = called(inquiry.entries, tr) if inquiry.entries else ""
    intro = inquiry_intro(inquiry, tr)
    above = None
    if inquiry.shows_change:
        above = partial(change_lines, inquiry, tr)
    elif len(inquiry.entries) == 2:
        above = partial(side_by_side, inquiry.entries, tr)
    if inquiry.reason.code in ("compare-similar", "compare-replacing"):
        # The lessons get the room: the question is the heading, and a choice takes one row.
        title = tr.reason(inquiry.reason)
        intro = []
        choices = [choice._replace(label=choice.label._replace(clip=True)) for choice in choices]
    dialog = ChoiceDialog(
        title, choices, intro, above=above, fills_screen=not inquiry.shows_change, has_default=inquiry.has_default
    )
    return await project.app.ask(dialog)


async def _ask_for_target(project: OpenProject, inquiry: Inquiry) -> Option | None:
    """The menu of where to publish or promote, in the order of its digits, with the cursor on the most fitting."""
    tr = project.tr
    options = sorted(inquiry.options, key=lambda option: (option.number is None, option.number))
    choices = [
        Choice(
            option,
            line(tr.reason(option.label)),
            number=option.number,
            about=tr.reason(option.note) if option.note else "",
            is_dimmed=not option.is_ready,
            can_be_chosen=option.request is not None,
        )
        for option in options
    ]
    title = tr("choose-target", refs=called(inquiry.entries, tr))
    return await project.app.ask(ChoiceDialog(title, choices, start=options.index(inquiry.options[0])))


async def _ask_about_group(project: OpenProject, intro: Reason, group: Group) -> Result | None:
    """Show a group of like lessons, and carry out the choice made while its dialog is still open."""
    result = None

    async def answer(option: Option) -> Result | None:
        nonlocal result
        result = await decide_option(project, option)
        return result

    title = project.tr("group-title", n=len(group.members))
    await project.app.ask(GroupDialog(title, [line(muted(project.tr.reason(intro)))], group, answer))
    return result


async def _preview(project: OpenProject, proposal: Proposal) -> Option | Proposal | None:
    """Show what would be written. Returns the proposal if it is approved, or the option chosen instead."""
    preview = await in_turn(partial(project.workspace.preview, proposal))
    options = option_keys(proposal.options)
    by_ref = project.snapshot.by_ref
    entries = [by_ref[ref] for ref in proposal.plan.refs if ref in by_ref]
    title = project.tr("preview")
    if entries and len(entries) == len(proposal.plan.refs):
        title = project.tr("preview-title", refs=called(entries, project.tr))
    lines = list(preview_lines(preview, options, project.tr))
    key = await project.app.ask(PreviewDialog(title, lines, keys=list(options), plan=proposal.plan))
    if not key:
        return None
    return options.get(key, proposal)


def _your_rule_in(proposal: Proposal) -> Option | None:
    """The option by which a proposal to publish one lesson opens as "your rule", in place of a preview."""
    return next((option for option in proposal.options if option.is_your_rule), None)


def _learned_there(proposed: Proposal | Inquiry) -> list[Reason]:
    outcomes = proposed.plan.outcomes if isinstance(proposed, Proposal) else ()
    return [outcome for outcome in outcomes if outcome.code == "learned-there"]


async def _rule_form(project: OpenProject, option: Option) -> RuleForm:
    lesson = option.wording_for
    assert lesson is not None
    asked = await _propose(project, AskYourRule(lesson, project.shown([lesson]), option.publishes_to))
    assert isinstance(asked, Inquiry) and asked.form is not None
    return asked.form


async def _ask_for_rule(project: OpenProject, form: RuleForm, notes: Sequence[Reason] = ()) -> Result | None:
    """Ask for the person's rule, and write it while its dialog is still open, so that a refusal loses no words."""
    result = None

    async def save(answer: RuleAnswer) -> Result:
        nonlocal result
        proposal = await _propose(project, form.request(answer))
        assert isinstance(proposal, Proposal)
        project.app.refuse_held_key(proposal.plan)
        result = await _commit(project, proposal, approved=True)
        return result

    await _open_rule_dialog(project, form, save, notes)
    return result


async def _open_rule_dialog(
    project: OpenProject, form: RuleForm, save: Callable[[RuleAnswer], Awaitable[object]], notes: Sequence[Reason] = ()
) -> None:
    from ct_tui.ui.dialogs.your_rule import YourRuleDialog  # TextArea is slow to import

    def outcomes(answer: RuleAnswer) -> Sequence[Reason]:
        proposed = project.workspace.propose(form.request(answer))
        if isinstance(proposed, Inquiry):
            return notes
        return (*notes, *project.workspace.preview(proposed).plan.outcomes)

    await project.app.ask(YourRuleDialog(form, lambda answer: in_turn(partial(outcomes, answer)), save))


async def _follow(project: OpenProject, option: Option) -> Proposal | Inquiry | None:
    """Propose what an option stands for, first asking for its text if it takes one. None if the person backs out.

    Typed text is proposed while its dialog is still open, so that a refusal loses none of it.
    """
    if option.request is not None:
        return await _propose(project, option.request)
    proposed = None
    label = project.tr.reason(option.label)

    async def propose(answers: Answers) -> bool:
        nonlocal proposed
        assert option.from_text is not None
        typed = await _propose(project, option.from_text(answers["text"]))
        if isinstance(typed, Proposal):
            await in_turn(partial(project.workspace.preview, typed))  # a file may refuse it too
        proposed = typed
        return True

    if option.wording_for and option.from_text:
        from_text = option.from_text
        form = RuleForm(option.wording_for, RuleAnswer(option.initial), lambda answer: from_text(answer.words))
        await _open_rule_dialog(project, form, lambda answer: propose({"text": answer.words}))
    elif option.is_multiline:
        from ct_tui.ui.dialogs.editor import EditorDialog  # TextArea is slow to import, and seldom needed

        await project.app.ask(EditorDialog(label, option.initial, propose))
    else:
        intro = option_lines(option, project.tr)[1]
        field = FormText("text", label="", value=option.initial, required=True)
        await project.app.ask(FormDialog(label, [field], intro, save=propose))
    return proposed


async def confirm_own_edit(project: OpenProject, before: Entry) -> None:
    proposed = await _propose(project, ConfirmOwnEdit(before))
    if isinstance(proposed, Proposal) and proposed.plan.edits:
        await _commit(project, proposed, approved=False)


async def _group_with(project: OpenProject, entry: Entry) -> tuple[Entry, ...]:
    """The active members of the group of like lessons that this entry is in."""
    analysis = await project.analysed()
    members = map(project.current, analysis.group_of.get(entry.ref, []))
    return tuple(member for member in members if member and member.is_active)


def _are_in(entries: list[Entry], group: tuple[Entry, ...]) -> bool:
    return {entry.ref for entry in entries} <= {member.ref for member in group}


async def settle_group(project: OpenProject, waiting: tuple[Entry, ...]) -> None:
    """Compare a group's waiting lessons, along with its members that were judged before, since one should stay."""
    whole_group = await _group_with(project, waiting[0])
    await decide(project, CompareGroup((*waiting, *whole_group)))


async def compare(project: OpenProject, current: Entry | None, partners: list[Entry]) -> None:
    """Compare the marked entries; else a marked one and the current one; else the current one and those like it."""
    if len(project.selection.present) > 2:
        await decide(project, CompareGroup(tuple(project.selection.present.values())))
        return
    chosen = dict(project.selection.present)
    if current:
        chosen[current.ref] = current
    entry, *others = chosen.values()
    if others:
        await decide(project, Compare(entry, others[0]))
        return
    group = await _group_with(project, entry)
    if len(group) > 2 and _are_in(partners, group):
        await decide(project, CompareGroup(group))
        return
    candidates = partners or await _lessons_like(project, entry)
    other = await _choose_partner(project, entry, candidates)
    if other:
        await decide(project, Compare(entry, other))


async def _lessons_like(project: OpenProject, entry: Entry) -> list[Entry]:
    analysis = await project.analysed()
    found = [each.other for each in analysis.comparisons(entry)]
    if not found:
        found = [each.entry for each in analysis.similar(entry)]
    alike = map(project.current, found)
    return [other for other in alike if other and other.is_lesson and other.is_active]


async def _choose_partner(project: OpenProject, entry: Entry, candidates: list[Entry]) -> Entry | None:
    if not candidates:
        raise Refused("merge-none", ref=entry.ref)
    if len(candidates) == 1:
        return candidates[0]
    choices = [Choice(other, line(*named(other, project.tr), clip=True)) for other in candidates]
    return await project.app.ask(ChoiceDialog(project.tr("merge-with", ref=called([entry], project.tr)), choices))

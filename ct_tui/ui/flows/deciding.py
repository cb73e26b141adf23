"""The one path of every decision: propose it, ask what the core asks, show what needs consent, and commit."""

from functools import partial

from ct_tui.model.errors import CtError
from ct_tui.model.plans import Option, Proposal, Question, Request, Result
from ct_tui.present.asking import option_lines, preview_lines, question_intro, side_by_side
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog
from ct_tui.ui.dialogs.form import Answers, FormDialog, FormText
from ct_tui.ui.dialogs.reader import PreviewDialog, option_keys
from ct_tui.ui.project import OpenProject
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.decisions import VERBS


async def decide(project: OpenProject, request: Request) -> Result | None:
    """None if the person backed out. A refusal is raised."""
    return await _conclude(project, await _propose(project, request))


async def decide_option(project: OpenProject, option: Option) -> Result | None:
    proposed = await _follow(project, option)
    return proposed and await _conclude(project, proposed)


async def _conclude(project: OpenProject, proposed: Proposal | Question) -> Result | None:
    while isinstance(proposed, Question) or proposed.needs_consent:
        if isinstance(proposed, Question):
            answer = await _ask(project, proposed)
        else:
            answer = await _preview(project, proposed)
        if answer is None:
            return None
        if isinstance(answer, Proposal):
            return await _commit(project, answer, approved=True)
        if following := await _follow(project, answer):
            proposed = following
        elif isinstance(proposed, Question) and len(proposed.options) == 1:
            return None
    return await _commit(project, proposed, approved=False)


async def _propose(project: OpenProject, request: Request) -> Proposal | Question:
    try:
        return await in_turn(partial(project.workspace.propose, request))
    except CtError:
        await project.reload()  # the entry may have changed, and is then shown as it is now
        raise


async def _commit(project: OpenProject, proposal: Proposal, approved: bool) -> Result:
    commit = partial(project.workspace.commit, proposal, approved=approved)
    return await project.write(commit, VERBS[type(proposal.request)])


async def _ask(project: OpenProject, question: Question) -> Option | Proposal | None:
    tr = project.tr
    if len(question.options) == 1 and question.options[0].from_text:
        return question.options[0]._replace(note=question.reason)
    choices = [Choice(option, *option_lines(option, tr)) for option in question.options]
    title = tr.value([entry.ref for entry in question.entries]) if question.entries else ""
    pair = partial(side_by_side, question.entries, tr) if len(question.entries) == 2 else None
    return await project.app.ask(ChoiceDialog(title, choices, question_intro(question, tr), above=pair))


async def _preview(project: OpenProject, proposal: Proposal) -> Option | Proposal | None:
    """The proposal itself if it is approved."""
    preview, options = await in_turn(partial(project.workspace.preview, proposal)), option_keys(proposal.options)
    title = project.tr("preview-title", refs=list(proposal.plan.refs)) if proposal.plan.refs else project.tr("preview")
    key = await project.app.ask(PreviewDialog(title, list(preview_lines(preview, options, project.tr)), [*options]))
    return options.get(key, proposal) if key else None


async def _follow(project: OpenProject, option: Option) -> Proposal | Question | None:
    """Typed text is proposed while its dialog is still open, so that a refusal loses none of it."""
    if option.request is not None:
        return await _propose(project, option.request)
    proposed, label = None, project.tr.reason(option.label)

    async def propose(answers: Answers) -> bool:
        nonlocal proposed
        assert option.from_text is not None
        proposed = await _propose(project, option.from_text(answers["text"]))
        return True

    if option.is_multiline:
        from ct_tui.ui.dialogs.editor import EditorDialog  # TextArea is slow to import, and seldom needed

        await project.app.ask(EditorDialog(label, option.initial, propose))
    else:
        intro = option_lines(option, project.tr)[1]
        await project.app.ask(FormDialog(label, [FormText("text", "", option.initial, required=True)], intro, propose))
    return proposed

"""Act on what `evolve` suggests."""

from dataclasses import dataclass

from ct_tui.actions.compare import Compare
from ct_tui.actions.confirm import Validate
from ct_tui.actions.context import Context
from ct_tui.actions.promote import ChooseTarget, Promote
from ct_tui.actions.requiring import editable
from ct_tui.actions.restore import Restore
from ct_tui.actions.retire import Sleep, Withdraw
from ct_tui.actions.tower.card_runs import Demote
from ct_tui.actions.tower.to_global import Share
from ct_tui.analysis.relearning import relearned
from ct_tui.analysis.tower.suggestions import Suggestion, automatic_suggestions
from ct_tui.entries.editing import style_of
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan, Request, Target
from ct_tui.rules.changed import has_changed, last_reviewed
from ct_tui.rules.tower.dormancy import recent_projects


def request_for(suggestion: Suggestion) -> Request | None:
    """The request that acts on a suggestion. None where the person must write something first, as to distill."""
    entry = suggestion.entry
    if entry is None:
        return None
    match suggestion.code:
        case "validate" | "playbook" | "skill" | "global":
            return Promote((entry,), Target(suggestion.code))
        case "publish":
            return ChooseTarget((entry,))
        case "demote":
            return Demote((entry,))
        case "sleep":
            return Sleep((entry,))
        case "wake":
            return Restore((entry,))
        case "withdraw":
            return Withdraw((entry,))
        case "supersede" if suggestion.other:
            return Compare(entry, suggestion.other)
        case "share" if suggestion.other:
            return Share(entry, suggestion.project, suggestion.other)
    return None


@dataclass(frozen=True)
class ApplyEvolve:
    """Carry out every automatic suggestion of `evolve`, as one operation."""

    def plan(self, context: Context) -> Plan:
        projects = context.files.projects()
        plans = []
        names = ", ".join(project.name for project in recent_projects(projects) or [])
        written_again = relearned(context.snapshot, context.orders.similarity(context.snapshot), context.roots.name)
        for suggestion in automatic_suggestions(context.snapshot, projects, written_again):
            entry = suggestion.entry
            assert entry is not None
            why = style_of(editable(entry)).language.pick("untouched by {}", "{} 皆未觸發").format(names)
            requests: dict[str, Request] = {
                "sleep": Sleep((entry,), why, with_copies=False),
                "validate": Validate((entry,), is_automatic=True),
                "demote": Demote((entry,)),
            }
            plan = requests[suggestion.code].plan(context)
            assert isinstance(plan, Plan)
            # Nobody read the entry, so a change that awaits review goes on waiting.
            if has_changed(entry, last_reviewed(entry, context.reviewed)):
                plan = plan._replace(remembered=())
            plans.append(plan)
        if not plans:
            return Plan((because("nothing-automatic"),))
        return Plan.of(plans)._replace(needs_consent=True)

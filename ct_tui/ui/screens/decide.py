"""The keys that decide. Each builds a request, or starts the flow that asks for one."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from ct_tui.model.entry import Entry, Kind
from ct_tui.model.plans import Effect, Request
from ct_tui.present.topics import Members
from ct_tui.ui import later
from ct_tui.ui.keys import NEEDS, command, commands
from ct_tui.ui.screens.browse import ONE_PROJECT_ONLY, BrowseScreen
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.everywhere import LearnedIn

_OFFER_RETRY_SECONDS = 0.1
_ON_TARGETS = ("confirm", "reject", "reject-why", "promote-to", "merge", "skip", "sleep", "withdraw", "restore", "keep")
_ON_FOLDED_GROUPS = ("confirm", "reject", "sleep", "withdraw", "restore")


class DecideScreen(BrowseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *commands(*_ON_TARGETS),  # each runs the `action_` of its name; ui/keys.py has their keys
        *commands("word", "promote", "verify", "distill", "new", "apply", "add-project"),
        *(command(effect, f"answer('{effect}')") for effect in map(str, Effect)),
        *commands("code", "twin"),
        command("undo", "app.step_back(False)"),
        command("redo", "app.step_back(True)"),
        *commands("reapply", "history", "backups", "recover", "archive-retired"),
        *commands("since", "widen", "finish", "report"),
    ]

    async def _after_first_frame(self) -> None:
        await super()._after_first_frame()
        self.run_worker(self._offer_recovery())

    async def _offer_recovery(self) -> None:
        """Offer to finish an interrupted write, once no dialog or filter is open whose next key would answer it."""
        if await in_turn(self.project.workspace.was_interrupted):
            while not (self.is_active and self.app.takes_keys.is_set()):
                await asyncio.sleep(_OFFER_RETRY_SECONDS)
            self.action_recover()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Whether an action applies to the marks, or to the entry under the cursor."""
        if action in _ON_FOLDED_GROUPS and self._folded:
            return self.app.has_command(action)
        if action.replace("_", "-") in _ON_TARGETS:
            return bool(self.tab.entry or self.project.selection.present) and self.app.has_command(action)
        if action in ONE_PROJECT_ONLY and self.project.round:
            return False
        if action == "answer":
            return self.tab.entry is not None and self.tab.entry.profile.allows(NEEDS["verify"])
        if action in ("code", "twin"):
            return self.tab.entry is not None
        if action == "word":
            return self.tab.entry is not None and self.tab.entry.is_lesson
        if action in ("verify", "distill"):
            return self.tab.entry is not None and self.tab.entry.profile.allows(NEEDS[action])
        return super().check_action(action, parameters)

    def _decide(self, request: Request) -> None:
        self.app.start(later.decision.decide(self.project, request))

    @property
    def _folded(self) -> Members | None:
        """The folded group of entries under the cursor. None while there are marks, since keys then act on those."""
        members = self.tab.folded_members()
        if members and members.entries and not self.project.selection.present:
            return members
        return None

    def _decide_on_targets(self, request_for: Callable[[tuple[Entry, ...]], Request]) -> None:
        members = self._folded
        if members:
            self.app.start(later.decision.decide_for_all(self.project, request_for(members.entries), members))
        else:
            self._decide(request_for(self.targets))

    @property
    def _is_deliberate(self) -> bool:
        """One press on one entry is the person's yes to ⭐. A held key or a double tap is not."""
        return not self.app.is_repeat and not self.project.selection.present

    @property
    def _members(self) -> tuple[Entry, ...]:
        """The lessons that share the card in view. Empty while there are marks, since keys then act on those."""
        return () if self.project.selection.present else tuple(self.tab.members())

    @property
    def _elsewhere(self) -> tuple[LearnedIn, ...]:
        """The same lesson in other projects, if there is only one target."""
        if len(self.targets) > 1:
            return ()
        return tuple(self.project.elsewhere(self.targets[0]))

    def _settle_the_card(self) -> None:
        self.app.start(later.decision.settle_group(self.project, self._members))

    def action_confirm(self) -> None:
        if self._members:
            self._settle_the_card()
            return
        if self._folded:  # no card was shown, so none of its news is settled
            self._decide_on_targets(partial(later.decisions.Confirm, rule_approved=False, shown={}))
            return
        shown = self.project.shown(self.targets)
        self._decide(later.decisions.Confirm(self.targets, rule_approved=self._is_deliberate, shown=shown))

    def action_word(self) -> None:
        self._decide(later.decisions.AskYourRule(self.entry, self.project.shown([self.entry])))

    def action_edit(self) -> None:
        before = self.tab.entry
        super().action_edit()
        if before and before.confirmed:
            self.app.start(later.decision.confirm_own_edit(self.project, before))

    def action_reject(self) -> None:
        if self._members:
            self._settle_the_card()
        else:
            self._decide_on_targets(later.decisions.Reject)

    def action_reject_why(self) -> None:
        self.app.start(later.forms.retire(self.project, self.targets))

    def action_skip(self) -> None:
        targets = self._members or self.targets
        self._decide(later.decisions.Skip(targets, self.project.shown(targets)))

    def action_sleep(self) -> None:
        self._decide_on_targets(later.decisions.Sleep)

    def action_withdraw(self) -> None:
        self._decide_on_targets(later.decisions.Withdraw)

    def action_keep(self) -> None:
        self._decide(later.decisions.Keep(self.targets))

    def action_restore(self) -> None:
        self._decide_on_targets(later.decisions.Restore)

    def action_promote(self) -> None:
        if step := self.tab.next_step():
            self.app.start(step)
        else:
            self._decide(
                later.decisions.TakeNextStep(self.targets, rule_approved=self._is_deliberate, elsewhere=self._elsewhere)
            )

    def action_promote_to(self) -> None:
        self._decide(later.decisions.ChooseTarget(self.targets, self._elsewhere))

    def action_verify(self) -> None:
        self.app.start(later.evidence.verify(self.project, self.entry))

    def action_answer(self, effect: str) -> None:
        self.app.start(later.evidence.answer_uses(self.project, self.entry, Effect(effect)))

    def action_code(self) -> None:
        self.app.start(later.evidence.open_code(self.project, self.entry))

    def action_merge(self) -> None:
        if self._members:
            self._settle_the_card()
        else:
            self.app.start(later.decision.compare(self.project, self.tab.entry, self.tab.partners()))

    def action_distill(self) -> None:
        flow = later.forms.decide_question if self.entry.kind is Kind.QUESTION else later.forms.distill
        self.app.start(flow(self.project, self.entry))

    def action_new(self) -> None:
        flow = later.forms.ask_question if self.tab.NAME == "questions" else later.forms.observe
        self.app.start(flow(self.project))

    def action_apply(self) -> None:
        self._decide(later.decisions.ApplyEvolve())

    def action_add_project(self) -> None:
        self.app.start(later.forms.add_project(self.project))

    def action_reapply(self) -> None:
        self.app.start(later.going_back.mend(self.project))

    def action_backups(self) -> None:
        self.app.start(later.going_back.choose_backup(self.project))

    def action_history(self) -> None:
        self.app.start(later.going_back.undo_chosen(self.project))

    def action_recover(self) -> None:
        self.app.start(later.going_back.recover(self.project))

    def action_archive_retired(self) -> None:
        self._decide(later.decisions.Lighten(tuple(self.project.selection.present.values())))

    def _then_review(self, rescoping: Awaitable[bool]) -> None:
        async def review() -> None:
            if await rescoping:
                await self.action_open_tab("review")
                self.tab.row_list.jump(to_end=False)

        self.app.start(review())

    def action_since(self) -> None:
        self._then_review(later.sprint.choose_start(self.project))

    def action_widen(self) -> None:
        self._then_review(later.sprint.widen(self.project))

    def action_finish(self) -> None:
        self.app.start(later.sprint.finish(self.project))

    def action_report(self) -> None:
        self.app.start(later.sprint.show_report(self.project))

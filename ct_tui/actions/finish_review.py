"""End a sprint: the next one starts from the texts that were just recorded."""

from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.model.changes import Mark, Remark
from ct_tui.model.entry import Layer
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan
from ct_tui.rules.sprints import LAST_REVIEW


class FinishReview(NamedTuple):
    record: str  # its name in the state folder

    def plan(self, context: Context) -> Plan:
        remark = Remark(Layer.PROJECT, LAST_REVIEW, context.memory[Layer.PROJECT].get(LAST_REVIEW), Mark(self.record))
        return Plan((because("review-finished"),), remarks=(remark,))

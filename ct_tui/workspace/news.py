"""What has happened to the lessons since their verdicts, from the work orders and from git."""

from collections.abc import Iterable

from ct_tui.model.entry import Entry
from ct_tui.rules.changed import ReviewedTexts, is_judged
from ct_tui.rules.returning import News, open_names, open_uses
from ct_tui.workspace.code import CodeLibrary
from ct_tui.workspace.orders import OrderLibrary


class NewsDesk:
    """Says what is new of a lesson. Until `gather` has run for it, that is only what has been found so far."""

    def __init__(self, project: str, orders: OrderLibrary, code: CodeLibrary) -> None:
        self._project = project
        self._orders = orders
        self.code = code

    def gather(self, entries: Iterable[Entry]) -> None:
        """Find out the news of these entries. This reads the orders and runs git."""
        lessons = [entry for entry in entries if entry.is_lesson and entry.is_active]
        if any(lesson.profile.cites_orders for lesson in lessons):
            self._orders.evidence()
        self.code.check(lessons)

    def all_of(self, lesson: Entry) -> News:
        uses = self._orders.evidence().uses_of(lesson) if self._orders.has_evidence else []
        return News(tuple(use.order for use in uses), self._gone(lesson))

    def unsettled(self, lesson: Entry, reviewed: ReviewedTexts) -> News:
        if not lesson.is_lesson or not is_judged(lesson):
            return News()
        uses = self._orders.evidence().uses_of(lesson) if self._orders.has_evidence else []
        orders = open_uses(lesson, uses, reviewed, self._project)
        names = open_names(lesson, self._gone(lesson), reviewed)
        return News(orders, names)

    def _gone(self, lesson: Entry) -> tuple[str, ...]:
        return tuple(each.name for each in self.code.gone(lesson) if each.matters)

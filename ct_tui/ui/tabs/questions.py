"""Open questions, and the signs that an assumption is wrong."""

from collections.abc import Iterable, Iterator

from ct_tui.model.errors import Refused
from ct_tui.present.entries import questions
from ct_tui.present.lines import Line
from ct_tui.present.topics import TopicGroup
from ct_tui.ui import later
from ct_tui.ui.tabs.topics import TopicTab
from ct_tui.ui.widgets.rows import Row


class QuestionsTab(TopicTab):
    NAME = "questions"
    HINTS = ("new", "distill", "undo", "edit", "filter")

    def badge(self) -> int:
        return len(questions(self.project.snapshot, decided=False))

    def hints(self) -> tuple[str, ...]:
        return ("open", "new", "undo", "filter") if self.topic and self.topic.step else self.HINTS

    def hint_label(self, command: str) -> str:
        return super().hint_label({"distill": "decide", "open": "ask"}.get(command, command))

    def groups(self) -> Iterable[TopicGroup]:
        return later.question_rows.doubt_groups(self.project.snapshot, self.project.analysis, self.tr)

    def card_lines(self, row: Row, width: int) -> Iterator[Line]:
        yield from super().card_lines(row, width)
        if row.entry:
            yield from later.question_rows.links_of(row.entry, self.project.snapshot, self.tr)

    async def action_open(self) -> None:
        if self.topic and self.topic.step and self.project.app.is_repeat:
            raise Refused("one-at-a-time")
        if step := self.next_step():
            self.project.app.start(step)
        else:
            await super().action_open()

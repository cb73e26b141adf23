"""A tab whose rows come from the analysis, each with an explanation and perhaps a step that deals with it."""

from collections.abc import Awaitable, Iterable, Iterator
from pathlib import Path

from ct_tui.model.entry import Entry
from ct_tui.present.lines import BLANK, Line
from ct_tui.present.topics import Topic, TopicGroup, Unwritten, for_marked
from ct_tui.ui.flows import decision, forms
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.tabs.listing import GroupHeader
from ct_tui.ui.widgets.rows import Row


class TopicTab(ListTab):
    NEEDS_ANALYSIS = True

    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._seen: set[str] = set()

    def groups(self) -> Iterable[TopicGroup]:
        raise NotImplementedError

    @property
    def topic(self) -> Topic | None:
        return _topic_of(self.row) if self.row else None

    def list_rows(self) -> list[Row]:
        project, rows = self.project, []
        for name, label, topics, whole, starts_folded, is_counted in self.groups():
            if name not in self._seen:
                self._seen.add(name)
                self.folded |= {name} if starts_folded else set()
            wanted = (
                t for t in topics if not self.filter.tests or self.filtered([t.entry] if t.entry else [*t.partners])
            )
            rows += self.group(
                name, label, [Row(t.key, project.current(t.entry), t, name) for t in wanted], whole, is_counted
            )
        return rows

    def draw(self, row: Row) -> Line:
        label = row.item.label if isinstance(row.item, Topic) else None
        return label or (self.draw_entry(row.entry) if row.entry else BLANK)

    def card_lines(self, row: Row, width: int) -> Iterator[Line]:
        if explanation := [*topic.explain()] if (topic := _topic_of(row)) else []:
            yield from (*explanation, BLANK)
        yield from super().card_lines(row, width)

    def next_step(self) -> Awaitable[object] | None:
        step = self.topic and self.topic.step
        if isinstance(step, Unwritten):
            return forms.observe(self.project, *step)
        if step is None or self.row is None:
            return None
        marked = {entry.ref: entry for entry in self.project.selection.present.values()}
        groups = (group for group in self.groups() if group.name == self.row.group) if marked else ()
        return decision.decide(self.project, for_marked(step, (t for group in groups for t in group.topics), marked))

    def partners(self) -> list[Entry]:
        return [entry for entry in map(self.project.current, self.topic.partners if self.topic else ()) if entry]

    def place_to_edit(self) -> tuple[Path, int] | None:
        return (self.topic and self.topic.place) or super().place_to_edit()


def _topic_of(row: Row) -> Topic | None:
    topic = row.item.whole if isinstance(row.item, GroupHeader) else row.item
    return topic if isinstance(topic, Topic) else None

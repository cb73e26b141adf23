"""A tab whose rows come from the analysis, each with an explanation and perhaps a step that deals with it."""

from collections.abc import Awaitable, Iterable, Iterator
from pathlib import Path

from ct_tui.model.entry import Entry
from ct_tui.present.lines import BLANK, Line
from ct_tui.present.topics import Members, Topic, TopicGroup, Unwritten
from ct_tui.ui import later
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.tabs.listing import GroupHeader
from ct_tui.ui.widgets.rows import Row

_ROOM_FOR_EVIDENCE = 100  # on a narrower screen the title needs the row, and the card has the evidence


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
        """Each group's topics that pass the filter. A group that starts folded does so only when first seen."""
        rows = []
        for group in self.groups():
            if group.name not in self._seen:
                self._seen.add(group.name)
                if group.starts_folded:
                    self.folded.add(group.name)
            wanted = filter(self._passes_filter, group.topics) if self.filter.tests else group.topics
            topic_rows = [Row(topic.key, self.project.current(topic.entry), topic, group.name) for topic in wanted]
            rows += self.group(group.name, group.label, topic_rows, whole=group.whole, is_counted=group.is_counted)
        return rows

    def _passes_filter(self, topic: Topic) -> bool:
        entries = [topic.entry] if topic.entry else topic.partners
        return any(map(self.filter.accepts, entries))

    def draw(self, row: Row) -> Line:
        if isinstance(row.item, Topic) and row.item.label:
            return row.item.label
        has_room = self.app.size.width >= _ROOM_FOR_EVIDENCE
        evidence = row.item.evidence if has_room and isinstance(row.item, Topic) else None
        return self.draw_entry(row.entry, note=evidence) if row.entry else BLANK

    def card_lines(self, row: Row, width: int) -> Iterator[Line]:
        topic = _topic_of(row)
        explanation = list(topic.explain()) if topic else []
        if explanation:
            yield from explanation
            if isinstance(row.item, GroupHeader):
                return
            yield BLANK
        yield from super().card_lines(row, width)

    def next_step(self) -> Awaitable[object] | None:
        step = self.topic.step if self.topic else None
        if isinstance(step, Unwritten):
            return later.forms.observe(self.project, *step)
        if step is None or self.row is None:
            return None
        marked = {entry.ref: entry for entry in self.project.selection.present.values()}
        topics = self._topics_in(self.row.group) if marked else ()
        return later.decision.decide(self.project, later.next_steps.for_marked(step, topics, marked))

    def _topics_in(self, name: str) -> Iterator[Topic]:
        for group in self.groups():
            if group.name == name:
                yield from group.topics

    def folded_members(self) -> Members | None:
        return self.topic.members if self.topic else None

    def partners(self) -> list[Entry]:
        if not self.topic:
            return []
        return [entry for entry in map(self.project.current, self.topic.partners) if entry]

    def place_to_edit(self) -> tuple[Path, int] | None:
        if self.topic and self.topic.place:
            return self.topic.place
        return super().place_to_edit()


def _topic_of(row: Row) -> Topic | None:
    topic = row.item.whole if isinstance(row.item, GroupHeader) else row.item
    return topic if isinstance(topic, Topic) else None

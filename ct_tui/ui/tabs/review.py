"""One card at a time, with the queue beside it where there is room."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.model.entry import Entry, Layer
from ct_tui.present.entries import Columns, why_queued, work_waiting
from ct_tui.present.groups import above_the_card
from ct_tui.present.layout import width_of
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.widgets.rows import Row
from ct_tui.workspace.live import QueueItem


class ReviewTab(ListTab):
    NAME = "review"
    HINTS = ("read-on", "since")
    HOLDS_ON = False

    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._cards: dict[str, list[Entry]] = {}

    @property
    def queue(self) -> list[QueueItem]:
        return self.project.reading.queue or []

    def badge(self) -> int:
        return self.project.round.waiting if self.project.round else len(self.queue)

    def list_rows(self) -> list[Row]:
        wanted, analysis = (
            [item for item in self.queue if self.filter.accepts(item.entry)],
            self.project.analysis,
        )
        self._cards = analysis.cards(wanted) if analysis else {}
        leading = (item for item in wanted if self._cards.get(item.entry.ref, [item.entry])[0] is item.entry)
        return [Row("", item.entry, item) for item in leading]

    def columns_for(self, rows: list[Row]) -> Columns:
        """The card is beside it, so the titles get the room."""
        return super().columns_for(rows)._replace(home=False, title_first=True)

    def members(self) -> list[Entry]:
        return self._cards.get(self.entry.ref, []) if self.entry else []

    def hints(self) -> tuple[str, ...]:
        widen, own = ("widen",) if self.project.reading.sprint or self.project.is_widened else (), self.entry_hints()
        own = ("merge", "skip") if self.members() else own
        return (
            (*own[:3], "undo", "finish", *own[3:], *self.HINTS, *widen)
            if self.row
            else ("finish", *widen, "undo", "since", "health")
        )

    def hint_label(self, command: str) -> str:
        return super().hint_label("narrow" if command == "widen" and self.project.is_widened else command)

    def _tally(self) -> Counter[str]:
        return (self.project.round or self.project).tally

    def banner(self, width: int) -> Iterator[Line]:
        done, sprint, query = self._tally().total(), self.project.reading.sprint, self.filter
        total = done + self.badge()
        scope = self.tr("since-none")
        if sprint:
            scope = self.tr("since-last") if sprint.is_last else self.tr("since-label", since=sprint.label)
        if all_projects := self.project.round:
            scope = self.tr("in-all-projects", scope=scope) + ("" if all_projects.is_counted else " …")
        scope += f" · / {query.text}" if query.tests else ""
        progress = self.tr("progress", done=done, total=total)
        work = "" if all_projects else work_waiting(self.queue, self.tr)
        progress += f" · {work}" if work and width_of(progress + work + scope) + 7 <= width else ""
        room = max(0, width - width_of(progress + scope) - 4)
        filled = room * done // total if total else room
        bar = Span("━" * filled, "good"), Span("─" * (room - filled), "faint")
        yield line(strong(progress), "  ", *bar, "  ", Span(scope, "muted", "command:since"), clip=True)
        if sprint and sprint.fallback:
            yield line(Span(self.tr.reason(sprint.fallback), "warn"), clip=True)
        if all_projects and (names := [name for name, _ in all_projects.passed_over.values()]):
            yield line(Span(f"! {self.tr('passed-over', names=names)}", "warn", "command:projects"), clip=True)

    def draw(self, row: Row) -> Line:
        item = row.item
        assert isinstance(item, QueueItem)
        note = Span("~", "warn") if item.change == "changed" else Span("")  # the card's border says why it waits
        if members := self._cards.get(item.entry.ref):
            note = Span(f"×{len(members)}", "warn")
        return self.draw_entry(item.entry, note=note)

    def card_title(self, row: Row) -> str:
        assert isinstance(row.item, QueueItem)
        entry, all_projects = row.item.entry, self.project.round
        title = f"{entry.ref} · {why_queued(row.item, self.tr)}"
        if all_projects is None:
            return title
        roots = self.project.workspace.roots
        # A worktree goes by its main checkout's name.
        folder = f" ({roots.project.name})" if roots.has_a_tree and roots.project.name != roots.name else ""
        name = self.tr("for-every-project") if entry.layer is Layer.GLOBAL else all_projects.current.name + folder
        return f"{name} · {title}"

    def card_lines(self, row: Row, width: int) -> Iterator[Line]:
        assert isinstance(row.item, QueueItem)
        if members := self._cards.get(row.item.entry.ref):
            yield from above_the_card(members, self.tr)
        yield from self.entry_card(row.item.entry, width, row.item)

    def when_empty(self) -> Iterator[Line]:
        tally, tr, all_projects = self._tally(), self.tr, self.project.round
        if all_projects and not self.queue and (all_projects.waiting or not all_projects.is_counted):
            yield line(muted(tr("looking-in-others")))
        elif tally and not self.queue:
            yield from (line(Span(f"✓ {tr('review-done', n=tally.total())}", "good")), BLANK)
            yield from (line(strong(f"{count:>5}  "), tr(f"verb-{verb}")) for verb, count in tally.most_common())
            yield from () if all_projects else (BLANK, line(muted(tr("review-done-next"))))
        elif all_projects and not self.queue:
            yield line(strong(tr("nothing-anywhere")))
        elif self.project.reading.queue is not None:
            yield from super().when_empty()
        for name, why in all_projects.passed_over.values() if all_projects else ():
            yield from (BLANK, line(Span(f"! {tr('about-entry', ref=name, what=why)}", "warn"), hang=2))

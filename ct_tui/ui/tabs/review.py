"""One card at a time, with the queue beside it where there is room."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.present.entries import why_queued
from ct_tui.present.layout import width_of
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.promoted import promoted_lines
from ct_tui.present.rows import Column, age_column, reader_column, tokens_column
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.widgets.rows import Row
from ct_tui.workspace.live import QueueItem

_ROWS_FOR_THE_CARD = 20  # of the screen. What others promoted may have half of the rest
_MOST_PROMOTED = 6
_FIRST_CARD = 1  # its row, below the first section's name


class ReviewTab(ListTab):
    NAME = "review"
    HINTS = ("confirm", "reject", "skip", "word", "promote")
    HOLDS_ON = False

    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._cards: dict[str, list[Entry]] = {}
        self._is_compared = False
        self._overtaken: Entry | None = None

    @property
    def queue(self) -> list[QueueItem]:
        return self.project.reading.queue or []

    def badge(self) -> int:
        return self.project.round.waiting if self.project.round else len(self.queue)

    def list_rows(self) -> list[Row]:
        """Each section's name and its lessons. Lessons that share a card have one row, that of the first."""
        wanted = [item for item in self.queue if self.filter.accepts(item.entry)]
        analysis = self.project.analysis
        self._cards = analysis.cards(wanted) if analysis else {}
        firsts = [item for item in wanted if self._cards.get(item.entry.ref, [item.entry])[0] is item.entry]
        rows = []
        for section, items in groupby(firsts, key=lambda item: item.section):
            cards = [Row("", item.entry, item) for item in items]
            name = line(" ", strong(self.tr(f"queue-{section}")), muted(f"  {len(cards)}"))
            rows += [Row(f"#{section}", item=name, selectable=False), *cards]
        return rows

    def columns_for(self, entries: list[Entry]) -> list[Column]:
        today = self.project.workspace.clock.today()
        return [reader_column(entries, self.tr), age_column(today, self.tr), tokens_column(self.tr)]

    def rebuild(self, hold: bool = True) -> None:
        """List the queue again. Comparing the lessons, which ends after the first card is up, may put others ahead."""
        was_at_the_top = self.row_list.cursor <= _FIRST_CARD
        is_newly_compared = self.project.analysis is not None and not self._is_compared
        self._is_compared = self.project.analysis is not None
        super().rebuild(hold)
        if is_newly_compared and was_at_the_top and self.row_list.cursor > _FIRST_CARD:
            self._overtaken = self.entry

    def _next_to_do(self, rows: list[Row]) -> int:
        """The card that was up first stays until it is decided. Then the review goes on from the top."""
        if self._overtaken and self.entry and self.entry.ref == self._overtaken.ref:
            self._overtaken = None
            return 0
        return super()._next_to_do(rows)

    def _cursor_moved(self) -> None:
        super()._cursor_moved()
        self.show_banner()

    def members(self) -> list[Entry]:
        return self._cards.get(self.entry.ref, []) if self.entry else []

    def hints(self) -> tuple[str, ...]:
        """The same keys on every card, unless the card asks a question of its own."""
        entry = self.entry
        if entry is None and self.project.reading.conflicts:
            return ("health",)
        if entry is None:
            return (*self._sprint_hints(), "health", "quit")
        if self.members():
            return ("merge", "skip")
        waiting = self.project.waiting.get(entry.ref)
        if waiting and waiting.news.orders:
            return ("helped", "again", "failed", "confirm", "reject")
        if entry.kind is Kind.EPISODE:
            return ("distill", "reject", "skip")
        return self.HINTS

    def further_hints(self) -> tuple[str, ...]:
        return (*super().further_hints(), "read-on", *self._sprint_hints())

    def _sprint_hints(self) -> tuple[str, ...]:
        if self.project.reading.sprint or self.project.is_widened:
            return ("finish", "widen", "since")
        return ("finish", "since")

    def hint_label(self, command: str) -> str:
        return super().hint_label("narrow" if command == "widen" and self.project.is_widened else command)

    def _tally(self) -> Counter[str]:
        return (self.project.round or self.project).tally

    def banner(self, width: int) -> Iterator[Line]:
        """The progress bar, and below it any warning about the sprint or about projects that were passed over."""
        yield self._progress_bar(width)
        sprint = self.project.reading.sprint
        if sprint and sprint.fallback:
            yield line(Span(self.tr.reason(sprint.fallback), "warn"), clip=True)
        all_projects = self.project.round
        if all_projects and all_projects.passed_over:
            names = [name for name, _ in all_projects.passed_over.values()]
            yield line(Span(f"! {self.tr('passed-over', names=names)}", "warn", "command:projects"), clip=True)
        if self.row:  # with no card, `when_empty` has room for them all
            yield from promoted_lines(self.project.reading.promoted, self.tr, self._promoted_titles_shown())

    def _promoted_titles_shown(self) -> int:
        """How many titles of what others promoted stand above the card. They give way at the first decision."""
        if self._tally():
            return 0
        spare_rows = max(0, self.app.size.height - _ROWS_FOR_THE_CARD)
        return min(spare_rows // 2, _MOST_PROMOTED)

    def _progress_bar(self, width: int) -> Line:
        """How many lessons are decided and where the card is, a bar in the spare width, and the review's scope."""
        done = self._tally().total()
        total = done + self.badge()
        scope = self._scope()
        progress = self.tr("progress", done=done, total=total)
        if self.row:
            progress += f" · {self._place_in_section()}"
        room = max(0, width - width_of(progress + scope) - 4)
        filled = room * done // total if total else room
        bar = Span("━" * filled, "good"), Span("─" * (room - filled), "faint")
        return line(strong(progress), "  ", *bar, "  ", Span(scope, "muted", "command:since"), clip=True)

    def _place_in_section(self) -> str:
        """The card's section and its place there, which the queue does not show while it is hidden or scrolled."""
        rows = self.row_list.rows
        at = self.row_list.cursor
        start = next(n for n in range(at, -1, -1) if not rows[n].selectable)
        end = next((n for n in range(at, len(rows)) if not rows[n].selectable), len(rows))
        item = rows[at].item
        assert isinstance(item, QueueItem)
        return self.tr("queue-place", section=self.tr(f"queue-{item.section}"), place=at - start, total=end - start - 1)

    def _scope(self) -> str:
        """What the review covers, in words: since when, in which projects, and under which filter."""
        sprint = self.project.reading.sprint
        if not sprint:
            scope = self.tr("since-none")
        elif sprint.is_last:
            scope = self.tr("since-last")
        else:
            scope = self.tr("since-label", since=sprint.label)
        if self.project.round:
            scope = self.tr("in-all-projects", scope=scope)
            if not self.project.round.is_counted:
                scope += " …"
        if self.filter.tests:
            scope += f" · / {self.filter.text}"
        return scope

    def draw(self, row: Row) -> Line:
        item = row.item
        if isinstance(item, Line):  # a section's name
            return item
        assert isinstance(item, QueueItem)
        note = Span("~ ", "warn") if item.change == "changed" else Span("")  # the card's border says why it waits
        if members := self._cards.get(item.entry.ref):
            note = Span(f"×{len(members)} ", "warn")
        return self.draw_entry(item.entry, note=note)

    def card_title(self, row: Row) -> str:
        """Why the entry waits, and its ref. In a review of all projects, its project's name comes first."""
        assert isinstance(row.item, QueueItem)
        entry = row.item.entry
        all_projects = self.project.round
        title = f"{why_queued(row.item, self.tr)} · {entry.ref}"
        if all_projects is None:
            return title
        roots = self.project.workspace.roots
        # A worktree goes by its main checkout's name.
        folder = f" ({roots.project.name})" if roots.has_a_tree and roots.project.name != roots.name else ""
        name = self.tr("for-every-project") if entry.layer is Layer.GLOBAL else all_projects.current.name + folder
        return f"{name} · {title}"

    def card_lines(self, row: Row, width: int) -> Iterator[Line]:
        assert isinstance(row.item, QueueItem)
        entry = row.item.entry
        return self.entry_card(entry, width, row.item, group=self._cards.get(entry.ref, ()))

    def when_empty(self) -> Iterator[Line]:
        """What others promoted, and why there is no card. After a decision, the review's summary comes first."""
        promoted = list(promoted_lines(self.project.reading.promoted, self.tr))
        if promoted and not self._tally():
            yield from (*promoted, BLANK)
        yield from self._why_no_card()
        if promoted and self._tally():
            yield from (BLANK, *promoted)

    def _why_no_card(self) -> Iterator[Line]:
        """Why there is no card: other projects are being read, a merge is open, all is done, or nothing waited."""
        tally = self._tally()
        tr = self.tr
        all_projects = self.project.round
        if all_projects and not self.queue and (all_projects.waiting or not all_projects.is_counted):
            yield line(muted(tr("looking-in-others")))
        elif self.project.reading.conflicts and not self.queue:
            yield line(strong(tr("merge-comes-first")))
        elif tally and not self.queue:
            yield line(Span(f"✓ {tr('review-done', n=tally.total())}", "good"))
            yield BLANK
            for verb, count in tally.most_common():
                yield line(strong(f"{count:>5}  "), tr(f"verb-{verb}"))
            if not all_projects:
                yield BLANK
                yield line(muted(tr("review-done-next")))
        elif all_projects and not self.queue:
            yield line(strong(tr("nothing-anywhere")))
        elif self.project.reading.queue is not None:
            yield from super().when_empty()
        if all_projects:
            for name, why in all_projects.passed_over.values():
                yield BLANK
                yield line(Span(f"! {tr('about-entry', ref=name, what=why)}", "warn"), hang=2)

"""One card at a time, with the queue beside it."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.present import entries as show
from ct_tui.present.layout import width_of
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.rules.queue import QueueItem
from ct_tui.ui.board import identity
from ct_tui.ui.tabs.base import Tab, entry_row
from ct_tui.ui.widgets.rows import Row


class Review(Tab):
    name = "review"
    footer = (
        "confirm",
        "reject",
        "skip",
        "verify",
        "promote",
        "undo",
        "read-on",
        "evidence",
        "since",
        "merge",
        "sleep",
        "edit",
    )
    holds_on = False

    def badge(self) -> int:
        return len(self.board.queue)

    def rows(self) -> list[Row]:
        query = self.board.query
        return [entry_row(card.entry, item=card) for card in self.board.queue if query.accepts(card.entry)]

    def footer_for(self, row: Row | None) -> tuple[str, ...]:
        return self.footer if row else ("undo", "since", "pipeline", "health")

    def _tally(self) -> Counter[str]:
        waiting = {identity(card.entry) for card in self.board.queue} if self.board.decided else set()
        return Counter(verb for who, verb in self.board.decided.items() if who not in waiting)

    def banner(self, width: int) -> Iterator[Line]:
        done, sprint = self._tally().total(), self.board.sprint
        total = done + len(self.board.queue)
        scope = self.words("since-label", since=sprint.label) if sprint else self.words("since-none")
        progress = self.words("progress", done=done, total=total)
        room = max(0, width - width_of(progress + scope) - 4)
        filled = room * done // total if total else room
        bar = Span("━" * filled, "good"), Span("─" * (room - filled), "faint")
        yield line(strong(progress), "  ", *bar, "  ", Span(scope, "muted", "since"), clip=True)

    def draw_item(self, row: Row) -> Line:
        assert isinstance(row.item, QueueItem)
        card = row.item
        note = Span("~", "warn") if card.change == "changed" else Span("↑" * (card.why == "ready"), "good")
        return self.draw_entry(card.entry, note=note)

    def item_detail(self, row: Row, width: int) -> Iterator[Line]:
        card, words = row.item, self.words
        assert isinstance(card, QueueItem)
        yield line(Span("▍" + show.why_queued(card, words), "warn" if card.earlier else "accent"), hang=1)
        yield from (row for row in show.summary(card.entry, words) if row is not BLANK)
        if card.earlier is not None:
            from ct_tui.present.diffs import text_diff

            yield from (BLANK, heading(words("what-changed")), *text_diff(card.earlier, card.entry.text))
        yield BLANK
        yield from show.body(card.entry, width)

    def empty(self) -> Iterator[Line]:
        tally, words = self._tally(), self.words
        if self.board.reading.queue is None:
            return
        if not tally or self.board.queue:
            yield from super().empty()
            return
        yield from (line(Span(f"✓ {words('review-done', n=tally.total())}", "good")), BLANK)
        yield from (line(strong(f"{count:>5}  "), words(f"verb-{verb}")) for verb, count in tally.most_common())
        yield from (BLANK, line(muted(words("review-done-next"))))

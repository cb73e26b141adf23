"""What all tabs share."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from ct_tui.model.entry import Entry, Kind
from ct_tui.present import entries as show
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.rules.confidence import is_due_reliable, is_due_rule
from ct_tui.ui.board import Board, identity
from ct_tui.ui.widgets.rows import Row

_REF_COLUMN = 5


class Header(NamedTuple):
    spans: tuple[Span, ...]
    size: int


def entry_row(entry: Entry, group: str = "", item: object = None, prefix: str = "") -> Row:
    return Row(f"{prefix}{entry.layer}:{entry.key}", entry, item, group)


class Tab:
    name: ClassVar[str]
    footer: ClassVar[tuple[str, ...]]
    # Whether the cursor holds on to an entry that no longer belongs here, so that a double tap cannot hit another.
    holds_on: ClassVar[bool] = True
    needs_insight: ClassVar[bool] = False

    def __init__(self, board: Board) -> None:
        self.board, self.words = board, board.words
        self.folded: set[str] = set()
        self.place: tuple[Row | None, int, int] = (None, 0, 0)  # the row, its index and the scroll, while away

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def title(self) -> str:
        return self.words(f"list-{self.name}")

    def badge(self) -> int:
        return 0

    def banner(self, width: int) -> Iterable[Line]:
        return ()

    def footer_for(self, row: Row | None) -> tuple[str, ...]:
        return self.footer

    def empty(self) -> Iterator[Line]:
        """Why there is nothing here, and what to do next."""
        if self.board.query.tests:
            yield from (line(strong(self.words("list-no-match", query=self.board.query.text))), BLANK)
            yield line(muted(self.words("filter-clear")))
        elif self.needs_insight and not self.board.insight:
            yield line(muted(self.words("indexing")))
        else:
            yield from (line(strong(self.words(f"empty-{self.name}"))), BLANK)
            yield line(muted(self.words(f"empty-{self.name}-next", path=self.board.roots.learnings)))

    def group(self, name: str, label: tuple[Span, ...], rows: list[Row]) -> list[Row]:
        """A header and its rows. The cursor passes over a header unless it is folded."""
        folded = name in self.folded
        header = Row(f"#{name}", None, Header(label, len(rows)), name, selectable=folded)
        return [header, *([] if folded else rows)] if rows else []

    def draw(self, row: Row) -> Line:
        if isinstance(row.item, Header):
            arrow = muted("▸ " if row.group in self.folded else "▾ ")
            return line(arrow, *row.item.spans, right=(muted(f"{row.item.size} "),))
        return self.draw_item(row)

    def draw_item(self, row: Row) -> Line:
        assert row.entry is not None
        return self.draw_entry(row.entry)

    def draw_entry(self, entry: Entry, symbol: str | None = None, note: Span | None = None) -> Line:
        board, who = self.board, identity(entry)
        flag = {"new": Span("+", "accent"), "changed": Span("~", "accent")}.get(board.changed.get(who, ""), Span(" "))
        sign = f"{show.symbol(entry) if symbol is None else symbol} "
        _, ref, name = show.named(entry, self.words, _REF_COLUMN)
        if note is None:
            due = entry.is_lesson and entry.is_active and (is_due_reliable(entry) or is_due_rule(entry))
            count = f"×{entry.count}" if entry.count and entry.kind is not Kind.WORKFLOW else ""
            note = Span(f"{count}↑", "good") if due else muted(f"{count} " if count else "")
        return line(
            Span("✓", "accent") if who in board.marks else flag,
            sign,
            ref,
            name if entry.is_active else muted(name.text),
            right=(note,),
        )

    def detail_title(self, row: Row | None) -> str:
        if row is None or row.entry is None:
            return ""
        entry = row.entry
        return " · ".join(self.words.value(part) for part in (entry.ref, entry.layer, entry.zone) if part)

    def detail(self, row: Row, width: int) -> Iterator[Line]:
        if isinstance(row.item, Header):
            yield from (line(*row.item.spans), BLANK, line(muted(self.words("folded", n=row.item.size))))
        else:
            yield from self.item_detail(row, width)

    def item_detail(self, row: Row, width: int) -> Iterator[Line]:
        if row.entry:
            yield from show.summary(row.entry, self.words)
            yield BLANK
            yield from show.body(row.entry, width)

    def evidence(self, row: Row | None) -> Iterator[Line]:
        entry, insight = row and row.entry, self.board.insight
        if entry and insight:
            yield from show.evidence(insight.evidence(entry), self.words)
            yield from show.similar(insight.similar(entry), self.words)
        elif entry:
            yield line(muted(self.words("indexing")))

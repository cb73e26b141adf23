"""Open questions, and the signs that an assumption is wrong."""

from collections.abc import Iterator

from ct_tui.model.entry import Entry, Kind
from ct_tui.present.entries import named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.rules.episodes import is_decided
from ct_tui.ui.tabs.base import Tab, entry_row
from ct_tui.ui.widgets.rows import Row


class Questions(Tab):
    name = "questions"
    footer = ("new", "decide", "undo", "edit", "filter")
    needs_insight = True

    def _questions(self, decided: bool) -> list[Entry]:
        return [entry for entry in self.board.snapshot.active(Kind.QUESTION) if is_decided(entry) is decided]

    def badge(self) -> int:
        return len(self._questions(decided=False))

    def footer_for(self, row: Row | None) -> tuple[str, ...]:
        return ("ask", "new", "undo", "filter") if row and row.group == "signs" else self.footer

    def rows(self) -> list[Row]:
        board, words = self.board, self.words
        signs = [sign for sign in (board.insight.signs if board.insight else []) if board.shown(list(sign.entries))]

        def questions(name: str) -> list[Row]:
            rows = [entry_row(entry, name) for entry in board.shown(self._questions(name == "decided"))]
            return self.group(name, (strong(words(f"question-{name}")),), rows)

        sign_rows = [Row(f"{sign.code}:{sign.refs}", None, sign, "signs") for sign in signs]
        return [*questions("open"), *self.group("signs", (strong(words("signs")),), sign_rows), *questions("decided")]

    def draw_item(self, row: Row) -> Line:
        from ct_tui.analysis.signs import Sign

        if isinstance(row.item, Sign):
            return line(Span(" ! ", "warn"), self.words.reason(row.item.worded("sign")))
        assert row.entry is not None
        return self.draw_entry(row.entry, symbol="")

    def item_detail(self, row: Row, width: int) -> Iterator[Line]:
        from ct_tui.analysis.signs import Sign, linked_entries

        words, sign = self.words, row.item
        if isinstance(sign, Sign):
            yield from (line(Span(words.reason(sign.worded("sign")), "title")), BLANK)
            for part in ("assumption", "question"):
                yield from (line(Span(words(f"doubt-{part}"), "label")), line(words.reason(sign.worded(part))), BLANK)
            yield line(muted(words("sign-hint")))
            linked = list(sign.entries)
        else:
            yield from super().item_detail(row, width)
            linked = linked_entries(row.entry, self.board.snapshot) if row.entry else []
        if linked:
            yield from (BLANK, heading(words("linked")))
        for entry in linked:
            yield line(*(span._replace(link=f"entry:{entry.ref}") for span in named(entry, words)), hang=3)

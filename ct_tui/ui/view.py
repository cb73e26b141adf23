"""The main screen: one list and two panes, filled by whichever tab is open."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.events import Key
from textual.screen import Screen

from ct_tui.analysis.query import Query
from ct_tui.model.entry import Entry, Kind
from ct_tui.present.lines import Line, Span, harmless, line
from ct_tui.ui import chrome
from ct_tui.ui.board import Board, identity
from ct_tui.ui.keys import Keymap
from ct_tui.ui.tabs.archive import Archive
from ct_tui.ui.tabs.base import Tab
from ct_tui.ui.tabs.health import Health
from ct_tui.ui.tabs.patterns import Patterns
from ct_tui.ui.tabs.pipeline import Pipeline
from ct_tui.ui.tabs.questions import Questions
from ct_tui.ui.tabs.review import Review
from ct_tui.ui.widgets.bar import Bar
from ct_tui.ui.widgets.canvas import Canvas, Inks
from ct_tui.ui.widgets.pane import Pane
from ct_tui.ui.widgets.rows import Row, RowList
from ct_tui.ui.widgets.scroller import Scroller


class View(Screen[None]):
    AUTO_FOCUS = None

    def __init__(self, board: Board, keymap: Keymap, tab: str) -> None:
        super().__init__(classes=f"-{tab}")
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-normal"), (150, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]
        self.board, self.keymap, self.inks = board, keymap, Inks()
        self.tabs: dict[str, Tab] = {
            tab.name: tab(board) for tab in (Patterns, Review, Pipeline, Archive, Questions, Health)
        }
        self.tab: Tab = self.tabs[tab]
        self.rows = RowList(self.inks, "rows", lambda row: self.tab.draw(row))
        self.detail, self.evidence = Pane(self.inks, "detail"), Pane(self.inks, "evidence")
        self.top, self.banner, self.message, self.footer = (
            Bar(self.inks, name) for name in ("top", "banner", "message", "footer")
        )
        self.pane: Scroller = self.rows
        self.rows.add_class("-active")
        self._wanted: Row | None = None  # a row that vanished under the cursor, as while a file is being rewritten
        self.takes_keys: Callable[[Key], bool] | None = None  # the filter, while it is open
        self._shown: str | None = None
        self._titles: dict[Canvas, str] = {}
        self.say("")
        self.rebuild()

    def compose(self) -> ComposeResult:
        side = Container(self.detail, self.evidence, id="side")
        yield from (self.inks, self.top, self.banner, Container(self.rows, side, id="panes"), self.message, self.footer)

    @property
    def row(self) -> Row | None:
        return self.rows.current

    @property
    def entry(self) -> Entry | None:
        return self.row.entry if self.row else None

    def say(self, text: str, style: str = "", hint: str = "") -> None:
        lines = [line(Span(text, style), Span(f"  {hint}" * bool(hint), "muted"))]
        self.message.show(lambda width: lines)

    def rebuild(self, hold: bool = True) -> None:
        """List the tab's rows again, with the cursor on the same row, at the same height."""
        before, was_at = self._wanted or self.row, self.rows.cursor
        rows = self.tab.rows()
        index = _find(rows, before)
        self._wanted = None
        if index is None and before and before.entry and hold and self.tab.holds_on:
            same = (e for e in self.board.snapshot.with_id(before.entry.id) if identity(e) == identity(before.entry))
            if entry := next(same, None):
                index = min(was_at, len(rows))
                rows.insert(index, Row(before.key, entry, None, before.group))
        if index is None and before and before.entry and not self.board.snapshot.with_id(before.entry.id):
            self._wanted = before
        index = was_at * hold if index is None else index
        self.rows.show(rows, index, self.rows.top + index - was_at if self.rows.top else 0)
        if not hold or 0 <= was_at - self.rows.top < self.rows.size.height or index != was_at:
            self.rows.reveal()
        self._paint_frame()
        self.paint_row()

    def moved(self) -> None:
        self._wanted = None
        self.paint_row()
        if self.entry:
            self.board.changed.pop(identity(self.entry), None)

    def paint_row(self) -> None:
        tab, row = self.tab, self.row
        key = row and f"{tab.name} {row.key}"
        same, self._shown = key == self._shown, key
        self.detail.show(partial(tab.detail, row) if row else lambda width: tab.empty(), keep_place=same)
        self.evidence.show(lambda width: tab.evidence(row), keep_place=same)
        self._entitle(self.detail, tab.detail_title(row))
        self.footer.show(partial(self._footer, tab.footer_for(row)))

    def _footer(self, names: tuple[str, ...], width: int) -> list[Line]:
        return [chrome.footer(self.board, names, self.keymap, width)]

    def _paint_frame(self) -> None:
        board, tab = self.board, self.tab
        header, badges = chrome.header(board), {each: each.badge() for each in self.tabs.values()}
        self.top.show(lambda width: [header, chrome.tab_bar(badges, tab, self.keymap, width)])
        self.banner.show(tab.banner)
        self._entitle(self.rows, f"/ {board.query.text}" if board.query.tests else tab.title())
        self._entitle(self.evidence, board.words("evidence"))
        self.set_class(not self.rows.rows, "-empty")

    def _entitle(self, pane: Canvas, title: str) -> None:
        if self._titles.get(pane) != title:
            self._titles[pane] = title
            pane.border_title = Content(harmless(title))

    def open_tab(self, name: str) -> None:
        self.tab.place = (self.row, self.rows.cursor, self.rows.top)
        self.update_classes({f"-{self.tab.name}": False, "-zoomed": False} | {f"-{name}": True})
        self.tab = self.tabs[name]
        self._wanted, self.rows.cursor, self.rows.top = self.tab.place
        self.rows.rows = []
        self.activate(self.rows)
        self.rebuild(hold=False)

    def activate(self, pane: Scroller) -> None:
        if pane is not self.pane:
            self.pane.remove_class("-active")
            self.pane = pane.add_class("-active")

    def select(self, entry: Entry) -> bool:
        """Put the cursor on this entry, if the tab lists it."""
        if self.entry and identity(self.entry) == identity(entry):
            return True
        found = (n for n, row in enumerate(self.rows.rows) if row.entry and identity(row.entry) == identity(entry))
        if (index := next(found, None)) is not None:
            self.rows.select(index)
            self.moved()
        return index is not None

    def go_to(self, entry: Entry) -> None:
        """Open the tab where this entry lives, whatever filter or fold hides it."""
        self.open_tab("questions" if entry.kind is Kind.QUESTION else "patterns" if entry.is_active else "archive")
        if not self.select(entry):
            self.board.query = Query()
            self.tab.folded.clear()
            self.rebuild(hold=False)
            self.select(entry)


def _find(rows: list[Row], wanted: Row | None) -> int | None:
    """By text before id: when the tower reuses an id above the cursor, the numbers of the twins shift."""
    if wanted is None:
        return None
    keyed = next((index for index, row in enumerate(rows) if row.key == wanted.key), None)
    if wanted.entry is None or (keyed is not None and (entry := rows[keyed].entry) and entry.text == wanted.entry.text):
        return keyed
    text, group = wanted.entry.text, wanted.group
    return next((n for n, row in enumerate(rows) if row.entry and row.entry.text == text and row.group == group), keyed)

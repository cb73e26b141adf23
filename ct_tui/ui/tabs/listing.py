"""What a tab lists and how its rows read. Each tab overrides the parts in which it differs."""

from collections.abc import Awaitable, Iterable, Iterator
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.containers import Vertical

from ct_tui.model.entry import Entry
from ct_tui.present import card
from ct_tui.present.entries import Columns, entry_line
from ct_tui.present.facts import Facts
from ct_tui.present.hints import commands_for
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.widgets.rows import Row, RowList
from ct_tui.workspace.live import Query, QueueItem

_NEWS_SIGNS = {"new": "+", "changed": "~"}


class GroupHeader(NamedTuple):
    spans: tuple[Span, ...]
    size: int | None  # None where its rows are not things to count
    whole: object = None


class Listing(Vertical):
    NAME: ClassVar[str]
    HINTS: ClassVar[tuple[str, ...]]  # the footer's commands, most useful first
    # Whether the cursor holds on to an entry that no longer belongs here, so that a double tap cannot hit another.
    HOLDS_ON: ClassVar[bool] = True
    NEEDS_ANALYSIS: ClassVar[bool] = False

    row_list: RowList

    def __init__(self, project: OpenProject) -> None:
        super().__init__(id=self.NAME)
        self.project, self.tr = project, project.tr
        self.folded: set[str] = set()
        self.filter, self.columns = Query(), Columns()

    @property
    def row(self) -> Row | None:
        return self.row_list.current if self.is_running else None

    @property
    def entry(self) -> Entry | None:
        return self.row.entry if self.row else None

    def list_rows(self) -> list[Row]:
        raise NotImplementedError

    def columns_for(self, rows: list[Row]) -> Columns:
        return Columns.differing_in([row.entry for row in rows if row.entry])

    def filtered(self, entries: list[Entry]) -> list[Entry]:
        return list(filter(self.filter.accepts, entries)) if self.filter.tests else entries

    def list_title(self) -> str:
        return self.tr(f"list-{self.NAME}")

    def is_to_do(self, row: Row) -> bool:
        return True

    def badge(self) -> int:
        return 0

    def banner(self, width: int) -> Iterable[Line]:
        return ()

    def hints(self) -> tuple[str, ...]:
        return self.HINTS

    def entry_hints(self) -> tuple[str, ...]:
        """The commands that would do something to the entry under the cursor."""
        project, entry = self.project, self.entry
        if entry is None:
            return ()
        return tuple(
            commands_for(entry, project.waiting.get(entry.ref), project.analysis, project.known_evidence(entry))
        )

    def hint_label(self, command: str) -> str:
        return self.tr(f"hint-{command}")

    def draw(self, row: Row) -> Line:
        assert row.entry is not None
        return self.draw_entry(row.entry)

    def card_title(self, row: Row) -> str:
        return card.caption(row.entry, self.tr) if row.entry else ""

    def card_lines(self, row: Row, width: int) -> Iterable[Line]:
        if isinstance(row.item, GroupHeader):
            return line(*row.item.spans), line(muted(self.tr("folded")))
        return self.entry_card(row.entry, width) if row.entry else ()

    def when_empty(self) -> Iterator[Line]:
        """Why there is nothing here, and what to do next."""
        tr, project = self.tr, self.project
        if self.filter.tests:
            yield from (line(strong(tr("list-no-match", query=self.filter.text))), BLANK)
            yield line(muted(tr("filter-clear")))
        elif self.NEEDS_ANALYSIS and not project.analysis:
            yield line(muted(tr("indexing")))
        else:
            yield from (line(strong(tr(f"empty-{self.NAME}"))), BLANK)
            yield line(muted(tr(f"empty-{self.NAME}-next", path=project.workspace.roots.learnings)))

    def next_step(self) -> Awaitable[object] | None:
        """What the promote key does on this row, if not the entry's next promotion."""
        return None

    def partners(self) -> list[Entry]:
        """The entries to compare with this row's entry."""
        return []

    def members(self) -> list[Entry]:
        """The lessons that this row stands for, where those are several."""
        return []

    def place_to_edit(self) -> tuple[Path, int] | None:
        return self.entry.written_at if self.entry else None

    def group(
        self, name: str, label: tuple[Span, ...], rows: list[Row], whole: object = None, is_counted: bool = True
    ) -> list[Row]:
        """A header and its rows. The cursor passes over a header unless it is folded."""
        folded = name in self.folded
        header = Row(
            f"#{name}", None, GroupHeader(label, len(rows) if is_counted else None, whole), name, selectable=folded
        )
        return [header, *([] if folded else rows)] if rows else []

    def draw_row(self, row: Row) -> Line:
        if not isinstance(row.item, GroupHeader):
            return self.draw(row)
        return line(muted("▸ " if row.selectable else "▾ "), *row.item.spans, right=(muted(f"{row.item.size or ''} "),))

    def draw_entry(self, entry: Entry, symbol: str | None = None, note: Span | None = None) -> Line:
        project = self.project
        flag = "✓" if entry.ref in project.selection.present else _NEWS_SIGNS.get(project.news.get(entry.ref, ""), " ")
        return entry_line(entry, self.tr, flag, self.columns, symbol, note)

    def entry_card(self, entry: Entry, width: int, waiting: QueueItem | None = None) -> Iterator[Line]:
        project = self.project
        evidence = project.known_evidence(entry)
        facts = Facts(entry, project.snapshot, project.analysis, evidence, self.tr, width, waiting)
        return card.entry_in_full(facts._replace(elsewhere=project.elsewhere(entry)))

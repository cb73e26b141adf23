"""What a tab lists and how its rows read. Each tab overrides the parts in which it differs."""

from collections.abc import Awaitable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.containers import Vertical

from ct_tui.model.entry import Entry
from ct_tui.model.profile import Decision
from ct_tui.present import card
from ct_tui.present.facts import Facts
from ct_tui.present.hints import commands_for
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.rows import Column, Table, entry_line
from ct_tui.present.topics import Members
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.widgets.rows import Row, RowList
from ct_tui.workspace.live import Query, QueueItem

_NEWS_SIGNS = {"new": "+", "changed": "~"}


class GroupHeader(NamedTuple):
    spans: tuple[Span, ...]
    size: int | None  # None where its rows are not things to count
    whole: object = None  # what the group stands for while it is folded


class Listing(Vertical):
    NAME: ClassVar[str]
    HINTS: ClassVar[tuple[str, ...]]  # the footer's commands, most useful first
    # Whether the cursor holds on to an entry that no longer belongs here, so that a double tap cannot hit another.
    HOLDS_ON: ClassVar[bool] = True
    NEEDS_ANALYSIS: ClassVar[bool] = False
    EXPLAINS_FINDINGS: ClassVar[bool] = False  # above the card, which then does not repeat them

    row_list: RowList

    def __init__(self, project: OpenProject) -> None:
        super().__init__(id=self.NAME)
        self.project = project
        self.tr = project.tr
        self.folded: set[str] = set()
        self.filter = Query()
        self.table = Table()

    @property
    def row(self) -> Row | None:
        return self.row_list.current if self.is_running else None

    @property
    def entry(self) -> Entry | None:
        return self.row.entry if self.row else None

    def list_rows(self) -> list[Row]:
        raise NotImplementedError

    def columns_for(self, entries: list[Entry]) -> list[Column]:
        """The columns that this tab would show after the titles, if they all differed and had room."""
        return []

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

    def further_hints(self) -> tuple[str, ...]:
        """The commands that would do something to the entry under the cursor, which the help lists first."""
        project = self.project
        entry = self.entry
        if entry is None:
            return ()
        waiting = project.waiting.get(entry.ref)
        evidence = project.known_evidence(entry)
        return tuple(commands_for(entry, waiting, project.analysis, evidence))

    def hint_label(self, command: str) -> str:
        abilities = self.entry.profile if self.entry else self.project.workspace.abilities
        if command == "promote" and not abilities.allows(Decision.PROMOTE):
            return self.tr("hint-publish")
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
        tr = self.tr
        project = self.project
        if self.filter.tests:
            yield line(strong(tr("list-no-match", query=self.filter.text)))
            yield BLANK
            yield line(muted(tr("filter-clear")))
        elif self.NEEDS_ANALYSIS and not project.analysis:
            yield line(muted(tr("indexing")))
        else:
            yield line(strong(tr(f"empty-{self.NAME}")))
            yield BLANK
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

    def folded_members(self) -> Members | None:
        """What the folded group under the cursor holds, where keys act on all of it."""
        return None

    def place_to_edit(self) -> tuple[Path, int] | None:
        return self.entry.written_at if self.entry else None

    def group(
        self, name: str, label: tuple[Span, ...], rows: list[Row], whole: object = None, is_counted: bool = True
    ) -> list[Row]:
        """A header and its rows. The cursor passes over a header unless it is folded."""
        if not rows:
            return []
        is_folded = name in self.folded
        size = len(rows) if is_counted else None
        header = Row(f"#{name}", item=GroupHeader(label, size, whole), group=name, selectable=is_folded)
        return [header] if is_folded else [header, *rows]

    def draw_row(self, row: Row) -> Line:
        if not isinstance(row.item, GroupHeader):
            return self.draw(row)
        arrow = muted("▸ " if row.selectable else "▾ ")
        size = muted(f"{row.item.size or ''} ")
        return line(arrow, *row.item.spans, right=(size,))

    def draw_entry(
        self, entry: Entry, symbol: str | None = None, note: Span | None = None, headings_above: int = 0
    ) -> Line:
        project = self.project
        news_sign = _NEWS_SIGNS.get(project.news.get(entry.ref, ""), " ")
        flag = "✓" if entry.ref in project.selection.present else news_sign
        return entry_line(entry, self.tr, flag, self.table, symbol, note, headings_above)

    def entry_card(
        self, entry: Entry, width: int, waiting: QueueItem | None = None, group: Sequence[Entry] = ()
    ) -> Iterator[Line]:
        project = self.project
        facts = Facts(
            entry=entry,
            snapshot=project.snapshot,
            analysis=project.analysis,
            evidence=project.known_evidence(entry),
            tr=self.tr,
            width=width,
            waiting=waiting,
            elsewhere=project.elsewhere(entry),
            findings=() if self.EXPLAINS_FINDINGS else project.reading.findings,
            sharing_the_card=[member for member in group if member.ref != entry.ref],
        )
        return card.entry_in_full(facts)

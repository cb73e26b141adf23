"""An entry as a row of a list: its title, then the columns that say something and have room."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.language import tokens
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Kind, Tier
from ct_tui.model.plans import Effect
from ct_tui.present.entries import home_of, named, retired_on, symbol
from ct_tui.present.layout import pad, shorten, width_of
from ct_tui.present.lines import EFFECT_SIGNS, Line, Span, harmless, line, muted
from ct_tui.present.prose import plain_title
from ct_tui.rules.confidence import is_due_a_tier
from ct_tui.rules.track_record import is_disputed

_LEAST_TITLE = 30  # cells. A column that would leave less gives way
_WIDEST_ID = 6  # a longer one takes the room from its own title
_WIDEST_READER = 15
_ROW_MARGINS = 4  # the cursor, the flag, and a space on each side of the title
_NOTE_ROOM = 4  # for `×12`
_ROWS_TO_SHARE_A_HEADING = 3


class Column(NamedTuple):
    heading: str
    value_of: Callable[[Entry], str]
    widest_value: int
    is_figure: bool = True  # set to the right
    gives_way: bool = True

    @property
    def width(self) -> int:
        """The cells that the column takes, with a space on each side."""
        return max(self.widest_value, width_of(self.heading)) + 2

    def cell(self, text: str) -> str:
        room = self.width - 2
        text = shorten(harmless(text), room)
        spare = " " * (room - width_of(text))
        return f" {spare}{text} " if self.is_figure else f" {text}{spare} "


def reader_column(entries: Iterable[Entry], tr: Translator) -> Column:
    def reader(entry: Entry) -> str:
        if entry.profile.heeds_tiers:
            return tr(f"tower-of-{entry.layer}")
        return home_of(entry, tr).rpartition("/")[2]

    one_of_each_file = {entry.path: entry for entry in entries}.values()
    widest = max((width_of(reader(entry)) for entry in one_of_each_file), default=0)
    return Column(tr("column-reader"), reader, min(widest, _WIDEST_READER), is_figure=False)


def age_column(today: date, tr: Translator) -> Column:
    return Column(tr("column-age"), lambda entry: age(entry.date, today, tr), width_of(tr("age-weeks", n=52)))


def retired_column(today: date, tr: Translator) -> Column:
    """How long ago each entry was retired."""
    column = age_column(today, tr)
    return column._replace(heading=tr("column-retired"), value_of=lambda entry: age(retired_on(entry), today, tr))


def tokens_column(tr: Translator) -> Column:
    return Column(tr("column-tokens"), lambda entry: f"{tokens(entry.text):,}", len("99,999"))


def age(day: date | None, today: date, tr: Translator) -> str:
    """The time since a day, as in `3d`, `5w` or `2y`. Empty for a day that is unknown or still to come."""
    if day is None or day > today:
        return ""
    days = (today - day).days
    if days < 14:
        return tr("age-days", n=days)
    if days < 365:
        return tr("age-weeks", n=days // 7)
    return tr("age-years", n=days // 365)


class Table(NamedTuple):
    """What the rows of one list show beside their titles."""

    columns: tuple[Column, ...] = ()
    has_symbols: bool = True
    has_headings: bool = True
    id_width: int = 0

    @staticmethod
    def of(entries: Sequence[Entry], columns: Iterable[Column]) -> "Table":
        """The table for these entries, without whatever is the same on every row."""

        def differs(value_of: Callable[[Entry], object]) -> bool:
            values = map(value_of, entries)
            first = next(values, None)
            return any(value != first for value in values)

        id_widths = (width_of(entry.ref) for entry in entries if entry.profile.has_short_ids)
        return Table(
            columns=tuple(column for column in columns if not column.gives_way or differs(column.value_of)),
            has_symbols=differs(symbol),
            has_headings=differs(lambda entry: entry.place.headings) or len(entries) == 1,
            id_width=min(max(id_widths, default=0), _WIDEST_ID),
        )

    def fitted(self, width: int) -> "Table":
        """The table in a list of this width. What the titles can spare goes to its columns, in their order."""
        room = width - _ROW_MARGINS - _NOTE_ROOM - _LEAST_TITLE
        if self.has_symbols:
            room -= 2
        if self.id_width:
            room -= self.id_width + 1
        room -= sum(column.width for column in self.columns if not column.gives_way)
        kept = []
        for column in self.columns:
            if not column.gives_way:
                kept.append(column)
            elif column.width <= room:
                kept.append(column)
                room -= column.width
        return self._replace(columns=tuple(kept))

    def top_border(self, name: str, width: int) -> list[Span]:
        """The list's name, and each column's heading above it, for a border's title of this width."""
        headings = "".join(column.cell(column.heading) for column in self.columns)[:-1]
        name = harmless(name)
        spare = width - width_of(name) - width_of(headings) - 1
        if not headings or spare < 0:
            return [Span(name)]
        return [Span(f"{name} "), Span("─" * spare, "faint"), muted(headings)]


def shared_headings(entries: Sequence[Entry]) -> dict[str, tuple[str, ...]]:
    """By each entry's ref, the headings above it that it shares with many entries of its file, outermost first."""
    rows_under = Counter[tuple[Path, tuple[str, ...]]]()
    for entry in entries:
        headings = entry.place.headings
        rows_under.update((entry.path, headings[:depth]) for depth in range(1, len(headings) + 1))
    shared = {}
    for entry in entries:
        headings = entry.place.headings
        while headings and rows_under[entry.path, headings] < _ROWS_TO_SHARE_A_HEADING:
            headings = headings[:-1]
        shared[entry.ref] = headings
    return shared


def entry_line(
    entry: Entry,
    tr: Translator,
    flag: str,
    table: Table,
    sign: str | None = None,
    note: Span | None = None,
    headings_above: int = 0,
) -> Line:
    """An entry's row: by default with its own symbol and its count. Its group names the first `headings_above`."""
    if sign is None:
        sign = symbol(entry) if table.has_symbols else ""
    # Another agent's id is long, and nothing cites it.
    ref = pad(entry.ref, table.id_width) + " " if entry.profile.has_short_ids else ""
    name = named(entry, tr)[-1]
    if not entry.is_active:
        name = muted(name.text)
    own_headings = entry.place.headings[headings_above:] if table.has_headings else ()
    heading = f" ‹ {plain_title(own_headings[-1])}" if own_headings else ""
    if entry.is_active and is_disputed(entry):
        note = Span(f"{EFFECT_SIGNS[Effect.FAILED].text} ", "bad")
    elif note is None:
        note = _count(entry, tr)
    cells = "".join(column.cell(column.value_of(entry)) for column in table.columns)
    return line(Span(flag, "accent"), f"{sign} ", muted(ref), name, muted(heading), right=(note, muted(cells)))


def _count(entry: Entry, tr: Translator) -> Span:
    """The note at a row's right edge: how often the lesson came up, or the tier that it is due."""
    if not entry.profile.heeds_tiers:
        return muted(f"{tr('times-learned', n=entry.count)} " if entry.count > 1 else "")
    if entry.is_lesson and entry.is_active and is_due_a_tier(entry):
        due = Tier.RULE if entry.tier is Tier.RELIABLE else Tier.RELIABLE
        return Span(f"{tr('tier-due', tier=due)} ", "good")
    if entry.count > 1 and entry.kind is not Kind.WORKFLOW:
        return muted(f"{tr('times-seen', n=entry.count)} ")
    return muted("")

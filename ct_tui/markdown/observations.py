"""The observations table: what the tower noted in passing and has not yet made into an entry."""

from datetime import date
from typing import NamedTuple

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.ids import cited_ids, is_order
from ct_tui.markdown.tables import read_tables
from ct_tui.model.names import canonical_order
from ct_tui.model.snapshot import Document

_DATE_COLUMN = ("日期", "時間", "date", "time", "when")


class Observation(NamedTuple):
    day: date | None
    orders: tuple[str, ...]
    text: str


def observations(document: Document, prefix: str = "") -> list[Observation]:
    """The table may have any columns: its longest cell is what was seen."""
    found = []
    for section in (section for section in document.sections if section.name == "observations"):
        for table in read_tables(document.text, section.start, section.end):
            dated = table.column(_DATE_COLUMN)
            for row in table.filled_rows:
                orders = (canonical_order(cited, prefix) for cited in cited_ids(" ".join(row)) if is_order(cited))
                day = first_date(" ".join(row if dated is None else row[dated : dated + 1]))
                found.append(Observation(day, tuple(dict.fromkeys(orders)), max(row, key=len)))
    return found


def waiting_observations(document: Document) -> list[Observation]:
    """The rows that are newer than the file's latest lesson. All of them, while no lesson has a date."""
    latest = max((entry.date for entry in document.entries if entry.is_lesson and entry.date), default=None)
    return [row for row in observations(document) if not latest or (row.day and row.day > latest)]

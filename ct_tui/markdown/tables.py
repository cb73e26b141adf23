"""Markdown tables, read by header and extended a row at a time."""

import re
from typing import NamedTuple

from ct_tui.markdown.escape import cell
from ct_tui.markdown.language import simplified

_HEADER = r"^[ \t]{0,3}(\|[^\n]*)\n"  # `| Bed | Crop |`
_DASHES = r"[ \t]{0,3}\|[ \t:|]*+-[-:| \t]*+(?=\r?$)"  # `|---|:-:|`
_ROWS = r"((?:\r?\n[ \t]{0,3}\|[^\r\n]*)*+)"
_TABLE = f"(?m){_HEADER}{_DASHES}{_ROWS}"

REGISTRY_COLUMNS = {
    "name": ("專案名稱", "專案", "項目", "name", "project"),
    "prefix": ("前綴", "prefix"),
    "path": ("工單目錄路徑", "路徑", "path", "folder"),
    "version": ("塔台版本", "version"),
    "active": ("最後活動", "last", "active"),
    "orders": ("工單數", "orders"),
}


class Table(NamedTuple):
    headers: list[str]
    rows: list[list[str]]
    end: int

    @property
    def filled_rows(self) -> list[list[str]]:
        """The rows that are neither blank nor a placeholder."""
        return [row for row in self.rows if any(text.strip("-—–.…（）()無无 ") for text in row)]

    def column(self, names: tuple[str, ...]) -> int | None:
        headers = [simplified(header.strip("* ").casefold()) for header in self.headers]
        names = tuple(map(simplified, names))
        exact = (index for index, header in enumerate(headers) if header in names)
        loose = (index for index, header in enumerate(headers) if header.startswith(names))
        return next(exact, next(loose, None))

    def records(self, columns: dict[str, tuple[str, ...]]) -> list[dict[str, str]]:
        """Each filled row as a dict. `columns` maps each key to the headers that the column may have."""
        places = {key: self.column(names) for key, names in columns.items()}
        return [{key: _cell_at(row, at) for key, at in places.items()} for row in self.filled_rows]

    def row(self, columns: dict[str, tuple[str, ...]], values: dict[str, str]) -> str:
        by_place = {self.column(columns[key]): value for key, value in values.items()}
        return format_row([by_place.get(index, "—") for index in range(len(self.headers))])


def _cell_at(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def format_row(cells: list[str]) -> str:
    return "| " + " | ".join(map(cell, cells)) + " |"


def empty_table(columns: dict[str, tuple[str, ...]]) -> str:
    return format_row([names[0] for names in columns.values()]) + "\n" + "|---" * len(columns) + "|"


def split_row(line: str) -> list[str]:
    inner = re.sub(r"(?<!\\)\|$", "", line.strip().removeprefix("|"))
    return [part.strip().replace("\\|", "|") for part in re.split(r"(?<!\\)\|", inner)]


def read_tables(text: str, start: int = 0, end: int | None = None) -> list[Table]:
    if end is None:
        end = len(text)
    tables = []
    for match in re.compile(_TABLE).finditer(text, start, end):
        rows = [split_row(line) for line in match[2].split("\n")[1:]]
        tables.append(Table(headers=split_row(match[1]), rows=rows, end=match.end()))
    return tables

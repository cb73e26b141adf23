"""Playbooks and workflow cards: one entry a file, with its metadata in a block quote or front matter."""

import re
from functools import cached_property
from pathlib import Path

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.escape import project_name, unescape
from ct_tui.markdown.fields import make_field
from ct_tui.markdown.front_matter import FrontMatter, read_front_matter
from ct_tui.markdown.language import simplified
from ct_tui.markdown.scan import Heading, LineCounter, conflict_notices, eol_near, line_end, unclosed_reason
from ct_tui.markdown.tables import Table, read_tables
from ct_tui.model.entry import Field, Kind, Layer, Place, Run, Use
from ct_tui.model.errors import because
from ct_tui.model.names import distinct_projects
from ct_tui.model.snapshot import Document, Notice

HISTORY, SKILL_NOTES, DEMOTIONS = "驗證歷史", "Skill 晉升紀錄", "降級紀錄"
_SECTION_ALIASES = {HISTORY: "history", SKILL_NOTES: "skill promotion", DEMOTIONS: "demotion"}

USE_COLUMNS = {
    "number": ("執行", "run", "#"),
    "project": ("專案", "項目", "project"),
    "order": ("工單", "order", "work order"),
    "result": ("結果", "result"),
    "time": ("時間", "time"),
}
RUN_COLUMNS = {
    "number": ("次", "run", "#"),
    "kind": ("種類（回測／實戰）", "種類", "kind", "type"),
    "order": ("工單", "order", "work order"),
    "recall": ("召回", "recall"),
    "false": ("誤報", "false"),
    "adoption": ("採納率", "採納", "adopt"),
    "overturned": ("推翻率", "推翻", "overturn"),
    "tokens": ("tokens", "token"),
    "missed": ("遺漏", "miss"),
    "date": ("日期", "date"),
}
DEMOTION_COLUMNS = {
    "date": ("日期", "date"),
    "step": ("從 → 到", "從", "from"),
    "cause": ("觸發條件", "觸發", "trigger"),
    "evidence": ("證據", "evidence"),
}
_QUOTED = r"(?m)^>[ \xa0]?(?:\*\*)?([^\n:：*]{1,30})(?:\*\*)?[:：](?:\*\*)?[ \t]*"
_FRACTION = r"(?<![\d.])(\d{1,9}) ?[/／] ?(\d{1,9})"
_REMARK = r"(?: ?[(（].*[)）])?"
_UNITS = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "萬": 1e4, "万": 1e4}
_AMOUNT = r"(\d[\d,]{0,14}(?:\.\d{1,3})?) ?([kKM萬万]?)"


class FileEntry(MarkdownEntry):
    is_whole_file = True

    @cached_property
    def front_matter(self) -> FrontMatter:
        return read_front_matter(self.text)

    @cached_property
    def headings(self) -> list[Heading]:
        return [heading for heading in self.outline.headings if heading.start >= self.front_matter.end]

    @cached_property
    def title_heading(self) -> Heading | None:
        return next((heading for heading in self.headings if heading.level == 1), None)

    @property
    def heading(self) -> str:
        return self.title_heading.title if self.title_heading else ""

    @property
    def _remarks(self) -> str:
        """Anywhere above the first section, as in `> 範圍：project（candidate: global）`."""
        end = next((field.start for field in self.fields if field.style == "heading"), None)
        return " ".join(self.text[:end].split())

    def _read_fields(self) -> tuple[Field, ...]:
        text, sections = self.text, [heading for heading in self.headings if heading.level == 2]
        bounds = [heading.start for heading in sections] + [len(text)]
        return (
            *self.front_matter.fields,
            *self._quoted_fields(bounds[0]),
            *(make_field(text, h.title, "heading", h.start, h.end, bounds[n]) for n, h in enumerate(sections, 1)),
        )

    def _quoted_fields(self, end: int) -> list[Field]:
        text, quoted = self.text, re.compile(_QUOTED).finditer(self.text, self.front_matter.end, end)
        return [make_field(text, m[1].strip(), "quote", m.start(), m.end(), line_end(text, m.end())) for m in quoted]

    def _plain_status(self) -> None:
        return None

    def _status_fields(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.meaning == "status")

    def _read_title(self) -> str:
        named = re.sub(r"(?i)^(?:playbook|workflow) ?[:：] ?", "", self.heading.replace("\xa0", " "))
        return unescape(self.labelled("title", "name") or named or self.path.stem)

    def labelled(self, *labels: str) -> str:
        wanted = set(map(simplified, labels))
        return next((field.value for field in self.fields if simplified(field.label.casefold()) in wanted), "")

    def section(self, name: str) -> Field | None:
        words = (simplified(name.casefold()), _SECTION_ALIASES.get(name, name))
        sections = (field for field in self.fields if field.style == "heading")
        found = (field for field in sections if any(word in simplified(field.label.casefold()) for word in words))
        return next((field for field in found if not field.label.startswith("不") or name.startswith("不")), None)

    def section_text(self, name: str) -> str:
        """A section's text; empty when it only holds a placeholder."""
        section = self.section(name)
        placeholder = r"(?i)[-（(\s]*+(?:尚?[無无]|待[補补]|尚未[^\n]*|none|n/a|—)?[）)\s]*"
        return section.value if section and not re.fullmatch(placeholder, section.value) else ""

    def table(self, name: str) -> Table | None:
        section = self.section(name)
        return next(iter(read_tables(self.text, section.start, section.end + 1)), None) if section else None

    def records(self, name: str, columns: dict[str, tuple[str, ...]]) -> list[dict[str, str]]:
        table = self.table(name)
        return table.records(columns) if table else []

    def _first_order(self, cell: str) -> str:
        return next(iter(self.ids_in(cell)), cell.strip("—– -"))

    @property
    def prose(self) -> str:
        records = [self.section(name) for name in (HISTORY, SKILL_NOTES, DEMOTIONS, "不適用場景")]
        sections = (field.value for field in self.fields if field.style == "heading" and field not in records)
        return "\n".join([self.title, *sections])


class Playbook(FileEntry):
    @cached_property
    def uses(self) -> tuple[Use, ...]:
        rows = self.records(HISTORY, USE_COLUMNS)
        return tuple(
            Use(project_name(row["project"]).strip("—–"), self._first_order(row["order"]), row["result"])
            for row in rows
        )

    @cached_property
    def source_projects(self) -> tuple[str, ...]:
        """Where it was used with success."""
        return distinct_projects(use.project for use in self.uses if use.project and not use.failed)

    @property
    def has_brief(self) -> bool:
        return bool(re.search(r"(?i)brief|已[晉晋]升|\d{4}-\d\d", self.section_text(SKILL_NOTES)))


class WorkflowCard(FileEntry):
    @cached_property
    def runs(self) -> tuple[Run, ...]:
        return tuple(
            Run(
                number,
                bool(re.search(r"(?i)回[測测]|backtest", row["kind"])),
                self._first_order(row["order"]),
                first_date(row["date"]),
                _rate(row["recall"]),
                _false_positives(row["false"], row["recall"]),
                _rate(row["adoption"]),
                _rate(row["overturned"]),
                *_tokens(row["tokens"], row["missed"]),
            )
            for number, row in enumerate(self.records(HISTORY, RUN_COLUMNS), 1)
        )

    @property
    def demotions(self) -> list[dict[str, str]]:
        return self.records(DEMOTIONS, DEMOTION_COLUMNS)

    @property
    def token_cap(self) -> float | None:
        cap = re.search(rf"(?i)(?:[單单]位成本上限|unit cost cap)\W{{1,8}}{_AMOUNT}", self.text)
        return _amount(cap) if cap else None

    @property
    def is_research(self) -> bool:
        return bool(re.search(r"(?i)研究|research", f"{self.labelled('用途', 'purpose')} {self.title}"))


def read_file_entry(path: Path, layer: Layer, kind: Kind, text: str, prefix: str = "") -> Document:
    numbered = re.match(r"GP-[A-Za-z]+-\d+|GP\d+", path.stem) if kind is Kind.PLAYBOOK else None
    entry_id = numbered[0] if numbered else path.stem
    new = Playbook if kind is Kind.PLAYBOOK else WorkflowCard
    return as_document(new(entry_id, kind, text, eol_near(text, 0), Place(path, layer, 0, 1, "", entry_id, prefix)), [])


def as_document(entry: FileEntry, invalid: list[Notice]) -> Document:
    path, layer, text, problem = entry.path, entry.layer, entry.text, entry.front_matter.problem
    if problem and problem.code == "front-matter-too-large":
        return Document(path, layer, text, notices=(Notice(problem, path, 1, unreadable=True),))
    notices = [Notice(problem, path, 1)] if problem else invalid
    if not text.strip("\ufeff \t\r\n"):
        notices.append(Notice(because("empty-file"), path, 1))
    lines = LineCounter(text)
    notices += [Notice(unclosed_reason(text, start), path, lines.at(start)) for start in entry.outline.unclosed]
    return Document(path, layer, text, (entry,), (), (*notices, *conflict_notices(path, text, entry.outline)))


def _amount(match: re.Match[str], group: int = 1) -> float:
    return float(match[group].replace(",", "")) * _UNITS[match[group + 1]]


def _rate(cell: str) -> float | None:
    match = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) ?(?:([%％])|[/／] ?(\d{1,9}))?(?: ?[(（].*[)）])?", cell.strip("* "))
    whole = 0 if not match else 100 if match[2] else int(match[3] or 1)
    return float(match[1]) / whole if match and whole and float(match[1]) <= whole else None


def _false_positives(cell: str, recall: str) -> float | None:
    """As a share of all that was reported. CT writes a count: `1` beside a recall of `9/10` is one of ten."""
    count = re.fullmatch(rf"(\d{{1,9}}) ?[個个筆笔件條条項项]?{_REMARK}", cell.strip("* "))
    if not count:
        return _rate(cell)
    false, found = int(count[1]), re.search(_FRACTION, recall)
    return 0 if not false else false / (false + int(found[1])) if found else None


def _tokens(cell: str, missed: str) -> tuple[float | None, float | None]:
    """The total, and a subtask's share. CT writes the total alone, and the subtasks in `遺漏`, as `0/6`."""
    total = re.fullmatch(rf"{_AMOUNT}(?: ?tokens?)?(?: ?[/／] ?(\d{{1,9}}))?{_REMARK}", cell.strip("*~≈約约 "))
    if not total:
        return None, None
    among = re.match(_FRACTION, missed.strip("* "))
    subtasks = int(total[3] or (among[2] if among else 0))
    return _amount(total), _amount(total) / subtasks if subtasks else None

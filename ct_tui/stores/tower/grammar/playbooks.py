"""Playbooks and workflow cards, with the tables that hold their history."""

import re
from datetime import date as Date
from pathlib import Path
from typing import ClassVar, NamedTuple

from ct_tui.entries.file_entry import FileEntry, as_document
from ct_tui.markdown.dates import first_date
from ct_tui.markdown.escape import project_name
from ct_tui.markdown.scan import eol_near
from ct_tui.model.entry import Kind, Layer, Place
from ct_tui.model.identity import distinct_projects
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import ARCHIVE
from ct_tui.model.snapshot import Document
from ct_tui.stores.tower.grammar.tower_entry import TowerEntry

# The group holds a word of failure (`❌`, `部分成功`, `aborted`). The last line has the words of success.
_VERDICT = (
    r"(?i)([❌✗✘]|失[敗败]|[不未部][分]?(?:成功|完成|通[過过])|中止|取消|放[棄弃]"
    r"|fail|unsuccess|not |partial|abort|cancel)"
    r"|[✅✓✔]|成功|完成|通[過过]|succe|pass|done|\bok\b"
)

HISTORY, SKILL_NOTES, DEMOTIONS = "驗證歷史", "Skill 晉升紀錄", "降級紀錄"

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
_FRACTION = r"(?<![\d.])(\d{1,9}) ?[/／] ?(\d{1,9})"
_REMARK = r"(?: ?[(（].*[)）])?"
_UNITS = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "萬": 1e4, "万": 1e4}
# A number and its unit: `12,000`, `1.5M`, `3 萬`.
_AMOUNT = r"(\d[\d,]{0,14}(?:\.\d{1,3})?) ?([kKM萬万]?)"


class PlaybookRun(NamedTuple):
    """A row of a playbook's history."""

    project: str
    order: str
    result: str = ""

    @property
    def failed(self) -> bool:
        """Whether the run fell short. The first verdict counts: `成功（重試前失敗）` is a success."""
        verdict = re.search(_VERDICT, self.result)
        return bool(verdict and verdict[1])


class CardRun(NamedTuple):
    """A row of a workflow card's history. None is unknown, never zero."""

    number: int
    is_backtest: bool
    order: str
    day: Date | None
    recall: float | None
    false_positives: float | None
    adoption: float | None
    overturned: float | None
    tokens: float | None
    tokens_per_subtask: float | None


class TowerFile(FileEntry, TowerEntry):
    SECTION_ALIASES: ClassVar = {HISTORY: "history", SKILL_NOTES: "skill promotion", DEMOTIONS: "demotion"}

    @property
    def _remarks(self) -> str:
        """Where sharing may be noted: above the first section, as in `> 範圍：project（candidate: global）`."""
        end = next((field.start for field in self.fields if field.style == "heading"), None)
        return " ".join(self.text[:end].split())

    def _first_order(self, cell: str) -> str:
        return next(iter(self.ids_in(cell)), cell.strip("—– -"))

    @property
    def prose(self) -> str:
        records = [self.section(name) for name in (HISTORY, SKILL_NOTES, DEMOTIONS, "不適用場景")]
        sections = (field.value for field in self.fields if field.style == "heading" and field not in records)
        return "\n".join([self.title, *sections])


class Playbook(TowerFile):
    @property
    def is_archived(self) -> bool:
        return self.path.parent.parent.name == ARCHIVE

    @lazy
    def uses(self) -> tuple[PlaybookRun, ...]:
        uses = []
        for row in self.records(HISTORY, USE_COLUMNS):
            project = project_name(row["project"]).strip("—–")
            uses.append(PlaybookRun(project=project, order=self._first_order(row["order"]), result=row["result"]))
        return tuple(uses)

    @lazy
    def source_projects(self) -> tuple[str, ...]:
        """The projects in which the playbook was used with success."""
        return distinct_projects(use.project for use in self.uses if use.project and not use.failed)

    @property
    def has_brief(self) -> bool:
        return bool(re.search(r"(?i)brief|已[晉晋]升|\d{4}-\d\d", self.section_text(SKILL_NOTES)))


class WorkflowCard(TowerFile):
    @lazy
    def runs(self) -> tuple[CardRun, ...]:
        rows = self.records(HISTORY, RUN_COLUMNS)
        return tuple(self._read_run(number, row) for number, row in enumerate(rows, 1))

    def _read_run(self, number: int, row: dict[str, str]) -> CardRun:
        tokens, tokens_per_subtask = _tokens(row["tokens"], row["missed"])
        return CardRun(
            number=number,
            is_backtest=bool(re.search(r"(?i)回[測测]|backtest", row["kind"])),
            order=self._first_order(row["order"]),
            day=first_date(row["date"]),
            recall=_rate(row["recall"]),
            false_positives=_false_positives(row["false"], row["recall"]),
            adoption=_rate(row["adoption"]),
            overturned=_rate(row["overturned"]),
            tokens=tokens,
            tokens_per_subtask=tokens_per_subtask,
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
    # `GP-SAIL-001-new-quay.md`, or in CT's older form `GP070-new-quay.md`. Any other file's id is its name.
    numbered = re.match(r"GP-[A-Za-z]+-\d+|GP\d+", path.stem) if kind is Kind.PLAYBOOK else None
    entry_id = numbered[0] if numbered else path.stem
    new = Playbook if kind is Kind.PLAYBOOK else WorkflowCard
    place = Place(path, layer, start=0, line=1, section="", ref=entry_id, prefix=prefix)
    entry = new(entry_id, kind, text, eol_near(text, 0), place)
    return as_document(entry, [])


def _amount(match: re.Match[str], group: int = 1) -> float:
    return float(match[group].replace(",", "")) * _UNITS[match[group + 1]]


def _rate(cell: str) -> float | None:
    """A share from 0 to 1, written as `90%`, `9/10` or `0.9`."""
    number = r"(?P<part>\d{1,9}(?:\.\d{1,9})?)"
    out_of = r"(?P<percent>[%％])|[/／] ?(?P<whole>\d{1,9})"
    match = re.fullmatch(rf"{number} ?(?:{out_of})?{_REMARK}", cell.strip("* "))
    if not match:
        return None
    part = float(match["part"])
    whole = 100 if match["percent"] else int(match["whole"] or 1)
    return part / whole if whole and part <= whole else None


def _false_positives(cell: str, recall: str) -> float | None:
    """A backtest's false positives as a share of its findings. CT writes a count: `1` beside `9/10` is one of ten."""
    count = re.fullmatch(rf"(\d{{1,9}}) ?[個个筆笔件條条項项]?{_REMARK}", cell.strip("* "))
    if not count:
        return _rate(cell)
    false = int(count[1])
    if not false:
        return 0
    found = re.search(_FRACTION, recall)
    return false / (false + int(found[1])) if found else None


def _tokens(cell: str, missed: str) -> tuple[float | None, float | None]:
    """A run's tokens in all, and for each subtask. CT writes the total alone, and the subtasks in `遺漏`, as `0/6`."""
    total = re.fullmatch(rf"{_AMOUNT}(?: ?tokens?)?(?: ?[/／] ?(\d{{1,9}}))?{_REMARK}", cell.strip("*~≈約约 "))
    if not total:
        return None, None
    among = re.match(_FRACTION, missed.strip("* "))
    subtasks = 0
    if total[3]:  # `90k / 6`
        subtasks = int(total[3])
    elif among:
        subtasks = int(among[2])
    amount = _amount(total)
    per_subtask = amount / subtasks if subtasks else None
    return amount, per_subtask

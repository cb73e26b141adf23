"""Work orders, bugs, plans and decisions: the read-only evidence."""

import re
from datetime import date, datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.dates import DATE, dates_in
from ct_tui.markdown.front_matter import read_front_matter
from ct_tui.markdown.ids import find_mentions, is_order, leading_id
from ct_tui.markdown.scan import LineCounter, scan
from ct_tui.model.errors import Reason

FINISHED = frozenset({"DONE", "FIXED", "FAILED", "PARTIAL"})
# Not evidence, but an id that these cite should exist.
TOWER_NOTES = ("_tower-state.md", "_local-rules.md")
_HEAD = 4000
_OPENING_BYTES = 450
_LONGEST_QUOTE = 160
_NAMES = {
    "title": "title|任務名稱|標題",
    "status": "status|狀態",
    "type": "type|類型",
    "sizing": "sizing|size|預估規模|規模",
    "estimate": "estimate|estimated|預估工時|預估時間",
    "created": "created_at|created|建立時間",
    "started": "started_at|started|開始時間",
    "completed": "completed_at|completed|完成時間",
}
_KEYS = {name: key for key, names in _NAMES.items() for name in names.split("|")}
_METADATA = rf"(?im)^(?:[-*|] ?)?\**({'|'.join(_KEYS)})\** ?[:：|]\** *([^\r\n|]*)"
_REPORT = r"(?m)^#{1,4} [^\n]{0,60}(?:回報區|執行回報)"


class Quote(NamedTuple):
    line: int
    text: str


class Metadata(NamedTuple):
    title: str
    status: str
    sizing: str
    day: date | None
    minutes: float | None
    estimate: float | None
    problem: Reason | None


class Order:
    """What we keep of one piece of evidence: enough to show and relate it, but not its text. There may be 100,000."""

    __slots__ = ("_opening", "_opening_lines", "_path", "id", "is_order", "line", "mentions", "metadata")

    def __init__(self, order_id: str, path: Path, text: str, line: int = 1) -> None:
        self.id, self._path, self.line = order_id, str(path), line
        self.is_order = is_order(order_id) and order_id not in TOWER_NOTES
        self.metadata = read_metadata(order_id, text)
        self.mentions: dict[str, Quote] = {}
        lines = LineCounter(text)
        for mentioned, offset in find_mentions(text):
            if mentioned not in self.mentions:
                self.mentions[mentioned] = Quote(lines.at(offset) + line - 1, quote_at(text, offset))
        opening = _opening(text, line)
        self._opening = "\n".join(quote.text for quote in opening)
        self._opening_lines = tuple(quote.line for quote in opening)

    @property
    def path(self) -> Path:
        return Path(self._path)

    @property
    def opening(self) -> list[Quote]:
        return list(map(Quote, self._opening_lines, self._opening.split("\n")))

    @property
    def is_finished(self) -> bool:
        return self.is_order and self.metadata.status in FINISHED


def read_orders(path: Path, text: str) -> list[Order]:
    """The order, bug or plan in a file named after it, or each decision in a log."""
    order_id = path.name if path.name in TOWER_NOTES else leading_id(path.stem)
    if order_id:
        return [Order(order_id, path, text)]
    headings, lines, found = scan(text).headings, LineCounter(text), []
    for heading, end in zip(headings, [*(heading.start for heading in headings[1:]), len(text)], strict=False):
        if decision := re.match(r"D\d{3,4}(?!\d)", heading.title):
            found.append(Order(decision[0], path, text[heading.start : end], lines.at(heading.start)))
    return found


def without_report(text: str) -> str:
    """What was known before dispatch."""
    return re.split(_REPORT, text, maxsplit=1)[0]


def quote_at(text: str, offset: int) -> str:
    """The line at this offset, cut between words to what surrounds it."""
    reach = _LONGEST_QUOTE // 2
    before = text[max(0, offset - reach) : offset]
    after = text[offset : offset + 2 * _LONGEST_QUOTE]
    if "\n" not in before and offset > reach:
        before = "…" + re.sub(r"^[!-~]{0,20} ", "", before)
    line = before.rpartition("\n")[2] + after.partition("\n")[0]
    line = line.replace("**", "").strip(" \t\r-*>|#")
    line = line[4:] if line.startswith(("[ ] ", "[x] ")) else line
    return re.sub(r" [!-~]{0,20}$", "", line[:_LONGEST_QUOTE]) + "…" if len(line) > _LONGEST_QUOTE else line


def _opening(text: str, first_line: int) -> tuple[Quote, ...]:
    """The first lines of prose, which say what the order is about."""
    found = []
    for number, line in enumerate(text[:_HEAD].split("\n"), first_line):
        if len(line) > 16 and not re.match(r"\W?#|\||\W{0,6}[\w ]{1,20}\**[:：]", line):
            found.append(Quote(number, quote_at(line, 0)))
            if len(found) == 6 or sum(len(quote.text.encode()) for quote in found) > _OPENING_BYTES:
                break
    return tuple(found)


def read_metadata(order_id: str, text: str) -> Metadata:
    front = read_front_matter(text)
    head = text[front.end : front.end + _HEAD].replace("\xa0", " ")
    values: dict[str, str] = {}
    pairs = [(field.label, field.value) for field in front.fields] + re.findall(_METADATA, head)
    for name, value in pairs:
        if value.strip() and name.lower() in _KEYS:
            values.setdefault(_KEYS[name.lower()], value.strip())
    heading = re.search(r"(?m)^\ufeff?#{1,4} +(?:工單 *)?([^\r\n]{1,300})", head)
    headline = heading[1].replace(order_id, "", 1).rstrip() if heading else ""
    status = re.search(r"[A-Z][A-Z_]+", values.get("status", "")) or re.search(r"\w+", values.get("status", ""))
    days = dates_in(" ".join(values.get(key, "") for key in ("created", "started", "completed"))) or dates_in(headline)
    return Metadata(
        title=values.get("title") or re.sub(rf"^[\s:：—–-]*(?:{DATE})?[\s:：—–-]*", "", headline),
        status=status[0].upper() if status else "",
        sizing=re.split(r"[\s(（]", values.get("sizing", "").replace("*", ""), maxsplit=1)[0],
        day=max(days, default=None),
        minutes=_minutes_between(values.get("started", ""), values.get("completed", "")),
        estimate=_estimate(values.get("estimate", "") or values.get("sizing", "")),
        problem=front.problem,
    )


def _moment(text: str) -> datetime | None:
    match = re.search(
        rf"{DATE}[T ~]+(\d\d?):(\d\d)(?::(\d\d)[.\d]*)?(?: ?\(?(?:UTC)?(Z|[+-]\d\d?)(?::?(\d\d))?)?", text
    )
    if not match:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    hours, minutes = (match[7] or "").replace("Z", "+0"), match[8] or "0"
    try:
        zone = timezone(timedelta(hours=int(hours), minutes=int(hours[0] + minutes))) if hours else None
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None


def _minutes_between(started: str, completed: str) -> float | None:
    start, end = _moment(started), _moment(completed)
    if not start or not end:
        return None
    if not (start.tzinfo and end.tzinfo):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    return (end - start).total_seconds() / 60 if end > start else None


def _estimate(text: str) -> float | None:
    """Minutes; the middle of a range."""
    number = r"(\d{1,4}(?:\.\d)?)"
    match = re.search(rf"(?i){number}(?: ?[-~～–] ?{number})? ?(?:(h|小時)|m|分)", text)
    return (float(match[1]) + float(match[2] or match[1])) / 2 * (60 if match[3] else 1) if match else None

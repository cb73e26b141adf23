"""Work orders, bugs, plans and decisions: the read-only evidence."""

import re
from collections.abc import Collection, Iterator, Mapping
from datetime import date, datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ct_tui.entries.front_matter import FrontMatter, read_front_matter
from ct_tui.markdown.dates import DATE, dates_in
from ct_tui.markdown.scan import LineCounter, scan
from ct_tui.model.errors import Reason
from ct_tui.model.ids import cited_ids, find_entry_ids, find_mentions, is_order, is_pencilled_in, leading_id
from ct_tui.model.paths import LOCAL_RULES_FILE, TOWER_STATE

FINISHED = frozenset({"DONE", "FIXED", "FAILED", "PARTIAL"})
# Not evidence, but an id that these cite should exist.
TOWER_NOTES = (TOWER_STATE, LOCAL_RULES_FILE)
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
# A label and its value: `- **Status**: DONE`, `狀態：DONE` or `| Status | DONE |`.
_LABELLED = r"\n(?:[-*|] ?)?\**(\w[\w /-]{0,20}?)\** ?[:：|]\** *([^\r\n]*)"
# Front matter in which YAML would find nothing to unquote, fold or object to. Parsing takes longer than all the rest.
_PLAIN_FRONT_MATTER = (
    r"---\r?\n"
    r"(?:\w{1,40}: \w(?:[\w .,+/()、。（），：「」—-]|:\d){0,200}+\r?\n){1,40}+"  # `started: 2026-03-02 09:30`
    r"---(?=\r?\n)"
)
# The heading above the worker's report: `## 回報區` or `## Worker report`.
_REPORT = r"\n#{1,4} (?:[^\n]{0,60}(?:回報區|執行回報|回报区|执行回报)|(?i:(?:worker |execution )?report)[ \r]*\n)"
_DECISION = r"D\d{3,4}(?!\d)"
_BUG_LABEL = r"(?i)bug|^(?:關聯|关联|相關|相关|related|fixes)$"
_FIX_LABEL = r"(?i)(?:修復|修复|研究|調查|调查)工[單单]|^fix(?:ed.(?:by|in)|.orders?)$"
_FOLLOW_UP_LABEL = r"(?i)follow|parent|後續工單|后续工单|接續|接续|延續|延续|[母父]工[單单]"
_FIX_TITLE = r"(?i)\b(?:hot)?fix\b|修復|修复"
_PREREQUISITE_LABEL = r"(?i)前置|depends|prerequisite"
# An order that names more bugs or prerequisites is housekeeping.
_MOST_TIES = 3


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


class Links(NamedTuple):
    """What ties an order to others about the same incident."""

    bugs: tuple[str, ...] = ()
    orders: tuple[str, ...] = ()  # the orders that it follows or that follow it; for a bug, the orders that work on it


# Shared by the many orders that have none.
_NO_LINKS = Links()
_NO_MENTIONS: Mapping[str, Quote] = {}


class Order(NamedTuple):
    """What we keep of one piece of evidence: enough to show and relate it, but not its text. There may be 100,000."""

    id: str
    file: str  # a Path would take longer to make than the rest
    line: int
    last_line: int
    is_order: bool
    metadata: Metadata
    links: Links
    opening_digest: int  # of its first lines, which are read again when they are needed
    mentions: Mapping[str, Quote]  # the first citation of each entry's id
    pencilled: tuple[str, ...]
    reported: tuple[str, ...]  # the ids that the worker's report names

    def __hash__(self) -> int:
        return hash((self.file, self.line))

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def is_finished(self) -> bool:
        return self.is_order and self.metadata.status in FINISHED

    @property
    def shares_its_file(self) -> bool:
        """Whether this is a decision that takes up only a few lines of a log."""
        return bool(re.match(_DECISION, self.id)) and not self.path.name.startswith(self.id)


def read_orders(path: Path, text: str) -> list[Order]:
    """The order, bug or plan in a file named after it, or each decision in a log."""
    if path.name == TOWER_STATE:
        return [_read_order(path.name, path, text), *_decisions(path, text), *_listed_decisions(path, text)]
    order_id = path.name if path.name in TOWER_NOTES else leading_id(path.stem)
    return [_read_order(order_id, path, text)] if order_id else list(_decisions(path, text))


def _read_order(order_id: str, path: Path, text: str, line: int = 1) -> Order:
    metadata = read_metadata(order_id, text)
    lines = LineCounter(text)
    mentions: dict[str, Quote] = {}
    pencilled = []
    for name, offset in find_entry_ids(text, mentions):
        if is_pencilled_in(text, name, offset):
            pencilled.append(name)
        else:
            mentions[name] = Quote(lines.at(offset) + line - 1, quote_at(text, offset))
    return Order(
        id=order_id,
        file=str(path),
        line=line,
        last_line=line + text.rstrip().count("\n"),
        is_order=is_order(order_id) and order_id not in TOWER_NOTES,
        metadata=metadata,
        links=read_links(order_id, f"{path.stem} {metadata.title}", without_report(text[:_HEAD])),
        opening_digest=crc32(opening_of(text).encode()),
        mentions=mentions or _NO_MENTIONS,
        pencilled=tuple(dict.fromkeys(pencilled)),
        reported=_reported(text, mentions),
    )


def _decisions(path: Path, text: str) -> Iterator[Order]:
    headings = scan(text).headings
    lines = LineCounter(text)
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    for heading, end in zip(headings, ends, strict=False):
        if decision := re.match(_DECISION, heading.title):
            yield _read_order(decision[0], path, text[heading.start : end], lines.at(heading.start))


def _listed_decisions(path: Path, text: str) -> Iterator[Order]:
    """The decisions that the tower's state keeps as list items or table rows: `- **D012** (March): Use SQLite`."""
    lines = LineCounter(text)
    for item in re.finditer(rf"(?m)^[-*|] +\**({_DECISION})\**(?: ?[(（][^\n)）]*[)）])?[ :：|]*([^\r\n]*)", text):
        yield _read_order(item[1], path, f"# {plain_line(item[2])}", lines.at(item.start()))


def _reported(text: str, named: Collection[str]) -> tuple[str, ...]:
    report = text[len(without_report(text)) :] if named else ""
    return tuple(dict.fromkeys(name for name, _ in find_mentions(report) if name in named))


def without_report(text: str) -> str:
    """An order's text up to the worker's report, which is what was known before dispatch."""
    report = re.search(_REPORT, "\n" + text)
    return text[: report.start()] if report else text


def quote_at(text: str, offset: int) -> str:
    """The line at this offset, cut between words to what surrounds it."""
    reach = _LONGEST_QUOTE // 2
    before = text[max(0, offset - reach) : offset]
    after = text[offset : offset + 2 * _LONGEST_QUOTE]
    if "\n" not in before and offset > reach:
        before = "…" + re.sub(r"^[!-~]{0,20} ", "", before)
    line = plain_line(before.rpartition("\n")[2] + after.partition("\n")[0])
    if len(line) <= _LONGEST_QUOTE:
        return line
    return re.sub(r" [!-~]{0,20}$", "", line[:_LONGEST_QUOTE]) + "…"


def plain_line(line: str) -> str:
    """The line without its bullet, tick box and bold marks."""
    line = re.sub(r"^[\s\ufeff]*(?:(?:[-*+>]|#{1,6}|\d{1,3}\.)\s+)*(?:\[[ xX]] )?", "", line)
    if "**" in line:
        line = re.sub(r"(`[^`]*`)|\*\*", r"\1", line)
    return line.strip(" \t\r|")


def opening_of(text: str) -> str:
    """The first lines of prose, which say what the order is about."""
    found: list[str] = []
    for line in text[:_HEAD].split("\n"):
        # Prose is not `## Goal`, `| a | b |` or `**Status**: DONE`.
        if len(line) > 16 and not re.match(r"\W?#|\||\W{0,6}[\w ]{1,20}\**[:：]", line):
            found.append(line[:_LONGEST_QUOTE])
            if len(found) == 6 or sum(len(each.encode()) for each in found) > _OPENING_BYTES:
                break
    return "\n".join(found)


def read_links(order_id: str, title: str, head: str) -> Links:
    """The bugs and orders that an order is tied to. Its prose is left out, since that names many in passing."""
    named = [cited for cited in cited_ids(title) if cited != order_id]
    bugs = [cited for cited in (order_id, *named) if cited.startswith("BUG-")]
    is_bug = order_id in bugs
    follows = list(filter(is_order, named))
    needs: list[str] = []
    is_on_a_bug = bool(bugs) or bool(re.search(_FIX_TITLE, title))
    for label, value in re.findall(_LABELLED, head):
        cited = cited_ids(value)
        if not cited:
            continue
        if not is_bug and re.search(_BUG_LABEL, label):
            bugs += [name for name in cited if name.startswith("BUG-")]
        if re.search(_FIX_LABEL if is_bug else _FOLLOW_UP_LABEL, label):
            follows += filter(is_order, cited)
        elif not is_bug and re.search(_PREREQUISITE_LABEL, label):
            needs += filter(is_order, cited)
    bugs = list(dict.fromkeys(bugs))
    if len(bugs) > _MOST_TIES or not (bugs or follows or is_on_a_bug):
        return _NO_LINKS
    # Most orders have a prerequisite. It ties two orders to one incident only if the later one works on a bug.
    if is_on_a_bug and len(needs) <= _MOST_TIES:
        follows += needs
    return Links(bugs=tuple(bugs), orders=tuple(dict.fromkeys(follows)))


def read_metadata(order_id: str, text: str) -> Metadata:
    """An order's title, status, size and times, from its front matter or else its first labelled lines."""
    plain = re.match(_PLAIN_FRONT_MATTER, text)
    front = FrontMatter(end=plain.end()) if plain else read_front_matter(text)
    head = text[front.end : front.end + _HEAD].replace("\xa0", " ")
    pairs = re.findall(_LABELLED, plain[0]) if plain else [(field.label, field.value) for field in front.fields]
    pairs += [(name, value.partition("|")[0]) for name, value in re.findall(_LABELLED, "\n" + head)]
    values = _first_values(pairs)
    heading = re.search(r"(?m)^\ufeff?#{1,4} +(?:工單 *)?([^\r\n]{1,300})", head)
    headline = heading[1].replace(order_id, "", 1).rstrip() if heading else ""
    status = re.search(r"[A-Z][A-Z_]+", values.get("status", "")) or re.search(r"\w+", values.get("status", ""))
    days = dates_in(" ".join(values.get(key, "") for key in ("created", "started", "completed"))) or dates_in(headline)
    return Metadata(
        title=values.get("title") or re.sub(rf"^[\s:：—–-]*(?:{DATE})?[\s:：—–-]*", "", headline),
        status=status[0].upper() if status else "",
        sizing=_sizing(values.get("sizing", "")),
        day=max(days, default=None),
        minutes=_minutes_between(values.get("started", ""), values.get("completed", "")),
        estimate=_estimate(values.get("estimate", "") or values.get("sizing", "")),
        problem=front.problem,
    )


def _first_values(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """The first usable value for each key of `_NAMES`, from pairs of a label and a value."""
    values: dict[str, str] = {}
    for name, value in pairs:
        key = _KEYS.get(name.lower())
        if key and value.strip() and (key != "sizing" or _sizing(value)):
            values.setdefault(key, value.strip())
    return values


def _sizing(text: str) -> str:
    """A size or a range in one spelling, as `小-中`. A figure, such as a file's size in the body, is none."""
    size = re.match(r"\W*((?!\d)\w+(?: ?[-~～–—/] ?(?!\d)\w+)*)", text)
    if not size or re.match(r"(?i)[^(（]*\d ?(?:bytes?|[kmg]i?b)\b", text):
        return ""
    return re.sub(r" ?[-~～–—/到至] ?", "-", size[1])


def _moment(text: str) -> datetime | None:
    """The first date with a time in a text: `2026-03-02 09:30`, `2026-03-02T09:30:05+08:00`."""
    clock = r"(\d\d?):(\d\d)(?::(\d\d)[.\d]*)?"
    offset = r" ?\(?(?:UTC)?(?P<hours>Z|[+-]\d\d?)(?::?(?P<minutes>\d\d))?"
    match = re.search(rf"{DATE}[T ~]+{clock}(?:{offset})?", text)
    if not match:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    hours = (match["hours"] or "").replace("Z", "+0")
    minutes = match["minutes"] or "0"
    try:
        zone = timezone(timedelta(hours=int(hours), minutes=int(hours[0] + minutes))) if hours else None
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None


def _minutes_between(started: str, completed: str) -> float | None:
    start = _moment(started)
    end = _moment(completed)
    if not start or not end:
        return None
    if not (start.tzinfo and end.tzinfo):
        start = start.replace(tzinfo=None)
        end = end.replace(tzinfo=None)
    return (end - start).total_seconds() / 60 if end > start else None


def _estimate(text: str) -> float | None:
    """An estimate such as `45 min` or `1-2 小時`, in minutes. A range counts as its middle."""
    number = r"(\d{1,4}(?:\.\d)?)"
    match = re.search(rf"(?i){number}(?: ?[-~～–] ?{number})? ?(?:(h|小時)|m|分)", text)
    if not match:
        return None
    least, most, is_in_hours = match.groups()
    middle = (float(least) + float(most or least)) / 2
    return middle * 60 if is_in_hours else middle

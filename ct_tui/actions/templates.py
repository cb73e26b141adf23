"""New playbooks, workflow cards, skill briefs and local rules. The tower looks for these Chinese names."""

import re
from collections.abc import Sequence
from datetime import date
from textwrap import dedent

from ct_tui.markdown.escape import inline, leading, one_line
from ct_tui.markdown.file_entry import (
    DEMOTION_COLUMNS,
    DEMOTIONS,
    HISTORY,
    RUN_COLUMNS,
    SKILL_NOTES,
    USE_COLUMNS,
    Playbook,
)
from ct_tui.markdown.front_matter import with_front_matter
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.markdown.tables import empty_table, format_row
from ct_tui.markdown.titles import first_clause
from ct_tui.markdown.vocabulary import BOOKKEEPING
from ct_tui.model.entry import Entry, Field, Kind, Layer, Use

_NONE, _TO_FILL = "（無）", "（待補）"
# The tower makes up most of its labels. These say where such a field belongs in a new file; the first match wins.
_ROLES = {
    "limits": r"不適用|反條件|not appl|when not|exception",
    "notes": r"反模式|反面|範例|案例|實例|anti-|example",
    "trigger": r"適用|適合|時機|when to|applies",
    "action": r"規則|原則|規範|做法|作法|解法|正解|修法|修復|對策|步驟|建議|"
    r"\b(?:checklist|rule|fix|step|solution|workaround)",
}
_LONGEST_DESCRIPTION = 1000
_STRUCTURE = re.compile("[#`~<]")


def nested(value: str, label: str = "") -> str:
    """A field's whole value as a list item, so that nothing in it can make structure outside."""
    outline = scan(value)
    starts = sorted([heading.start for heading in outline.headings] + outline.unclosed)
    marks = (_STRUCTURE.search(value, start) for start in starts)
    value = replace_spans(value, ((mark.start(), mark.start(), "\\") for mark in marks if mark))
    first, _, rest = value.partition("\n")
    if re.match(r"(?:[-*+]|\d+\.) |```|~~~|\|", first):
        if not label:
            return value
        first, rest = "", value
    head = f"- {inline(label)}{': ' if label.isascii() else '：'}{first}" if label else f"- {first}"
    return "\n".join([head.rstrip(), *(f"  {line}".rstrip() for line in dedent(rest).split("\n") if rest)])


def _role(field: Field) -> str:
    if field.meaning:
        return field.meaning if field.meaning in ("trigger", "action", *BOOKKEEPING) else "notes"
    return next((role for role, words in _ROLES.items() if re.search(words, field.label, re.IGNORECASE)), "notes")


def _fields(entry: Entry, role: str) -> list[Field]:
    return [field for field in entry.fields if field.value and _role(field) == role]


def _values(entries: Sequence[Entry], role: str) -> list[str]:
    fields = (field for entry in entries for field in _fields(entry, role))
    return [nested(field.value, "" if field.meaning else field.label) for field in fields]


def says_what_to_do(entry: Entry) -> bool:
    return entry.kind is Kind.SEQUENCE or bool(_fields(entry, "action"))


def _notes(entries: Sequence[Entry]) -> list[str]:
    """All that the entries say that has no section of its own."""
    notes = []
    for entry in entries:
        body = entry.text[: entry.fields[0].start] if entry.fields else entry.text
        if preamble := body.partition("\n")[2].replace("\r\n", "\n").strip():
            notes.append(nested(preamble))
        notes += [nested(field.value, field.label) for field in _fields(entry, "notes")]
    return notes


def _steps(entry: Entry) -> list[tuple[str, list[str]]]:
    """Each step's name and instructions."""
    actions = _values([entry], "action")
    if entry.kind is Kind.SEQUENCE:
        listed = re.findall(r"(?m)^ *(?:\d+\.|[-*+]) +(.+)", entry.value("pattern"))
        names = listed or re.split(r"→|->|⇒", one_line(entry.value("pattern")))
        if len(names := [name.strip() for name in names if name.strip()]) > 1:
            return [(name, actions if place == len(names) else []) for place, name in enumerate(names, 1)]
    return [(entry.title or entry.id, actions or [_TO_FILL])]


def _quality_gates(entries: Sequence[Entry]) -> list[str]:
    actions = (field.first_line for entry in entries for field in _fields(entry, "action")[:1])
    return [f"- [ ] {leading(first_clause(action))}" for action in actions if not re.search(r"[:：]$|^```", action)]


def _document(title: str, metadata: dict[str, str], sections: dict[str, list[str]]) -> str:
    quote = "\n".join(f"> {name}：{inline(value)}" for name, value in metadata.items())
    body = "".join(f"\n## {name}\n" + ("\n".join(blocks) or _TO_FILL) + "\n" for name, blocks in sections.items())
    return f"# {title}\n\n{quote}\n{body}"


def playbook(
    name: str, entries: Sequence[Entry], uses: dict[Use, str], origin: str, layer: Layer, day: date, override: str
) -> str:
    steps = [step for entry in entries for step in _steps(entry)]
    latest = "".join(f"（最近：{use.order}）" for use in list(uses)[-1:] if use.order)
    metadata = {
        "驗證次數": f"{len(uses)}{latest}",
        "置信度": "🟡 實驗中" if override else "🟢 可靠",
        "首次記錄": str(day),
        "範圍": layer.value,
        "來源 Pattern": origin,
        "Skill 候選": "否",
    } | ({"審核": f"{day} 越過門檻：{override}"} if override else {})
    rows = [format_row([str(n), use.project, use.order or "—", uses[use], "—"]) for n, use in enumerate(uses, 1)]
    sections = {
        "適用場景": _values(entries, "trigger") or [f"- {leading(entry.title)}" for entry in entries],
        "不適用場景": _values(entries, "limits"),
        "序列定義": ["\n".join([f"\n### 工單 {n}：{inline(step)}", *how]) for n, (step, how) in enumerate(steps, 1)],
        "品質關卡": _quality_gates(entries),
        "工單模板": [],
        "注意事項": _notes(entries),
        HISTORY: [empty_table(USE_COLUMNS), *rows],
        SKILL_NOTES: [_NONE],
    }
    return _document(f"Playbook: {inline(name)}", metadata, sections)


def card(name: str, entry: Entry, layer: Layer, day: date) -> str:
    metadata = {
        "用途": "工具型",
        "成熟度": "🔵 brief",
        "範圍": layer.value,
        "首次記錄": str(day),
        "來源": entry.ref,
        "腳本": _NONE,
    }
    sections = {
        "適用場景": _values([entry], "trigger") or [f"- {leading(entry.title)}"],
        "不適用場景": _values([entry], "limits"),
        "args schema": [],
        "階段與 schema": _values([entry], "action"),
        "驗證策略": _notes([entry]),
        "規模上限與成本": ["- 單位成本上限：（待補）tokens／子任務"],
        "R1–R5 符合情形": [],
        HISTORY: [empty_table(RUN_COLUMNS)],
        DEMOTIONS: [empty_table(DEMOTION_COLUMNS)],
    }
    return _document(f"Workflow: {inline(name)}", metadata, sections)


def brief(slug: str, source: Playbook, location: str, sources: Sequence[Entry], day: date) -> str:
    triggers = source.section_text("適用場景") or source.value("trigger")
    when = "; ".join(one_line(line.lstrip("-*+ ")) for line in triggers.split("\n") if line.strip())
    description = f"{source.title}. Use when: {when}" if when else source.title
    history = source.section(HISTORY)
    sections = {
        "Triggers": triggers,
        "When not to use it": source.section_text("不適用場景"),
        "Steps": source.section_text("序列定義") or source.value("pattern"),
        "Quality gates": source.section_text("品質關卡"),
        "Work order template": source.section_text("工單模板"),
        "Pitfalls": source.section_text("注意事項"),
        "Resources": "\n".join(
            [f"- Playbook {source.id}: `{location}`", *(f"- Lesson {e.id}: {inline(e.title)}" for e in sources)]
        ),
        "Validation plan": "\n".join(
            [
                f"1. Replay one past run from each project ({', '.join(source.source_projects)}) and compare results.",
                "2. Check that the skill starts on every trigger above, and on nothing outside them.",
                "3. Use it on a project that is not in this table, and add that run to the playbook's history.",
                f"\n{history.value}" if history else "",
            ]
        ),
    }
    body = "".join(f"\n\n## {name}\n\n{text.strip()}" for name, text in sections.items() if text.strip())
    intro = (
        f"# Skill brief: {inline(source.title)}\n\nWritten on {day} from playbook {source.id}. Nothing is installed."
    )
    return with_front_matter({"name": slug, "description": description[:_LONGEST_DESCRIPTION]}, intro + body)


def rule(entry: Entry, marker: str) -> str:
    """Only when and what to do: the tower reads this file at every start."""
    fields = [field for role in ("trigger", "action", "limits") for field in _fields(entry, role)]
    if not _fields(entry, "action"):
        fields += [field for field in entry.fields if field.meaning in ("summary", "pattern") and field.value]
    avoid = ("避免：" if has_chinese(entry.title) else "Avoid: ") if entry.kind is Kind.ANTI_PATTERN else ""
    items = (nested(field.value, field.label) for field in fields if field.value != entry.title)
    return "\n".join([f"## {avoid}{inline(entry.title)} {marker}", *items])

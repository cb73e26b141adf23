"""New playbooks, workflow cards, skill briefs and local rules. The tower looks for these Chinese names."""

import re
from collections.abc import Sequence
from datetime import date

from ct_tui.entries.front_matter import with_front_matter
from ct_tui.entries.parts import fields_for, gates, items_for, nested, notes, steps
from ct_tui.markdown.escape import inline, leading, one_line
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.tables import empty_table, format_row
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.identity import distinct_projects
from ct_tui.model.plans import Effect
from ct_tui.rules.confidence import SOURCE_ORDERS, SOURCE_PROJECTS, counted_orders
from ct_tui.rules.copies import rule_marker
from ct_tui.rules.record import track_record
from ct_tui.stores.ct.grammar.playbooks import (
    DEMOTION_COLUMNS,
    DEMOTIONS,
    HISTORY,
    RUN_COLUMNS,
    SKILL_NOTES,
    USE_COLUMNS,
    Playbook,
)

RESULTS = {Effect.HELPED: "成功", Effect.FAILED: "失敗"}
_NONE, _TO_FILL = "（無）", "（待補）"
_LONGEST_DESCRIPTION = 1000


def _document(title: str, metadata: dict[str, str], sections: dict[str, list[str]]) -> str:
    quote = "\n".join(f"> {name}：{inline(value)}" for name, value in metadata.items())
    body = "".join(f"\n## {name}\n" + ("\n".join(blocks) or _TO_FILL) + "\n" for name, blocks in sections.items())
    return f"# {title}\n\n{quote}\n{body}"


def playbook(name: str, entries: Sequence[Entry], project: str, layer: Layer, day: date, override: str) -> str:
    """A new playbook's text. Its history lists only the orders where a lesson was applied."""
    ticks = (tick for entry in entries for tick in track_record(entry) if tick.effect in RESULTS)
    runs = {(tick.project or project, tick.order): tick.effect for tick in ticks}
    helped = [order for (_, order), effect in runs.items() if effect is Effect.HELPED]
    counted = (order for entry in entries if entry.layer is Layer.PROJECT for order in counted_orders(entry))
    orders = [order for order in dict.fromkeys(counted) if order not in helped]
    elsewhere = [name for entry in entries if entry.layer is Layer.GLOBAL for name in entry.source_projects]
    projects = distinct_projects(([project] if layer is Layer.GLOBAL and bool(orders) else []) + elsewhere)
    origin = f"{project} / {entries[0].path.name}" if layer is Layer.GLOBAL else entries[0].path.name
    metadata = {
        "驗證次數": f"{len(helped)}（最近：{helped[-1]}）" if helped and helped[-1] else str(len(helped)),
        "置信度": "🟡 實驗中" if override else "🟢 可靠",
        "首次記錄": str(day),
        "範圍": layer.value,
        "來源 Pattern": f"{' + '.join(entry.ref for entry in entries)}（from {origin}）",
        SOURCE_ORDERS: "、".join(orders),
        SOURCE_PROJECTS: "、".join(projects),
        "Skill 候選": "否",
        "審核": override and f"{day} 越過門檻：{override}",
    }
    rows = [[str(n), where, order or "—", RESULTS[runs[where, order]], "—"] for n, (where, order) in enumerate(runs, 1)]
    found = (step for entry in entries for step in steps(entry))
    sections = {
        "適用場景": items_for(entries, "trigger") or [f"- {leading(entry.title)}" for entry in entries],
        "不適用場景": items_for(entries, "limits"),
        "序列定義": [
            f"\n### 工單 {n}：{inline(step.name)}" + (f"\n{nested(step.detail)}" if step.detail else "")
            for n, step in enumerate(found, 1)
        ],
        "品質關卡": [f"- [ ] {inline(gate)}" for entry in entries for gate in gates(entry)],
        "工單模板": [],
        "注意事項": notes(entries),
        HISTORY: [empty_table(USE_COLUMNS), *map(format_row, rows)],
        SKILL_NOTES: [_NONE],
    }
    return _document(f"Playbook: {inline(name)}", {key: value for key, value in metadata.items() if value}, sections)


def empty_sections(text: str) -> list[str]:
    return re.findall(rf"(?m)^## (.+)\n\s*?(?:{_TO_FILL}\s*?)?(?=^## |\Z)", text)


def card(name: str, entry: Entry, layer: Layer, day: date, is_tool: bool) -> str:
    metadata = {
        "用途": "工具型" if is_tool else "派工型",
        "成熟度": "🔵 brief",
        "範圍": layer.value,
        "首次記錄": str(day),
        "來源": entry.ref,
        "腳本": _NONE,
    }
    sections = {
        "適用場景": items_for([entry], "trigger") or [f"- {leading(entry.title)}"],
        "不適用場景": items_for([entry], "limits"),
        "args schema": [],
        "階段與 schema": items_for([entry], "action"),
        "驗證策略": notes([entry]),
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


def rule(entry: Entry) -> str:
    """A lesson as a section of the local rules: only when and what to do, since every start loads that file."""
    fields = [field for role in ("trigger", "action", "limits") for field in fields_for(entry, role)]
    if not fields_for(entry, "action"):
        fields += [field for field in fields_for(entry, "notes") if field.meaning != "example"]
    avoid = ("避免：" if has_chinese(entry.title) else "Avoid: ") if entry.kind is Kind.ANTI_PATTERN else ""
    items = (nested(field.value, field.label) for field in fields if field.value != entry.title)
    return "\n".join([f"## {avoid}{inline(entry.title)} {rule_marker(entry.ref)}", *items])

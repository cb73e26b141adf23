"""New playbooks, workflow cards, skill briefs and local rules. The tower looks for these Chinese names."""

import re
from collections.abc import Sequence
from datetime import date

from ct_tui.actions.requiring import editable
from ct_tui.entries.front_matter import with_front_matter
from ct_tui.entries.parts import Instruction, items_for, list_items, nested, notes, steps
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import inline, leading, one_line
from ct_tui.markdown.tables import empty_table, format_row
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.identity import distinct_projects
from ct_tui.model.plans import Effect
from ct_tui.rules.confidence import SOURCE_ORDERS, SOURCE_PROJECTS, counted_orders
from ct_tui.rules.track_record import ticks_of
from ct_tui.stores.tower.grammar.playbooks import (
    DEMOTION_COLUMNS,
    DEMOTIONS,
    HISTORY,
    RUN_COLUMNS,
    SKILL_NOTES,
    USE_COLUMNS,
    Playbook,
)

RESULTS = {Effect.HELPED: "成功", Effect.FAILED: "失敗"}
_NONE = "（無）"
_TO_FILL = "（待補）"
_LONGEST_DESCRIPTION = 1000


def _document(title: str, metadata: dict[str, str], sections: dict[str, list[str]]) -> str:
    quote = "\n".join(f"> {name}：{inline(value)}" for name, value in metadata.items())
    body = ""
    for name, blocks in sections.items():
        content = "\n".join(blocks) or _TO_FILL
        body += f"\n## {name}\n{content}\n"
    return f"# {title}\n\n{quote}\n{body}"


def playbook(name: str, entries: Sequence[Entry], project: str, layer: Layer, day: date, override: str) -> str:
    """A new playbook's text. Its history lists only the orders where a lesson was applied."""
    runs = _runs(entries, project)
    helped = [order for (_, order), effect in runs.items() if effect is Effect.HELPED]
    counted: list[str] = []
    projects: list[str] = []
    for entry in entries:
        if entry.layer is Layer.PROJECT:
            counted += counted_orders(entry)
        else:
            projects += entry.source_projects
    orders = [order for order in dict.fromkeys(counted) if order not in helped]
    if layer is Layer.GLOBAL and orders:
        projects.insert(0, project)
    origin = f"{project} / {entries[0].path.name}" if layer is Layer.GLOBAL else entries[0].path.name
    metadata = {
        "驗證次數": f"{len(helped)}（最近：{helped[-1]}）" if helped and helped[-1] else str(len(helped)),
        "置信度": "🟡 實驗中" if override else "🟢 可靠",
        "首次記錄": str(day),
        "範圍": layer.value,
        "來源 Pattern": f"{' + '.join(entry.ref for entry in entries)}（from {origin}）",
        SOURCE_ORDERS: "、".join(orders),
        SOURCE_PROJECTS: "、".join(distinct_projects(projects)),
        "Skill 候選": "否",
        "審核": f"{day} 越過門檻：{override}" if override else "",
    }
    history = [empty_table(USE_COLUMNS)]
    for number, ((where, order), effect) in enumerate(runs.items(), 1):
        history.append(format_row([str(number), where, order or "—", RESULTS[effect], "—"]))
    found: list[Instruction] = []
    gates: list[str] = []
    for entry in entries:
        found += steps(entry)
        gates += _gates(entry, f"工單 {len(found)}：" if len(entries) > 1 else "")
    sections = {
        "適用場景": items_for(entries, "trigger") or [f"- {leading(entry.title)}" for entry in entries],
        "不適用場景": items_for(entries, "limits"),
        "序列定義": [_step(number, step) for number, step in enumerate(found, 1)],
        "品質關卡": gates,
        "工單模板": [],
        "注意事項": [note for entry in entries for note in _notes(entry)],
        HISTORY: history,
        SKILL_NOTES: [_NONE],
    }
    filled = {key: value for key, value in metadata.items() if value}
    return _document(f"Playbook: {inline(name)}", filled, sections)


def _runs(entries: Sequence[Entry], project: str) -> dict[tuple[str, str], Effect]:
    """Whether the lessons helped or failed each time that they were applied, by project and order."""
    runs = {}
    for entry in entries:
        for tick in ticks_of(entry):
            if tick.effect in RESULTS:
                runs[tick.project or project, tick.order] = tick.effect
    return runs


def _step(number: int, step: Instruction) -> str:
    heading = f"\n### 工單 {number}：{inline(step.name)}"
    return f"{heading}\n{nested(step.detail)}" if step.detail else heading


def _rule_items(entry: Entry) -> list[str]:
    rule = rule_of(entry)
    return [nested(rule.action)] if rule.is_advice else []


def _gates(entry: Entry, step: str) -> list[str]:
    """The lesson's rule as tick boxes. Only advice is cut up: an item under `Never` must not become a thing to do."""
    rule = rule_of(entry)
    if not rule.is_advice:
        return []
    boxes = []
    for place, statement in enumerate(rule.statements):
        text = rule.under_headings(statement.text) if place == 0 else statement.text
        boxes += _boxes(text, step) if statement.is_advice else [nested(step + text)]
    return boxes


def _boxes(advice: str, step: str) -> list[str]:
    """One tick box for each item of the advice's list, or one for all of it."""
    lead, items = list_items(advice)
    texts = [lead, *(f"{item.name}\n{item.detail}".strip() for item in items)]
    boxes = []
    for text in filter(None, texts):
        # "Before a release:" is no thing to tick.
        introduces_the_rest = text is lead and items and text.endswith((":", "：", ":**", "：**"))
        item = nested(step + text)
        boxes.append(f"- [ ] {item[2:]}" if item.startswith("- ") and not introduces_the_rest else item)
    return boxes


def _notes(entry: Entry) -> list[str]:
    """All of the lesson that its trigger, steps and gates leave out."""
    rule = rule_of(entry)
    if rule.is_advice and not rule.is_wording:
        return notes(rule.left_out)
    preamble = editable(entry.whole).preamble.replace("\r\n", "\n")
    items = [nested(preamble)] if preamble else []
    return items + notes(entry.whole.fields)


def empty_sections(text: str) -> list[str]:
    """The names of the sections that hold nothing, or only the mark that they are still to fill."""
    heading = r"^## (.+)\n"
    nothing = rf"\s*?(?:{_TO_FILL}\s*?)?"
    end_of_section = r"(?=^## |\Z)"
    return re.findall(heading + nothing + end_of_section, text, re.MULTILINE)


def card(name: str, entry: Entry, layer: Layer, day: date, is_tool: bool) -> str:
    """A new workflow card's text."""
    metadata = {
        "用途": "工具型" if is_tool else "派工型",  # its purpose: a tool, or one that dispatches work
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
        "階段與 schema": _rule_items(entry),
        "驗證策略": _notes(entry),
        "規模上限與成本": ["- 單位成本上限：（待補）tokens／子任務"],
        "R1–R5 符合情形": [],
        HISTORY: [empty_table(RUN_COLUMNS)],
        DEMOTIONS: [empty_table(DEMOTION_COLUMNS)],
    }
    return _document(f"Workflow: {inline(name)}", metadata, sections)


def brief(slug: str, source: Playbook, location: str, sources: Sequence[Entry], day: date) -> str:
    """A skill brief's text, made from a playbook and the lessons behind it."""
    triggers = source.section_text("適用場景") or source.value("trigger")
    when = "; ".join(one_line(line.lstrip("-*+ ")) for line in triggers.split("\n") if line.strip())
    description = f"{source.title}. Use when: {when}" if when else source.title
    history = source.section(HISTORY)
    resources = [f"- Playbook {source.id}: `{location}`"]
    resources += [f"- Lesson {lesson.id}: {inline(lesson.title)}" for lesson in sources]
    sections = {
        "Triggers": triggers,
        "When not to use it": source.section_text("不適用場景"),
        "Steps": source.section_text("序列定義") or source.value("pattern"),
        "Quality gates": source.section_text("品質關卡"),
        "Work order template": source.section_text("工單模板"),
        "Pitfalls": source.section_text("注意事項"),
        "Resources": "\n".join(resources),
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

"""The labels that a field goes by, and what each means."""

import re
from functools import lru_cache

from ct_tui.markdown.language import Language, simplified

# The first name is the one we write in English, the second in Chinese.
FIELD_NAMES = {
    "summary": "Learning, 描述, 標題, Title, Summary",
    "trigger": "Trigger, 觸發條件, 觸發, 觸發情境, 情境, 適用場景",
    "pattern": "Pattern, 模式, 模式描述, 現象, 觀察, 問題",
    "event": "Event, 事件",
    "sequence": "Sequence, 序列, 序列定義",
    "action": "Action, 規則, 行動, 正確做法, 修正, 修正規則, 修法, 解法, 對策, 塔台行動, How to apply",
    "mistake": "What went wrong, 描述",
    "correction": "Action, 正確做法",
    "example": "Example, 例子, 案例, 數據點, 反面教訓",
    "source": "Source, 來源, 工單, 首次記錄, 發現時間, 發生時間, Work order, First recorded, Created",
    "evidence": "Evidence, 證據",
    "projects": "Source projects, 來源專案, 來源項目, Source project",
    "count": "Verifications, 驗證次數",
    "status": "Status, 狀態, 置信度, Confidence, 成熟度, Maturity",
    "sharing": "candidate, 候選晉升, 儲存目標, 候選 global",
    "tag": "Review tag, Review tag",
    "attempt": "Distill attempt, 嘗試 distill 結果",
    "review": "Review, 審核",
    "playbook": "Playbook, Playbook",
    "origin": "Source pattern, 來源 Pattern, Source patterns",
    "wording": "Approved rule, 核定規則",
    "headings": "Filed under, 原本位於",
    "assumption": "Assumption, 假設",
    "decision": "Decision, 決議",
}
_MEANINGS = {
    simplified(name.casefold()): meaning for meaning, names in FIELD_NAMES.items() for name in names.split(", ")
}
# We write these under their own names, and read them as the broader field.
_READ_AS = {
    "mistake": "summary",
    "correction": "action",
    "event": "pattern",
    "sequence": "pattern",
    "evidence": "source",
}
_MEANINGS = {name: _READ_AS.get(meaning, meaning) for name, meaning in _MEANINGS.items()}
_KEYS = {"tier": "status", "count": "count", "projects": "projects", "description": "summary", "sources": "source"}

BOOKKEEPING = frozenset({"count", "status", "sharing", "tag", "attempt", "review", "playbook", "wording"})
ENTRY_FIELDS = frozenset({"summary", "trigger", "pattern", "action", "example", "source", "count", "status"})
_REMARK = r"[(（\[【]"


@lru_cache(maxsize=8192)
def meaning_of(label: str) -> str | None:
    without_remark = re.split(_REMARK, label, maxsplit=1)[0]
    words = without_remark.replace("_", " ").split()
    name = " ".join(words).strip(" *:：").casefold()
    return _MEANINGS.get(simplified(name))


def meaning_of_key(key: str) -> str | None:
    """What a key of front matter means. Keys go by the fields' labels, and by a few short names of their own."""
    return _KEYS.get(key.casefold()) or meaning_of(key.replace("-", " "))


def label_for(meaning: str, language: Language) -> str:
    return language.pick(*FIELD_NAMES[meaning].split(", ")[:2])

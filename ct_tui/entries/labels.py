"""The labels and headings that are known to be safe to leave out of a rule. Any other stays in it.

No list of words that forbid or reverse could be complete, so each pattern here matches a whole label that does neither.
"""

import re
from functools import lru_cache

from ct_tui.markdown.dates import DATE
from ct_tui.markdown.language import simplified

# What to do or what was learned, the most direct first.
_ADVICE = (
    "rules?|actions?|action items?|prevention|prevent|how to apply|do instead|what to do|takeaways?|next time|"
    "going forward|guidance|recommendations?|best practices?|correct approach|principles?|advice|right|"
    "regel|regla|règle|"
    "規則|原則|規範|[做作]法|正解|正確|預防|預防措施|防範|行動|對策|如何應用|建議|最佳(?:實[踐践務]|[做作]法)",
    "lessons?|lehre|教訓",
    "fix|fixes|solutions?|corrections?|workarounds?|korrektur|lösung|steps|checklist|"
    "解法|修法|修正|修復|解決|解決方案|解決方法|步[驟骤]",
    "learnings?|insights?|erkenntnis|心得|結[論论]",
)
LEARNING_RANK = len(_ADVICE) - 1  # it says what was found, which need not be what to do
# `Suggested fix`, `Prevention guidance`
_BEFORE_ADVICE = "(?:the|key|correct|working|suggested|new|permanent) |正確|核心|通用|塔台|關[鍵键]|修正|修復|預防|建議"
_AFTER_ADVICE = " (?:guidance|strategies|strategy|rule|learned|going forward|implemented|applied)"
_CORRECTION = "corrections?|korrektur"
_TRIGGER = "when|when to (?:apply|use)|applies when|適用(?:條件|情境|時[機机])?|觸發時[機机]"
_STORY = (
    "why|why (?:this|it) (?:works|matters|happened)|reasons?|rationale|context|background|situation|history|origin|"
    "incident|what (?:happened|went wrong)|(?:the )?(?:problem|mistake|issue|bug|error|symptom)s?|"
    "problem (?:description|statement)|(?:root )?causes?|root cause analysis|investigation(?: steps)?|impact|"
    "examples?|evidence|details?|operation(?: attempted)?|observed(?: result)?|recurrence|follow-up error|"
    "kontext|fehler|ursache|was passiert ist|"
    "原因|根因|根本原因|為什[麼么]|為何|理由|背景|問題|現象|症狀|影響|事件|經過|"
    "例子|範例|實例|(?:具體|真實|實戰)?案例|證據|(?:正面)?數據點|(?:正面|實戰)驗證"
)
_STORY_BESIDE_AN_ACTION = "learnings?|summary|erkenntnis|vulnerability|摘要"
_BOOKKEEPING = (
    "date|logged|(?:first|last)[ -]seen|recurrence-count|pattern-key|reproducible|priority|severity|area|category|"
    "type|tags?|metadata|source|commit|pr|promoted(?: as| to)?|see also|files?|"
    "related(?: files| references| documentation)?|references?|"
    "日期|類型|分類|標籤|來源|發現者|關聯|相關(?:工單|條目|文件)?|晉升(?:時間|依據)|global 位置"
)
_STATUS = "status|狀態"
_STATUS_OF_A_LIVE_LESSON = (
    "active|open|new|pending|in[ _-]progress|resolved|fixed|done|closed|applied|verified|confirmed|promoted\\w*|"
    "有效|待處理|進行中|已(?:解決|修復|修正|完成|驗證|套用)"
)
_TITLE = "title|summary|description|標題|描述|摘要"
_SCOPE = "scope"
_SEQUENCE = "sequence|序列(?:定義)?"
_CROSSED_OUT = "[❌✗✘🚫⛔]|~~"
_REMARK = r"[(（\[【].*"
_ID = r"[A-Za-z][A-Za-z-]*\d[A-Za-z0-9-]*"  # T0012, BUG-7
_LETTER = r"[^\W\d_]"
_NAMES_A_FILE = (
    r"(?:key|critical|project|agent|session|general|misc|other|my|our|new|recent|active|current|self-improvement|auto|"
    r"lessons?|learned|learnt|learnings?|journal|memory|memories|index|log|entries|notes|tips|rules|insights|patterns|"
    r"and|s|bolt|palette|sentinel|jules|claude|codex|code|md)(?![a-z0-9])|"
    r"教訓|經驗|[紀記]錄|心得|筆記|笔记|[學学][習习]|日[誌志]|記[憶忆]|專案|項目|規則|與|和"
)


def _name(label: str) -> str:
    """A label without its remark, number and ornaments: `2. Fix (later)` is `fix`."""
    name = simplified(label.casefold())
    name = re.sub(r"[(（].*", "", name)
    name = re.sub(r"^[\W\d_]+(?=\w)", "", name)
    name = re.sub(r"(?<=\w)[\W\d_]+$", "", name)
    return name.strip()


def _names(label: str) -> list[str]:
    """Each name in a label such as `Cause & fix`."""
    return [name.strip() for name in re.split(r"[&/+]| and ", _name(label))]


@lru_cache(maxsize=8192)
def _is_one_of(known: str, label: str) -> bool:
    return all(re.fullmatch(simplified(known), name) for name in _names(label))


def _rank_of_name(name: str) -> int | None:
    for rank, known in enumerate(_ADVICE):
        pattern = f"(?:{_BEFORE_ADVICE})?(?:{known})(?:{_AFTER_ADVICE})?"
        if re.fullmatch(simplified(pattern), name):
            return rank
    return None


@lru_cache(maxsize=4096)
def advice_rank(label: str) -> int | None:
    """0 for the most direct advice. None unless every name in the label is advice, as in `Fix & prevention`."""
    # `❌ Fix`, `~~Rule~~`
    if re.search(_CROSSED_OUT, label):
        return None
    ranks = [_rank_of_name(name) for name in _names(label)]
    if None in ranks:
        return None
    return min(rank for rank in ranks if rank is not None)


def is_correction(label: str) -> bool:
    return _is_one_of(_CORRECTION, label)


def is_trigger(label: str) -> bool:
    return _is_one_of(_TRIGGER, label)


def is_story(label: str) -> bool:
    return _is_one_of(_STORY, label)


def is_story_beside_an_action(label: str) -> bool:
    return _is_one_of(_STORY_BESIDE_AN_ACTION, label)


def is_bookkeeping(label: str) -> bool:
    return _is_one_of(_BOOKKEEPING, label)


def is_sequence(label: str) -> bool:
    return _is_one_of(_SEQUENCE, label)


def only_names_a_text(label: str) -> bool:
    """Whether a text says the same with this label as without: true of `Summary` and `Rule`, but not of `Never`."""
    if has_remark(label):
        return False
    return not label or _is_one_of(_TITLE, label) or advice_rank(label) is not None


def is_an_id(label: str) -> bool:
    return bool(re.fullmatch(_ID, label))


def does_more_than_file(label: str, value: str) -> bool:
    """Whether a part that an agent writes among its bookkeeping bears on what to do."""
    # `Scope: Windows only`
    if any(_is_one_of(_SCOPE, name) for name in _names(label)):
        return True
    # `Status: reversed`, but not `Status: resolved`
    if _is_one_of(_STATUS, label):
        return bool(re.search(_LETTER, value)) and not _is_one_of(_STATUS_OF_A_LIVE_LESSON, value)
    return False


def has_remark(label: str) -> bool:
    return bool(re.search(_REMARK, label))


def has_words_in_remark(label: str) -> bool:
    """True of `Context (no longer so)`, but not of `Example (T0012, 2026-05-01)`."""
    remark = re.search(_REMARK, label)
    if remark is None:
        return False
    words = re.sub(_ID, "", remark[0])
    return bool(re.search(_LETTER, words))


@lru_cache(maxsize=4096)
def says_something(heading: str) -> bool:
    """Whether a heading is more than a date, or a name for the file such as `Lessons`."""
    rest = simplified(heading.casefold())
    rest = re.sub(rf"{DATE}|\d{{4}}-\d\d|\d\d?:\d\d", " ", rest)
    rest = re.sub(simplified(rf"(?<![a-z])(?:{_NAMES_A_FILE})"), " ", rest)
    return bool(re.search(rf"{_LETTER}|[❌✗✘🚫⛔]", rest))

"""The labels and headings that are known to be safe to leave out of a rule. Any other stays in it.

No list of bad words could be complete, so each pattern here matches a whole label that is known to be good.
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
_BEFORE = "(?:the|key|correct|working|suggested|new|permanent) |正確|核心|通用|塔台|關[鍵键]|修正|修復|預防|建議"
_AFTER = " (?:guidance|strategies|strategy|rule|learned|going forward|implemented|applied)"
_TRIGGER = "when|when to (?:apply|use)|applies when|適用(?:條件|情境|時[機机])?|觸發時[機机]"
# These narrow the advice, so they go with it wherever they stand in a label.
_LIMITS = (
    r"(?i)\b(?:exceptions?|except|unless|caveats?|warning|caution|limits?|limitations?|scope|only|but|notes?|applies|"
    r"when|preconditions?|prerequisites?)\b|例外|但是?$|注意|限制|前提|條件|適用|適合|時[機机]|範[圍围]|邊界|边界|警告"
)
_STORY = "why|reason|context|background|history|origin|incident|evidence|what happened|原因|為什[麼么]|背景|理由"
_NAMES_A_FILE = (
    r"(?:key|critical|project|agent|session|general|misc|other|my|our|new|recent|active|current|self-improvement|auto|"
    r"lessons?|learned|learnt|learnings?|journal|memory|memories|index|log|entries|notes|tips|rules|insights|patterns|"
    r"and|s|bolt|palette|sentinel|jules|claude|codex|code|md)(?![a-z0-9])|"
    r"教訓|經驗|[紀記]錄|心得|筆記|笔记|[學学][習习]|日[誌志]|記[憶忆]|專案|項目|規則|與|和"
)


def _name(label: str) -> str:
    return re.sub(r"[(（].*|^[\W\d_]+(?=\w)|(?<=\w)[\W\d_]+$", "", simplified(label.casefold())).strip()


@lru_cache(maxsize=4096)
def advice_rank(label: str) -> int | None:
    """0 for the most direct advice. None unless every name in the label is advice, as in `Fix & prevention`."""
    if re.search("[❌✗✘🚫⛔]|~~", label):
        return None
    patterns = [simplified(f"(?:{_BEFORE})?(?:{names})(?:{_AFTER})?") for names in _ADVICE]
    ranks = [
        next((rank for rank, pattern in enumerate(patterns) if re.fullmatch(pattern, name.strip())), -1)
        for name in re.split(r"[&/+]| and ", _name(label))
    ]
    return None if -1 in ranks else min(ranks)


def is_trigger(label: str) -> bool:
    return bool(re.fullmatch(simplified(_TRIGGER), _name(label)))


def is_story(label: str) -> bool:
    return bool(re.fullmatch(simplified(_STORY), _name(label)))


def is_limit(label: str) -> bool:
    return bool(re.search(simplified(_LIMITS), simplified(label)))


def has_remark(label: str) -> bool:
    return bool(re.search(r"[(（\[【]", label))


@lru_cache(maxsize=4096)
def says_something(heading: str) -> bool:
    """Whether a heading is more than a date, or a name for the file such as `Lessons`."""
    rest = re.sub(rf"{DATE}|\d{{4}}-\d\d|\d\d?:\d\d", " ", simplified(heading.casefold()))
    return bool(re.search(r"[^\W\d_]|[❌✗✘🚫⛔]", re.sub(simplified(rf"(?<![a-z])(?:{_NAMES_A_FILE})"), " ", rest)))

"""The names that agents give to the parts of a lesson, and to the topics that they file lessons under."""

import re
from functools import lru_cache

from ct_tui.markdown.language import has_chinese, simplified

# Each pattern matches a whole label. The roles that can say what to do come first, the most direct at the top.
_ROLES = {
    "rule": "rules?|actions?|action items?|prevention|prevent|how to apply|suggested (?:fix|action)|do instead|instead|"
    "what to do(?: instead| next time)?|"
    "takeaways?|going forward|next time|guidance|recommendations?|best practices?|correct approach|regel|regla|règle|"
    "規則|正確做法|做法|預防|預防措施|行動|對策|如何應用|建議",
    "lesson": "lessons?|lehre|教訓|經驗",
    "fix": "fix|fixes|solutions?|corrections?|workarounds?|approach|korrektur|lösung|"
    "解法|修正|修復|修复|解決|解決方案|解決方法",
    "learning": "learnings?|insights?|discovery|finding|resolution|erkenntnis|心得|結論",
    "trigger": "trigger|when|when to (?:apply|use)|applies when|觸發|觸發條件|適用場景",
    "title": "summary|title|摘要|標題",
    "story": "problems?|mistakes?|what (?:went wrong|happened|worked|didn.t work|i learned)|issues?|symptoms?|context|"
    "causes?|why|why (?:this|it) (?:works|matters|happened)|reason|vulnerability|errors?|bug|details?|description|"
    "impact|examples?|verification|patterns?|anti-pattern|gotchas?|result|outcome|background|situation|evidence|"
    "notes?|cost|failure|failure mode|detection|investigation|observation|wrong|right|bad|good|before|after|"
    "kontext|fehler|ursache|問題|原因|根因|根本原因|現象|背景|錯誤|情境|場景|症狀|影響|驗證|例子",
    "filing": "logged|priority|status|area|metadata|tags?|date|category|severity|files?|see also|related|references?|"
    "source|id|#|no\\.?|type|commit|pr|scope|日期|標籤|分類|狀態|來源",
}
ADVICE = ("rule", "lesson", "fix", "learning")
_BEFORE = "the|key|root|correct|working|suggested|new|permanent|applied"
_AFTER = (
    "description|statement|implemented|guidance|strategies|strategy|rule|analysis|applied|learned|going forward|files"
)
_ANY_ROLE = "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items())
# `fix`, `root cause` or `lessons learned`
_LABEL = simplified(rf"(?:(?:{_BEFORE}) )?(?:{_ANY_ROLE})(?: (?:{_AFTER}))?")
# All but `fix` in `2. fix (for now)` and `fix #2`
_AROUND_A_LABEL = r"[(（].*|^[\W\d_]+(?=\w)|(?<=\w)[\W\d_]+$"
# `Fix:`, `**Fix:**` or `- **Fix**:`
_OPENING_LABEL = r"(?m)^(?:[-*+] +)?(?:\*\*|__)?([^\n:：*`]{1,40}?)(?:\*\*|__)? ?[:：]"

_IMPERATIVE = (
    r"(?<![a-z])(?:always|never|don.t|do not|no|not|use|avoid|prefer|check|verify|keep|run|read|must|"
    r"is|are|needs?|can.t)\b"
    r"|不要|不能|必須|必须|禁止|避免|一律|務必|要|先"
)
_MOST_TOPIC_WORDS = 4
_MOST_TOPIC_CHARACTERS = 8


@lru_cache(maxsize=4096)
def role_of(label: str) -> str | None:
    """What a field with this label holds. Of two names, as in `Cause & Fix`, the one nearer to advice counts."""
    name = re.sub(_AROUND_A_LABEL, "", simplified(label.casefold())).strip()
    found = [re.fullmatch(_LABEL, part.strip()) for part in re.split(r"[&/→+]| and ", name)]
    roles = [match.lastgroup for match in found if match]
    if len(roles) != len(found):  # `Cause & Weather`
        return None
    return next(role for role in _ROLES if role in roles)


def labels_in(text: str) -> list[str]:
    """The known labels that open a line, in bold or not, in their order."""
    found = re.findall(_OPENING_LABEL, text)
    return [label.casefold() for label in found if role_of(label)]


def is_topic(title: str) -> bool:
    """Whether a title is a few words that name a subject, such as `Winter care`, and not advice: `Never dig`."""
    name = re.sub(r"[(（].*", "", title)
    if re.search(_IMPERATIVE, name.lower()) or "`" in name:
        return False
    if has_chinese(name):
        return len(re.findall(r"[\u3400-\u9fff]|[A-Za-z]+", name)) <= _MOST_TOPIC_CHARACTERS
    return len(re.findall(r"\w[\w.'/-]*", name)) <= _MOST_TOPIC_WORDS

"""Our review lines. This is a stored format: a phrase may be added, but never changed or removed.

<date> <phrase> [subject] [(before → after)] [: detail]
"""

import re
from functools import cache

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.escape import inline, unescape
from ct_tui.model.entry import ReviewLine, Tier

PHRASES = {
    "confirmed": ("confirmed", "使用者確認"),
    "verified": ("verified in", "驗證於"),
    "verified-project": ("verified in project", "驗證於專案"),
    "promoted": ("promoted", "晉升"),
    "demoted": ("demoted", "降級"),
    "rejected": ("rejected", "否決"),
    "slept": ("put to sleep", "休眠"),
    "restored": ("restored", "恢復"),
    "merged": ("merged into", "併入"),
    "absorbed": ("merged from", "併自"),
    "overridden": ("gate overridden", "越過門檻"),
    "copied": ("copied from", "複製自"),
    "shared": ("copied to global", "複製至 Global"),
    "ruled": ("added to local rules", "寫入專案規則"),
    "playbook": ("made playbook", "建立 Playbook"),
    "workflow": ("made workflow", "建立 Workflow"),
}
_EVENTS = {phrase: event for event, phrases in PHRASES.items() for phrase in phrases}
_EVENTS |= {"confirmed by user": "confirmed", "user confirmed": "confirmed"}


@cache
def _line() -> re.Pattern[str]:
    phrases = "|".join(sorted(_EVENTS, key=len, reverse=True))
    return re.compile(rf"\d{{4}}\S+ +({phrases})([^:：(（]*)(?:[(（]([^)）]*)[)）])? *(?:[:：](.*))?")


def read_review(line: str) -> ReviewLine | None:
    match = _line().match(line)
    if not match:
        return None
    reached = next((tier for tier in Tier if (match[3] or "").endswith(tier.symbol)), None)
    return ReviewLine(
        first_date(line), _EVENTS[match[1]], match[2].strip(), unescape((match[4] or "").strip()), reached
    )


def write_review(review: ReviewLine, before: Tier | None, chinese: bool) -> str:
    line = f"{review.day} {PHRASES[review.event][chinese]} {inline(review.subject)}".rstrip()
    if (after := review.reached) and after is not before:
        step = f"{before.symbol} → {after.symbol}" if before else f"→ {after.symbol}"
        line += f"（{step}）" if chinese else f" ({step})"
    if detail := inline(review.detail):
        line += f"：{detail}" if chinese else f": {detail}"
    return line
